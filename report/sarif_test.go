package report_test

import (
	"encoding/json"
	"slices"
	"strings"
	"testing"

	"github.com/owenrumney/go-sarif/v3/pkg/report/v210/sarif"

	"github.com/tightspec/tightspec/core"
	"github.com/tightspec/tightspec/report"
)

// runOf returns the run of a report's SARIF, which must meet the schema.
func runOf(t *testing.T, rep *report.Report) *sarif.Run {
	t.Helper()
	var log sarif.Report
	must(t, json.Unmarshal([]byte(written(t, rep, "sarif")), &log))
	if log.Runs[0].Results != nil { // the library would write null
		must(t, log.Validate())
	}
	return log.Runs[0]
}

func TestSARIFKeepsTextAsText(t *testing.T) {
	run := runOf(t, marked())
	first := run.Results[0]
	if at := first.Locations[0].PhysicalLocation.ArtifactLocation; *at.URI != "a%20b%231.toml" || *at.URIBaseID != "%SRCROOT%" {
		t.Errorf("got the URI %s under %s", *at.URI, *at.URIBaseID)
	}
	for _, m := range []*sarif.Message{first.Message, run.Invocations[0].ToolExecutionNotifications[0].Message} {
		if text := *m.Text; !strings.Contains(text, "<img src=x>") || !strings.Contains(text, "[c] (d) {{0}}") || strings.Contains(text, "\x1b") || m.Markdown != nil {
			t.Errorf("got %q", text)
		}
	}
}

func TestSARIFLevelsAndSuppressions(t *testing.T) {
	rep := reportOf()
	for _, v := range []report.Verdict{report.Proved, report.Refuted, report.Unknown, report.Bounded, report.Refuted, report.Refuted} {
		rep.Results = append(rep.Results, result("determined", "", v))
	}
	rep.Results[4].Waived, rep.Results[5].Known = "why", true
	run := runOf(t, rep)
	var got, prints []string
	for _, r := range run.Results {
		if r.Suppressions == nil {
			t.Error("where one result has a list of suppressions, all must")
		}
		for _, s := range r.Suppressions {
			r.Level += " " + *s.Kind
		}
		got, prints = append(got, r.Level), append(prints, r.PartialFingerprints["tightspec/v1"])
	}
	if !slices.Equal(got, []string{"error", "warning", "note", "note inSource", "note external"}) || len(slices.Compact(prints)) != len(got) {
		t.Errorf("got %q with the fingerprints %v", got, prints)
	}
	if rule := run.Tool.Driver.Rules[0]; rule.ShortDescription == nil || rule.FullDescription == nil || rule.Help == nil {
		t.Errorf("GitHub requires three texts of a rule: got %+v", rule)
	}
}

func TestSARIFTellsNoFindingFromNoRun(t *testing.T) {
	if run := runOf(t, reportOf(result("determined", "", report.Proved))); run.Results == nil || !*run.Invocations[0].ExecutionSuccessful {
		t.Error("a clean run must be successful, with an empty list of results")
	}
	refused := report.New()
	refused.Reject(&core.Error{Message: "unknown flag"})
	if run := runOf(t, refused); run.Results != nil || *run.Invocations[0].ExecutionSuccessful {
		t.Error("a run that checked nothing must be unsuccessful, with no list of results")
	}
}

func TestFingerprintOutlastsAMove(t *testing.T) {
	of := func(r report.Result) string {
		return runOf(t, reportOf(r)).Results[0].PartialFingerprints["tightspec/v1"]
	}
	moved := result("test", "at line 40", report.Refuted)
	moved.File, moved.Line, moved.Message = "./a.toml", 40, "another witness"
	if first := of(result("test", "at line 3", report.Refuted)); first != of(moved) || first == of(result("test", "other", report.Refuted)) {
		t.Error("a fingerprint must follow the subject, and not the place")
	}
}
