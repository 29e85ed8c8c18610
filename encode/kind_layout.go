package encode

import (
	"github.com/tightspec/tightspec/core"
	"github.com/tightspec/tightspec/smt"
)

// A layout is a number, which counts the maps that have the same entries. The usual one is 0.
// A bounded encoding has no other, and records that as one of its limits.
type layoutKind struct{ scalarKind }

func (layoutKind) domain(e *encoder, _ *core.Type) smt.Domain {
	e.abstract = e.abstract || !e.bounded
	return e.domain(core.NatType)
}

func (k layoutKind) build(e *encoder, s *shape, depth int, next leaf) *value {
	if !e.bounded {
		return k.scalarKind.build(e, s, depth, next)
	}
	e.limit(s.t)
	return e.literal(core.UsualLayout{}, s.t)
}

func (layoutKind) literal(e *encoder, t *core.Type, _ core.Value) *value {
	return scalar(t, e.Small(0))
}

func (k layoutKind) forall(e *encoder, name string, t *core.Type, body predicate) *smt.Term {
	if !e.bounded {
		return k.scalarKind.forall(e, name, t, body)
	}
	e.inexact = true
	return body(e.build(t, nil))
}

// layout encodes an OpLayout.
func (e *encoder) layout(t *core.Prim, scope *env) *value {
	e.inexact = true
	if e.bounded {
		return e.build(t.T, nil)
	}
	args := e.evalAll(t.Args[1:], scope)
	key, row := e.signature(args)
	for _, arg := range args {
		key += e.shape(arg.t).key
	}
	v, _ := e.uninterpreted("layout", core.Format(t.Args[0])+key, t.T, row...)
	return v
}

// occurs encodes an OpOccurs.
func (e *encoder) occurs(entries, layout *value) *smt.Term {
	usual := e.Eq(layout.term, e.Small(0))
	if e.bounded || usual == e.True {
		return e.True
	}
	other := e.function("occurs", e.shape(entries.t).key, 0, smt.Domain{Sort: smt.Bool}, e.flatten(entries, layout)...)
	return e.Or(usual, other)
}
