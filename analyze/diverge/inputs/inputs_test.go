package inputs

import (
	"slices"
	"testing"

	"github.com/tightspec/tightspec/analyze/code/source"
	"github.com/tightspec/tightspec/core"
	"github.com/tightspec/tightspec/core/eval"
	"github.com/tightspec/tightspec/specfile"
)

func generate(t *testing.T, params, condition string, seed uint64) (*Generator, []string) {
	t.Helper()
	spec, errs := specfile.Read("spec.toml", []byte(`function = "f `+params+` : Int"
definitions = """
inductive Rose | node (label : Nat) (children : List Rose)
inductive Chain | last (c : Char) | link (next : Option Chain) (pair : Chain × Bool)
"""
requires.r = "`+condition+`"`))
	if errs != nil {
		t.Fatal(errs)
	}
	valid := core.All(spec.Only().Requires)
	g := New(spec.Only().Params, valid, HintsOf([]core.Term{valid}, []source.Text{source.ScanProse(`-7, 55296 and "x"`)}), seed)
	var all []string
	for input := range g.Generate(t.Context(), 1000) {
		if holds, _ := eval.Run(valid, input); holds != core.Bool(true) {
			t.Fatalf("%s does not meet %s", input, condition)
		}
		for _, b := range input {
			if _, err := specfile.Expr(core.FormatValue(b.Value, b.Var.T), specfile.Scope{Datas: spec.Datas}, b.Var.T); err != nil && Weight(input) < 500 {
				t.Fatalf("%s is ill-typed: %v", input, err)
			}
		}
		all = append(all, input.String())
	}
	return g, all
}

func TestInputsAreValidDistinctAndSeeded(t *testing.T) {
	for params, condition := range map[string]string{
		"(a b : Nat)":                            "b ≤ a ∧ a < 5000",
		"(xs : List Int) (ys : Array Bool)":      "xs.Pairwise (· < ·) ∧ xs.length = ys.size",
		"(r : Rose) (c : Chain)":                 "True",
		"(s : String) (o : Option (Char × Nat))": "s ≠ default",
	} {
		_, all := generate(t, params, condition, 1)
		if _, again := generate(t, params, condition, 1); !slices.Equal(all, again) {
			t.Errorf("%s: one seed gave two sequences", params)
		}
		if _, other := generate(t, params, condition, 2); slices.Equal(all, other) {
			t.Errorf("%s: two seeds gave one sequence", params)
		}
		if slices.Sort(all); len(slices.Compact(all)) != 1000 {
			t.Errorf("%s: got %d distinct inputs, want 1000", params, len(slices.Compact(all)))
		}
	}
}

func TestSmallDomainsEnd(t *testing.T) {
	if g, all := generate(t, "(a b : Bool)", "a → b", 1); len(all) != 3 || g.Tried != 4 || g.Discarded != 1 {
		t.Errorf("got %v, with %d of %d discarded; want three inputs, and 1 of 4", all, g.Discarded, g.Tried)
	}
	if _, all := generate(t, "", "True", 1); len(all) != 1 {
		t.Errorf("got %v, want the one empty input", all)
	}
}
