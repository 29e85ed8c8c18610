package region_test

import (
	"slices"
	"testing"

	"github.com/tightspec/tightspec/core"
	"github.com/tightspec/tightspec/core/eval"
	"github.com/tightspec/tightspec/core/region"
)

func TestSampleFindsRegionsThatEvaluationAgreesWith(t *testing.T) {
	n := &core.Var{Name: "n", T: core.IntType}
	var inputs []core.Bindings
	for i := range int64(100) {
		inputs = append(inputs, core.Bindings{{Var: n, Value: core.IntOf(i)}})
	}
	s := region.NewSample(inputs, eval.Fuel)
	all := s.Where(func(int) bool { return true })
	for _, bound := range []int64{20, 70} {
		for _, condition := range s.Compare(n, core.Number(bound, core.IntType)) {
			r := region.Region{condition}
			if !s.Within(r, all).Equal(s.Where(func(i int) bool { return r.Holds(inputs[i], eval.Fuel) })) {
				t.Errorf("the rows of %s are not those on which it holds", r)
			}
		}
	}

	middle := s.Where(func(i int) bool { return 20 <= i && i < 70 })
	if got, want := s.Enclose(middle, middle.Complement()).String(), "20 ≤ n < 70"; got != want {
		t.Errorf("got %s, want %s", got, want)
	}
	var ends []string
	for _, r := range s.Split(middle.Complement(), middle) {
		ends = append(ends, r.String())
	}
	if want := []string{"n ≥ 70", "n < 20"}; !slices.Equal(ends, want) {
		t.Errorf("got %q, want %q", ends, want)
	}
	even := s.Where(func(i int) bool { return i%2 == 0 })
	if got := s.Split(even, even.Complement()); got != nil {
		t.Errorf("got %v, want no regions, as no comparison tells even from odd", got)
	}
}
