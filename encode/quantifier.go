package encode

import (
	"slices"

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
	if list, rest, ok := overMembers(q); ok {
		return flip(e.forallIn(q.Var, e.eval(list, scope), over(rest)))
	}
	if limit, strict := upperLimit(q); limit != nil && e.bounded {
		return flip(e.forallBelow(e.Add(e.eval(limit, scope).term, e.Small(1-strict)), over(q.Body)))
	}
	return flip(e.forall(q.Var.Name, q.Var.T, over(q.Body)))
}

// guarded splits ∀ x, guard → rest and ∃ x, guard ∧ rest.
func guarded(q *core.Quant) ([]core.Term, bool) {
	if q.Exists {
		return core.Operands(q.Body, core.OpAnd)
	}
	return core.Operands(q.Body, core.OpImplies)
}

// upperLimit matches a quantifier over x < limit, where strict is 1, or over x ≤ limit, of Nats.
func upperLimit(q *core.Quant) (limit core.Term, strict int) {
	if parts, ok := guarded(q); ok && q.Var.T.Kind == core.KindNat {
		for strict, op := range []core.Op{core.OpLe, core.OpLt} {
			sides, ok := core.Operands(parts[0], op)
			if ok && sides[0] == core.Term(q.Var) && !core.Mentions(sides[1], q.Var) {
				return sides[1], strict
			}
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

// overMembers matches ∀ x ∈ list, rest and ∃ x ∈ list, rest.
func overMembers(q *core.Quant) (list, rest core.Term, ok bool) {
	if parts, ok := guarded(q); ok {
		mem, ok := core.Operands(parts[0], core.OpMem)
		if ok && mem[0] == core.Term(q.Var) && !core.Mentions(mem[1], q.Var) {
			return mem[1], parts[1], true
		}
	}
	return nil, nil, false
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
	switch t.Kind {
	case core.KindBool:
		return e.And(body(truth(e.False)), body(truth(e.True)))
	case core.KindInt, core.KindNat:
		if r, ok := e.relevant(t, body); ok {
			var each []*smt.Term
			for n := r.Lo; n.Cmp(r.Hi) <= 0; n = n.Plus(1) {
				each = append(each, body(scalar(t, e.Number(n))))
			}
			return e.And(each...)
		}
	case core.KindData:
		if s := e.shape(t); !s.recursive {
			each := make([]*smt.Term, len(s.fields))
			for c := range each {
				each[c] = e.forallFields(name, s, c, nil, body)
			}
			return e.And(each...)
		}
	case core.KindFunc:
		panic(refusal("a quantifier over functions cannot be encoded"))
	case core.KindChar, core.KindFloat, core.KindParam:
	}
	return e.solverForall(name, t, body)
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

func (e *encoder) solverForall(name string, t *core.Type, body predicate) *smt.Term {
	b := &binder{e: e}
	x := b.any(name, t)
	holds, cut := e.apart(func() *value { return truth(body(x)) })
	if !e.shape(t).flat && (holds.term != e.True || cut != e.False) {
		e.inexact = true
	}
	e.cut = e.Or(e.cut, e.Exists(b.vars, cut))
	return e.Forall(b.vars, e.Implies(e.inhabits(x), holds.term))
}

const widestExpansion = 130

// relevant returns a small range of numbers outside which body folds to true.
func (e *encoder) relevant(t *core.Type, body predicate) (core.Range, bool) {
	reach := func(beyond func(int64) core.Range) (int64, bool) {
		trivial := func(n int64) bool {
			x := scalar(t, e.Bound("x", smt.Domain{Sort: smt.Int, Range: beyond(n)}))
			holds, cut := e.apart(func() *value { return truth(body(x)) })
			return holds.term == e.True && cut == e.False
		}
		size := int64(e.limits.Size)
		widest := max(widestExpansion, 2*size+2)
		if !trivial(widest) {
			return 0, false
		}
		for _, n := range []int64{size + 1, 3*size + 6} {
			if n < widest && trivial(n) {
				return n - 1, true
			}
		}
		return widest - 1, true
	}
	hi, ok := reach(func(n int64) core.Range { return core.AtLeast(core.IntOf(n)) })
	lo := int64(0)
	if ok && t.Kind == core.KindInt {
		lo, ok = reach(func(n int64) core.Range { return core.AtMost(core.IntOf(-n)) })
	}
	return core.Between(core.IntOf(-lo), core.IntOf(hi)), ok
}
