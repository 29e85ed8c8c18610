package bench

import (
	"slices"
	"time"

	"github.com/tightspec/tightspec/report/cost"
)

// timingOf returns nil for no runs.
func timingOf(runs []time.Duration) *cost.Timing {
	n := len(runs)
	if n == 0 {
		return nil
	}
	sorted := slices.Sorted(slices.Values(runs))
	ms := func(d time.Duration) float64 { return float64(d) / float64(time.Millisecond) }
	median := (sorted[(n-1)/2] + sorted[n/2]) / 2
	return &cost.Timing{Median: ms(median), Min: ms(sorted[0]), Max: ms(sorted[n-1]), Runs: n}
}

// Stride returns n of the items at a fixed stride from the first, or all if n is 0 or too many.
func Stride[T any](items []T, n int) []T {
	if n <= 0 || n >= len(items) {
		return items
	}
	taken := make([]T, n)
	for i := range taken {
		taken[i] = items[i*(len(items)/n)]
	}
	return taken
}
