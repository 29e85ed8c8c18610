package encode

import (
	"github.com/tightspec/tightspec/core"
	"github.com/tightspec/tightspec/smt"
)

type boolKind struct{ scalarKind }

func (boolKind) domain(*encoder, *core.Type) smt.Domain { return smt.Domain{Sort: smt.Bool} }

func (boolKind) literal(e *encoder, _ *core.Type, v core.Value) *value {
	return truth(e.Truth(bool(v.(core.Bool))))
}

func (boolKind) forall(e *encoder, _ string, _ *core.Type, body predicate) *smt.Term {
	return e.And(body(truth(e.False)), body(truth(e.True)))
}
