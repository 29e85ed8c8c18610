package report

import (
	"cmp"
	"fmt"
	"net/url"
	"slices"
	"strings"

	"github.com/owenrumney/go-sarif/v3/pkg/report/v210/sarif"

	"github.com/tightspec/tightspec/check"
)

// SARIF returns every result that is not proved, as a SARIF 2.1.0 log. Errors,
// warnings and notes are notifications of its one invocation.
func SARIF(r *Report) *sarif.Report {
	run := sarif.NewRunWithInformationURI("tightspec", "https://github.com/tightspec/tightspec")
	run.ColumnKind = new("unicodeCodePoints")
	tool := run.Tool.Driver.WithVersion(r.Tools["tightspec"])
	var checks []string
	seen := map[string]int{}
	for _, result := range r.Results {
		if result.Verdict == Proved {
			continue
		}
		checks = appendNew(checks, result.Check)
		out, id := sarifResult(result), result.identity()
		seen[id]++
		out.RuleIndex = slices.Index(checks, result.Check)
		out.PartialFingerprints = map[string]string{"tightspec/v1": fmt.Sprintf("%s:%d", id, seen[id])}
		run.Results = append(run.Results, out)
	}
	for _, name := range checks {
		tool.Rules = append(tool.Rules, sarifRule(name))
	}
	invocation := sarif.NewInvocation()
	invocation.ExecutionSuccessful = new(len(r.Errors) == 0 && r.Exit(Unknown) != ExitFailed)
	for _, kind := range r.remarks() {
		for _, remark := range kind.Remarks {
			n := sarif.NewNotification()
			n.Level, n.Message, n.Locations = kind.Level, sarifMessage(Indented(remark.Message, "")), sarifLocations(remark.Place)
			invocation.ToolExecutionNotifications = append(invocation.ToolExecutionNotifications, n)
		}
	}
	run.Invocations = append(run.Invocations, invocation)
	return sarif.NewReport().AddRun(run)
}

func sarifResult(r Result) *sarif.Result {
	out := sarif.NewResult()
	story := r.story()
	if !r.isFinding() {
		story = fmt.Sprintf("%s is %s: %s", r.title(), r.Verdict, story)
	}
	out.RuleID, out.Message, out.Locations = &r.Check, sarifMessage(story), sarifLocations(r.Place)
	out.Kind, out.Level = "fail", map[Verdict]string{Refuted: "error", Unknown: "warning", Bounded: "note"}[r.Verdict]
	if r.ToolFailed {
		out.Level = "error"
	}
	if r.excused() {
		s := sarif.NewSuppression()
		s.Kind, s.Justification = new("inSource"), new(cmp.Or(r.Waived, "it is in the baseline"))
		if r.Known {
			s.Kind = new("external")
		}
		out.Suppressions = append(out.Suppressions, s)
	}
	return out
}

func sarifRule(name string) *sarif.ReportingDescriptor {
	doc := "the check " + name
	for _, c := range check.All() {
		if c.Name == name {
			doc = name + ": " + c.Doc
		}
	}
	rule := sarif.NewReportingDescriptor()
	rule.ID, rule.ShortDescription = &name, &sarif.MultiformatMessageString{Text: &doc}
	return rule
}

// sarifMessage keeps text from reading as a placeholder, {0}, or as a link, [a](b).
func sarifMessage(text string) *sarif.Message {
	m := sarif.NewMessage()
	m.Text = new(strings.NewReplacer("{", "{{", "}", "}}", "](", `\](`).Replace(text))
	return m
}

func sarifLocations(p Place) []*sarif.Location {
	if p.File == "" {
		return []*sarif.Location{}
	}
	uri := url.URL{Path: portable(p.File)}
	if strings.HasPrefix(uri.Path, "/") {
		uri.Scheme = "file"
	}
	physical := sarif.NewPhysicalLocation()
	physical.ArtifactLocation = sarif.NewArtifactLocation()
	physical.ArtifactLocation.URI = new(uri.String())
	if p.Line > 0 {
		physical.Region = sarif.NewRegion()
		physical.Region.StartLine, physical.Region.StartColumn = &p.Line, new(max(p.Column, 1))
	}
	location := sarif.NewLocation()
	location.PhysicalLocation = physical
	return []*sarif.Location{location}
}
