package smt

import (
	"math/rand/v2"
	"strings"
	"testing"
	"time"

	"github.com/tightspec/tightspec/core"
	"github.com/tightspec/tightspec/sys/tools/toolstest"
)

func twoConstants() (Script, *Term, *Term) {
	b := NewBuilder()
	n, p := b.Const("n", Domain{Sort: Int, Range: core.AtMost(core.IntOf(5))}), b.Const("p", Domain{Sort: Bool})
	return b.Script(b.And(b.Le(n, b.Small(0)), p)), n, p
}

func TestReplies(t *testing.T) {
	script, n, p := twoConstants()
	for _, c := range []struct {
		output, reason string
		status         Status
	}{
		{"sat\n" + marker + "\n(:rlimit 10)\n((n!1 (- 3))\n (p!1 true))\n", "", Sat},
		{"sat\n\"" + marker + "\"\n((n!1 (- 3)) (p!1 true))", "", Sat},
		{"unsat\n" + marker + "\n(error \"model is not available\")", "", Unsat},
		{"unknown\n" + marker + "\n(:rlimit 100)\n", "used up its budget", Unknown},
		{"unknown\n" + marker + "\n(:rlimit 5)\n", "gave up", Unknown},
		{"unsat\n", "gave no answer", Unknown},
		{"hello\nunsat\n" + marker, "gave no answer", Unknown},
		{"(error \"unknown constant\")\nunsat\n" + marker, "reported an error", Unknown},
		{`(error "unknown constant canceled!1")`, "reported an error", Unknown},
		{`(error "Parse Error: ""a"" is not declared")`, "reported an error", Unknown},
		{`(error "line 9 column 10: max. resource limit exceeded")`, "used up its budget", Unknown},
		{`(error "out of memory")`, "limit of 2 GiB", Unknown},
		{"sat\n" + marker + "\n((n!1 6) (p!1 true))", "no model that can be read", Unknown},
		{"sat\n" + marker + "\n((n!1 0) (p!1 1))", "no model that can be read", Unknown},
		{"sat\n" + marker + "\n((n!1 0) (p!1 tr", "no model that can be read", Unknown},
		{strings.Repeat("(", 100_000), "gave no answer", Unknown},
	} {
		reply := readReply(c.output, script, 100)
		if reply.Status != c.status || !strings.Contains(reply.Reason, c.reason) {
			t.Errorf("%.60q: got %d, %q; want %d, %q", c.output, reply.Status, reply.Reason, c.status, c.reason)
		}
		if c.status == Sat && (!reply.Model.Of(n).(core.Int).Is(-3) || reply.Model.Of(p) != core.Bool(true)) {
			t.Errorf("%q: got the model %v", c.output, reply.Model)
		}
	}
}

func FuzzReply(f *testing.F) {
	f.Add("sat\n" + marker + "\n(:rlimit 10)\n((n!1 (- 3)) (p!1 true)) ; done")
	f.Add("unsat \"" + marker + "\" (error \"x\") |a b|")
	script, n, _ := twoConstants()
	f.Fuzz(func(t *testing.T, output string) {
		reply := readReply(output, script, 100)
		if reply.Status != Unknown && !strings.Contains(output, marker) || reply.Status == Unknown && reply.Reason == "" {
			t.Errorf("got %+v", reply)
		}
		if reply.Status == Sat && !n.span.Contains(reply.Model.Of(n).(core.Int)) {
			t.Errorf("the model leaves the domain: %v", reply.Model)
		}
	})
}

// Each random term is built over variables with small ranges, so that it folds in
// part, and again over numerals. A solver must find the two equal.
func TestFoldingKeepsMeaning(t *testing.T) {
	solver := open(t, toolstest.Z3(t))
	random := rand.New(rand.NewPCG(1, 2))
	for round := range 8 {
		b := NewBuilder()
		type pair struct{ symbolic, known *Term }
		var pool []pair
		pins, agree := b.True, b.True
		for range 5 {
			n := random.Int64N(9) - 4
			r := core.Between(core.IntOf(n-random.Int64N(4)), core.IntOf(n+random.Int64N(4)))
			r.HasLo, r.HasHi = random.IntN(4) > 0, random.IntN(4) > 0
			x, value := b.Const("x", Domain{Sort: Int, Range: r}), b.Small(int(n))
			pool, pins = append(pool, pair{x, value}, pair{value, value}), b.And(pins, b.Eq(x, value))
		}
		ops := []func(x, y, z *Term) *Term{
			func(x, y, _ *Term) *Term { return b.Add(x, y) },
			func(x, y, _ *Term) *Term { return b.Sub(x, y) },
			func(x, y, _ *Term) *Term { return b.Mul(x, y) },
			func(x, y, _ *Term) *Term { return b.Div(x, y) },
			func(x, y, _ *Term) *Term { return b.Mod(x, y) },
			func(x, y, _ *Term) *Term { return b.Clamp(b.Sub(x, y)) },
			func(x, y, z *Term) *Term { return b.Ite(b.Le(x, y), z, b.Small(1)) },
			func(x, y, z *Term) *Term { return b.Ite(b.Eq(x, y), b.Small(-2), z) },
			func(x, y, z *Term) *Term { return b.Ite(b.And(b.Lt(x, y), b.Not(b.Eq(x, z))), b.Small(0), b.Small(3)) },
		}
		for range 300 {
			op, x, y, z := ops[random.IntN(len(ops))], pool[random.IntN(len(pool))], pool[random.IntN(len(pool))], pool[random.IntN(len(pool))]
			made := pair{op(x.symbolic, y.symbolic, z.symbolic), op(x.known, y.known, z.known)}
			if n, _ := made.known.Number(); !made.symbolic.Range().Contains(n) {
				t.Fatalf("round %d: the value %v is outside the range %+v", round, n, made.symbolic.Range())
			}
			pool, agree = append(pool, made), b.And(agree, b.Eq(made.symbolic, made.known))
		}
		if reply := solver.Check(t.Context(), b.Script(b.And(pins, b.Not(agree))), Budget{Work: time.Minute, Clock: time.Minute}); reply.Status != Unsat {
			t.Errorf("round %d: got %+v, want unsat", round, reply)
		}
	}
}
