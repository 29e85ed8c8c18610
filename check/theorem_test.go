package check_test

import (
	"fmt"
	"slices"
	"strings"
	"testing"

	"github.com/tightspec/tightspec/check"
	"github.com/tightspec/tightspec/core"
	"github.com/tightspec/tightspec/specfile"
	"github.com/tightspec/tightspec/verdict"
)

// theoremOf reads a closed formula, with the definitions that it uses, as a theorem named t.
func theoremOf(t *testing.T, formula, definitions string) core.Theorem {
	t.Helper()
	const format = "function = 'unused : Nat'\ndefinitions = '''%s'''\nlaws.t = '%s'"
	spec, errs := specfile.Read("t.toml", fmt.Appendf(nil, format, definitions, formula))
	if len(errs) > 0 {
		t.Fatal(errs)
	}
	s := core.Statements(spec.Laws[0].Term)[0]
	theorem := core.Theorem{Name: "t", Vars: s.Vars, Conclusion: s.Body}
	for i, guard := range s.Guards {
		theorem.Hypotheses = append(theorem.Hypotheses, core.Clause{Name: fmt.Sprint("h", i+1), Term: guard})
	}
	return theorem
}

func statementOf(theorem core.Theorem) check.Statement {
	d := &core.Declaration{Theorem: theorem, Form: core.Form{Absurd: core.IsBool(theorem.Conclusion, false)}}
	return check.Statement{Declaration: d, Library: specfile.Library()}
}

// judge returns a line for each result of a theorem.
func judge(t *testing.T, theorem core.Theorem, options check.Options) (lines []string) {
	t.Helper()
	results, errs := check.RunTheorem(t.Context(), statementOf(theorem), options)
	if len(errs) > 0 {
		t.Fatal(errs)
	}
	for _, r := range results {
		if r.Function != "" || r.Subject != theorem.Name || r.Failed() {
			t.Errorf("got %+v, want a result of the theorem and of no function", r)
		}
		lines = append(lines, fmt.Sprintf("%s %v: %s %s", r.Check, r.Verdict(), r.Message, r.Question))
	}
	return lines
}

func wantLines(t *testing.T, got []string, want ...string) {
	t.Helper()
	if !slices.EqualFunc(got, want, strings.HasPrefix) {
		t.Errorf("got:\n%s\nwant lines that start with:\n%s", strings.Join(got, "\n"), strings.Join(want, "\n"))
	}
}

func TestATheoremNeedsNoFunction(t *testing.T) {
	t.Parallel()
	options := withZ3(t)
	options.Only = []string{verdict.Satisfiable, verdict.Nondegenerate, verdict.WellDefined}
	const vacuous = "unknown: not judged: no input meets the hypotheses of t"
	for formula, want := range map[string][]string{
		"∀ a b : Nat, 0 < b → a % b < b": {"satisfiable proved", "nondegenerate proved", "well-defined proved"},
		"∀ a : Nat, a ≤ double a":        {"satisfiable proved", "nondegenerate proved", "well-defined proved"},
		"∀ a b : Nat, 0 < b → double a = 7 → a / b = 1": {
			"satisfiable refuted: no input meets the hypotheses of t, so whatever follows from them is empty " +
				"what was h2 meant to say?",
			"nondegenerate " + vacuous, "well-defined " + vacuous,
		},
		"∀ a : Nat, double a < 2 → a * a ≤ a": {
			"satisfiable proved", "nondegenerate refuted: the hypotheses of t force a = 0", "well-defined proved",
		},
		"∀ a b : Nat, a / b < 3 → 0 ≤ a": {
			"satisfiable proved", "nondegenerate proved", "well-defined refuted: t divides by zero",
		},
		// It is there to say that its hypotheses clash.
		"∀ a : Nat, a < 0 → False": nil,
	} {
		t.Run(formula, func(t *testing.T) {
			wantLines(t, judge(t, theoremOf(t, formula, "def double (n : Nat) : Nat := n + n"), options), want...)
		})
	}
}

func TestOnlyAnExampleCarriesOverFromATheoremsSample(t *testing.T) {
	t.Parallel()
	for formula, want := range map[string]string{
		"∀ a : Int, 3 < a → 0 < a":     "satisfiable proved: the hypotheses of t hold on a = 4, with Int for each",
		"∀ a : Int, a + 1 < a → 0 < a": "satisfiable unknown",
	} {
		sample := theoremOf(t, formula, "")
		hidden := &core.Def{Name: "hidden", Params: sample.Vars, Result: core.BoolType}
		general := sample
		general.Hypotheses = []core.Clause{{Name: "h1", Term: &core.Call{Def: hidden, Args: core.Terms(sample.Vars)}}}
		general.Sample = &sample
		options := withZ3(t)
		options.Only = []string{verdict.Satisfiable}
		wantLines(t, judge(t, general, options), want)
	}
}

func TestATheoremAboutAnEndlessDefinitionIsRefused(t *testing.T) {
	t.Parallel()
	const spin = "def spin (n : Nat) : Nat := if n = 0 then 0 else spin n + 1\ntermination_by n"
	theorem := theoremOf(t, "∀ a : Nat, spin a = 1 → a = 1", spin)
	results, errs := check.RunTheorem(t.Context(), statementOf(theorem), withZ3(t))
	if len(results) > 0 || len(errs) != 1 || !strings.Contains(errs[0].Message, "spin is not shown to terminate") {
		t.Errorf("got %v and %v, want that spin is not shown to terminate", results, errs)
	}
}

func TestATheoremThatConformsHasSearchedKeepsABound(t *testing.T) {
	t.Parallel()
	const merge = `
def merge : List Int → List Int → List Int
  | [], ys => ys
  | xs, [] => xs
  | x :: xs, y :: ys => if x ≤ y then x :: merge xs (y :: ys) else y :: merge (x :: xs) ys`
	s := statementOf(theoremOf(t, "∀ a b : List Int, "+
		"(merge a b).isPerm (a ++ b) ∧ (merge b a).isPerm (a ++ b)", merge))
	s.Counts, s.Conformed, s.Tested = true, true, true
	options := withZ3(t)
	options.Only, options.Sparing = []string{verdict.Holds}, true
	results, errs := check.RunTheorem(t.Context(), s, options)
	if len(errs) > 0 || len(results) != 1 || results[0].Verdict() != verdict.Bounded {
		t.Errorf("got %+v and %v, want a bound", results, errs)
	}
}
