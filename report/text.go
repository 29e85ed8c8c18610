package report

import (
	"bufio"
	"fmt"
	"io"
	"slices"
	"strings"
	"unicode/utf8"

	"github.com/samber/lo"
)

// A printer is a report on its way to a person.
type printer struct {
	*bufio.Writer
	Palette
	started bool
}

// Text writes the findings, a line for each result, the notes and a count.
// Errors and warnings are left to Problems.
func Text(w io.Writer, r *Report, palette Palette) error {
	t := &printer{Writer: bufio.NewWriter(w), Palette: palette}
	for _, result := range r.findings() {
		t.finding(result)
	}
	mutants, rest := lo.FilterReject(r.Results, func(r Result, _ int) bool { return r.Mutant != nil })
	t.tables(r)
	for _, all := range lo.PartitionBy(mutants, Result.origin) {
		t.fates(all)
	}
	for _, group := range groups(withoutUnchanged(rest)) {
		t.table(group)
	}
	t.notes(r)
	if len(r.Results) > 0 {
		t.paragraph()
		count := r.headline(t.Palette)
		if slices.ContainsFunc(r.Results, Result.fromMutate) {
			count = t.mutationHeadline(mutants, rest, len(r.Errors))
		}
		fmt.Fprintln(t, count)
	}
	return t.Flush()
}

// textOf returns what write writes, without colour.
func textOf(write func(*printer)) string {
	var out strings.Builder
	t := &printer{Writer: bufio.NewWriter(&out)}
	write(t)
	_ = t.Flush() // a Builder takes everything
	return out.String()
}

// tables writes what a report has beside its results.
func (t *printer) tables(r *Report) {
	t.edits(r)
	if r.Comparison != nil {
		t.comparison(r.Comparison)
	}
	for _, s := range r.Suggestions {
		t.suggestion(s)
	}
}

// notes writes the notes, and names the files that were made.
func (t *printer) notes(r *Report) {
	notes := r.allNotes()
	if len(notes) > 0 {
		t.paragraph()
	}
	for _, note := range notes {
		t.remark(note, Cyan, "note")
	}
	for _, path := range r.Written {
		fmt.Fprintln(t, "wrote", Plain(path))
	}
}

// Problems writes the warnings and the errors.
func Problems(w io.Writer, r *Report, palette Palette) error {
	t := &printer{Writer: bufio.NewWriter(w), Palette: palette}
	for _, warning := range r.Warnings {
		t.remark(warning, Yellow, "warning")
	}
	// A fault of the set-up, such as a missing tool, hits every file alike.
	alike := map[string]int{}
	for _, e := range r.Errors {
		if e.Line == 0 {
			alike[e.Message]++
		}
	}
	for _, e := range r.Errors {
		if n := alike[e.Message]; e.Line == 0 && n == 0 {
			continue
		} else if e.Line == 0 && n > 2 {
			alike[e.Message] = 0
			e.Message += fmt.Sprintf("\nand the same for %d more files", n-1)
		}
		if e.ToolFailed {
			t.remark(e.Remark, Red, "internal error")
		} else {
			t.remark(e.Remark, Red, "error")
		}
	}
	return t.Flush()
}

func (t *printer) paragraph() {
	if t.started {
		fmt.Fprintln(t)
	}
	t.started = true
}

func (t *printer) remark(r Remark, style Style, kind string) {
	if r.File != "" {
		fmt.Fprint(t, t.Paint(Bold, Plain(r.String())+":"), " ")
	}
	fmt.Fprintln(t, t.Paint(style, kind+":"), Indented(r.Message, "  "))
}

func (t *printer) finding(r Result) {
	t.paragraph()
	style := Red
	if r.excused() {
		style = Yellow
	}
	fmt.Fprintln(t, t.Paint(Bold, Plain(r.String())+":"), t.Paint(style, Indented(r.Message, "  ")))
	t.details(r, "  ")
}

func (t *printer) details(r Result, indent string) {
	for _, detail := range r.Details {
		fmt.Fprintln(t, indent+Indented(detail, indent+"  "))
	}
	for _, g := range r.glosses() {
		fmt.Fprintln(t, indent+t.Paint(Cyan, g.Label+":"), Indented(g.Text, indent+"  "))
	}
}

// fold gives one line to a check that has several subjects in a function, and
// the same proof to report of each.
func fold(results []Result) (folded []Result) {
	for len(results) > 0 {
		first, n, alike := results[0], 0, true
		for ; n < len(results) && results[n].Check == first.Check; n++ {
			r := results[n]
			alike = alike && r.Verdict == Proved && r.summary() == first.summary() && r.Details == nil && r.Waived == ""
		}
		if alike && n > 2 && first.Function != "" {
			first.Subject = fmt.Sprintf("(all %d)", n)
			folded = append(folded, first)
		} else {
			folded = append(folded, results[:n]...)
		}
		results = results[n:]
	}
	return folded
}

// maxLabel is the widest label that widens the others' column too.
const maxLabel = 40

func (t *printer) table(results []Result) {
	t.paragraph()
	fmt.Fprintln(t, t.Paint(Bold, results[0].heading()))
	results = fold(results)
	width := 0
	for _, r := range results {
		if n := utf8.RuneCountInString(r.label()); n <= maxLabel {
			width = max(width, n)
		}
	}
	for _, r := range results {
		verdict := t.Paint(r.Verdict.style(), fmt.Sprintf("%-7s", r.Verdict))
		summary := t.Paint(Faint, Indented(r.summary(), "           "))
		line := fmt.Sprintf("  %s  %-*s  %s", verdict, width, r.label(), summary)
		fmt.Fprintln(t, strings.TrimRight(line, " "))
		if !r.IsFinding() {
			t.details(r, "           ")
		}
	}
}

// summary is what a result's line says after its label.
func (r Result) summary() string {
	summary := r.Message
	switch {
	case r.IsFinding() && r.Waived != "":
		summary = "waived"
	case r.IsFinding() && r.Known:
		summary = "known"
	case r.IsFinding() && r.Advisory:
		summary = "advisory, see above"
	case r.IsFinding():
		summary = "see above"
	case !strings.Contains(summary, r.Bound):
		summary += ", " + r.Bound
	}
	return strings.TrimSpace(summary + r.grounds())
}
