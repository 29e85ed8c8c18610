package synth_test

import (
	"context"
	"fmt"
	"slices"
	"strings"
	"testing"

	"github.com/tightspec/tightspec/core"
	"github.com/tightspec/tightspec/core/eval"
	"github.com/tightspec/tightspec/decide/synth"
	"github.com/tightspec/tightspec/specfile"
)

// read returns the spec of a signature and its clauses. Those that name result are ensures, and the rest laws.
func read(t *testing.T, signature string, clauses ...string) *core.Spec {
	t.Helper()
	var ensures, laws string
	for i, clause := range clauses {
		line := fmt.Sprintf("c%d = %q\n", i, clause)
		if strings.Contains(clause, "result") {
			ensures += line
		} else {
			laws += line
		}
	}
	source := fmt.Sprintf("function = %q\n[ensures]\n%s[laws]\n%s", signature, ensures, laws)
	spec, errs := specfile.Read("synth.toml", []byte(source))
	if len(errs) > 0 {
		t.Fatal(errs)
	}
	return spec
}

// function reads a body for the spec's function.
func function(t *testing.T, spec *core.Spec, body string) synth.Fns {
	t.Helper()
	f := spec.Only()
	term, err := specfile.Expr(body, specfile.Scope{Vars: f.Params}, f.Result.T)
	if err != nil {
		t.Fatal(err)
	}
	return synth.Fns{core.Fun(f.Params, term)}
}

// agree reports whether the first of each of two lists of functions give the same on all small inputs.
func agree(spec *core.Spec, one, other synth.Fns) bool {
	params := spec.Only().Params
	same := core.Eq(core.App(one[0], core.Terms(params)...), core.App(other[0], core.Terms(params)...))
	for input := range eval.Inputs(params, 4) {
		if v, _ := eval.Run(same, input); v != core.Bool(true) {
			return false
		}
	}
	return true
}

// holds reports whether small values for the holes of one of templates give a function that agrees with want.
func holds(spec *core.Spec, templates []synth.Template, want synth.Fns) bool {
	for _, template := range templates {
		for values := range eval.Take(3000, eval.Inputs(template.Holes, 3)) {
			if agree(spec, template.Filled(values), want) {
				return true
			}
		}
	}
	return false
}

func always(*core.Def) bool { return true }
func never(*core.Def) bool  { return false }

func TestACandidateFollowsTheEquations(t *testing.T) {
	for _, c := range []struct {
		signature string
		clauses   []string
		want      string
	}{
		{"f (n : Int) : Int", []string{"3 * n + 1 = result"}, "3 * n + 1"},
		{"f (n : Int) : Int", []string{"n < 0 → result = 7", "n > 1 → result = n"},
			"if n < 0 then 7 else if n > 1 then n else 0"},
		{"f (n : Int) : Int", []string{"if n < 2 then result = 5 else result = -n"}, "if n < 2 then 5 else -n"},
		{"f (n : Int) : Bool", []string{"result = true ↔ n > 2"}, "decide (n > 2)"},
		{"f (n : Int) : Int × Int", []string{"result.2 = n", "result.1 = 4"}, "(4, n)"},
		{"f (n : Nat) : Nat", []string{"f 0 = 1", "∀ k, f (k + 1) = 2 * f k"}, "2 ^ n"},
		{"f (n : Nat) : Nat", []string{"∀ k, f (2 * k) = k", "∀ k, f (2 * k + 1) = 9"},
			"if n % 2 = 0 then n / 2 else 9"},
		{"f (xs : List Nat) : Nat", []string{"f [] = 5", "∀ y ys, f (y :: ys) = y + f ys"}, "xs.sum + 5"},
	} {
		spec := read(t, c.signature, c.clauses...)
		all := synth.Candidates(t.Context(), spec, never, anything)
		first := len(spec.Laws) == 0 // under laws, simple functions come before recursive ones
		want := function(t, spec, c.want)
		at := slices.IndexFunc(all, func(fns synth.Fns) bool { return agree(spec, fns, want) })
		if at < 0 || first && at > 0 {
			t.Errorf("%v: %s is candidate %d of %d", c.clauses, c.want, at, len(all))
		}
	}
}

func TestRecursionByAMeasureIsOfferedOnlyIfItEnds(t *testing.T) {
	spec := read(t, "f (n : Nat) : Nat", "f 0 = 7", "∀ k, k > 0 → f k = f (k / 2) + 1")
	want := function(t, spec, "if n = 0 then 7 else if n = 1 then 8 else if n < 4 then 9 else 10")
	offered := func(terminates func(*core.Def) bool) bool {
		all := synth.Candidates(t.Context(), spec, terminates, anything)
		return slices.ContainsFunc(all, func(fns synth.Fns) bool { return agree(spec, fns, want) })
	}
	if !offered(always) {
		t.Error("it is not offered, though it is said to end")
	}
	if offered(never) {
		t.Error("it is offered, though it is not said to end")
	}
}

func TestNothingIsProposedOnceTheContextHasEnded(t *testing.T) {
	ctx, cancel := context.WithCancel(t.Context())
	cancel()
	spec := read(t, "f (n : Int) : Int", "result = n")
	if n := len(synth.Candidates(ctx, spec, always, anything)) + len(synth.Fits(ctx, spec)); n > 0 {
		t.Errorf("got %d proposals, want none", n)
	}
}

func TestCombineTakesEarlyPicksFirst(t *testing.T) {
	got := fmt.Sprint(synth.Combine([][]string{{"a", "b", "c"}, {"x", "y"}}, 5))
	if want := "[[a x] [a y] [b x] [b y] [c x]]"; got != want {
		t.Errorf("got %s, want %s", got, want)
	}
}

func TestAPatchChangesOneInput(t *testing.T) {
	spec := read(t, "f (a b : Int) : Int", "result ≥ a")
	number := func(n int64) core.Term { return core.Number(n, core.IntType) }
	base := function(t, spec, "a + b")
	patched := synth.Patched(spec, base, 0, []core.Term{number(1), number(2)}, number(9))
	if !agree(spec, patched, function(t, spec, "if a = 1 ∧ b = 2 then 9 else a + b")) {
		t.Errorf("got %s", core.Format(patched[0]))
	}
	if !agree(spec, base, function(t, spec, "a + b")) {
		t.Errorf("the base became %s", core.Format(base[0]))
	}
}

func anything(int, core.Term) bool { return true }

func TestChangesHoldEachKindOfChange(t *testing.T) {
	spec := read(t, "f (n : Int) : Int", "result ≥ 0")
	changes := synth.Changes(spec, function(t, spec, "n * n"))
	for body, want := range map[string]bool{
		"if n = 2 then 3 else n * n":                          true,
		"if n * n = 1 then 3 else n * n":                      true,
		"if n = 0 then 1 else if n * n = 1 then 0 else n * n": true,
		"2 * (n * n) - 1":                                     true,
		"if n ≥ 2 then n * n + 3 else n * n":                  true,
		"if n = 2 then 3 else if n = -3 then 1 else n * n":    false,
	} {
		if got := holds(spec, changes, function(t, spec, body)); got != want {
			t.Errorf("%s is among the changes: %v, want %v", body, got, want)
		}
	}
}

func TestFitsHoldEachKindOfFunction(t *testing.T) {
	for _, c := range []struct {
		signature, clause, body string
		want                    bool
	}{
		{"f (n : Int) : Int", "result > n", "2 * n - 3", true},
		{"f (n : Int) : Int", "result > n", "n * n", false},
		{"f (xs : List Nat) : Nat", "result ≥ 0", "xs.length + 2 * xs.sum", true},
		{"f (n : Int) : Option Int", "result ≠ none", "some 2", true},
		{"f (n : Int) : Int", "n = 1 → result = 50", "if n = 1 then 50 else 2 * n", true},
		{"f (n : Int) : Int", "3 * result ≤ n", "(n + 1) / 3", true},
		{"f (n : Int) : Int", "result % 3 = 0", "n / 3 * 3", true},
		{"f (n : Int) : Int", "n > 1 → result > 0", "if n > 1 then 3 - n else 2 * n", true},
	} {
		spec := read(t, c.signature, c.clause)
		if got := holds(spec, synth.Fits(t.Context(), spec), function(t, spec, c.body)); got != c.want {
			t.Errorf("%s is among the fits for %s: %v, want %v", c.body, c.clause, got, c.want)
		}
	}
}

func TestAFitHasNoCallOfTheFunctionThatALawHandsOn(t *testing.T) {
	spec := read(t, "f (n : Nat) : Nat", "∀ n, f n = ([n].map f).sum")
	for _, template := range synth.Fits(t.Context(), spec) {
		if fn := template.Open()[0]; core.Mentions(fn, spec.Unknowns()...) {
			t.Errorf("got %s", core.Format(fn))
		}
	}
}

func TestAFilledTemplateIsTheOpenOneAtThoseValues(t *testing.T) {
	spec := read(t, "f (a : Nat) (b : Int) : Nat", "a > 1 → 2 * result ≥ a % 3")
	templates := slices.Concat(synth.Fits(t.Context(), spec), synth.Changes(spec, function(t, spec, "a + 1")))
	for _, template := range templates {
		for values := range eval.Take(20, eval.NewSampler(core.True, 1).Inputs(template.Holes, 2, 4)) {
			open, filled := synth.Fns{values.Apply(template.Open()[0])}, template.Filled(values)
			if !agree(spec, open, filled) {
				t.Errorf("%s is tidied to %s", core.Format(open[0]), core.Format(filled[0]))
			}
		}
	}
}
