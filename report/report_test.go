package report_test

import (
	"bytes"
	"encoding/json"
	"errors"
	"reflect"
	"strings"
	"testing"

	"github.com/tightspec/tightspec/check"
	"github.com/tightspec/tightspec/core"
	"github.com/tightspec/tightspec/report"
)

func TestExit(t *testing.T) {
	proved, refuted := check.Result{Verdict: core.Proved}, check.Result{Verdict: core.Refuted}
	bounded, unknown := check.Result{Verdict: core.Bounded}, check.Result{}
	for name, c := range map[string]struct {
		results  []check.Result
		badInput bool
		accept   report.Verdict
		want     report.Exit
	}{
		"all proved":              {[]check.Result{proved}, false, report.Proved, 0},
		"bounded":                 {[]check.Result{proved, bounded}, false, report.Proved, 3},
		"bounded, accepted":       {[]check.Result{bounded}, false, report.Bounded, 0},
		"unknown is not bounded":  {[]check.Result{unknown}, false, report.Bounded, 3},
		"both accepted":           {[]check.Result{bounded, unknown}, false, report.Unknown, 0},
		"refuted beats unknown":   {[]check.Result{refuted, unknown}, false, report.Proved, 1},
		"refuted is not accepted": {[]check.Result{refuted}, false, report.Unknown, 1},
		"waived":                  {[]check.Result{{Verdict: core.Refuted, Waived: "why"}}, false, report.Proved, 0},
		"bad input beats refuted": {[]check.Result{refuted}, true, report.Proved, 2},
		"a failure beats all":     {[]check.Result{{Failed: true, Waived: "why"}, refuted}, true, report.Unknown, 4},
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
		check.Result{Pos: pos, Function: "refund", Check: check.Conforms, Subject: "flat", Verdict: core.Bounded,
			Evidence: core.BySolver, Message: "no counterexample", Bound: "lists up to length 4"},
		check.Result{Pos: pos, Function: "refund", Check: check.Determined, Verdict: core.Refuted, Evidence: core.ByReplay,
			Message: "refund is not determined", Details: []string{"on n = 1 the spec allows both 0 and 1"},
			Question: "what should refund return?", Waived: "up to the shop",
			Witness: &check.Witness{
				Input:   core.Bindings{{Var: &core.Var{Name: "n", T: core.IntType}, Value: core.IntOf(1)}},
				Results: []core.Value{core.IntOf(0), core.IntOf(1)}, ResultType: core.IntType,
			}})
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
	for _, verdict := range []core.Verdict{core.Refuted, core.Bounded} {
		rep.Add(check.Result{Pos: pos, Function: hostile, Subject: hostile, Verdict: verdict, Message: hostile,
			Details: []string{hostile}, Question: hostile, Bound: "n" + hostile, Waived: hostile})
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
		rep.Add(check.Result{Function: "f", Check: check.WellDefined, Subject: subject, Verdict: core.Proved})
	}
	for _, verdict := range []core.Verdict{core.Proved, core.Unknown, core.Proved} {
		rep.Add(check.Result{Function: "f", Check: check.Conforms, Verdict: verdict})
	}
	var got strings.Builder
	err := report.Text(&got, rep, report.Palette{})
	if err != nil || !strings.Contains(got.String(), "well-defined (all 3)") || strings.Count(got.String(), "conforms") != 3 {
		t.Errorf("got %v and\n%s", err, &got)
	}
}
