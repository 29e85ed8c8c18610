package encode

import (
	"github.com/tightspec/tightspec/core"
	"github.com/tightspec/tightspec/smt"
)

// A kind is how the values of one core.Kind are encoded. Each has a file kind_NAME.go.
// Lists are data, but have a file of their own, since they have their own theory.
type kind interface {
	// domain is the invariant: the solver's values that stand for one of t, where one term does.
	domain(e *encoder, t *core.Type) smt.Domain
	// build returns any value of the type, of at most that depth, made of the leaves that next gives.
	build(e *encoder, s *shape, depth int, next leaf) *value
	literal(e *encoder, t *core.Type, v core.Value) *value
	// merge returns if c then a else b.
	merge(e *encoder, c *smt.Term, a, b *value) *value
	equal(e *encoder, a, b *value) *smt.Term
	// open returns a value that is one term by its constructors, to be matched.
	open(e *encoder, v *value) *value
	forall(e *encoder, name string, t *core.Type, body predicate) *smt.Term
}

func kindOf(t *core.Type) kind {
	if t.Is(core.ListData) {
		return listKind{}
	}
	switch t.Kind {
	case core.KindBool:
		return boolKind{}
	case core.KindInt:
		return intKind{}
	case core.KindNat:
		return natKind{}
	case core.KindChar:
		return charKind{}
	case core.KindFloat:
		return floatKind{}
	case core.KindData:
		return dataKind{}
	case core.KindFunc:
		return funcKind{}
	case core.KindParam:
		return paramKind{}
	case core.KindLayout:
		return layoutKind{}
	}
	panic("encode: unknown kind")
}

// scalarKind has the methods of a kind whose every value is one term, with the solver's own equality.
type scalarKind struct{}

func (scalarKind) build(e *encoder, s *shape, _ int, next leaf) *value {
	return scalar(s.t, next(s.t, e.domain(s.t)))
}

func (scalarKind) merge(e *encoder, c *smt.Term, a, b *value) *value {
	return scalar(a.t, e.Ite(c, a.term, b.term))
}

func (scalarKind) equal(e *encoder, a, b *value) *smt.Term { return e.Eq(a.term, b.term) }

func (scalarKind) open(_ *encoder, v *value) *value {
	panic("encode: " + v.t.String() + " has no constructors")
}

func (scalarKind) forall(e *encoder, name string, t *core.Type, body predicate) *smt.Term {
	return e.solverForall(name, t, body)
}
