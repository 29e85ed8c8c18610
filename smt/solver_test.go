package smt

import (
	"math"
	"strings"
	"testing"
	"time"

	"github.com/tightspec/tightspec/core"
	"github.com/tightspec/tightspec/sys/tools/toolstest"
)

func open(t *testing.T, path string) *Solver {
	t.Helper()
	solver, err := Open(t.Context(), path)
	if err != nil {
		t.Fatal(err)
	}
	return solver
}

// pigeons has no model, which takes a search to see.
func pigeons(holes int) Script {
	b := NewBuilder()
	apart, placed := b.True, []*Term{}
	for range holes + 1 {
		pigeon := b.Const("pigeon", Domain{Sort: Int, Range: core.Between(core.IntOf(1), core.IntOf(int64(holes)))})
		for _, other := range placed {
			apart = b.And(apart, b.Not(b.Eq(pigeon, other)))
		}
		placed = append(placed, pigeon)
	}
	return b.Script(apart)
}

func TestBothSolversKeepToTheProtocol(t *testing.T) {
	ample := Budget{Work: time.Minute, Clock: time.Minute}
	for _, solver := range []*Solver{open(t, toolstest.Z3(t)), open(t, toolstest.CVC5(t))} {
		t.Run(solver.Name, func(t *testing.T) {
			if reply := solver.Check(t.Context(), pigeons(9), Budget{Work: 5 * time.Millisecond, Clock: time.Minute}); reply.Spent < 1 || reply.Broken || reply.Late {
				t.Errorf("with too few steps: got %+v, want a budget that is used up", reply)
			}
			// As a count of Z3's steps, this is just past 2³².
			if reply := solver.Check(t.Context(), pigeons(4), Budget{Work: 3579139420 * time.Microsecond, Clock: time.Minute}); reply.Status != Unsat {
				t.Errorf("with an hour: got %+v, want unsat", reply)
			}
			if reply := solver.Check(t.Context(), Script{Text: "(assert (undeclared 1))(assert false)(check-sat)\n"}, ample); !strings.Contains(reply.Reason, "reported an error") {
				t.Errorf("after an error: got %+v, want no answer", reply)
			}

			b := NewBuilder()
			pins, want := b.True, Model{}
			for _, name := range []string{"", "1", ".a", "@a", "a|b\\", "größe", "forall", "k"} {
				c, n := b.Const(name, Domain{Sort: Int}), core.IntOf(math.MinInt64).Mul(core.IntOf(int64(len(name)-1)))
				pins, want[c] = b.And(pins, b.Eq(c, b.Number(n))), n
			}
			for _, x := range []float64{0, math.Copysign(0, -1), math.Inf(1), math.Inf(-1), math.NaN(), 5e-324, -0.1, math.MaxFloat64} {
				c := b.Const("x", Domain{Sort: Float})
				pins, want[c] = b.And(pins, b.Eq(c, b.Float(core.FloatOf(x)))), core.FloatOf(x)
			}
			reply := solver.Check(t.Context(), b.Script(pins), ample)
			for c, value := range want {
				if reply.Status != Sat || !core.EqualValues(reply.Model.Of(c), value) {
					t.Errorf("%s: got %+v, want %v", c.fun.name, reply, value)
				}
			}
		})
	}
}
