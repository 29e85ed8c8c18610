package report_test

import (
	"fmt"
	"strings"
	"testing"

	"github.com/rivo/uniseg"

	"github.com/tightspec/tightspec/core"
	"github.com/tightspec/tightspec/report"
	"github.com/tightspec/tightspec/verdict"
)

func placed(line int, function, check, subject string, v report.Verdict, message string, details ...string) report.Result {
	return report.Result{Place: report.Place{File: "Shop.lean", Line: line, Column: 5},
		Function: function, Check: check, Subject: subject, Verdict: v, Message: message, Details: details}
}

func unclean(line int, chain ...string) report.Result {
	r := placed(line, "", verdict.AxiomClean, chain[0], report.Refuted, chain[0]+" rests on "+chain[len(chain)-1])
	r.Axioms, r.Witness = []report.Axiom{{Name: chain[len(chain)-1], Chain: chain}}, &report.Witness{Clauses: chain}
	return r
}

func shop() *report.Report {
	rep := report.New()
	stub := placed(2, "fee", verdict.RejectsStubs, "", report.Refuted, "a stub meets the spec of fee", "stub: fee := fun n => 0")
	stub.Excerpt = &report.Excerpt{Line: 1, Lines: []string{"", "def\tfee (n : Nat) : Nat := n"}}
	gap := placed(2, "fee", verdict.Determined, "", report.Refuted, "fee is not determined", "on n = 1 the spec allows both 0 and 1")
	gap.Question = "what should fee return?"
	cut := placed(9, "", verdict.NoTruncation, "change", report.Refuted, "paid - cost can be cut off at 0")
	quiet := placed(9, "", verdict.Nontrivial, "hard", report.Unknown, "too hard")
	cut.Advisory, quiet.Advisory = true, true
	waived := placed(3, "tax", verdict.WellDefined, "tax_eq", report.Refuted, "tax_eq divides by zero")
	waived.Waived = "meant"
	rep.Results = []report.Result{
		cut, quiet, waived, unclean(6, "top", "base", "sorryAx"), unclean(5, "base", "sorryAx"), gap, stub,
		unclean(7, "one", "one._native.native_decide.ax_1"), unclean(8, "two", "two._native.native_decide.ax_1"),
		placed(3, "tax", verdict.Determined, "", report.Unknown, "the solver gave up", "try a larger --timeout"),
		placed(4, "tip", verdict.Determined, "", report.Unknown, "the solver gave up", "try a larger --timeout"),
		placed(4, "tip", verdict.Conforms, "tip", report.Proved, "its theorems are proved"),
		placed(11, "", verdict.Satisfiable, "never", report.Refuted, "no input meets the hypotheses of never"),
		placed(11, "", verdict.Reachable, "never", report.Refuted, "part of never never applies"),
		placed(11, "", verdict.Nondegenerate, "never", report.Unknown, "not judged: no input meets the hypotheses of never"),
		placed(10, "", verdict.AxiomClean, "fine", report.Proved, "rests on no axioms"),
	}
	rep.NoteOn(report.Routine, core.Pos{}, "fee is a target")
	rep.NoteOn(report.Skipped, core.Pos{}, "half is no target")
	rep.Note(core.Pos{}, "round has no spec")
	return rep
}

func TestTheBriefReportTellsEachCauseOnce(t *testing.T) {
	const want = `Shop.lean:11:5: no input meets the hypotheses of never

Shop.lean:2:5: a stub meets the spec of fee
  2 | def fee (n : Nat) : Nat := n
    |     ^^^
  stub: fee := fun n => 0
  on n = 1 the spec allows both 0 and 1
  question: what should fee return?

Shop.lean:5:5: base rests on sorryAx
  the same holds of top

Shop.lean:7:5: one rests on one._native.native_decide.ax_1
  the same holds of two

Shop.lean:9:5: advisory: paid - cost can be cut off at 0

Shop.lean:3:5: tax_eq divides by zero (waived: meant)

unknown: determined of tax and tip: the solver gave up
  try a larger --timeout

function  determined  conforms  other checks
fee       refuted     -         1 refuted
tax       unknown     -         1 refuted (1 waived)
tip       unknown     proved

note: round has no spec

3 functions: 1 open, 2 unknown; 8 theorems: 1 clear, 6 with a finding, 1 not fully judged; 1 definition not judged; 4 findings; 1 advisory finding;
1 result waived or known
`
	if got := written(t, shop(), "text"); got != want {
		t.Errorf("got:\n%s\nwant:\n%s", got, want)
	}
}

func TestOnlyAStrictReportCountsAdvice(t *testing.T) {
	rep := shop()
	rep.Results = rep.Results[:2]
	if got := rep.Exit(report.Proved); got != report.ExitOK {
		t.Errorf("got exit %d, want 0", got)
	}
	rep.Strict = true
	if text := written(t, rep, "text"); rep.Exit(report.Proved) != report.ExitRefuted || !strings.Contains(text, "too hard") {
		t.Errorf("got exit %d, want 1 and the unknown in:\n%s", rep.Exit(report.Proved), text)
	}
}

func TestAVerboseReportHasEveryResult(t *testing.T) {
	rep := shop()
	rep.Verbose = true
	text := written(t, rep, "text")
	for _, want := range []string{"fee is not determined", "top rests on", "too hard", "rests on no axioms", "fee is a target"} {
		if !strings.Contains(text, want) {
			t.Errorf("no %q in:\n%s", want, text)
		}
	}
}

func TestNoLineOfTheBriefReportIsTooWide(t *testing.T) {
	rep := report.New()
	for i, filler := range []string{"word ", "x", "漢字", `"a b" `, "\x1b"} {
		long := strings.Repeat(filler, 400)
		r := placed(1, fmt.Sprint(long, i), verdict.Determined, "", report.Refuted, long, long)
		r.Column, r.Question, r.Excerpt = 200, long, &report.Excerpt{Line: 1, Lines: []string{long}}
		rep.Results = append(rep.Results, r, placed(1, long, verdict.Conforms, long, report.Unknown, long, long))
	}
	text := written(t, rep, "text")
	for line := range strings.Lines(text) {
		if uniseg.StringWidth(line) > 160 || strings.Contains(line, "\x1b") {
			t.Errorf("too wide, or not plain: %q", line)
		}
	}
	if !strings.Contains(text, "--verbose has the rest") {
		t.Error("nothing says that a line was clipped")
	}
}

func TestAnInterfaceOnAxiomsStaysShort(t *testing.T) {
	rep := report.New()
	for i, axioms := range [][]string{{"state", "build"}, {"build"}, {"build", "reach"}} {
		name := fmt.Sprint("spec_", i)
		r := placed(i+1, "", verdict.AxiomClean, name, report.Refuted, name+" rests on the axiom "+axioms[0])
		for _, axiom := range axioms {
			r.Axioms = append(r.Axioms, report.Axiom{Name: axiom, Chain: []string{name, axiom}})
		}
		rep.Results = append(rep.Results, r)
		for _, check := range []string{verdict.Satisfiable, verdict.Reachable} {
			open := placed(i+1, "Piggy", check, name, report.Unknown, "it does not translate")
			open.File = name + ".lean"
			rep.Results = append(rep.Results, open)
		}
		rep.Note(core.Pos{}, "%s depends on a constant of which no axiom says anything", name)
	}
	rep.Results = append(rep.Results, placed(9, "Piggy.smash", verdict.Determined, "", report.Proved, ""))
	const want = `Shop.lean:2:5: spec_1 rests on the axiom build
  chain: spec_1 → build
  the same holds of spec_0 and spec_2
  further axioms: state and reach

unknown: satisfiable and reachable of Piggy: it does not translate

function     determined  conforms  other checks
Piggy.smash  proved      -
Piggy        -           -         6 unknown

note: spec_0 depends on a constant of which no axiom says anything
  there are such notes on spec_1 and spec_2 too

1 function: 1 determined; 3 theorems: 3 with a finding; 1 finding
`
	if got := written(t, rep, "text"); got != want {
		t.Errorf("got:\n%s\nwant:\n%s", got, want)
	}
}

func TestManyObstaclesAreToldByTheirKind(t *testing.T) {
	rep := report.New()
	for i := range 40 {
		name := fmt.Sprint("f", i)
		rep.Results = append(rep.Results,
			placed(i+1, name, verdict.Determined, "", report.Unknown, "it is pinned down only with the help of g"+name),
			placed(i+1, name, verdict.Reachable, "", report.Unknown, "it could not be read: g"+name+" is partial"))
	}
	var text strings.Builder
	if err := report.Brief(&text, rep, report.Palette{}); err != nil {
		t.Fatal(err)
	}
	if strings.Count(text.String(), "unknown: ") != 2 || strings.Count(text.String(), "\n") > 30 {
		t.Errorf("want two entries and at most 30 lines, got\n%s", &text)
	}
}

func TestOfManyKindsOfObstacleTheMainQuestionsComeFirst(t *testing.T) {
	rep := report.New()
	for i := range 20 {
		rep.Results = append(rep.Results, placed(i+1, "f", verdict.Reachable, fmt.Sprint("t", i), report.Unknown, fmt.Sprint("reason ", i)))
	}
	rep.Results = append(rep.Results, placed(1, "f", verdict.Determined, "", report.Unknown, "the last reason"))
	var text strings.Builder
	if err := report.Brief(&text, rep, report.Palette{}); err != nil {
		t.Fatal(err)
	}
	got := text.String()
	if !strings.HasPrefix(got, "unknown: determined of f: the last reason") || strings.Count(got, "unknown: ") != 5 ||
		!strings.Contains(got, "for other reasons 16 unknown") {
		t.Errorf("want five entries and a count of the rest, got\n%s", got)
	}
}
