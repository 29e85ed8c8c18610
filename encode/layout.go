package encode

import (
	"slices"

	"github.com/tightspec/tightspec/core"
	"github.com/tightspec/tightspec/smt"
)

// A value of a type is laid out as a row of leaves: for data, one that picks the
// constructor and then the fields of every constructor. Any row within the
// leaves' domains stands for a value, and flatten gives each value one row.

// A leaf makes the term for the next place in a row, where t is the type there.
type leaf func(t *core.Type, d smt.Domain) *smt.Term

func (e *encoder) build(t *core.Type, next leaf) *value { return e.buildTo(e.limits.Size, t, next) }

func (e *encoder) buildTo(depth int, t *core.Type, next leaf) *value {
	e.step()
	s := e.shape(t)
	switch {
	case t.Kind == core.KindFunc:
		panic(refusal("a value that holds a function cannot be encoded"))
	case t.Kind != core.KindData || s.recursive && !e.bounded:
		return scalar(t, next(t, e.domain(t)))
	case s.recursive:
		e.limit(t)
	}
	leadsBack := func(field *core.Type) bool { return s.recursive && (field.Equal(t) || field.Holds(t.Equal)) }
	var ctors []int
	for c, fields := range s.fields {
		if depth > 0 || !slices.ContainsFunc(fields, leadsBack) {
			ctors = append(ctors, c)
		}
	}
	if len(ctors) == 0 {
		smallest, ok := core.Default(t)
		if !ok || depth < -len(e.types.all) {
			panic(refusal("the type " + t.String() + " cannot be encoded"))
		}
		ctors = []int{smallest.(*core.Node).Ctor}
	}
	v := e.construct(t, ctors[0])
	for i, is := range e.choose(t, len(ctors), next) {
		c := ctors[i]
		v.is[c] = is
		for _, field := range s.fields[c] {
			inner := e.limits.Size
			if leadsBack(field) {
				inner = depth - 1
			}
			v.fields[c] = append(v.fields[c], e.buildTo(inner, field, next))
		}
	}
	return v
}

// choose returns n conditions of which exactly one holds.
func (e *encoder) choose(t *core.Type, n int, next leaf) []*smt.Term {
	switch n {
	case 1:
		return []*smt.Term{e.True}
	case 2:
		second := next(t, smt.Domain{Sort: smt.Bool})
		return []*smt.Term{e.Not(second), second}
	}
	tag := next(t, smt.Domain{Sort: smt.Int, Range: core.Between(core.Int{}, core.IntOf(int64(n-1)))})
	is := make([]*smt.Term, n)
	for c := range is {
		is[c] = e.Eq(tag, e.Small(c))
	}
	return is
}

func (e *encoder) domain(t *core.Type) smt.Domain {
	switch t.Kind {
	case core.KindBool:
		return smt.Domain{Sort: smt.Bool}
	case core.KindInt, core.KindNat:
		return smt.Domain{Sort: smt.Int, Range: t.Values()}
	case core.KindChar:
		surrogates := core.Between(core.IntOf(core.FirstSurrogate), core.IntOf(core.LastSurrogate))
		return smt.Domain{Sort: smt.Int, Range: t.Values(), Gap: surrogates}
	case core.KindFloat:
		return smt.Domain{Sort: smt.Float}
	case core.KindData, core.KindFunc, core.KindParam:
	}
	s := e.shape(t)
	if s.sort == "" {
		s.sort, e.inexact = e.NewSort(t.String()), true
		e.abstract = e.abstract || t.Kind == core.KindData
	}
	return smt.Domain{Sort: s.sort}
}

// flattenSteps is charged for each part of a value, which is copied into the row of all that hold it.
const flattenSteps = 8

// flatten returns the rows of vs, one after the other. In a bounded encoding they must be flat.
func (e *encoder) flatten(vs ...*value) []*smt.Term {
	var row []*smt.Term
	for _, v := range vs {
		e.Meter.Spend(flattenSteps)
		if v.t.Kind == core.KindFunc {
			panic(refusal("a value that holds a function cannot be encoded"))
		}
		if v.term != nil || e.shape(v.t).recursive {
			row = append(row, e.reference(v))
			continue
		}
		if len(v.is) == 2 {
			row = append(row, v.is[1])
		} else if len(v.is) > 2 {
			tag := e.Small(0)
			for c, is := range v.is[1:] {
				tag = e.Ite(is, e.Small(c+1), tag)
			}
			row = append(row, tag)
		}
		for c, is := range v.is {
			row = append(row, e.masked(is, v.fields[c], e.shape(v.t).fields[c])...)
		}
	}
	return row
}

// masked returns the row of fields where is holds, and one fixed row elsewhere.
func (e *encoder) masked(is *smt.Term, fields []*value, types []*core.Type) []*smt.Term {
	if is == e.True {
		return e.flatten(fields...)
	}
	var row []*smt.Term
	for _, t := range types {
		e.build(t, func(_ *core.Type, d smt.Domain) *smt.Term {
			filler := e.False
			if d.Sort == smt.Int {
				filler = e.Small(0)
			} else if d.Sort != smt.Bool {
				filler = e.function("filler", string(d.Sort), 0, d)
			}
			row = append(row, filler)
			return filler
		})
	}
	if is != e.False {
		for i, term := range e.flatten(fields...) {
			row[i] = e.Ite(is, term, row[i])
		}
	}
	return row
}

// function applies the nth uninterpreted function that goes by name and key.
func (e *encoder) function(name, key string, n int, result smt.Domain, args ...*smt.Term) *smt.Term {
	key = name + " " + key
	if n == len(e.funs[key]) {
		e.funs[key] = append(e.funs[key], e.NewFun(name, args, result))
	}
	return e.Apply(e.funs[key][n], args...)
}

// uninterpreted returns a value of type t that depends on args alone, and its
// leaves, each as a trigger of its own.
func (e *encoder) uninterpreted(name, key string, t *core.Type, args ...*smt.Term) (*value, [][]*smt.Term) {
	var leaves [][]*smt.Term
	v := e.build(t, func(_ *core.Type, d smt.Domain) *smt.Term {
		term := e.function(name, key, len(leaves), d, args...)
		leaves = append(leaves, []*smt.Term{term})
		return term
	})
	return v, leaves
}

// A binder gathers the variables of one quantifier.
type binder struct {
	e    *encoder
	vars []*smt.Term
}

// any returns a value of t made of new variables.
func (b *binder) any(name string, t *core.Type) *value {
	return b.e.build(t, func(_ *core.Type, d smt.Domain) *smt.Term {
		b.vars = append(b.vars, b.e.Bound(name, d))
		return b.vars[len(b.vars)-1]
	})
}

// inhabits returns the formula that v is a value at all. That is in doubt only
// where it holds a member of a type variable, which may stand for an empty type.
func (e *encoder) inhabits(v *value) *smt.Term {
	e.Meter.Spend(1)
	if !v.t.HasParam() {
		return e.True
	}
	if v.t.Kind == core.KindParam {
		return e.function("inhabited", e.shape(v.t).key, 0, smt.Domain{Sort: smt.Bool})
	}
	if v.term != nil {
		e.inexact = true
		if v.t.Is(core.ListData) && v.t.Args[0].Kind == core.KindParam {
			return e.Or(e.inhabits(&value{t: v.t.Args[0]}), e.Eq(e.length(v), e.Small(0)))
		}
		all := e.True
		v.t.Holds(func(t *core.Type) bool {
			if t.Kind == core.KindParam {
				all = e.And(all, e.inhabits(&value{t: t}))
			}
			return false
		})
		return e.Or(all, e.function("valid", e.shape(v.t).key, 0, smt.Domain{Sort: smt.Bool}, v.term))
	}
	valid := e.True
	for c, fields := range v.fields {
		for _, field := range fields {
			valid = e.And(valid, e.Implies(v.is[c], e.inhabits(field)))
		}
	}
	return valid
}
