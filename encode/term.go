package encode

import (
	"slices"

	"github.com/samber/lo"
	"github.com/tightspec/tightspec/core"
	"github.com/tightspec/tightspec/smt"
)

type env struct {
	v     *core.Var
	value *value
	outer *env
}

func (s *env) bind(v *core.Var, to *value) *env { return &env{v, to, s} }

func (s *env) bindAll(vars []*core.Var, to []*value) *env {
	for i, v := range vars {
		s = s.bind(v, to[i])
	}
	return s
}

func (e *encoder) eval(t core.Term, scope *env) *value {
	e.step()
	switch t := t.(type) {
	case *core.Var:
		for s := scope; s != nil; s = s.outer {
			if s.v == t {
				return s.value
			}
		}
		panic("encode: " + t.Name + " is not in scope")
	case *core.Lit:
		return e.literal(t.Value, t.T)
	case *core.Prim:
		if (t.Op == core.OpMem || t.Op == core.OpEq) && e.fused(t) != core.Term(t) {
			return e.eval(e.fused(t), scope)
		}
		return e.prim(t, scope)
	case *core.Construct:
		return e.construct(t.T, t.Ctor, e.evalAll(t.Args, scope)...)
	case *core.Field:
		return e.open(e.eval(t.Of, scope)).fields[0][t.Index]
	case *core.Match:
		on := e.open(e.eval(t.On, scope))
		return e.cases(on.is, func(c int) *value {
			return e.eval(t.Cases[c].Body, scope.bindAll(t.Cases[c].Vars, on.fields[c]))
		})
	case *core.If:
		cond := e.eval(t.Cond, scope).term
		branches := []core.Term{t.Then, t.Else}
		return e.cases([]*smt.Term{cond, e.Not(cond)}, func(c int) *value { return e.eval(branches[c], scope) })
	case *core.Let:
		if fused := e.fused(t); fused != core.Term(t) {
			return e.eval(fused, scope)
		}
		return e.eval(t.Body, scope.bind(t.Var, e.eval(t.Value, scope)))
	case *core.Lambda:
		return e.closure(t, scope)
	case *core.Apply:
		return e.apply(e.eval(t.Fn, scope), e.evalAll(t.Args, scope))
	case *core.Call:
		if fused := e.fused(t); fused != core.Term(t) {
			return e.eval(fused, scope)
		}
		return e.call(t.Def, e.evalAll(t.Args, scope))
	case *core.Quant:
		if fused := e.fused(t); fused != core.Term(t) {
			return e.eval(fused, scope)
		}
		return truth(e.quantifier(t, scope))
	}
	panic("encode: unknown term")
}

func (e *encoder) evalAll(ts []core.Term, scope *env) []*value {
	return lo.Map(ts, func(t core.Term, _ int) *value { return e.eval(t, scope) })
}

// open returns v as data: a Nat as zero or a successor, a reference by its constructor.
func (e *encoder) open(v *value) *value {
	if v.term == nil {
		return v
	}
	return kindOf(v.t).open(e, v)
}

// cases returns the value of the branch whose guard holds. Exactly one does.
func (e *encoder) cases(guards []*smt.Term, branch func(int) *value) *value {
	var result *value
	for c, guard := range slices.Backward(guards) {
		if guard == e.False {
			continue
		}
		if v := e.under(guard, func() *value { return branch(c) }); result == nil {
			result = v
		} else {
			result = e.merge(guard, v, result)
		}
	}
	return result
}

// under computes a value that matters only where guard holds.
func (e *encoder) under(guard *smt.Term, compute func() *value) *value {
	v, cut := e.apart(compute)
	e.cut = e.Or(e.cut, e.And(guard, cut))
	return v
}

// apart computes a value, and returns where it was cut short without recording that.
func (e *encoder) apart(compute func() *value) (v *value, cut *smt.Term) {
	outer := e.cut
	e.cut = e.False
	e.depth++
	v = compute()
	e.depth--
	cut, e.cut = e.cut, outer
	return v, cut
}
