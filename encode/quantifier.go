package encode

import (
	"github.com/tightspec/tightspec/core"
	"github.com/tightspec/tightspec/smt"
)

// A predicate is the body of a ∀.
type predicate func(*value) *smt.Term

// quantifier spells a quantifier out wherever few values matter, and leaves the rest to the solver.
func (e *encoder) quantifier(q *core.Quant, scope *env) *smt.Term {
	flip := func(t *smt.Term) *smt.Term {
		if q.Exists {
			return e.Not(t)
		}
		return t
	}
	over := func(body core.Term) predicate {
		return func(v *value) *smt.Term { return flip(e.eval(body, scope.bind(q.Var, v)).term) }
	}
	if list, rest, ok := q.Bound(core.OpMem); ok {
		return flip(e.forallIn(q.Var, e.eval(list, scope), over(rest)))
	}
	if limit, strict := upperLimit(q); limit != nil && e.bounded {
		return flip(e.forallBelow(e.Add(e.eval(limit, scope).term, e.Small(1-strict)), over(q.Body)))
	}
	return flip(e.forall(q.Var.Name, q.Var.T, over(q.Body)))
}

// upperLimit matches a quantifier over x < limit, where strict is 1, or over x ≤ limit, of Nats.
func upperLimit(q *core.Quant) (limit core.Term, strict int) {
	for strict, op := range []core.Op{core.OpLe, core.OpLt} {
		if limit, _, ok := q.Bound(op); ok && q.Var.T.Kind == core.KindNat {
			return limit, strict
		}
	}
	return nil, 0
}

// forallBelow spells out a body that is true from end on. If end may be large, the rest is cut.
func (e *encoder) forallBelow(end *smt.Term, body predicate) *smt.Term {
	n := int64(2*e.limits.Size + 2)
	if r := end.Range(); r.Below(core.Exactly(core.IntOf(longestCount))) {
		n, _ = r.Hi.Small()
	} else {
		if r.HasLo && r.Lo.Cmp(core.IntOf(n)) > 0 {
			return e.forall("i", core.NatType, body)
		}
		e.cut = e.Or(e.cut, e.Lt(e.Small(int(n)), end))
	}
	each := make([]*smt.Term, max(n, 0))
	for i := range each {
		each[i] = body(scalar(core.NatType, e.Small(i)))
	}
	return e.And(each...)
}

func (e *encoder) forallIn(x *core.Var, xs *value, body predicate) *smt.Term {
	switch {
	case xs.term != nil && len(e.flatten(e.at(xs, e.Small(0)))) > 1:
		return e.solverForall("i", core.NatType, func(i *value) *smt.Term {
			return e.Implies(e.Lt(i.term, e.length(xs)), body(e.at(xs, i.term)))
		})
	case xs.term != nil:
		return e.solverForall(x.Name, x.T, func(v *value) *smt.Term { return e.Implies(e.member(v, xs), body(v)) })
	case xs.is[core.Cons] == e.False:
		return e.True
	}
	cell := xs.fields[core.Cons]
	return e.Implies(xs.is[core.Cons], e.under(xs.is[core.Cons], func() *value {
		return truth(e.And(body(cell[0]), e.forallIn(x, cell[1], body)))
	}).term)
}

func (e *encoder) forall(name string, t *core.Type, body predicate) *smt.Term {
	return kindOf(t).forall(e, name, t, body)
}

func (e *encoder) solverForall(name string, t *core.Type, body predicate) *smt.Term {
	b := &binder{e: e}
	x := b.any(name, t)
	holds, cut := e.apart(func() *value { return truth(body(x)) })
	// What is plainly true of short lists may still be false of long ones.
	if !e.shape(t).flat && (e.bounded || holds.term != e.True || cut != e.False) {
		e.inexact = true
	}
	e.cut = e.Or(e.cut, e.Exists(b.vars, cut))
	return e.Forall(b.vars, e.Implies(e.inhabits(x), holds.term))
}
