package eval

import (
	"cmp"
	"fmt"
	"slices"

	"github.com/tightspec/tightspec/core"
)

type intKind struct{ plainKind }

// commonInts has the numbers around 0 as values, from the least.
var commonInts = func() (values [1024]core.Value) {
	for i := range values {
		values[i] = core.IntOf(int64(i - len(values)/2))
	}
	return values
}()

// boxed returns n as a value. That allocates only for a number that is not common.
func boxed(n core.Int) core.Value {
	const zero = int64(len(commonInts) / 2)
	if k, small := n.Small(); small && -zero <= k && k < zero {
		return commonInts[zero+k]
	}
	return n
}

func (intKind) enumerate(s *Scope, t *shape, size, _ int, yield func(core.Value) bool) bool {
	if s.constants != nil {
		return yieldAll(s.constants.Numbers, func(n core.Value) bool { return !t.Admits(n) || yield(n) })
	}
	signed := !t.Values().Natural()
	for n := range int64(size + 1) {
		if !yield(boxed(core.IntOf(n))) || n > 0 && signed && !yield(boxed(core.IntOf(-n))) {
			return false
		}
	}
	return true
}

func (intKind) describe(_ *Scope, _ []*core.Var, size int) string {
	return fmt.Sprintf("numbers from %d to %d", -size, size)
}

func (intKind) note(c *Constants, _ *core.Type, v core.Value) {
	c.Numbers = append(c.Numbers, v.(core.Int))
}

func (intKind) draw(s *Sampler, _ *shape, _ place) core.Value {
	n := s.number()
	if s.oneIn(4) {
		return n.Neg()
	}
	return n
}

// number draws an integer that is small, or near the constants.
func (s *Sampler) number() core.Int {
	n := core.IntOf(s.Rand.Int64N(int64(s.Size) + 1))
	switch {
	case len(s.Numbers) > 0 && s.oneIn(2):
		n = pick(s, s.Numbers)
		if other := pick(s, s.Numbers); s.oneIn(5) {
			quotient, _ := n.DivMod(other)
			n = pick(s, []core.Int{n.Add(other), n.Sub(other), quotient, n.Mul(other)})
		}
		n = n.Plus(s.Rand.Int64N(3) - 1)
	case s.oneIn(10):
		n = core.IntOf(s.Rand.Int64N(int64(s.Size*s.Size*4) + 1))
	}
	return n
}

func (intKind) vary(s *Sampler, t *core.Type, v core.Value) core.Value {
	var next core.Value = v.(core.Int).Plus(pick(s, []int64{0, 0, 1, -1}))
	if t.Admits(next) {
		return next
	}
	return v
}

func (intKind) smaller(_ *core.Type, v core.Value) []core.Value {
	n := v.(core.Int)
	var out []core.Value
	if n.Sign() < 0 {
		out = append(out, n.Neg())
	}
	size := n.Abs()
	var sizes []core.Int
	for small := range int64(3) {
		sizes = append(sizes, core.IntOf(small))
	}
	half := func(n core.Int) core.Int {
		quotient, _ := n.DivMod(core.IntOf(2))
		return quotient
	}
	for step := half(size); step.Sign() > 0 && len(sizes) < 70; step = half(step) {
		sizes = append(sizes, size.Sub(step))
	}
	for _, s := range sortedSet(sizes) {
		if s.Cmp(size) < 0 {
			out = append(out, s.Mul(core.IntOf(int64(cmp.Or(n.Sign(), 1)))))
		}
	}
	return out
}

func (intKind) cover(c *cover, t *core.Type) { c.numbers(t.Values(), maxRounds) }

func (c *cover) numbers(r core.Range, rounds int) {
	if r.Empty() || c.done() {
		return
	}
	if r.Within(tryEach) {
		for n := r.Lo; n.Cmp(r.Hi) <= 0; n = n.Plus(1) {
			c.try(boxed(n))
		}
		return
	}
	p := &probe{}
	if c.settles(&span{Range: r, probe: p}) {
		return
	}
	var cuts []core.Int
	for _, h := range p.hints {
		if r.Contains(h.(core.Int)) {
			cuts = append(cuts, h.(core.Int))
		}
	}
	switch {
	case len(cuts) > 0 && rounds > 0:
		slices.SortFunc(cuts, core.Int.Cmp)
	case r.Finite():
		middle, _ := r.Lo.Add(r.Hi).DivMod(core.IntOf(2))
		cuts = []core.Int{middle}
	case !r.HasLo && !r.HasHi:
		cuts = []core.Int{{}}
	default:
		c.tail(r)
		return
	}
	for _, cut := range cuts {
		c.try(boxed(cut))
	}
	for _, cut := range cuts {
		c.numbers(r.Meet(core.AtMost(cut.Plus(-1))), rounds-1)
		r = r.Meet(core.AtLeast(cut.Plus(1)))
	}
	c.numbers(r, rounds-1)
}

// tail covers a range with one end, by looking for a point beyond which the
// body is settled, as it is for ∀ k, k * k ≤ n → p.
func (c *cover) tail(r core.Range) {
	end, direction := r.Lo, int64(1)
	if r.HasHi {
		end, direction = r.Hi, -1
	}
	for distance := int64(4); distance <= 1<<32 && c.probing == 0 && !c.done(); distance *= 16 {
		far := end.Plus(direction * distance)
		beyond := core.Range{Lo: far, Hi: far, HasLo: r.HasLo, HasHi: r.HasHi}
		if c.settles(&span{Range: beyond}) {
			c.numbers(core.Exactly(end).Join(core.Exactly(far)), maxRounds)
			return
		}
	}
	c.add(endless)
	for i := range int64(tryAtRandom) {
		c.try(end.Plus(direction * i))
	}
}
