package encode

import (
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
	return kindOf(t).build(e, e.shape(t), depth, next)
}

func (e *encoder) domain(t *core.Type) smt.Domain { return kindOf(t).domain(e, t) }

// flattenSteps is charged for each part of a value, which is copied into the row of all that hold it.
const flattenSteps = 8

// flatten returns the rows of vs, one after the other. In a bounded encoding they must be flat.
func (e *encoder) flatten(vs ...*value) []*smt.Term {
	var row []*smt.Term
	for _, v := range vs {
		e.Meter.Spend(flattenSteps)
		if v.term != nil || v.t.Kind == core.KindFunc || e.shape(v.t).recursive {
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
