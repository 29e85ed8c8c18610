package core

import (
	"math"
	"math/big"
	"slices"
)

// A FloatOp is an operation on floats that has no body. It is a library
// definition and not a Prim, so that nothing which relies on the laws of
// integers, such as ¬ a < b ↔ b ≤ a, can meet a Float. The zero FloatOp is none.
type FloatOp int

// The operations. Those from FloatFloor on are opaque to Lean's kernel, and
// those from FloatPow on are left to the C library, whose last digit varies.
const (
	FloatAdd FloatOp = iota + 1
	FloatSub
	FloatMul
	FloatDiv
	FloatNeg
	FloatAbs
	FloatSqrt
	FloatBeq
	FloatLt
	FloatLe
	FloatIsNaN
	FloatIsInf
	FloatOfNat
	FloatToNat // x.toUInt64.toNat
	FloatFloor
	FloatCeil
	FloatRound
	FloatPow
	FloatExp
	FloatLog
	FloatSin
	FloatCos
	FloatTan
)

var floatDefs = func() (defs []*Def) {
	add := func(result *Type, params []*Type, names ...string) {
		for _, name := range names {
			d := &Def{Name: name, Result: result, Library: true, Float: FloatOp(len(defs) + 1)}
			for i, t := range params {
				d.Params = append(d.Params, &Var{[]string{"x", "y"}[i], t})
			}
			d.Prop = d.Float == FloatLt || d.Float == FloatLe
			defs = append(defs, d)
		}
	}
	one, two := []*Type{FloatType}, []*Type{FloatType, FloatType}
	add(FloatType, two, "Float.add", "Float.sub", "Float.mul", "Float.div")
	add(FloatType, one, "Float.neg", "Float.abs", "Float.sqrt")
	add(BoolType, two, "Float.beq", "Float.lt", "Float.le")
	add(BoolType, one, "Float.isNaN", "Float.isInf")
	add(FloatType, []*Type{NatType}, "Nat.toFloat")
	add(NatType, one, "Float.toUInt64.toNat")
	add(FloatType, one, "Float.floor", "Float.ceil", "Float.round")
	add(FloatType, two, "Float.pow")
	add(FloatType, one, "Float.exp", "Float.log", "Float.sin", "Float.cos", "Float.tan")
	return defs
}()

var floatInfixes = map[FloatOp]Infix{
	FloatAdd: infixes[OpAdd], FloatSub: infixes[OpSub], FloatMul: infixes[OpMul], FloatDiv: infixes[OpDiv],
	FloatPow: infixes[OpPow], FloatBeq: Relation("=="),
}

// FloatDefs returns the definition of each FloatOp.
func FloatDefs() []*Def { return slices.Clone(floatDefs) }

// Call returns op applied to args.
func (op FloatOp) Call(args ...Term) Term { return &Call{Def: floatDefs[op-1], Args: args} }

// Kernel reports whether Lean's kernel computes op.
func (op FloatOp) Kernel() bool { return op < FloatFloor }

// Compute returns the value of op on Floats, or on the Int of FloatOfNat. It
// fails where that depends on the machine's C library.
func (op FloatOp) Compute(args ...Value) (Value, bool) {
	if op == FloatOfNat {
		return FloatOfInt(args[0].(Int)), true
	}
	x, y := args[0].(Float).Float64(), args[len(args)-1].(Float).Float64()
	var result float64
	known := true
	special := x == 0 || !FloatOf(x).Finite()
	switch op {
	case FloatAdd:
		result = x + y
	case FloatSub:
		result = x - y
	case FloatMul:
		result = x * y
	case FloatDiv:
		result = x / y
	case FloatNeg:
		result = -x
	case FloatAbs:
		result = math.Abs(x)
	case FloatSqrt:
		result = math.Sqrt(x)
	case FloatBeq:
		return Bool(x == y), true
	case FloatLt:
		return Bool(x < y), true
	case FloatLe:
		return Bool(x <= y), true
	case FloatIsNaN:
		return Bool(math.IsNaN(x)), true
	case FloatIsInf:
		return Bool(math.IsInf(x, 0)), true
	case FloatToNat:
		return saturated(x), true
	case FloatFloor:
		result = math.Floor(x)
	case FloatCeil:
		result = math.Ceil(x)
	case FloatRound:
		result = math.Round(x)
	case FloatPow:
		result, known = exactPower(x, y)
	case FloatExp:
		result, known = math.Exp(x), special
	case FloatLog:
		result, known = math.Log(x), special || x < 0 || x == 1
	case FloatSin:
		result, known = math.Sin(x), special
	case FloatCos:
		result, known = math.Cos(x), special
	case FloatTan:
		result, known = math.Tan(x), special
	case FloatOfNat:
	}
	return FloatOf(result), known
}

// saturated returns x without its fraction, within the range of a UInt64. NaN gives 0.
func saturated(x float64) Int {
	var n uint64
	if x >= 1<<64 {
		n = math.MaxUint64
	} else if x >= 1 {
		n = uint64(x)
	}
	return IntOfBig(new(big.Int).SetUint64(n))
}

// exactPower returns x ^ y where C's standard fixes it, and where y is whole
// and nothing has to be rounded.
func exactPower(x, y float64) (float64, bool) {
	whole := y == math.Trunc(y)
	if x == 0 || x == 1 || x < 0 && !whole || !FloatOf(x).Finite() || !FloatOf(y).Finite() {
		return math.Pow(x, y), true
	}
	// Only a power of two has an exact power beyond these.
	if mantissa, _ := math.Frexp(math.Abs(x)); !whole || math.Abs(y) > 1074 || mantissa != 0.5 && (y < 0 || y > 33) {
		return 0, false
	}
	const room = 64 * 33
	power, base := new(big.Float).SetPrec(room).SetInt64(1), big.NewFloat(x)
	for range int(math.Abs(y)) {
		power.Mul(power, base)
	}
	if y < 0 {
		power.Quo(big.NewFloat(1), power)
	}
	result, accuracy := power.Float64()
	return result, accuracy == big.Exact
}
