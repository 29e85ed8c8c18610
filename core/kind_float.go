package core

import (
	"math"
	"math/big"
	"slices"
	"strconv"
	"strings"
)

// FloatType is the type of Floats.
var FloatType = &Type{Kind: KindFloat}

// A Float is an IEEE-754 double as Lean models it: there is one NaN, and there
// are two zeros. Go's == on it is Lean's =. The zero Float is 0.0.
type Float struct{ bits uint64 }

// IsValue marks Float as a Value.
func (Float) IsValue() {}

func (Float) isAtom() {}

type floatKind struct{}

func (floatKind) traits() traits { return traits{primitive: FloatType} }

func (floatKind) admits(_ *Type, v Value) bool {
	_, ok := v.(Float)
	return ok
}

func (floatKind) defaultOf(*defaulter, *Type) (Value, int) { return Float{}, 1 }

func (floatKind) formatType(*Type) (string, int) { return "Float", precAtom }

func (floatKind) formatValue(_ *Type, v Value) (string, int) {
	return v.(Float).String(), v.(Float).Level()
}

const canonicalNaN = 0x7FF8 << 48

// FloatOf returns x as a Float.
func FloatOf(x float64) Float {
	if math.IsNaN(x) {
		return Float{canonicalNaN}
	}
	return Float{math.Float64bits(x)}
}

// FloatOfInt returns the Float nearest to n.
func FloatOfInt(n Int) Float {
	x, _ := new(big.Float).SetInt(n.Big()).Float64()
	return FloatOf(x)
}

// Float64 returns f as Go computes with it.
func (f Float) Float64() float64 { return math.Float64frombits(f.bits) }

// Finite reports whether f is neither an infinity nor NaN.
func (f Float) Finite() bool { return math.Abs(f.Float64()) <= math.MaxFloat64 }

// String returns the shortest Lean source that gives f. Lean has no name for
// NaN or an infinity, so those are quotients.
func (f Float) String() string {
	x := f.Float64()
	switch size := math.Abs(x); {
	case math.IsNaN(x):
		return "0.0 / 0.0"
	case !f.Finite():
		return FloatOf(math.Copysign(1, x)).String() + " / 0.0"
	case size >= 1e21 || 0 < size && size < 1e-6:
		return strings.NewReplacer("e+", "e", "e-0", "e-").Replace(strconv.FormatFloat(x, 'e', -1, 64))
	case x == math.Trunc(x):
		return strconv.FormatFloat(x, 'f', -1, 64) + ".0"
	}
	return strconv.FormatFloat(x, 'f', -1, 64)
}

// Level returns the precedence of f's source.
func (f Float) Level() int {
	switch {
	case !f.Finite():
		return infixes[OpDiv].Level
	case math.Signbit(f.Float64()):
		return LevelNeg
	}
	return LevelAtom
}

// HasFloat reports whether a value of t is or can hold a Float.
func (t *Type) HasFloat() bool { return t.Has(FloatType.Equal) }

// AsInLean reports whether the instance d means what Lean's function of that
// name does. Generic code reads == as =, and knows the order and arithmetic of
// integers only, so it may not do any of that to a Float.
func (d *Def) AsInLean() bool {
	if !slices.ContainsFunc(d.TypeArgs, (*Type).HasFloat) || d.Body() == nil {
		return true
	}
	g := d.Generic()
	for i, t := range d.TypeArgs {
		if t.HasFloat() && slices.Contains(g.Compared, g.TypeArgs[i].Name) {
			return false
		}
	}
	onFloats := func(p *Prim) bool { return OpLt <= p.Op && p.Op <= OpNeg && p.Args[0].Type().HasFloat() }
	return !ContainsDeep(d.Body(), AnyCode, onFloats)
}

// Conversion reports whether d is x.toUInt64.toNat or its like, which Lean has only after a dot.
func (d *Def) Conversion() bool { return d.Library && strings.HasPrefix(d.Name, "Float.toUInt") }
