package eval_test

import (
	"context"
	"strings"
	"testing"

	"github.com/tightspec/tightspec/core"
	"github.com/tightspec/tightspec/core/eval"
	"github.com/tightspec/tightspec/specfile"
)

// sought reads "∃ v, formula".
func sought(t *testing.T, source string) ([]*core.Var, core.Term) {
	t.Helper()
	term, err := specfile.Expr(source, specfile.Scope{}, core.BoolType)
	if err != nil {
		t.Fatal(err)
	}
	return []*core.Var{term.(*core.Quant).Var}, term.(*core.Quant).Body
}

func TestABoundHoldsAndNamesTheOwnCharacters(t *testing.T) {
	vars, formula := sought(t, "∃ s : String, '<' ∈ s.toList ∧ s.toList.any (fun c => c.toNat == 8364) ∧ s.length < 2")
	found := eval.Search(t.Context(), vars, formula, 100_000, 1)
	if found.Covered < 2 || !strings.HasSuffix(found.Bound, "and '<' and '€'") {
		t.Errorf("covered size %d, which is %q; want 2 or more, with '<' and '€'", found.Covered, found.Bound)
	}
}

func TestAValueOfSharedPartsIsNotReturned(t *testing.T) {
	vars, formula := sought(t, "∃ v, v = List.replicate 1000 (List.replicate 1000 (List.replicate 1000 true))")
	sides, _ := core.Operands(formula, core.OpEq)
	if _, err := eval.Run(sides[1], nil); err == nil || !strings.Contains(err.Error(), "too large") {
		t.Errorf("%s: got the error %v, want too large", vars[0].T, err)
	}
}

func TestSearchingAndShrinkingEndWithTheContext(t *testing.T) {
	ctx, cancel := context.WithCancel(t.Context())
	cancel()
	vars, formula := sought(t, "∃ n : Nat, n > 0")
	if found := eval.Search(ctx, vars, formula, eval.Fuel, 1); found.Example != nil || found.Covered >= 0 {
		t.Errorf("got %+v, want nothing tried", found)
	}
	eval.Shrink(ctx, core.Bindings{{Var: vars[0], Value: core.IntOf(9)}}, 100, func(core.Bindings) bool {
		t.Error("a smaller value was tried")
		return false
	})
}

func TestOnlyAFutileDeepRunCostsMoreThanItsSteps(t *testing.T) {
	const fuel, perRun = 10_000_000, 500_000
	spent := func(source string) int {
		vars, formula := sought(t, source)
		m := &eval.Machine{Fuel: fuel, PerRun: perRun}
		m.Is(true, formula, core.Bindings{{Var: vars[0], Value: core.IntOf(0)}})
		return fuel - m.Fuel
	}
	if got := spent("∃ n : Nat, (List.replicate (n + 20000) true).length = 20000"); got >= perRun {
		t.Errorf("a deep run that ends took %d steps, want under %d", got, perRun)
	}
	if got := spent("∃ n : Nat, (List.replicate 900 n).all (fun _ => (List.replicate 900 true).all (fun b => b))"); got != perRun {
		t.Errorf("a futile shallow run took %d steps, want %d", got, perRun)
	}
	if got := spent("∃ n : Nat, (List.replicate 20000 n).all (fun _ => (List.replicate 20000 true).all (fun b => b))"); got <= perRun {
		t.Errorf("a futile deep run took %d steps, want over %d", got, perRun)
	}
}
