package report_test

import (
	"bytes"
	"fmt"
	"html"
	"regexp"
	"slices"
	"strings"
	"testing"

	"github.com/yuin/goldmark"
	"github.com/yuin/goldmark/extension"

	"github.com/tightspec/tightspec/core"
	"github.com/tightspec/tightspec/report"
)

const markup = "<img src=x> ``` `a` | **b** [c](d) {0} @e www.example.com\n```\n# <script>alert(1)</script>\x1b[2J"

func result(check, subject string, verdict report.Verdict) report.Result {
	return report.Result{Place: report.Place{File: "a.toml", Line: 3, Column: 1}, Function: "f", Check: check, Subject: subject, Verdict: verdict}
}

func reportOf(results ...report.Result) *report.Report {
	rep := report.New()
	rep.Results = results
	return rep
}

// marked has markup wherever a user's text can stand.
func marked() *report.Report {
	rep := report.New()
	for _, v := range []report.Verdict{report.Refuted, report.Unknown, report.Bounded, report.Proved} {
		r := result("reachable", markup, v)
		r.File, r.Function, r.Message, r.Details, r.Question, r.Waived = "a b#1.toml", markup, markup, []string{markup}, markup, markup
		rep.Results = append(rep.Results, r)
	}
	rep.Reject(&core.Error{Pos: core.Pos{File: markup}, Message: markup})
	rep.Warn(core.Pos{}, "%s", markup)
	return rep
}

func written(t *testing.T, rep *report.Report, format string) string {
	t.Helper()
	var out strings.Builder
	if err := rep.Write(&out, format); err != nil {
		t.Fatal(err)
	}
	return out.String()
}

func TestMarkdownKeepsTextAsText(t *testing.T) {
	var page bytes.Buffer
	if err := goldmark.New(goldmark.WithExtensions(extension.GFM)).Convert([]byte(written(t, marked(), "markdown")), &page); err != nil {
		t.Fatal(err)
	}
	if !strings.Contains(html.UnescapeString(page.String()), report.Indented(markup, "")) {
		t.Errorf("the text is lost in %s", &page)
	}
	prose := regexp.MustCompile(`(?s)<code.*?</code>`).ReplaceAllString(page.String(), "")
	if leak := regexp.MustCompile(`img|script|raw HTML|href|@e|<h1|<strong>b<`).FindString(prose); leak != "" {
		t.Errorf("found %q outside code in %s", leak, prose)
	}
}

func TestMarkdownFitsAComment(t *testing.T) {
	rep := reportOf(slices.Repeat([]report.Result{result("determined", "", report.Refuted)}, 5000)...)
	for i := range rep.Results {
		rep.Results[i].Line = i + 1
	}
	text := written(t, rep, "markdown")
	if left := 5000 - strings.Count(text, "**refuted**"); len(text) > 65536 || !strings.Contains(text, fmt.Sprint(left, " more")) {
		t.Errorf("got %d bytes, ending %s", len(text), text[len(text)-200:])
	}
}

func TestMarkdownLeadsWithWhatChanged(t *testing.T) {
	old, mended := result("conforms", "flat", report.Refuted), result("determined", "", report.Refuted)
	fresh, proved := result("well-defined", "share", report.Refuted), result("determined", "", report.Proved)
	weaker := result("compare", "cap", report.Refuted)
	weaker.Relation = "weaker"
	rep := reportOf(old, proved, fresh, weaker)
	rep.Excuse(reportOf(old, mended))
	rep.Edits = []report.Edit{{Name: "cap", Text: "a hypothesis was added"}}
	order := "(?s)### What changed.*`f .cap.`: `weaker`.*`a hypothesis was added`.*is now proved.*### New findings.*share.*### Known from the baseline.*flat"
	if text := written(t, rep, "markdown"); !regexp.MustCompile(order).MatchString(text) {
		t.Errorf("want /%s/ in:\n%s", order, text)
	}
}

func TestBaseline(t *testing.T) {
	refuted, unknown := result("determined", "", report.Refuted), result("determined", "", report.Unknown)
	with := func(r report.Result, change func(*report.Result)) report.Result { change(&r); return r }
	axiom := func(name string) report.Result {
		return with(refuted, func(r *report.Result) { r.Axioms = []report.Axiom{{Name: name}} })
	}
	mutant := func(subject, to string) report.Result {
		return with(refuted, func(r *report.Result) { r.Subject, r.Mutant = subject, &report.Mutant{From: "<", To: to} })
	}
	breaks := func(site string, clauses ...string) report.Result {
		return with(refuted, func(r *report.Result) { r.Witness = &report.Witness{Clauses: clauses, Site: site} })
	}
	rejected := with(refuted, func(r *report.Result) { r.Inexcusable = true })
	missed := with(mutant("f#1", "≤"), func(r *report.Result) { r.Class = "missing-test" })
	saying := func(digest string) report.Result {
		return with(refuted, func(r *report.Result) { r.Axioms = []report.Axiom{{Name: "model", Digest: digest}} })
	}
	disagrees := func(n string) report.Result {
		return with(refuted, func(r *report.Result) {
			r.Check, r.Witness = "agrees", &report.Witness{Input: map[string]string{"n": n}}
		})
	}
	type results = []report.Result
	for name, c := range map[string]struct {
		then, now results
		want      report.Exit
	}{
		"the same":              {results{refuted}, results{refuted}, 0},
		"better":                {results{refuted}, results{unknown}, 0},
		"worse":                 {results{unknown}, results{refuted}, 1},
		"one more":              {results{refuted}, results{refuted, refuted}, 1},
		"in another order":      {results{refuted, unknown}, results{unknown, refuted}, 0},
		"another file":          {results{refuted}, results{with(refuted, func(r *report.Result) { r.File = "b.toml" })}, 1},
		"a waiver is gone":      {results{with(refuted, func(r *report.Result) { r.Waived = "why" })}, results{refuted}, 1},
		"a failure":             {results{unknown}, results{with(unknown, func(r *report.Result) { r.ToolFailed = true })}, 4},
		"another axiom":         {results{axiom("sorryAx")}, results{axiom("cheat")}, 1},
		"a mutant's number":     {results{mutant("f#1", "≤")}, results{mutant("f#2", "≤")}, 0},
		"another class":         {results{mutant("f#1", "≤")}, results{missed}, 1},
		"fewer clauses":         {results{breaks("", "a", "b")}, results{breaks("", "b")}, 0},
		"more clauses":          {results{breaks("", "a")}, results{breaks("", "a", "b")}, 1},
		"another operation":     {results{breaks("x / y", "a")}, results{breaks("y / x", "a")}, 1},
		"saved with no site":    {results{breaks("", "a")}, results{breaks("y / x", "a")}, 0},
		"past the kernel":       {results{refuted}, results{rejected}, 1},
		"a changed axiom":       {results{saying("a")}, results{saying("b")}, 1},
		"saved with no digest":  {results{saying("")}, results{saying("b")}, 0},
		"the same disagreement": {results{disagrees("0")}, results{disagrees("0")}, 0},
		"another disagreement":  {results{disagrees("0")}, results{disagrees("50")}, 1},
		"another mutant":        {results{mutant("f#1", "≤")}, results{mutant("f#1", ">")}, 1},
	} {
		rep := reportOf(slices.Clone(c.now)...)
		if rep.Excuse(reportOf(c.then...)); rep.Exit(report.Proved) != c.want {
			t.Errorf("%s: got exit %d, want %d", name, rep.Exit(report.Proved), c.want)
		}
	}
}
