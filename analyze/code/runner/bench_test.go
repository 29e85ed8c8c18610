package runner

import (
	"testing"
	"time"

	"github.com/tightspec/tightspec/core"
)

// BenchmarkCalls compares one process for all inputs with one process an input.
// Building is left out of both.
func BenchmarkCalls(b *testing.B) {
	for _, c := range [][2]string{
		{"a.py", "def f(xs, n): return sum(xs) - n"},
		{"a.js", "const f = (xs, n) => xs.reduce((a, b) => a + b, -n)"},
		{"a.go", "package p\nfunc F(xs []int, n int) int { n = -n; for _, x := range xs { n += x }; return n }"},
		{"a.lean", "def f (xs : List Int) (n : Int) := xs.sum - n"},
	} {
		b.Run(c[0], func(b *testing.B) {
			r := load(b, c[0], c[1], options(b, "f (xs : List Int) (n : Int) : Int"))
			params, batch := r.function.Params, make([]core.Bindings, 512)
			for i := range batch {
				n := core.IntOf(int64(i))
				batch[i] = core.Bindings{{Var: params[0], Value: core.SequenceOf(params[0].T, []core.Value{n, n, n, n})}, {Var: params[1], Value: n}}
			}
			for b.Loop() {
				if got := callAll(b, r, batch)[100]; !core.EqualValues(got.Value, core.IntOf(300)) {
					b.Fatal(got)
				}
			}
			rate := float64(b.N*len(batch)) / b.Elapsed().Seconds()
			start, fresh := time.Now(), 0
			for ; time.Since(start) < time.Second; fresh++ {
				r.Reset()
				callAll(b, r, batch[:1])
			}
			b.ReportMetric(rate, "inputs/s")
			b.ReportMetric(rate*time.Since(start).Seconds()/float64(fresh), "times-faster")
		})
	}
}
