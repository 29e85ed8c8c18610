package report_test

import (
	"bytes"
	"encoding/json"
	"errors"
	"reflect"
	"strings"
	"testing"

	"github.com/tightspec/tightspec/core"
	"github.com/tightspec/tightspec/report"
	"github.com/tightspec/tightspec/verdict"
	"github.com/tightspec/tightspec/verdict/verdicttest"
)

func TestExit(t *testing.T) {
	proved, refuted := verdicttest.Made{Verdict: verdict.Proved}.Result(), verdicttest.Made{Verdict: verdict.Refuted}.Result()
	bounded, unknown := verdicttest.Made{Verdict: verdict.Bounded}.Result(), verdict.Result{}
	for name, c := range map[string]struct {
		results  []verdict.Result
		badInput bool
		accept   report.Verdict
		want     report.Exit
	}{
		"all proved":              {[]verdict.Result{proved}, false, report.Proved, 0},
		"bounded":                 {[]verdict.Result{proved, bounded}, false, report.Proved, 3},
		"bounded, accepted":       {[]verdict.Result{bounded}, false, report.Bounded, 0},
		"unknown is not bounded":  {[]verdict.Result{unknown}, false, report.Bounded, 3},
		"both accepted":           {[]verdict.Result{bounded, unknown}, false, report.Unknown, 0},
		"refuted beats unknown":   {[]verdict.Result{refuted, unknown}, false, report.Proved, 1},
		"refuted is not accepted": {[]verdict.Result{refuted}, false, report.Unknown, 1},
		"waived":                  {[]verdict.Result{verdicttest.Made{Verdict: verdict.Refuted, Waived: "why"}.Result()}, false, report.Proved, 0},
		"bad input beats refuted": {[]verdict.Result{refuted}, true, report.Proved, 2},
		"a failure beats all":     {[]verdict.Result{verdicttest.Made{Failed: true, Waived: "why"}.Result(), refuted}, true, report.Unknown, 4},
	} {
		rep := report.New()
		rep.Add(c.results...)
		if c.badInput {
			rep.Reject(&core.Error{})
		}
		if got := rep.Exit(c.accept); got != c.want {
			t.Errorf("%s: got %d, want %d", name, got, c.want)
		}
	}
}

func sample() *report.Report {
	pos := core.Pos{File: "refund.toml", Line: 6, Column: 1}
	rep := report.New()
	rep.Add(
		verdicttest.Made{Pos: pos, Function: "refund", Check: verdict.Conforms, Subject: "flat", Verdict: verdict.Bounded,
			Evidence: verdict.BySolver, Message: "no counterexample", Bound: "lists up to length 4"}.Result(),
		verdicttest.Made{Pos: pos, Function: "refund", Check: verdict.Determined, Verdict: verdict.Refuted, Evidence: verdict.ByReplay,
			Message: "refund is not determined", Details: []string{"on n = 1 the spec allows both 0 and 1"},
			Question: "what should refund return?", Waived: "up to the shop",
			Witness: &verdict.Witness{
				Input:   core.Bindings{{Var: &core.Var{Name: "n", T: core.IntType}, Value: core.IntOf(1)}},
				Results: []core.Value{core.IntOf(0), core.IntOf(1)}, ResultType: core.IntType,
			}}.Result())
	rep.Reject(&core.Error{Pos: core.Pos{File: "other.toml"}, Message: "cannot read it"})
	return rep
}

func TestTextPutsFindingsFirst(t *testing.T) {
	const want = `refund.toml:6:1: refund is not determined
  on n = 1 the spec allows both 0 and 1
  question: what should refund return?
  waived: up to the shop

refund in refund.toml
  bounded  conforms flat  no counterexample, lists up to length 4 [solver]
  refuted  determined     waived [replay]

1 refuted (1 waived), 1 bounded, 1 error
`
	var got strings.Builder
	if err := report.Text(&got, sample(), report.Palette{}); err != nil || got.String() != want {
		t.Errorf("got %v and\n%s\nwant\n%s", err, &got, want)
	}
}

func TestJSONReadsBackWhole(t *testing.T) {
	var text bytes.Buffer
	var back report.Report
	if err := errors.Join(report.JSON(&text, sample()), json.Unmarshal(text.Bytes(), &back)); err != nil {
		t.Fatal(err)
	}
	if !reflect.DeepEqual(&back, sample()) || back.Results[1].Witness.Input["n"] != "1" {
		t.Errorf("got %+v from\n%s", back, &text)
	}
}

func TestUsersTextCannotDriveTheTerminal(t *testing.T) {
	const hostile = "a\x1b[2J\r\u009b\u202e\x9b\nforged"
	pos := core.Pos{File: hostile, Line: 1, Column: 1}
	rep := report.New()
	for _, want := range []verdict.Verdict{verdict.Refuted, verdict.Bounded} {
		rep.Add(verdicttest.Made{Pos: pos, Function: hostile, Subject: hostile, Verdict: want, Message: hostile,
			Details: []string{hostile}, Question: hostile, Bound: "n" + hostile, Waived: hostile}.Result())
	}
	rep.Reject(&core.Error{Pos: pos, Message: hostile})
	rep.Warn(pos, "%s", hostile)
	rep.Note(pos, "%s", hostile)
	rep.Written = []string{hostile}
	var out strings.Builder
	if err := errors.Join(report.Text(&out, rep, report.Palette{}), report.Problems(&out, rep, report.Palette{})); err != nil {
		t.Fatal(err)
	}
	for _, format := range report.Formats() {
		if page := written(t, rep, format); strings.ContainsAny(page, "\x1b\u009b\u202e") {
			t.Errorf("a control character got into %s:\n%q", format, page)
		}
	}
	for _, raw := range []string{"\x1b", "\r", "\x9b", "\u202e", "\nforged"} {
		if strings.Contains(out.String(), raw) {
			t.Errorf("%q got through:\n%q", raw, out.String())
		}
	}
}

func TestOnlyProofsThatAreAlikeShareALine(t *testing.T) {
	rep := report.New()
	for _, subject := range []string{"a", "b", "c"} {
		rep.Add(verdicttest.Made{Function: "f", Check: verdict.WellDefined, Subject: subject, Verdict: verdict.Proved}.Result())
	}
	for _, want := range []verdict.Verdict{verdict.Proved, verdict.Unknown, verdict.Proved} {
		rep.Add(verdicttest.Made{Function: "f", Check: verdict.Conforms, Verdict: want}.Result())
	}
	var got strings.Builder
	err := report.Text(&got, rep, report.Palette{})
	if err != nil || !strings.Contains(got.String(), "well-defined (all 3)") || strings.Count(got.String(), "conforms") != 3 {
		t.Errorf("got %v and\n%s", err, &got)
	}
}
