package inputs

import (
	"math"
	"slices"

	"github.com/tightspec/tightspec/core"
	"github.com/tightspec/tightspec/core/eval"
)

// rewrite returns input with each number n, counted in order, replaced by f(n, its type).
func rewrite(input core.Bindings, f func(core.Int, *core.Type) core.Int) core.Bindings {
	return rewriteLeaves(input, (*core.Type).Numeric, f)
}

// Text returns all the characters inside an input, in order.
func Text(input core.Bindings) string {
	var text []rune
	rewriteLeaves(input, core.CharType.Equal, func(c core.Int, _ *core.Type) core.Int {
		code, _ := c.Small()
		text = append(text, rune(code))
		return c
	})
	return string(text)
}

func rewriteLeaves(
	input core.Bindings, leaf func(*core.Type) bool, f func(core.Int, *core.Type) core.Int,
) core.Bindings {
	out, _ := eval.Rewrite(input, func(v core.Value, t *core.Type) core.Value {
		if leaf(t) {
			return f(v.(core.Int), t)
		}
		return nil
	})
	return out
}

// Numbers returns all the numbers inside an input, in order.
func Numbers(input core.Bindings) (all []core.Int) {
	rewrite(input, func(n core.Int, _ *core.Type) core.Int {
		all = append(all, n)
		return n
	})
	return all
}

// WithNumber returns input with n in the place of Numbers(input)[i]; with 0
// there if that is a Nat and n is negative.
func WithNumber(input core.Bindings, i int, n core.Int) core.Bindings {
	return rewrite(input, func(old core.Int, t *core.Type) core.Int {
		i--
		if i != -1 {
			return old
		} else if t.Kind == core.KindNat && n.Sign() < 0 {
			return core.Int{}
		}
		return n
	})
}

// Lower takes the same amount off each positive number of an input, as much as
// keep accepts. Differences stay as they were, as they do not when one number shrinks.
func Lower(input core.Bindings, keep func(core.Bindings) bool) core.Bindings {
	positive := slices.DeleteFunc(Numbers(input), func(n core.Int) bool { return n.Sign() <= 0 })
	if len(positive) < 2 {
		return input
	}
	room := slices.MinFunc(positive, core.Int.Cmp)
	for step := room; step.Sign() > 0 && room.Sign() > 0; {
		lower := rewrite(input, func(n core.Int, _ *core.Type) core.Int {
			if n.Sign() > 0 {
				return n.Sub(step)
			}
			return n
		})
		if step.Cmp(room) <= 0 && keep(lower) {
			input, room = lower, room.Sub(step)
		} else {
			step, _ = step.DivMod(core.IntOf(2))
		}
	}
	return input
}

// Weight says how hard an input is to read: it grows with its parts and its digits.
func Weight(input core.Bindings) (weight int) {
	each(input, func(v core.Value) {
		weight += 4
		if v == core.Bool(true) {
			weight++
		} else if n, ok := v.(core.Int); ok {
			weight += n.BitLen() + max(-n.Sign(), 0)
		} else if f, ok := v.(core.Float); ok {
			weight += floatWeight(f)
		}
	})
	return weight
}

// Finite reports whether an input holds no infinity and no NaN.
func Finite(input core.Bindings) bool {
	finite := true
	each(input, func(v core.Value) {
		f, isFloat := v.(core.Float)
		finite = finite && (!isFloat || f.Finite())
	})
	return finite
}

// floatWeight puts whole numbers first, then short fractions, and last what is not finite.
func floatWeight(f core.Float) int {
	const fraction, infinite = 24, 2000
	x := f.Float64()
	if !f.Finite() {
		return infinite
	}
	_, exponent := math.Frexp(x)
	weight := max(exponent, -exponent)
	if math.Signbit(x) {
		weight += 2
	}
	if x != math.Trunc(x) {
		weight += fraction + len(f.String())
	}
	return weight
}

// each visits every part of an input, outermost first.
func each(input core.Bindings, visit func(core.Value)) {
	var walk func(core.Value)
	walk = func(v core.Value) {
		visit(v)
		if node, ok := v.(*core.Node); ok {
			for _, field := range node.Fields {
				walk(field)
			}
		}
	}
	for _, b := range input {
		walk(b.Value)
	}
}

// Mix adds n to a hash. Runs repeat exactly, so it takes no random seed.
func Mix(hash uint64, n int64) uint64 {
	hash = (hash + uint64(n) + 1) * 0x9E3779B97F4A7C15
	return (hash ^ hash>>32) * 0xD6E8FEB86659FD93
}

func hashOf(input core.Bindings) (hash uint64) {
	each(input, func(v core.Value) {
		switch v := v.(type) {
		case core.Int:
			n, small := v.Small()
			hash = Mix(hash, n)
			if !small {
				for _, digit := range v.String() {
					hash = Mix(hash, int64(digit))
				}
			}
		case core.Float:
			hash = Mix(hash, int64(math.Float64bits(v.Float64())))
		case *core.Node:
			hash = Mix(hash, int64(v.Ctor))
		case core.Bool:
			hash = Mix(hash, 0)
			if v {
				hash = Mix(hash, 1)
			}
		}
	})
	return hash>>32 ^ hash | 1<<63
}
