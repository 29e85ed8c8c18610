package encode

import (
	"github.com/tightspec/tightspec/core"
	"github.com/tightspec/tightspec/smt"
)

// A type variable is an uninterpreted sort.
type paramKind struct{ scalarKind }

func (paramKind) domain(e *encoder, t *core.Type) smt.Domain { return e.sortFor(t) }

func (paramKind) literal(_ *encoder, t *core.Type, _ core.Value) *value {
	panic(refusal("a numeral of the type " + t.String() + " cannot be encoded"))
}

// sortFor returns the uninterpreted sort that stands for t.
func (e *encoder) sortFor(t *core.Type) smt.Domain {
	s := e.shape(t)
	if s.sort == "" {
		s.sort, e.generic = e.NewSort(t.String()), true
		e.inexact = e.inexact || t.Kind != core.KindParam
		e.abstract = e.abstract || t.Kind == core.KindData
	}
	return smt.Domain{Sort: s.sort}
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
		v.t.Involves(func(t *core.Type) bool {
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
