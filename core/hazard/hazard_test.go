package hazard_test

import (
	"slices"
	"strings"
	"testing"

	"github.com/tightspec/tightspec/core"
	"github.com/tightspec/tightspec/core/eval"
	"github.com/tightspec/tightspec/core/hazard"
	"github.com/tightspec/tightspec/specfile"
)

const source = `
function = "f (a b : Nat) (xs : List Nat) : Nat"
definitions = """
def ratio (n d : Nat) : Nat := n / d
def twice (g : Nat → Nat) (n : Nat) : Nat := g (g n)
def shares (ys : List Nat) : Nat := match ys with
  | [] => 0
  | y :: rest => if y = 1 then 0 else 6 / y + shares rest
def down (n : Nat) : Nat := if n = 0 then 0 else down (n - 1)
termination_by n
def stalls (n : Nat) : Nat := if n = 0 then 0 else stalls (n / 2 + 1)
termination_by n
def grid (n k : Nat) : Nat := if n = 0 then 0 else if k = 0 then grid (n - 1) 9 else grid n (k - 1)
termination_by (n, k)
def crossed (n k : Nat) : Nat := if n = 0 then 0 else if k = 0 then crossed (n - 1) 9 else crossed n (k - 1)
termination_by (k, n)
"""
[ensures]
same = "result = a"
`

func read(t *testing.T) *core.Spec {
	t.Helper()
	spec, errs := specfile.Read("hazard.toml", []byte(source))
	if len(errs) > 0 {
		t.Fatal(errs)
	}
	return spec
}

func formula(t *testing.T, spec *core.Spec, vars []*core.Var, text string) core.Term {
	t.Helper()
	scope := specfile.Scope{Vars: vars, Defs: spec.Defs, Pos: core.Pos{File: "formula", Line: 1, Column: 1}}
	term, err := specfile.Expr(text, scope, core.BoolType)
	if err != nil {
		t.Fatal(err)
	}
	return term
}

// wantAlways fails on the first small values of vars of which claim does not evaluate to true.
func wantAlways(t *testing.T, vars []*core.Var, claim core.Term, what string) {
	t.Helper()
	for input := range eval.Inputs(vars, 3) {
		if v, err := eval.Run(claim, input); v != core.Bool(true) {
			t.Errorf("on %s, it is not so that %s (error: %v)", input, what, err)
			return
		}
	}
}

func TestConditionsHoldWhereAFaultIsReached(t *testing.T) {
	spec := read(t)
	vars := spec.Only().Params
	for _, c := range []struct {
		term, fault string
		// loose says that Possible may also hold where there is no fault.
		loose bool
	}{
		{term: "a / 2 = b % 3", fault: "False"},
		{term: "a / 0 = 0", fault: "True"},
		{term: "a / b = 1", fault: "b = 0"},
		{term: "a % (b - 1) = 1", fault: "b ≤ 1"},
		{term: "xs[a]! = 1", fault: "xs.length ≤ a"},
		{term: "xs.head! = 1", fault: "xs = []"},
		{term: "b > 0 ∧ a / b = 1", fault: "False"},
		{term: "a / b = 1 ∧ b > 0", fault: "b = 0"},
		{term: "a = 1 ∨ a / b = 1", fault: "a ≠ 1 ∧ b = 0"},
		{term: "a = 1 → a / b = 1", fault: "a = 1 ∧ b = 0"},
		{term: "(if a < 2 then 6 / a else 6 / b) = 1", fault: "a = 0 ∨ a ≥ 2 ∧ b = 0"},
		{term: "(match xs with | [] => 6 / a | y :: _ => 6 / y) = 1", fault: "xs.headD a = 0"},
		{term: "(let d := a - b; 6 / d) = 1", fault: "a ≤ b"},
		{term: "(6 / a, 1).2 = 1", fault: "a = 0"},
		{term: "∀ i < a, xs[i]! = 0", fault: "xs.length < a"},
		{term: "ratio b a = 1", fault: "a = 0"},
		{term: "(let g := fun (n : Nat) => 6 / n; g a) = 1", fault: "a = 0"},
		{term: "twice (fun n => 2 / n) a = 1", fault: "a = 0 ∨ a > 2"},
		{term: "xs.map (fun x => 6 / x) = []", fault: "0 ∈ xs"},
		{term: "shares xs = 1", fault: "0 ∈ xs.takeWhile (· ≠ 1)", loose: true},
	} {
		t.Run(c.term, func(t *testing.T) {
			term, fault := formula(t, spec, vars, c.term), formula(t, spec, vars, c.fault)
			certain, whole := hazard.Certain(term, hazard.Undefined)
			if !whole {
				t.Error("Certain says that it may miss a fault")
			}
			wantAlways(t, vars, core.Eq(certain, fault), "Certain is "+c.fault)
			possible := hazard.Possible(term, hazard.Undefined)
			wantAlways(t, vars, core.Implies(fault, possible), "Possible follows from "+c.fault)
			if !c.loose {
				wantAlways(t, vars, core.Implies(possible, fault), "Possible implies "+c.fault)
			}
		})
	}
}

func TestAStoredFunctionIsNotFollowed(t *testing.T) {
	spec := read(t)
	vars := spec.Only().Params
	term := formula(t, spec, vars, "(fun (n : Nat) => 6 / n, b).1 a = 1")
	certain, whole := hazard.Certain(term, hazard.Undefined)
	if whole {
		t.Error("Certain says that it misses no fault")
	}
	fault := formula(t, spec, vars, "a = 0")
	wantAlways(t, vars, core.Implies(certain, fault), "Certain implies a = 0")
	wantAlways(t, vars, core.Implies(fault, hazard.Possible(term, hazard.Undefined)), "Possible follows from a = 0")
}

func TestAscendsHoldsWhereTheMeasureDoesNotFall(t *testing.T) {
	spec := read(t)
	for name, want := range map[string]string{
		"down":    "False",
		"stalls":  "n = 1 ∨ n = 2",
		"grid":    "False",
		"crossed": "n > 0 ∧ k = 0",
	} {
		def := spec.Defs[slices.IndexFunc(spec.Defs, func(d *core.Def) bool { return strings.HasSuffix(d.Name, name) })]
		ascends, ok := hazard.Ascends(def)
		if !ok {
			t.Fatalf("%s is taken for mutual recursion", name)
		}
		wantAlways(t, def.Params, core.Eq(ascends, formula(t, spec, def.Params, want)), name+" ascends just if "+want)
	}
}
