package report

import (
	"cmp"
	"fmt"
	"net/url"
	"slices"
	"strings"

	"github.com/owenrumney/go-sarif/v3/pkg/report/v210/sarif"

	"github.com/tightspec/tightspec/verdict"
)

// The library leaves out an empty list of suppressions, and always has a list of
// results. To SARIF an absent list and an empty one differ, so these take over.
type (
	sarifLog struct {
		*sarif.Report
		Runs []sarifRun `json:"runs"`
	}
	sarifRun struct {
		*sarif.Run
		Results []sarifResult `json:"results,omitzero"`
	}
	sarifResult struct {
		*sarif.Result
		Suppressions []*sarif.Suppression `json:"suppressions"`
	}
)

// sarifOf returns every result that is not proved, as a SARIF 2.1.0 log. Errors,
// warnings and notes are notifications of its one invocation.
func sarifOf(r *Report) sarifLog {
	run := sarifRun{Run: sarif.NewRun()}
	run.Tool = sarif.NewTool().WithDriver(sarif.NewToolComponent().WithName("tightspec"))
	run.ColumnKind, run.Invocations = new("unicodeCodePoints"), []*sarif.Invocation{sarifInvocation(r)}
	if len(r.Results) > 0 || len(r.Errors) == 0 { // else an empty list would say that all is well
		run.Results = []sarifResult{}
	}
	var checks []string
	seen := map[string]int{}
	for _, result := range r.Results {
		// Most lemmas are beyond any decision procedure, and a note for each would bury the rest.
		if result.Verdict == Proved || !result.IsFinding() && !r.counts(result) {
			continue
		}
		checks = appendNew(checks, result.Check)
		out, id := result.sarif(), result.identity()
		if !r.counts(result) {
			out.Level = "note"
		}
		seen[id]++
		out.RuleIndex = slices.Index(checks, result.Check)
		out.PartialFingerprints = map[string]string{"tightspec/v1": fmt.Sprintf("%s:%d", id, seen[id])}
		run.Results = append(run.Results, out)
	}
	tool := run.Tool.Driver.WithVersion(r.Tools["tightspec"])
	for _, name := range checks {
		tool.Rules = append(tool.Rules, sarifRule(name))
	}
	return sarifLog{sarif.NewReport(), []sarifRun{run}}
}

func sarifInvocation(r *Report) *sarif.Invocation {
	invocation := sarif.NewInvocation()
	invocation.ExecutionSuccessful = new(len(r.Errors) == 0 && r.Exit(Unknown) != ExitFailed)
	for _, kind := range r.remarks() {
		for _, remark := range kind.Remarks {
			n := sarif.NewNotification()
			n.Level, n.Locations = kind.Level, sarifLocations(remark.Place)
			n.Message = sarifMessage(Indented(remark.Message, ""))
			invocation.ToolExecutionNotifications = append(invocation.ToolExecutionNotifications, n)
		}
	}
	return invocation
}

func (r Result) sarif() sarifResult {
	out := sarifResult{sarif.NewResult(), []*sarif.Suppression{}}
	story := r.story()
	if !r.IsFinding() {
		story = fmt.Sprintf("%s is %s: %s", r.title(), r.Verdict, story)
	}
	out.RuleID, out.Message, out.Locations = &r.Check, sarifMessage(story), sarifLocations(r.Place)
	out.Kind, out.Level = "fail", map[Verdict]string{Refuted: "error", Unknown: "warning", Bounded: "note"}[r.Verdict]
	if r.ToolFailed {
		out.Level = "error"
	} else if r.excused() {
		s := sarif.NewSuppression()
		s.Kind, s.Status = new("inSource"), new("accepted")
		s.Justification = new(Indented(cmp.Or(r.Waived, inBaseline), ""))
		if r.Known {
			s.Kind = new("external")
		}
		// GitHub reads no suppression, and an error would fail the pull request.
		out.Level, out.Suppressions = "note", append(out.Suppressions, s)
	}
	return out
}

// sarifRule has the three texts that GitHub requires.
func sarifRule(name string) *sarif.ReportingDescriptor {
	text := func(s string) *sarif.MultiformatMessageString { return &sarif.MultiformatMessageString{Text: &s} }
	rule, doc := sarif.NewReportingDescriptor(), verdict.PropertyOf(name).Doc
	rule.ID = &name
	rule.ShortDescription = text(name + ": " + doc)
	rule.FullDescription = text("The check " + name + " asks whether " + doc + ".")
	rule.Help = text("An error is a result that is refuted. " +
		"A warning is one that is unknown, and its message says why. " +
		"A note is one that holds up to a bound, is advisory, is waived, or is in the baseline.")
	return rule
}

// sarifMessage keeps text from reading as a placeholder, {0}, or as a link, [a](b).
// A backslash would not do for the link: it escapes only inside one.
func sarifMessage(text string) *sarif.Message {
	m := sarif.NewMessage()
	m.Text = new(strings.NewReplacer("{", "{{", "}", "}}", "](", "] (").Replace(text))
	return m
}

func sarifLocations(p Place) []*sarif.Location {
	if p.File == "" {
		return []*sarif.Location{}
	}
	uri := url.URL{Path: portable(p.File)}
	physical := sarif.NewPhysicalLocation()
	physical.ArtifactLocation = sarif.NewArtifactLocation()
	if strings.HasPrefix(uri.Path, "/") {
		uri.Scheme = "file"
	} else {
		physical.ArtifactLocation.URIBaseID = new("%SRCROOT%")
	}
	physical.ArtifactLocation.URI = new(uri.String())
	if p.Line > 0 {
		physical.Region = sarif.NewRegion()
		physical.Region.StartLine, physical.Region.StartColumn = &p.Line, new(max(p.Column, 1))
	}
	location := sarif.NewLocation()
	location.PhysicalLocation = physical
	return []*sarif.Location{location}
}
