package decide_test

import (
	"fmt"
	"strings"
	"testing"

	"github.com/tightspec/tightspec/core"
	"github.com/tightspec/tightspec/decide"
	"github.com/tightspec/tightspec/smt"
	"github.com/tightspec/tightspec/specfile"
	"github.com/tightspec/tightspec/sys/tools/toolstest"
	"github.com/tightspec/tightspec/verdict"
)

// goal reads "∃ vars, formula".
func goal(t *testing.T, source string) decide.Goal {
	t.Helper()
	term, err := specfile.Expr(source, specfile.Scope{}, core.BoolType)
	if err != nil {
		t.Fatal(err)
	}
	g := decide.Goal{Name: "test", Meaning: "an example", Formula: term, Library: specfile.Library()}
	for q, ok := term.(*core.Quant); ok && q.Exists; q, ok = g.Formula.(*core.Quant) {
		g.Vars, g.Formula = append(g.Vars, q.Var), q.Body
	}
	return g
}

func decider(t *testing.T) *decide.Decider {
	t.Helper()
	solver, err := smt.Open(t.Context(), toolstest.Z3(t))
	if err != nil {
		t.Fatal(err)
	}
	return decide.New(decide.Options{Solver: solver})
}

func TestExamplesAreFoundAndShrunk(t *testing.T) {
	d := decider(t)
	for source, want := range map[string]string{
		"∃ x : Int, 7 * x = 86419752307":                                           "x = 12345678901",
		"∃ xs : List Int, xs.length = 3 ∧ ¬ xs.Nodup":                              "xs = [0, 0, 0]",
		"∃ s : String, s.toList.reverse ≠ s.toList":                                `s = "ab"`,
		"∃ (xs : List Nat) (n : Nat), n = xs.sum ∧ xs.length = 1 ∧ n > 40":         "xs = [41], n = 41",
		"∃ n : Nat, 3 < n ∧ ∀ m : Nat, m * m ≠ n":                                  "n = 5",
		"∃ n : Nat, 2 < n ∧ ∀ a b : Nat, a + b = n → a ≤ n":                        "n = 3",
		"∃ c : Char, c.toNat > 55295":                                              "c = '\\ue000'",
		"∃ o : Option (Int × Bool), o.map (·.1 + 1000) = some 7 ∧ o.get!.2 = true": "o = some (-993, true)",
	} {
		if a := d.Find(t.Context(), goal(t, source)); a.Outcome() != verdict.Found || !strings.EqualFold(a.Example().String(), want) {
			t.Errorf("%s: got %+v, %s; want %s", source, a.Outcome(), a.Example(), want)
		}
	}
}

func TestAbsenceIsProved(t *testing.T) {
	d := decider(t)
	for _, source := range []string{
		"∃ x : Int, x / 0 ≠ 0 ∨ x % 0 ≠ x",
		"∃ c : Char, c.toNat = 55296",
		"∃ xs ys : List Int, (xs ++ ys).length ≠ (ys ++ xs).length",
		"∃ xs : List Int, xs.reverse.reverse ≠ xs",
		"∃ xs ys : List Int, (xs ++ ys).sum ≠ xs.sum + ys.sum",
		"∃ xs : List Nat, xs.foldl (fun a x => a + x + 1) 0 < xs.length",
		"∃ n : Nat, 2 ^ n = 0",
	} {
		if a := d.Find(t.Context(), goal(t, source)); a.Outcome() != verdict.None {
			t.Errorf("%s: got %+v, want a proof", source, a)
		}
	}
}

// Each of these has an example, but a large one.
func TestABoundProvesNothing(t *testing.T) {
	d := decider(t)
	for _, source := range []string{
		"∃ xs : List Bool, xs.length * 3 = 30003",
		"∃ n : Nat, (List.range n).sum = 49995000",
		"∃ xs : List Nat, xs.Nodup ∧ ∀ k < 500, k * k ∈ xs",
		"∃ xs : List Int, xs ≠ [] ∧ ∃ ys : List Int, ys.length = 9000 * xs.length",
	} {
		if a := d.Find(t.Context(), goal(t, source)); a.Outcome() == verdict.None || a.Failed() || a.Outcome() == verdict.NoneSmall && a.Bound() == "" {
			t.Errorf("%s: got %+v", source, a)
		}
	}
}

func TestNoExampleRestsOnAnOpaqueValue(t *testing.T) {
	x := &core.Var{Name: "x", T: core.IntType}
	mystery := &core.Call{Def: &core.Def{Name: "mystery", Params: []*core.Var{x}, Result: core.BoolType}, Args: []core.Term{x}}
	d := decider(t)
	for formula, want := range map[core.Term]verdict.Outcome{
		mystery:                              verdict.Open,
		core.And(mystery, core.Not(mystery)): verdict.None,
		core.Or(mystery, core.Not(mystery)):  verdict.Found,
	} {
		if a := d.Find(t.Context(), decide.Goal{Name: "test", Vars: []*core.Var{x}, Formula: formula}); a.Outcome() != want || a.Failed() {
			t.Errorf("%s: got %+v, want outcome %d", core.Format(formula), a, want)
		}
	}
}

func TestATypeVariableMayBeEmpty(t *testing.T) {
	x := &core.Var{Name: "x", T: core.TypeParam("α")}
	empty := core.Not(&core.Quant{Exists: true, Var: x, Body: core.Eq(x, x)})
	if a := decider(t).Find(t.Context(), decide.Goal{Name: "test", Formula: empty}); a.Outcome() != verdict.Open {
		t.Errorf("got %+v, want unknown", a)
	}
}

func TestWithoutASolver(t *testing.T) {
	d := decide.New(decide.Options{})
	if a := d.Find(t.Context(), goal(t, "∃ x : Int, x * x < 0")); a.Outcome() != verdict.Open || !strings.Contains(a.Reason(), "tightspec setup") {
		t.Errorf("got %+v, want unknown with advice", a)
	}
	if a := d.Find(t.Context(), goal(t, "∃ a b : Bool, (a ∧ b) ∧ ¬ a")); a.Outcome() != verdict.None || a.Basis() != verdict.ByEnumeration {
		t.Errorf("got %+v, want none by enumeration", a)
	}
}

func TestFit(t *testing.T) {
	d := decider(t)
	if a := d.Fit(t.Context(), goal(t, "∃ a b : Int, ∀ x : Int, a * x + b = 3 * (x + 200)"), 8); a.Example().String() != "a = 3, b = 600" {
		t.Errorf("got %+v", a)
	}
	if a := d.Fit(t.Context(), goal(t, "∃ a b : Int, ∀ x : Int, a * x + b = x * x"), 8); a.Outcome() != verdict.None {
		t.Errorf("got %+v, want none", a)
	}
}

func TestWhatHoldsOfAllShortListsIsNoExample(t *testing.T) {
	const source = "∃ n : Nat, n * n ≠ 0 ∧ ∀ xs : List Nat, [3, 3, 4, 3, 5] = xs.reverse.reverse → 7 * n = 86419752307 + xs.length"
	if a := decider(t).Find(t.Context(), goal(t, source)); a.Failed() || a.Outcome() == verdict.Found {
		t.Errorf("got %+v, want no example and no failure", a)
	}
}

func TestEachRowOfALongTableCounts(t *testing.T) {
	const rows = 300
	var table []string
	for i := range rows {
		table = append(table, fmt.Sprintf("(x = %d → y = %d)", 1000*(i-20), 7919*i))
	}
	d, all := decider(t), "∃ x y : Int, "+strings.Join(table, " ∧ ")
	for _, i := range []int{0, 31, 32, 33, 64, 255, 256, rows - 1} {
		at := fmt.Sprintf("%s ∧ 3 * x = %d ∧ y ", all, 3000*(i-20))
		if a := d.Find(t.Context(), goal(t, at+fmt.Sprint("≠ ", 7919*i))); a.Outcome() != verdict.None {
			t.Errorf("row %d is not kept to: got %+v", i, a)
		}
		if a := d.Find(t.Context(), goal(t, at+"≥ 0")); a.Outcome() != verdict.Found {
			t.Errorf("row %d cannot be met: got %+v", i, a)
		}
	}
	for _, between := range []int{-20001, 11999, 12001, 1000 * rows} {
		if a := d.Find(t.Context(), goal(t, fmt.Sprintf("%s ∧ 3 * x = %d", all, 3*between))); a.Outcome() != verdict.Found {
			t.Errorf("%d is in no row: got %+v", between, a)
		}
	}
}

func TestAMaskOfOnesIsARemainder(t *testing.T) {
	d := decider(t)
	if a := d.Find(t.Context(), goal(t, "∃ x : Nat, x &&& 255 ≠ x % 256 ∨ 0 &&& x ≠ 0")); a.Outcome() != verdict.None {
		t.Errorf("got %+v, want a proof", a)
	}
	if a := d.Find(t.Context(), goal(t, "∃ x : Nat, x &&& 254 ≠ x % 255")); a.Outcome() != verdict.Found {
		t.Errorf("got %+v, want an example", a)
	}
}
