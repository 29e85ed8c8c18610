package eval_test

import (
	"fmt"
	"slices"
	"testing"

	"github.com/tightspec/tightspec/core"
	"github.com/tightspec/tightspec/core/eval"
)

func TestSizesGrowEverFaster(t *testing.T) {
	got, want := slices.Collect(eval.Growing(13, 3)), []int{0, 1, 2, 3, 5, 7, 10}
	if !slices.Equal(got, want) {
		t.Errorf("got %v, want %v", got, want)
	}
}

func TestASearchIsPutTogetherFromItsParts(t *testing.T) {
	vars, formula := sought(t, "∃ n : Int, n * n > 3")
	m := &eval.Machine{Fuel: eval.Fuel}
	found := slices.Collect(eval.Take(5, m.Satisfying(formula, eval.Smallest(vars, eval.Growing(9, 9)))))
	if got, want := fmt.Sprint(found), "[n = 2 n = -2 n = 2 n = -2 n = 3]"; got != want {
		t.Errorf("got %s, want %s", got, want)
	}
	large := core.Bindings{{Var: vars[0], Value: core.IntOf(900)}}
	if got := m.Shrink(t.Context(), formula, large, 100).String(); got != "n = 2" {
		t.Errorf("900 shrinks to %s, want n = 2", got)
	}
}

func TestEndlessDrawsEndWithTheFuel(t *testing.T) {
	vars, formula := sought(t, "∃ n : Int, n * n < 0")
	m := &eval.Machine{Fuel: 1000}
	found := slices.Collect(m.Satisfying(formula, eval.NewSampler(formula, 1).Inputs(vars, 2, 5)))
	if len(found) > 0 || m.Fuel > 0 {
		t.Errorf("found %v with %d steps left, want nothing and none", found, m.Fuel)
	}
}

func TestTakeLeavesTheLaterDrawsAsTheyWere(t *testing.T) {
	vars, formula := sought(t, "∃ xs : List Int, xs.length > 1000")
	draw := func(s *eval.Sampler, n int) []core.Bindings {
		return slices.Collect(eval.Take(n, s.Inputs(vars, 4, 4)))
	}
	sampler := eval.NewSampler(formula, 1)
	inParts := slices.Concat(draw(sampler, 3), draw(sampler, 0), draw(sampler, 5))
	atOnce := draw(eval.NewSampler(formula, 1), 8)
	if len(atOnce) != 8 || !slices.EqualFunc(inParts, atOnce, eval.SameBindings) {
		t.Errorf("drawn in parts: %v\nat once: %v", inParts, atOnce)
	}
}
