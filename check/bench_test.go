package check_test

import (
	"slices"
	"testing"
	"time"

	"github.com/tightspec/tightspec/core"
	"github.com/tightspec/tightspec/decide"
	"github.com/tightspec/tightspec/encode"
	"github.com/tightspec/tightspec/smt"
	"github.com/tightspec/tightspec/verdict"
)

// textbook declares two functions, asserts the spec of each, and asks for an input on which they differ.
func textbook(b *testing.B, spec *core.Spec) smt.Script {
	f := spec.Only()
	g, args := core.Fresh(spec.Unknowns()), core.Terms(f.Params)
	whole := core.All(spec.Closed())
	formula := core.And(whole, core.Replace(whole, spec.Unknowns(), core.Terms(g)), core.All(spec.Only().Requires),
		core.Not(core.Eq(core.App(f.Var, args...), core.App(g[0], args...))))
	enc, err := encode.Unbounded(b.Context(), slices.Concat(spec.Unknowns(), g, f.Params), formula, encode.Unfolding{Depth: 1})
	if err != nil {
		b.Fatal(err)
	}
	return enc.Bare()
}

// BenchmarkAgainstTextbook times determined, with its prerequisites, beside the textbook query.
func BenchmarkAgainstTextbook(b *testing.B) {
	options := withZ3(b)
	for _, name := range []string{"refund_guarantees", "refund_monotone", "refund_monotone_bare", "refund_decided"} {
		b.Run(name, func(b *testing.B) {
			spec := read(b, "../specs/"+name+".toml")
			start := time.Now()
			reply := options.Decide.Solver.Check(b.Context(), textbook(b, spec), smt.Budget{Work: time.Minute * 30, Clock: decide.DefaultTimeout})
			theirs := time.Since(start)
			for b.Loop() {
				if r := run(b, spec, options, verdict.Determined)[0]; r.Verdict() != verdict.Refuted && r.Verdict() != verdict.Proved {
					b.Fatal(r.Message)
				}
			}
			b.ReportMetric(theirs.Seconds(), "textbook-s")
			b.ReportMetric(map[bool]float64{true: 1}[reply.Status != smt.Unknown], "textbook-answered")
			b.ReportMetric(b.Elapsed().Seconds()/float64(b.N)/theirs.Seconds(), "x-textbook")
		})
	}
}
