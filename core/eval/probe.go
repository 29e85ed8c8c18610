package eval

import (
	"slices"

	"github.com/tightspec/tightspec/core"
)

// A probe stands for many values of a variable at once. Where a comparison
// cannot be decided for all of them, the value compared with is noted as a hint.
type probe struct{ hints []core.Value }

const maxHints = 256

func (p *probe) hint(v core.Value) {
	if len(p.hints) < maxHints && !containsValue(p.hints, v) {
		p.hints = append(p.hints, v)
	}
}

func containsValue(vs []core.Value, v core.Value) bool {
	return slices.ContainsFunc(vs, func(w core.Value) bool { return core.EqualValues(v, w) })
}

// A span is some integer in a range. With a probe, it is that variable plus offset.
type span struct {
	core.Range
	probe  *probe
	offset core.Int
}

// A hole is some value of a type with infinitely many, other than those excluded.
type hole struct {
	probe
	excluded []core.Value
}

func (*span) IsValue() {}
func (*hole) IsValue() {}

func (h *hole) equal(m *Machine, v core.Value) core.Value {
	switch {
	case v == core.Value(h):
		return core.Bool(true)
	case !m.plain(v):
		return stuckOn(v)
	case containsValue(h.excluded, v):
		return core.Bool(false)
	}
	h.hint(v)
	return endless
}

func rangeOf(v core.Value) (core.Range, bool) {
	switch v := v.(type) {
	case core.Int:
		return core.Exactly(v), true
	case *span:
		return v.Range, true
	}
	return core.Range{}, false
}

func spanOf(r core.Range, p *probe, offset core.Int) core.Value {
	if r.Point() {
		return r.Lo
	}
	return &span{r, p, offset}
}

// undecided notes that the probe behind a, if any, should be split at b.
func undecided(a, b core.Value) {
	s, isSpan := a.(*span)
	if r, _ := rangeOf(b); isSpan && s.probe != nil && r.Finite() {
		s.probe.hint(r.Lo.Sub(s.offset))
		s.probe.hint(r.Hi.Sub(s.offset))
	}
}

// compare gives decide the ranges of a and b, and leaves hints if it cannot tell.
func compare(a, b core.Value, decide func(x, y core.Range) (truth, known bool)) core.Value {
	x, xOK := rangeOf(a)
	y, yOK := rangeOf(b)
	if !xOK || !yOK {
		return stuckOn(a, b)
	}
	if truth, known := decide(x, y); known {
		return core.Bool(truth)
	}
	undecided(a, b)
	undecided(b, a)
	return endless
}

func less(a, b core.Value) core.Value {
	if x, ok := a.(core.Int); ok {
		if y, ok := b.(core.Int); ok {
			return core.Bool(x.Cmp(y) < 0)
		}
	}
	return compare(a, b, func(x, y core.Range) (bool, bool) { return x.Below(y), x.Below(y) || y.NotAbove(x) })
}

func equalNumbers(a, b core.Value) core.Value {
	return compare(a, b, func(x, y core.Range) (bool, bool) { return a == b, a == b || x.Meet(y).Empty() })
}

func clamp(v core.Value) core.Value {
	if n, known := v.(core.Int); known && n.Sign() >= 0 {
		return v
	}
	r, ok := rangeOf(v)
	if !ok || r.Natural() {
		return v
	}
	undecided(v, core.Int{})
	return spanOf(r.Clamp(), nil, core.Int{})
}

func (m *Machine) spanArithmetic(op core.Op, a, b core.Value) core.Value {
	x, xOK := rangeOf(a)
	y, yOK := rangeOf(b)
	if !xOK || !yOK {
		return stuckOn(a, b)
	}
	m.Fuel -= (x.Lo.BitLen() + x.Hi.BitLen() + y.Lo.BitLen() + y.Hi.BitLen()) / 256
	var r core.Range
	switch op { //nolint:exhaustive // prim sends only these
	case core.OpAdd, core.OpSub:
		if op == core.OpSub {
			y = y.Neg()
		} else if x.Point() {
			a, x, y = b, y, x
		}
		if s, ok := a.(*span); ok && y.Point() {
			return spanOf(x.Add(y), s.probe, s.offset.Add(y.Lo))
		}
		r = x.Add(y)
	case core.OpMul:
		r = x.Mul(y)
	case core.OpDiv:
		r = x.Div(y)
	case core.OpMod:
		r = x.Mod(y)
	case core.OpPow:
		if x.Natural() {
			r = core.AtLeast(core.Int{})
			if least, ok := x.Lo.Pow(y.Lo); ok && y.HasLo && (x.Lo.Sign() > 0) {
				m.Fuel -= least.BitLen() / 16
				r = core.AtLeast(least)
			}
		}
	}
	return spanOf(r, nil, core.Int{})
}
