package argue

import (
	"bytes"
	"context"
	"slices"
	"strings"
	"testing"

	"github.com/tightspec/tightspec/core"
	"github.com/tightspec/tightspec/core/eval"
	"github.com/tightspec/tightspec/lean/toolchain"
	"github.com/tightspec/tightspec/report"
	"github.com/tightspec/tightspec/specfile"
	"github.com/tightspec/tightspec/verdict"
)

func TestTheSolverProvesTheExamples(t *testing.T) {
	for _, name := range []string{"longest_window", "bounded_queue", "retry_once"} {
		o := argued(t, example(t, name), withSolver(t))
		if expect(t, o, verdict.Proved); o.Conforms.Verdict() != verdict.Proved || o.Warnings != nil || strings.Contains(said(o), "does not cite") {
			t.Errorf("%s:\n%s", name, said(o))
		}
	}
}

func TestAChangeChecksOnlyWhatItTouches(t *testing.T) {
	window, strict, options := example(t, "longest_window"), example(t, "longest_window_strict"), withSolver(t)
	body := func(source string) string { return source[strings.Index(source, "\n"):] }
	if body(edited(t, window, "j ≥ left", "j > left")) != body(strict) {
		t.Fatal("the two files differ in more than the guard")
	}
	recheck := func(source string, verdict verdict.Verdict, again string, phrases ...string) *Outcome {
		t.Helper()
		o := argued(t, source, options)
		expect(t, o, verdict, phrases...)
		if got := where(o, func(s Step) bool { return !s.Reused }); got != again {
			t.Errorf("checked %q again, want %q", got, again)
		}
		return o
	}
	expect(t, argued(t, window, options), verdict.Proved)
	recheck(edited(t, window, "the answer is the best", "the result is the best"), verdict.Proved, "")
	recheck(edited(t, window, "result = (after s s.length).best", "(after s s.length).best = result"), verdict.Proved, "finish correct")
	o := recheck(strict, verdict.Refuted, "guard no_repeat", "on s = ['a', 'a'], i = 1 its premises hold", "on s = ['a', 'a'] it returns 2")
	if got := where(o, func(s Step) bool { return s.Result.Verdict() == verdict.Refuted && s.Was == report.StepStands }); got != "guard" {
		t.Errorf("it broke %q, want guard", got)
	}
	if got, want := inState(o, report.StepStands), "start one_more table_kept table extend no_repeat running_best finish"; got != want {
		t.Errorf("%q stand, want %q", got, want)
	}
	recheck(strict, verdict.Refuted, "", "on s = ['a', 'a'], i = 1 its premises hold")
	recheck(window, verdict.Proved, "")
}

func TestADamagedMemoryIsNoProof(t *testing.T) {
	source, options := edited(t, file(t, "testdata/double.toml"), "twice k + 2", "twice k + 3"), withSolver(t)
	argued(t, source, options)
	for _, damage := range []string{"", "{", "{}", `{"Example": ["5"]}`, `{"Example": ["]"]}`} {
		entries := &options.Memory.(*notebook).entries
		entries.Range(func(key, _ any) bool { entries.Store(key, []byte(damage)); return true })
		if o := argued(t, source, options); inState(o, report.StepBroken) != "next" {
			t.Errorf("with %q:\n%s", damage, said(o))
		}
	}
}

func TestAnAssumptionKeepsTheWholeUnknown(t *testing.T) {
	double, options := file(t, "testdata/double.toml"), withSolver(t)
	trust := before("[steps.trust]\nwhy = \"inputs are even\"\n[steps.even]\nwhy = \"so is this one\"\nclaim = \"n % 2 = 0\"\nuses = \"trust\"")
	o := argued(t, edited(t, double, append(trust, `"double"]`, `"double", "even"]`)...), options)
	expect(t, o, verdict.Unknown, "assumed, with no claim to check: inputs are even", "it does not follow without the assumption trust",
		"it rests on trust (assumed) and even (open)", "proved conforms")
	expect(t, argued(t, edited(t, double, before("[steps.trust]\nwhy = \"the clock is right\"")...), options), verdict.Unknown, "step trust is unused")
	expect(t, argued(t, double+"[steps.end]\nwhy = \"and so on\"\nuses = \"done\"", options), verdict.Unknown, "it rests on end (assumed)")
}

func TestStepsThatDoNoWorkAreReported(t *testing.T) {
	double, options := file(t, "testdata/double.toml"), withSolver(t)
	never := before("[steps.never]\nwhy = \"cannot be\"\nwhen = \"n > 2000\"\nclaim = \"n = 7\"\nuses = \"small\"")
	expect(t, argued(t, edited(t, double, never...), options), verdict.Proved, "a.toml:38:8: step never is unused", "step never says nothing")
	expect(t, argued(t, edited(t, double, "n < 1000", "n < 0"), options), verdict.Unknown, "no input meets the preconditions")
}

func TestWhatIsNotProvedIsNotCalledSo(t *testing.T) {
	double := file(t, "testdata/double.toml")
	expect(t, argued(t, double, Options{}), verdict.Unknown, "needs an SMT solver")
	spec, _ := specfile.Read("a.toml", []byte(double))
	ctx, cancel := context.WithCancel(t.Context())
	cancel()
	o, err := Run(ctx, spec, withSolver(t))
	if err != nil {
		t.Fatal(err)
	}
	expect(t, o, verdict.Unknown, "ran out")
}

func TestFoldLawsHold(t *testing.T) {
	xs, ys, n := &core.Var{Name: "xs", T: core.ListOf(core.NatType)}, &core.Var{Name: "ys", T: core.ListOf(core.NatType)}, &core.Var{Name: "n", T: core.NatType}
	vars := []*core.Var{xs, ys, n}
	for _, list := range []string{"xs.take n", "xs.take (n + 1)", "xs ++ ys", "List.range (n % 9)", "List.range (n % 9 + 1)"} {
		fold, err := specfile.Expr("("+list+").foldl (fun a x => 3 * a + x + 1) 2 = 0", specfile.Scope{Vars: vars}, core.BoolType)
		if err != nil {
			t.Fatal(err)
		}
		laws := foldLaws(fold, specfile.Library())
		if found := eval.Search(t.Context(), vars, core.Not(laws), 300_000, 1); found.Example != nil || !strings.Contains(core.Format(laws), "foldl") {
			t.Errorf("%s is false on %s", core.Format(laws), found.Example)
		}
	}
}

func TestTheKernelChecksTheAssembledTheorem(t *testing.T) {
	// The ladder finds this script too, as scripts/lab shows, but that takes longer than all the rest.
	window := example(t, "longest_window") + `table_kept = "simp only [after, scan, advance, edge, Last] at *; grind [advance, edge, after, scan]"`
	for _, source := range []string{window, example(t, "bounded_queue"), file(t, "testdata/mirror.toml"), file(t, "testdata/nested.toml")} {
		options := withLean(t)
		options.Certify = true
		o := argued(t, source, options)
		if expect(t, o, verdict.Proved); o.Whole.Basis() != verdict.ByKernel || !strings.Contains(o.Certificate(), "theorem conforms_") {
			t.Errorf("the kernel did not accept it:\n%s", said(o))
		}
	}
}

func TestTheLeanFileLacksOnlyTheOpenLemmas(t *testing.T) {
	o := argued(t, edited(t, example(t, "bounded_queue"), "length < capacity then", "length ≤ capacity then"), withSolver(t))
	source, open := o.Lean()
	messages, err := withLean(t).Lean.Lean.Check(t.Context(), toolchain.File{Source: source})
	if err != nil {
		t.Fatal(err)
	}
	if toolchain.Errors(messages) != nil || len(messages) != len(open) || !slices.Contains(open, "step_full") || !strings.Contains(source, "-- This is false on capacity = 0") {
		t.Errorf("open: %v\n%v\n%s", open, messages, source)
	}
}

func TestLeanTakesOverWhereTheSolverStops(t *testing.T) {
	source := edited(t, file(t, "testdata/double.toml"), before("[steps.square]\nwhy = \"powers multiply\"\nclaim = \"(j ^ i) ^ 2 = j ^ (i * 2)\"")...)
	options := withLean(t)
	prove := func(script string) *Outcome { return argued(t, source+"[proofs]\nsquare = \""+script+"\"\n", options) }
	for script, fault := range map[string]string{"omega": "a.toml:46:11: the proof of square fails", "sorry": "sorryAx"} {
		if o := prove(script); inState(o, report.StepOpen) != "square" || o.Whole.Verdict() == verdict.Proved {
			t.Errorf("%s proves it:\n%s", script, said(o))
		} else {
			mentions(t, o, fault)
		}
	}
	const pow = "exact (Nat.pow_mul j i 2).symm"
	for _, reused := range []bool{false, true} {
		o := prove(pow)
		if expect(t, o, verdict.Proved); o.Steps[3].Result.Basis() != verdict.ByKernel || o.Steps[3].Reused != reused {
			t.Errorf("got %+v", o.Steps[3])
		}
	}
	entries := &options.Memory.(*notebook).entries
	entries.Range(func(key, value any) bool {
		entries.Store(key, bytes.Replace(value.([]byte), []byte(`"Lean":"4`), []byte(`"Lean":"3`), 1))
		return true
	})
	spec, _ := specfile.Read("a.toml", []byte(source+"[proofs]\nsquare = \""+pow+"\"\n"))
	r, _ := start(t.Context(), spec, options)
	if o := r.of[r.nodes[spec.Argument.Steps[3]]][0]; r.remembered(t.Context(), o, o.leanKey()) {
		t.Error("a proof by another version of Lean is reused")
	}
}
