package suggest

import (
	"github.com/tightspec/tightspec/core"
	"github.com/tightspec/tightspec/region"
)

// simplified returns t without the conditions on the inputs that the region is proved to settle.
func (a *adviser) simplified(where region.Region, t core.Term) core.Term {
	if _, literal := t.(*core.Lit); !literal && t.Type().Kind == core.KindBool && a.onInputs(t) {
		const meaning = "an input of the region on the other side of a condition"
		if a.never(meaning, a.f.Params, a.within(where, core.Not(t))) {
			return core.True
		} else if a.never(meaning, a.f.Params, a.within(where, t)) {
			return core.False
		}
	}
	return folded(core.Map(t, func(part core.Term) core.Term { return a.simplified(where, part) }))
}

// folded removes a truth value from among t's direct subterms, where one decides something.
func folded(t core.Term) core.Term {
	if branch, ok := t.(*core.If); ok && core.IsBool(branch.Cond, true) {
		return branch.Then
	} else if ok && core.IsBool(branch.Cond, false) {
		return branch.Else
	} else if q, ok := t.(*core.Quant); ok && core.IsBool(q.Body, !q.Exists) {
		return q.Body
	}
	p, ok := t.(*core.Prim)
	if !ok {
		return t
	}
	switch p.Op {
	case core.OpNot:
		return core.Not(p.Args[0])
	case core.OpAnd:
		return core.And(p.Args...)
	case core.OpOr:
		return core.Or(p.Args...)
	case core.OpImplies:
		if core.IsBool(p.Args[0], false) {
			return core.True
		} else if core.IsBool(p.Args[1], false) {
			return core.Not(p.Args[0])
		}
		return core.Implies(p.Args[0], p.Args[1])
	default:
		return t
	}
}
