package eval_test

import (
	"math"
	"testing"

	"github.com/tightspec/tightspec/core"
	"github.com/tightspec/tightspec/core/eval"
)

func TestFloatsShrinkToThePlainestThatWillDo(t *testing.T) {
	x := &core.Var{Name: "x", T: core.FloatType}
	for _, c := range []struct {
		start float64
		keep  func(float64) bool
		want  string
	}{
		{math.NaN(), func(float64) bool { return true }, "0.0"},
		{math.NaN(), math.IsNaN, "0.0 / 0.0"},
		{math.Inf(-1), func(x float64) bool { return x < -1 }, "-2.0"},
		{123.456789, func(x float64) bool { return x > 99 }, "100.0"},
		{-7.25e-9, func(x float64) bool { return x*4 != math.Trunc(x*4) }, "0.1"},
	} {
		got := eval.Shrink(t.Context(), core.Bindings{{Var: x, Value: core.FloatOf(c.start)}}, 1000, func(bs core.Bindings) bool {
			return c.keep(bs[0].Value.(core.Float).Float64())
		})
		if got.String() != "x = "+c.want {
			t.Errorf("%v shrinks to %s, want %s", c.start, got, c.want)
		}
	}
}

func TestSpecialFloatsAreEnumeratedAndDrawn(t *testing.T) {
	enumerated, drawn := map[core.Value]bool{}, map[core.Value]bool{}
	for v := range eval.Enumerate(core.FloatType, 1) {
		enumerated[v] = true
	}
	sampler := eval.NewSampler(core.True, 1)
	for range 500 {
		drawn[sampler.Draw(core.FloatType, nil)] = true
	}
	for _, x := range []float64{0, math.Copysign(0, -1), math.Inf(1), math.Inf(-1), math.NaN()} {
		if f := core.FloatOf(x); !enumerated[f] || !drawn[f] {
			t.Errorf("%s: enumerated %v, drawn %v", f, enumerated[f], drawn[f])
		}
	}
}
