package diverge

import (
	"testing"
	"time"

	"github.com/tightspec/tightspec/decide"
	"github.com/tightspec/tightspec/smt"
	"github.com/tightspec/tightspec/sys/tools/toolstest"
)

func withSolver(t *testing.T) Options {
	t.Helper()
	solver, err := smt.Open(t.Context(), toolstest.Z3(t))
	if err != nil {
		t.Fatal(err)
	}
	return Options{Inputs: 300, Decide: decide.Options{Solver: solver, Bound: 3}}
}

func TestSolverSettlesImplementationsInTheSpec(t *testing.T) {
	const equal = oneInt + "[implementations]\na = \"x + x\"\nb = \"2 * x\"\n"
	o := withSolver(t)
	says(t, compare(t, equal+`c = "3 * x - x"`, o), "proved agrees", "share one mistake")
	says(t, compare(t, equal+`c = "if x % 1009 = 17 ∧ x % 1013 = 900 ∧ 0 < x then 0 else 2 * x"`, o), "refuted agrees", "a, b | c")
	says(t, compare(t, equal, o, "c.py", "def f(x): return x << 1"), "unknown agrees", "a and b are proved to agree")
	says(t, compare(t, equal, o, "c.py", "broken("), "unknown agrees", "error: does not load")
	says(t, compare(t, equal, Options{Inputs: 300}), "!proved agrees", "!refuted")
	says(t, compare(t, equal+"[requires]\nnever = \"x < x\"", o), "unknown agrees: nothing was compared", "refuted satisfiable")
	says(t, compare(t, "up_to = \"fun a b => a ≤ b\"\n"+equal, o), "error: up_to is not an equivalence", "!agrees")
}

func TestBoundIsNoProof(t *testing.T) {
	const spec = `function = "f (xs : List Int) : Bool"
[implementations]
a = "false"
b = "xs.length > 11 ∧ xs.foldl (fun h x => 31 * h + x % 2) 0 = 31 ^ 11 + 31 ^ 7 + 31 ^ 6 + 31"`
	o := withSolver(t)
	o.Inputs, o.Decide.Timeout = 20, time.Second
	says(t, compare(t, spec, o), "!proved agrees")
}

func TestSolverMeetsNarrowPreconditions(t *testing.T) {
	says(t, compare(t, "function = \"f (a b : Int) : Bool\"\n[requires]\nline = \"a = 13 * b + 7\"", withSolver(t),
		"a.py", "def f(a, b): return b == 44017", "b.py", "def f(a, b): return False"), "on a = 572228, b = 44017")
}
