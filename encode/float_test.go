package encode_test

import (
	"math"
	"testing"
	"time"

	"github.com/tightspec/tightspec/core"
	"github.com/tightspec/tightspec/encode"
	"github.com/tightspec/tightspec/smt"
	"github.com/tightspec/tightspec/sys/tools/toolstest"
)

// The arguments are pinned by assertions, so the solver computes each result. The
// evaluator's must be possible, and where the encoding is exact it is the model's.
func TestSolverComputesWithFloatsAsTheEvaluatorDoes(t *testing.T) {
	solver, err := smt.Open(t.Context(), toolstest.Z3(t))
	if err != nil {
		t.Fatal(err)
	}
	edges := map[core.Kind][]core.Value{core.KindNat: {core.IntOf(0), core.IntOf(3), core.IntOf(9), core.IntOf(1<<53 + 1)}}
	for _, x := range []float64{0, math.Copysign(0, -1), math.NaN(), math.Inf(1), math.Inf(-1), 1, 0.1, -0.5, 2.5, -3,
		0.49999999999999994, 1 << 53, math.MaxFloat64, math.SmallestNonzeroFloat64} {
		edges[core.KindFloat] = append(edges[core.KindFloat], core.FloatOf(x))
	}
	for _, d := range core.FloatDefs() {
		var vars []*core.Var
		var pinned, agreed []core.Term
		var want core.Bindings
		try := func(values ...core.Value) {
			v, known := d.Float.Compute(values...)
			if !known {
				return
			}
			args, result := core.Fresh(d.Params), &core.Var{Name: "result", T: d.Result}
			for i, arg := range args {
				pinned = append(pinned, core.Eq(arg, core.Literal(values[i], arg.T)))
			}
			pinned = append(pinned, core.Eq(result, d.Float.Call(core.Terms(args)...)))
			agreed = append(agreed, core.Eq(result, core.Literal(v, d.Result)))
			vars, want = append(append(vars, args...), result), append(want, core.Binding{Var: result, Value: v})
		}
		for _, x := range edges[d.Params[0].T.Kind] {
			if len(d.Params) == 1 {
				try(x)
				continue
			}
			for _, y := range edges[core.KindFloat] {
				try(x, y)
			}
		}
		enc, err := encode.Unbounded(t.Context(), vars, core.And(pinned...), encode.Unfolding{Depth: 1})
		if err == nil && !enc.Exact {
			enc, err = encode.Unbounded(t.Context(), vars, core.And(append(pinned, agreed...)...), encode.Unfolding{Depth: 1})
		}
		if err != nil {
			t.Fatal(err)
		}
		reply := solver.Check(t.Context(), enc.Examples(), smt.Budget{Work: time.Minute, Clock: 2 * time.Minute})
		got, ok := enc.Read(reply.Model)
		if reply.Status != smt.Sat || !ok {
			t.Fatalf("%s: no model: %+v", d.Name, reply)
		}
		for _, b := range want {
			if !core.EqualValues(got.Of(b.Var), b.Value) {
				t.Errorf("%s: the solver gives %v, and the evaluator %v", d.Name, got.Of(b.Var), b.Value)
			}
		}
	}
}
