package eval

import "github.com/tightspec/tightspec/core"

func (m *Machine) prim(t *core.Prim) core.Value {
	if t.Op == core.OpDefault {
		return defaultOf(t.T)
	}
	if t.Op == core.OpLayout {
		return someLayout{}
	}
	a := m.eval(t.Args[0])
	switch t.Op {
	case core.OpNot:
		return not(a)
	case core.OpAnd:
		return m.connective(false, a, t.Args[1])
	case core.OpOr:
		return m.connective(true, a, t.Args[1])
	case core.OpImplies:
		return m.connective(true, not(a), t.Args[1])
	case core.OpEq:
		return m.equal(a, m.eval(t.Args[1]))
	case core.OpLt:
		return less(a, m.eval(t.Args[1]))
	case core.OpLe:
		return not(less(m.eval(t.Args[1]), a))
	case core.OpSub:
		difference := m.arithmetic(t.Op, a, m.eval(t.Args[1]))
		if t.T.Kind == core.KindNat {
			return clamp(difference)
		}
		return difference
	case core.OpAdd, core.OpMul, core.OpDiv, core.OpMod, core.OpPow:
		return m.arithmetic(t.Op, a, m.eval(t.Args[1]))
	case core.OpNeg:
		return m.arithmetic(core.OpSub, core.Int{}, a)
	case core.OpToInt:
		return a
	case core.OpToNat:
		return clamp(a)
	case core.OpToChar:
		code, ok := a.(core.Int)
		if !ok {
			return stuckOn(a)
		}
		if !core.ValidChar(code) {
			return core.Int{}
		}
		return code
	case core.OpLength:
		return m.length(a)
	case core.OpIndex, core.OpNth:
		return m.index(a, m.eval(t.Args[1]), t.T)
	case core.OpMem:
		return m.member(a, m.eval(t.Args[1]))
	case core.OpOccurs: // every layout that is met here is that of a real map
		return core.Bool(true)
	case core.OpDefault, core.OpLayout:
	}
	panic("eval: unknown primitive")
}

func defaultOf(t *core.Type) core.Value {
	if v, ok := core.Default(t); ok {
		return v
	}
	if core.Inhabited(t) {
		return unwieldy
	}
	return anyType
}

func not(v core.Value) core.Value {
	if b, ok := v.(core.Bool); ok {
		return !b
	}
	return v
}

// either is ∨ when decisive is true and ∧ when it is false, in three-valued logic.
func either(decisive core.Bool, a, b core.Value) core.Value {
	if a == !decisive || b == decisive {
		return b
	}
	return a
}

func (m *Machine) connective(decisive core.Bool, left core.Value, right core.Term) core.Value {
	if left == decisive {
		return left
	}
	return either(decisive, left, m.eval(right))
}

func (m *Machine) equal(a, b core.Value) core.Value {
	m.Fuel--
	if m.Fuel < 0 {
		return outOfFuel
	}
	if h, ok := b.(*hole); ok {
		return h.equal(m, a)
	}
	switch x := a.(type) {
	case core.Int:
		if y, ok := b.(core.Int); ok {
			return core.Bool(x.Cmp(y) == 0)
		}
		return equalNumbers(a, b)
	case *span:
		return equalNumbers(a, b)
	case *hole:
		return x.equal(m, b)
	case *core.Node:
		if y, ok := b.(*core.Node); ok {
			return m.equalNodes(x, y)
		}
	case *closure, *core.Lambda:
		return m.equalFunctions(a, b)
	case core.Atom:
		if _, ok := b.(core.Atom); ok {
			return core.Bool(a == b)
		}
	}
	return stuckOn(a, b)
}

func (m *Machine) arithmetic(op core.Op, a, b core.Value) core.Value {
	x, xKnown := a.(core.Int)
	y, yKnown := b.(core.Int)
	if !xKnown || !yKnown {
		return m.spanArithmetic(op, a, b)
	}
	m.Fuel -= (x.BitLen() + y.BitLen()) / 128
	switch op { //nolint:exhaustive // prim sends only these
	case core.OpAdd:
		return boxed(x.Add(y))
	case core.OpSub:
		return boxed(x.Sub(y))
	case core.OpDiv:
		quotient, _ := x.DivMod(y)
		return boxed(quotient)
	case core.OpMod:
		_, remainder := x.DivMod(y)
		return boxed(remainder)
	case core.OpMul:
		if x.BitLen()+y.BitLen() <= core.MaxBits {
			return boxed(x.Mul(y))
		}
	case core.OpPow:
		if power, ok := x.Pow(y); ok {
			m.Fuel -= power.BitLen() / 16
			return power
		}
	}
	return tooLarge
}
