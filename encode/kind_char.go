package encode

import (
	"github.com/tightspec/tightspec/core"
	"github.com/tightspec/tightspec/smt"
)

type charKind struct{ scalarKind }

func (charKind) domain(_ *encoder, t *core.Type) smt.Domain {
	surrogates := core.Between(core.IntOf(core.FirstSurrogate), core.IntOf(core.LastSurrogate))
	return smt.Domain{Sort: smt.Int, Range: t.Values(), Gap: surrogates}
}

func (charKind) literal(e *encoder, t *core.Type, v core.Value) *value {
	return intKind{}.literal(e, t, v)
}
