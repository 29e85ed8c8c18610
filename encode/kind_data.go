package encode

import (
	"slices"
	"strconv"

	"github.com/tightspec/tightspec/core"
	"github.com/tightspec/tightspec/smt"
)

// Data is laid out by its constructors. In an unbounded encoding, recursive data may
// instead be a reference: a member of an uninterpreted sort.
type dataKind struct{}

func (dataKind) domain(e *encoder, t *core.Type) smt.Domain { return e.sortFor(t) }

func (dataKind) build(e *encoder, s *shape, depth int, next leaf) *value {
	t := s.t
	if s.recursive && !e.bounded {
		return scalar(t, next(t, e.domain(t)))
	}
	if s.recursive {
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

func (dataKind) literal(e *encoder, t *core.Type, v core.Value) *value {
	node := v.(*core.Node)
	fields := make([]*value, len(node.Fields))
	for i, field := range e.shape(t).fields[node.Ctor] {
		fields[i] = e.literal(node.Fields[i], field)
	}
	return e.construct(t, node.Ctor, fields...)
}

func (e *encoder) construct(t *core.Type, ctor int, fields ...*value) *value {
	n := len(t.Data.Ctors)
	v := &value{t: t, is: make([]*smt.Term, n), fields: make([][]*value, n)}
	for c := range n {
		v.is[c] = e.Truth(c == ctor)
	}
	v.fields[ctor] = fields
	return v
}

func (dataKind) merge(e *encoder, c *smt.Term, a, b *value) *value {
	if a.term != nil || b.term != nil {
		return scalar(a.t, e.Ite(c, e.reference(a), e.reference(b)))
	}
	v := &value{t: a.t, is: make([]*smt.Term, len(a.is)), fields: make([][]*value, len(a.is))}
	for k := range a.is {
		v.is[k] = e.Ite(c, a.is[k], b.is[k])
		switch {
		case v.is[k] == e.False:
		case a.is[k] == e.False:
			v.fields[k] = b.fields[k]
		case b.is[k] == e.False:
			v.fields[k] = a.fields[k]
		default:
			for i, field := range a.fields[k] {
				v.fields[k] = append(v.fields[k], e.merge(c, field, b.fields[k][i]))
			}
		}
	}
	if len(v.is) == 2 {
		if v.is[0] == e.False {
			v.is[1] = e.True
		}
		v.is[0] = e.Not(v.is[1])
	}
	return v
}

func (dataKind) equal(e *encoder, a, b *value) *smt.Term {
	if a.term != nil && b.term != nil {
		return e.Eq(a.term, b.term)
	}
	return e.sameFields(e.open(a), e.open(b), e.equal)
}

func (e *encoder) sameFields(a, b *value, same func(a, b *value) *smt.Term) *smt.Term {
	cases := make([]*smt.Term, len(a.is))
	for c := range a.is {
		cases[c] = e.And(a.is[c], b.is[c])
		for i := 0; cases[c] != e.False && i < len(a.fields[c]); i++ {
			cases[c] = e.And(cases[c], same(a.fields[c][i], b.fields[c][i]))
		}
	}
	return e.Or(cases...)
}

func (dataKind) forall(e *encoder, name string, t *core.Type, body predicate) *smt.Term {
	s := e.shape(t)
	if s.recursive {
		return e.solverForall(name, t, body)
	}
	each := make([]*smt.Term, len(s.fields))
	for c := range each {
		each[c] = e.forallFields(name, s, c, nil, body)
	}
	return e.And(each...)
}

func (e *encoder) forallFields(name string, s *shape, ctor int, chosen []*value, body predicate) *smt.Term {
	if len(chosen) == len(s.fields[ctor]) {
		return body(e.construct(s.t, ctor, chosen...))
	}
	e.step()
	e.depth++
	defer func() { e.depth-- }()
	return e.forall(name, s.fields[ctor][len(chosen)], func(v *value) *smt.Term {
		return e.forallFields(name, s, ctor, append(slices.Clip(chosen), v), body)
	})
}

// reference returns the one term that stands for a scalar, a list, a tree or a function.
func (e *encoder) reference(v *value) *smt.Term {
	if v.term != nil {
		return v.term
	}
	if v.t.Kind == core.KindFunc {
		return e.functionReference(v)
	}
	var result *smt.Term
	for c, is := range v.is {
		if is == e.False {
			continue
		}
		if built := e.constructor(v.t, c, e.flatten(v.fields[c]...)...); result == nil {
			result = built
		} else {
			result = e.Ite(is, built, result)
		}
	}
	return result
}

// constructor returns the reference that a constructor of t makes of a row of fields.
func (e *encoder) constructor(t *core.Type, ctor int, row ...*smt.Term) *smt.Term {
	e.step()
	built := e.function(t.Data.Ctors[ctor].Name, "constructor of "+e.shape(t).key, 0, e.domain(t), row...)
	if t.Is(core.ListData) {
		e.listAxioms(t, ctor)
		return built
	}
	e.axiom("fields "+strconv.Itoa(ctor), t, func(b *binder) (*smt.Term, [][]*smt.Term) {
		var fields []*value
		for _, field := range e.shape(t).fields[ctor] {
			fields = append(fields, b.any("x", field))
		}
		whole := scalar(t, e.constructor(t, ctor, b.vars...))
		return e.identical(e.open(whole), e.construct(t, ctor, fields...)), [][]*smt.Term{{whole.term}}
	})
	return built
}

func (dataKind) open(e *encoder, r *value) *value {
	e.axiom("constructors", r.t, func(b *binder) (*smt.Term, [][]*smt.Term) {
		whole := b.any("t", r.t)
		opened, triggers := e.selectors(whole)
		return e.Eq(whole.term, e.reference(opened)), triggers
	})
	opened, _ := e.selectors(r)
	return opened
}

// selectors returns r as data, and the terms that this is made of.
func (e *encoder) selectors(r *value) (*value, [][]*smt.Term) {
	s := e.shape(r.t)
	var triggers [][]*smt.Term
	v := &value{t: r.t, fields: make([][]*value, len(s.fields))}
	v.is = e.choose(r.t, len(s.fields), func(_ *core.Type, d smt.Domain) *smt.Term {
		triggers = [][]*smt.Term{{e.function("constructor", s.key, 0, d, r.term)}}
		return triggers[0][0]
	})
	for c, fields := range s.fields {
		for i, t := range fields {
			field, leaves := e.uninterpreted("field", s.key+" "+strconv.Itoa(c)+" "+strconv.Itoa(i), t, r.term)
			v.fields[c], triggers = append(v.fields[c], field), slices.Concat(triggers, leaves)
		}
	}
	return v, triggers
}
