package specfile

import (
	"fmt"
	"os"
	"strings"
	"testing"

	"github.com/tightspec/tightspec/core"
	"github.com/tightspec/tightspec/core/eval"
	"github.com/tightspec/tightspec/sys/proc"
	"github.com/tightspec/tightspec/sys/tools/toolstest"
)

const meaningFile = "testdata/meaning.lean"

func content(tb testing.TB, path string) string {
	tb.Helper()
	text, err := os.ReadFile(path)
	if err != nil {
		tb.Fatal(err)
	}
	return string(text)
}

func mustRead(tb testing.TB, source string) *core.Spec {
	tb.Helper()
	spec, errs := Read("spec.toml", []byte(source))
	if errs != nil {
		tb.Fatalf("errors: %v", errs)
	}
	return spec
}

func withDefinitions(definitions string) string {
	return fmt.Sprintf("function = 'f : Nat'\ndefinitions = '''\n%s'''", definitions)
}

// meanings returns the definitions of the file of guards, and the guards.
func meanings(tb testing.TB) (definitions string, guards []string) {
	tb.Helper()
	for line := range strings.Lines(content(tb, meaningFile)) {
		if guard, ok := strings.CutPrefix(line, "#guard "); ok {
			guards = append(guards, guard)
		} else {
			definitions += line
		}
	}
	return definitions, guards
}

func assertTrue(t *testing.T, definitions string, formulas []string) {
	t.Helper()
	source := withDefinitions(definitions) + "\n[expect]\n"
	for i, formula := range formulas {
		source += fmt.Sprintf("guard%d = '''%s'''\n", i, formula)
	}
	spec := mustRead(t, source)
	specWellTyped(t, spec)
	for _, c := range spec.Expect {
		if v, stuck := eval.Run(c.Term, nil); v != core.Bool(true) {
			t.Errorf("%s\n\tis read as %s, which gives %v, %v", c.Text, core.Format(c.Term), v, stuck)
		}
	}
}

func TestGuardsHold(t *testing.T) {
	definitions, guards := meanings(t)
	if len(guards) < 100 {
		t.Fatalf("found only %d guards", len(guards))
	}
	assertTrue(t, definitions, guards)
}

func TestGuardsHoldInLean(t *testing.T) {
	out, err := proc.Run(t.Context(), proc.Command{Path: toolstest.Lean(t), Args: []string{meaningFile}})
	if err != nil || len(out.Stdout)+len(out.Stderr) > 0 {
		t.Fatalf("%v\n%s%s", err, out.Stdout, out.Stderr)
	}
}

// Lean refuses these, or cannot run them.
func TestLiberties(t *testing.T) {
	definitions, _ := meanings(t)
	assertTrue(t, definitions, []string{
		"forall k in ns, k <= 3 && (k != 2 || !(k == 2)) -> (k >= 0 <-> true)",
		`exists k in xs, k < 0 /\ (k = -1 \/ False)`,
		"n!=m && n<m ∧ true || false ∨ false",
		"(n < m) = true ∧ ([1, 2].all fun k => ∃ j < 3, j = k)",
		"∀ k ∈ [1, 2], k - 6 < t",
		"∀ a b ∈ ns, a + b ≤ 6",
		"∀ (a, b) ∈ [(1, 2)], a < b",
		"(∃! k ∈ ns, k > 1) ∧ ¬ ∃! k ∈ ns, k > 0",
		"ns.map (fun k => t * k) = [-9, 0, -3]",
		"ns.all (fun k => k - 9 < t)",
		"[item].map (fun i => i.price - i.weight) = [-23]",
		"t + 2 = ns.foldl (fun a k => a - k) 3",
		"n - 3 ∈ xs",
		"n ∣ t - 1",
		"xs[9]! = 0 ∧ [item][1]!.weight = 10",
		"n =\u0338 m ∧ 7 ∈\u0338 ns ∧ gro\u0308ße 1 1 = 2",
		"n\u00a0−\u00a0m = t",
	})
}

func TestMeasures(t *testing.T) {
	for _, c := range []struct{ definition, want string }{
		{"def g (n : Nat) : Nat := match n with | 0 => 0 | k + 1 => g k", ""},
		{"def g (n : Nat) : Nat := if n = 0 then 0 else g (n - 1)", "n"},
		{"def g (a b : Nat) : Nat := if b = 0 then a else g b (a % b)", "b"},
		{"def g (x : Int) : Int := if x ≤ 0 then 0 else g (x - 2)", "x.toNat"},
		{"def g (i n : Nat) : Nat := if i < n then g (i + 1) n else 0", "n - i"},
		{"def g (i n : Nat) : Nat := if i > n then 0 else g (i + 1) n", "n + 1 - i"},
		{"def g (n : Nat) : Nat := if n ≥ 1000 then 0 else g (n + 7)", "1000 - n"},
		{"def g (xs : List α) : Nat := if xs.isEmpty then 0 else g (xs.drop 2)", "xs.length"},
		{"def g (xs : List Int) : List Int := match xs with | [] => [] | p :: r => g (r.filter (· < p)) ++ g (r.filter (· > p))", "xs.length"},
		{"def g (xs ys : List α) : List α := match xs with | [] => ys | x :: r => x :: g ys r", "xs.length + ys.length"},
		{"def g (a b : Nat) : Nat := if a = 0 then 0 else if b = 0 then g (a - 1) 9 else g a (b - 1)", "a, b"},
		{"def g (a : Nat) (s : String) : Nat := g a s\ntermination_by (a, s)", "a, s.length"},
		{"def g : Nat → Nat := fun k => g (k / 2)\ntermination_by j => j + 1", "k + 1"},
	} {
		var got []string
		for _, m := range mustRead(t, withDefinitions(c.definition)).Defs[0].Code().Measure {
			got = append(got, core.Format(m))
		}
		if strings.Join(got, ", ") != c.want {
			t.Errorf("%s\n\tgot the measure %q, want %q", c.definition, got, c.want)
		}
	}
}
