package smt

import (
	"errors"
	"testing"

	"github.com/tightspec/tightspec/core"
)

// eliminateAll binds variables that each equal one of eight multiples of the
// last. Eliminating them makes eight times the terms at each level.
func eliminateAll(b *Builder, levels int, last *Term) *Term {
	if levels == 0 {
		return b.Eq(b.Mod(last, b.Small(11)), b.Small(3))
	}
	v := b.Bound("a", Domain{Sort: Int})
	var ways []*Term
	for k := range 8 {
		ways = append(ways, b.Eq(v, b.Mul(b.Small(k+2), last)))
	}
	return b.Forall([]*Term{v}, b.Implies(b.Or(ways...), eliminateAll(b, levels-1, v)))
}

func TestEliminationIsMetered(t *testing.T) {
	ended := make(chan struct{})
	close(ended)
	for _, c := range []struct {
		meter  core.Meter
		levels int
		want   error
	}{
		{core.Meter{Left: 100_000}, 2, nil},
		{core.Meter{Left: 100_000}, 12, core.TooLarge},
		{core.Meter{Left: 100_000, Done: ended}, 2, core.OutOfTime},
	} {
		b := NewBuilder()
		x := b.Const("x", Domain{Sort: Int})
		b.Meter = &c.meter
		if err := core.Attempt(func() { eliminateAll(b, c.levels, x) }); !errors.Is(err, c.want) {
			t.Errorf("%d levels: got %v, want %v", c.levels, err, c.want)
		}
	}
}
