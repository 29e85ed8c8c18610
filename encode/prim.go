package encode

import (
	"github.com/tightspec/tightspec/core"
	"github.com/tightspec/tightspec/smt"
)

func (e *encoder) prim(t *core.Prim, scope *env) *value {
	if t.Op == core.OpAnd || t.Op == core.OpOr || t.Op == core.OpImplies {
		return truth(e.connective(t, scope))
	}
	if t.Op == core.OpLayout {
		return e.layout(t, scope)
	}
	args := e.evalAll(t.Args, scope)
	var x, y *smt.Term
	if len(args) > 0 {
		x, y = args[0].term, args[len(args)-1].term
	}
	var result *smt.Term
	switch t.Op {
	case core.OpNot:
		result = e.Not(x)
	case core.OpEq:
		result = e.equal(args[0], args[1])
	case core.OpLt:
		result = e.Lt(e.ordered(x), y)
	case core.OpLe:
		result = e.Le(e.ordered(x), y)
	case core.OpAdd:
		result = e.Add(x, y)
	case core.OpSub:
		result = e.Sub(x, y)
		if t.T.Kind == core.KindNat {
			result = e.Clamp(result)
		}
	case core.OpMul:
		result = e.product(x, y)
	case core.OpDiv:
		result = e.Div(x, y)
	case core.OpMod:
		result = e.Mod(x, y)
	case core.OpPow:
		result = e.power(x, y)
	case core.OpNeg:
		result = e.Sub(e.Small(0), x)
	case core.OpToInt:
		result = x
	case core.OpToNat:
		result = e.Clamp(x)
	case core.OpToChar:
		result = e.Ite(e.Within(x, e.domain(core.CharType)), x, e.Small(0))
	case core.OpLength:
		result = e.length(args[0])
	case core.OpIndex, core.OpNth:
		return e.index(args[0], y, t.Op == core.OpNth)
	case core.OpMem:
		result = e.member(args[0], args[1])
	case core.OpDefault:
		return e.defaultOf(t.T)
	case core.OpOccurs:
		result = e.occurs(args[0], args[1])
	case core.OpAnd, core.OpOr, core.OpImplies, core.OpLayout:
	}
	return scalar(t.T, result)
}

func (*encoder) ordered(x *smt.Term) *smt.Term {
	if x == nil || x.Sort() != smt.Int {
		panic(refusal("only numbers and characters can be ordered"))
	}
	return x
}

func (e *encoder) connective(t *core.Prim, scope *env) *smt.Term {
	first := e.eval(t.Args[0], scope).term
	needed := first
	if t.Op == core.OpOr {
		needed = e.Not(first)
	}
	second := e.False
	if needed != e.False {
		second = e.under(needed, func() *value { return e.eval(t.Args[1], scope) }).term
	}
	if t.Op == core.OpAnd {
		return e.And(first, second)
	}
	return e.Implies(needed, second)
}

func (e *encoder) product(x, y *smt.Term) *smt.Term {
	if x.Range().Lo.BitLen()+y.Range().Lo.BitLen() > core.MaxBits {
		panic(core.TooLarge)
	}
	return e.Mul(x, y)
}

const longestProduct = 64

func (e *encoder) power(x, n *smt.Term) *smt.Term {
	exponent, known := n.Number()
	if base, ok := x.Number(); ok && known {
		p, ok := base.Pow(exponent)
		if !ok {
			panic(core.TooLarge)
		}
		return e.Number(p)
	}
	if k, small := exponent.Small(); known && small && k <= longestProduct {
		p := e.Small(1)
		for range k {
			p = e.Mul(x, p)
		}
		return p
	}
	if e.pow == nil {
		e.pow = powerDef()
	}
	return e.call(e.pow, []*value{scalar(core.IntType, x), scalar(core.NatType, n)}).term
}

// powerDef defines x ^ n by recursion on n, with facts about its sign and growth.
func powerDef() *core.Def {
	x := &core.Var{Name: "x", T: core.IntType}
	n, m := &core.Var{Name: "n", T: core.NatType}, &core.Var{Name: "m", T: core.NatType}
	zero, one := core.Number(0, core.IntType), core.Number(1, core.IntType)
	d := &core.Def{Name: "pow", Params: []*core.Var{x, n}, Result: core.IntType}
	d.Define(core.Code{Body: &core.Match{On: n, Cases: []core.Case{
		{Body: one},
		{Vars: []*core.Var{m}, Body: core.NewPrim(core.OpMul, x, &core.Call{Def: d, Args: []core.Term{x, m}})},
	}}})
	p := &core.Call{Def: d, Args: []core.Term{x, n}}
	sign := &core.Def{Name: "pow.sign", Params: d.Params, Result: core.BoolType}
	sign.Define(core.Code{Body: core.And(
		core.Implies(core.NewPrim(core.OpLe, zero, x), core.NewPrim(core.OpLe, zero, p)),
		core.Implies(core.NewPrim(core.OpLt, zero, x), core.NewPrim(core.OpLt, zero, p)),
		core.Implies(core.NewPrim(core.OpLt, one, x), core.NewPrim(core.OpLt, core.NewPrim(core.OpToInt, n), p)))})
	rising := &core.Def{Name: "pow.rising", Params: d.Params, Result: core.BoolType}
	lower := core.And(core.NewPrim(core.OpLe, one, x), core.NewPrim(core.OpLe, m, n))
	noGreater := core.NewPrim(core.OpLe, &core.Call{Def: d, Args: []core.Term{x, m}}, p)
	rising.Define(core.Code{Body: core.Forall([]*core.Var{m}, core.Implies(lower, noGreater))})
	d.Facts = []*core.Def{sign, rising}
	return d
}
