package report

import (
	"cmp"
	"fmt"
	"slices"
	"strings"

	"github.com/samber/lo"

	"github.com/tightspec/tightspec/core/words"
	"github.com/tightspec/tightspec/verdict"
)

// IsFinding reports whether a reader is shown the result in full.
func (r Result) IsFinding() bool { return r.Verdict == Refuted || r.ToolFailed }

// findings returns what a reader should see first, those that fail the run
// before those that are excused. Mutants with one cause are one finding.
func (r *Report) findings() (found []Result) {
	var survivors []Result
	for _, result := range r.Results {
		if result.Mutant != nil && result.Group != 0 {
			survivors = append(survivors, result)
		} else if result.IsFinding() {
			found = append(found, result)
		}
	}
	for _, group := range lo.PartitionBy(survivors, func(r Result) string {
		return fmt.Sprintf("%q %q %q %d %t", r.File, r.Function, r.Implementation, r.Group, r.Known)
	}) {
		found = append(found, survivorFinding(group))
	}
	excused, fresh := lo.FilterReject(found, func(r Result, _ int) bool { return r.excused() })
	return append(fresh, excused...)
}

const inBaseline = "it is in the baseline"

func (r Result) excused() bool { return r.Waived != "" || r.Known }

func (r Result) label() string { return Plain(strings.TrimSpace(r.Check + " " + r.Subject)) }

// title names the question that a result answers.
func (r Result) title() string {
	if r.Function == "" {
		return r.label()
	}
	return Plain(r.Function) + ": " + r.label()
}

// heading names the function and the file that a result is about.
func (r Result) heading() string {
	if r.Function == "" {
		return Plain(r.File)
	}
	return Plain(r.Function + " in " + r.File)
}

// grounds is the evidence, to follow a result's text.
func (r Result) grounds() string {
	if r.Evidence == verdict.NoBasis.String() {
		return ""
	}
	return " [" + r.Evidence + "]"
}

// A gloss is a labelled line under a result.
type gloss struct{ Label, Text string }

func (r Result) glosses() []gloss {
	all := []gloss{{"question", r.Question}, {"waived", r.Waived}}
	if r.Mutant != nil && r.Test != "" {
		all = append(all, gloss{"add the test", r.Test + "\n" + r.TestBasis})
	}
	if r.Known {
		all = append(all, gloss{"known", inBaseline})
	}
	if r.ToolFailed {
		all = append(all, gloss{"internal error", "this is a bug in tightspec, not a finding about the spec"})
	}
	return slices.DeleteFunc(all, func(g gloss) bool { return g.Text == "" })
}

// statement is a result's message, with its bound and the change of its mutant.
func (r Result) statement() string {
	message := cmp.Or(r.Message, string(r.Verdict))
	if !strings.Contains(message, r.Bound) {
		message += ", " + r.Bound
	}
	if r.Mutant != nil && r.From != "" {
		message = r.change() + ": " + message
	}
	return message
}

// story is all that a result says, as plain lines.
func (r Result) story() string {
	lines := append([]string{r.statement()}, r.Details...)
	for _, g := range r.glosses() {
		lines = append(lines, g.Label+": "+g.Text)
	}
	return Indented(strings.Join(lines, "\n"), "")
}

// groups splits results by file and function.
func groups(results []Result) [][]Result {
	return lo.PartitionBy(results, func(r Result) [2]string { return [2]string{r.File, r.Function} })
}

// A total counts the results of one verdict.
type total struct {
	Verdict Verdict
	Text    string
}

func totals(results []Result) (totals []total) {
	for _, v := range []Verdict{Proved, Refuted, Bounded, Unknown} {
		alike := lo.Filter(results, func(r Result, _ int) bool { return r.Verdict == v })
		waived := lo.CountBy(alike, func(r Result) bool { return r.Waived != "" })
		known := lo.CountBy(alike, Result.excused) - waived
		advisory := lo.CountBy(alike, func(r Result) bool { return r.Advisory && !r.excused() })
		if len(alike) > 0 {
			asides := aside(waived, "waived") + aside(known, "known") + aside(advisory, "advisory")
			text := fmt.Sprint(len(alike), " ", v) + asides
			totals = append(totals, total{v, text})
		}
	}
	return totals
}

// headline counts the results and the errors.
func (r *Report) headline(palette Palette) string {
	parts := lo.Map(totals(r.Results), func(t total, _ int) string { return palette.Paint(t.Verdict.style(), t.Text) })
	if len(r.Errors) > 0 {
		parts = append(parts, palette.Paint(Red, words.Counted(len(r.Errors), "error")))
	}
	return cmp.Or(strings.Join(parts, ", "), "no results")
}

// allNotes returns the notes, and what else a reader must know of the run.
func (r *Report) allNotes() []Remark {
	notes := slices.Clip(r.Notes)
	if c := r.CrossCheck; c != nil {
		tally := fmt.Sprintf("%d of %d unsat answers; verdicts may rest on one that it could not decide",
			c.Confirmed, c.Asked)
		if c.Confirmed == c.Asked {
			tally = fmt.Sprintf("every unsat answer (%d)", c.Asked)
		}
		notes = append(notes, Remark{Message: r.Tools["cross-check"] + " confirmed " + tally})
	}
	if s := r.Shard; s != nil {
		const joining = "`tightspec report merge` joins their JSON reports"
		notes = append(notes, Remark{Message: fmt.Sprintf("this is shard %d of %d: %s", s.Index, s.Count, joining)})
	}
	return notes
}

// A kindOfRemark is the errors, the warnings or the notes.
type kindOfRemark struct {
	Level, Title string
	Remarks      []Remark
}

func (r *Report) remarks() []kindOfRemark {
	var errs []Remark
	for _, e := range r.Errors {
		if e.ToolFailed {
			e.Message = "internal error: " + e.Message
		}
		errs = append(errs, e.Remark)
	}
	return []kindOfRemark{
		{"error", "Errors", errs},
		{"warning", "Warnings", r.Warnings},
		{"note", "Notes", r.allNotes()},
	}
}

// Lines returns the remark with its place, as plain lines.
func (r Remark) Lines() string {
	if r.File == "" {
		return Indented(r.Message, "  ")
	}
	return Plain(r.String()) + ": " + Indented(r.Message, "  ")
}

// tables returns the text of what a report has beside its results.
func (r *Report) tables() string {
	return strings.TrimRight(textOf(func(t *printer) { t.tables(r) }), "\n")
}

func (r *Report) versions() string { return Plain(pairs(r.Tools)) }
