package suggest

import (
	"github.com/tightspec/tightspec/core"
	"github.com/tightspec/tightspec/core/region"
)

// simplified returns t without the conditions on the inputs that the region is proved to settle.
func (a *adviser) simplified(where region.Region, t core.Term) core.Term {
	if a.ctx.Err() != nil {
		return t
	}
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

// folded simplifies t where a truth value or a constructor among its direct subterms decides something.
func folded(t core.Term) core.Term {
	if branch, ok := t.(*core.If); ok && core.IsBool(branch.Cond, true) {
		return branch.Then
	} else if ok && core.IsBool(branch.Cond, false) {
		return branch.Else
	} else if q, ok := t.(*core.Quant); ok && core.IsBool(q.Body, !q.Exists) {
		return q.Body
	} else if ok {
		return atOnePoint(q)
	} else if field, ok := t.(*core.Field); ok {
		if built, ok := core.Opened(field.Of).(*core.Construct); ok {
			return built.Args[field.Index]
		}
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
	case core.OpEq:
		left, ok := core.Opened(p.Args[0]).(*core.Construct)
		right, also := core.Opened(p.Args[1]).(*core.Construct)
		if ok && also && left.Ctor != right.Ctor {
			return core.False
		} else if ok && also && len(left.Args) == 1 {
			return core.Eq(left.Args[0], right.Args[0])
		}
	default:
	}
	return t
}

// atOnePoint returns ∀ x, v = x → p as p of v, and any other quantifier as it is.
func atOnePoint(q *core.Quant) core.Term {
	if parts, ok := core.Operands(q.Body, core.OpImplies); ok && !q.Exists {
		sides, equation := core.Operands(parts[0], core.OpEq)
		if equation && sides[1] == core.Term(q.Var) && !core.Mentions(sides[0], q.Var) {
			return core.Replace(parts[1], []*core.Var{q.Var}, sides[:1])
		}
	}
	return q
}
