package eval_test

import (
	"testing"

	"github.com/tightspec/tightspec/core"
	"github.com/tightspec/tightspec/core/eval"
	"github.com/tightspec/tightspec/specfile"
)

// No formula has an example, so each search uses all of its fuel.
func BenchmarkSearch(b *testing.B) {
	for _, c := range []struct{ name, source string }{
		{"lists", "∃ (xs : List Int) (n : Nat), xs.reverse.reverse ≠ xs ∧ n < xs.length"},
		{"quantifier", "∃ (a b : Int) (c : Bool), (∀ i : Nat, i < 20 → a * a + i ≥ 0) ∧ a + b ≠ b + a"},
		{"strings", `∃ (s : String) (o : Option (Nat × Char)), s ++ s = "abc" ∧ o.isSome`},
		{"equality", "∃ p q : Nat × Bool × Float, p = q ∧ q ≠ p"},
	} {
		formula, err := specfile.Expr(c.source, specfile.Scope{}, core.BoolType)
		if err != nil {
			b.Fatal(err)
		}
		var vars []*core.Var
		for q, ok := formula.(*core.Quant); ok; q, ok = formula.(*core.Quant) {
			vars, formula = append(vars, q.Var), q.Body
		}
		b.Run(c.name, func(b *testing.B) {
			b.ReportAllocs()
			for b.Loop() {
				if found := eval.Search(b.Context(), vars, formula, eval.Fuel, 1); found.Example != nil {
					b.Fatalf("found %s", found.Example)
				}
			}
		})
	}
}
