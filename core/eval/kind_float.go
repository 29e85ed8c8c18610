package eval

import (
	"fmt"
	"math"
	"slices"
	"strconv"

	"github.com/tightspec/tightspec/core"
)

type floatKind struct{ plainKind }

// plainest lists the floats that are tried first, from the most readable down.
var plainest = []float64{0, 1, -1, 2, -2, math.Copysign(0, -1), 0.5, -0.5, math.Inf(1), math.Inf(-1), math.NaN()}

// awkward lists floats at which rounding, overflow or underflow shows.
var awkward = []float64{0.1, 0.2, 0.3, 1.0 / 3, 1 << 53, 1<<53 - 1, 1 << 63, 1 << 64, 1e16, 1e308, 1e-308,
	math.MaxFloat64, math.SmallestNonzeroFloat64, 0x1p-1022, 0x1p-53}

func (floatKind) enumerate(_ *Scope, _ *shape, size, _ int, yield func(core.Value) bool) bool {
	all := plainest
	if size == 0 {
		all = all[:1]
	}
	for n := 3.0; n <= float64(size); n++ {
		all = append(slices.Clip(all), n, -n, n-1.5, 1.5-n)
	}
	return !slices.ContainsFunc(all, func(x float64) bool { return !yield(core.FloatOf(x)) })
}

func (floatKind) describe(_ *Scope, _ []*core.Var, size int) string {
	return fmt.Sprintf("whole floats from %d to %d, -0, the infinities and NaN", -size, size)
}

func (floatKind) note(c *Constants, _ *core.Type, v core.Value) {
	c.Floats = append(c.Floats, v.(core.Float))
}

func (floatKind) draw(s *Sampler, t *shape, _ place) core.Value {
	x := float64(s.Rand.IntN(s.Size*10+1)) / pick(s, []float64{1, 1, 2, 10, 100})
	switch kind := s.Rand.IntN(8); {
	case kind < 2:
		return core.FloatOf(pick(s, plainest))
	case kind < 4 && len(s.Floats) > 0:
		return s.Vary(pick(s, s.Floats), t.Type)
	case kind == 4:
		x = pick(s, awkward)
	case kind == 5 && s.oneIn(2):
		x = math.Float64frombits(s.Rand.Uint64())
	}
	if s.oneIn(3) {
		x = -x
	}
	return core.FloatOf(x)
}

func (floatKind) vary(s *Sampler, _ *core.Type, v core.Value) core.Value {
	x := v.(core.Float).Float64()
	above, below := math.Nextafter(x, math.Inf(1)), math.Nextafter(x, math.Inf(-1))
	return core.FloatOf(pick(s, []float64{x, x, x, -x, x + 1, x - 1, above, below}))
}

// smaller returns floats that are plainer than v, positive, shorter, or whole and nearer to 0.
func (floatKind) smaller(_ *core.Type, v core.Value) []core.Value {
	f := v.(core.Float)
	var out []core.Value
	for _, plain := range plainest {
		if core.FloatOf(plain) == f {
			return out
		}
		// An ordinary number says more than NaN does, however long it is.
		if core.FloatOf(plain).Finite() {
			out = append(out, core.FloatOf(plain))
		}
	}
	x := f.Float64()
	if x < 0 {
		out = append(out, core.FloatOf(-x))
	}
	shorter := []float64{0.1, 3, math.Trunc(x)}
	for digits := range 16 {
		rounded, _ := strconv.ParseFloat(strconv.FormatFloat(x, 'e', digits, 64), 64)
		shorter = append(shorter, rounded)
	}
	length := len(f.String())
	for _, y := range append(shorter, math.Trunc(x/1e10), math.Trunc(x/10), math.Trunc(x/2)) {
		g := core.FloatOf(y)
		n := len(g.String())
		plainer := n < length || n == length && math.Abs(y) < math.Abs(x)
		if g.Finite() && plainer && !containsValue(out, g) {
			out = append(out, g)
		}
	}
	return out
}

func (floatKind) cover(c *cover, t *core.Type) { c.byExclusion(t) }

func (m *Machine) float(t *core.Call) core.Value {
	args := m.all(t.Args, make([]core.Value, 0, 2))
	for i, arg := range args {
		if m.plain(arg) {
			continue
		}
		other := args[len(args)-1-i]
		if h, ok := arg.(*hole); ok && m.plain(other) && !containsValue(h.excluded, other) {
			h.hint(other)
		}
		return stuckOn(args...)
	}
	if v, ok := t.Def.Float.Compute(args...); ok {
		return v
	}
	const why = " is computed only where its result is exact, since the last digit depends on the C library"
	return &Stuck{t.Def.Name + why}
}
