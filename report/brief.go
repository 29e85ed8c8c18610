package report

import (
	"bufio"
	"cmp"
	"fmt"
	"io"
	"slices"
	"strings"
	"unicode"

	"github.com/rivo/uniseg"
	"github.com/samber/lo"

	"github.com/tightspec/tightspec/verdict"
)

const (
	briefWidth  = 160 // columns
	detailLines = 3   // the most that one detail takes
	tableRows   = 12
	// obstaclesOfMany is how many are shown where there are more than obstaclesApart.
	obstaclesOfMany = 5
)

// isOfChecks reports whether the report has results, and only what `check` gives.
func (r *Report) isOfChecks() bool {
	ofCheck := func(result Result) bool { return verdict.PropertyOf(result.Check).OfCheck && !result.fromMutate() }
	return len(r.Results) > 0 && lo.EveryBy(r.Results, ofCheck) && r.tables() == "" && r.Arguments == nil
}

// Brief writes what a reviewer reads: the findings, worst first; what stayed open, by obstacle;
// a table of the functions; and a summary. Errors and warnings are left to Problems.
func Brief(w io.Writer, r *Report, palette Palette) error {
	t := &printer{Writer: bufio.NewWriter(w), Palette: palette}
	excused, fresh := lo.FilterReject(r.entries(), func(e entry, _ int) bool { return e.excused() })
	for _, e := range fresh {
		t.briefFinding(e.Result, r.counts(e.Result))
	}
	if len(excused) > 0 {
		t.paragraph()
	}
	for _, e := range excused {
		why := lo.Ternary(e.Known, "known", "waived: "+e.Waived)
		t.wrapped(t.Paint(Bold, Plain(e.String())+":")+" ", Faint, e.Message+" ("+why+")", "  ")
	}
	t.obstacles(r.obstacles())
	t.functions(r.functions())
	t.briefNotes(r)
	t.paragraph()
	t.phrases(r.summary(palette))
	return t.Flush()
}

func (t *printer) briefFinding(r Result, counts bool) {
	t.paragraph()
	style, message := Red, r.Message
	if !counts {
		style, message = Yellow, "advisory: "+message
	}
	t.wrapped(t.Paint(Bold, Plain(r.String())+":")+" ", style, message, "  ")
	t.caret(r, style)
	t.briefDetails(r)
}

func (t *printer) briefDetails(r Result) {
	for _, detail := range r.Details {
		t.wrapped("  ", "", detail, "    ")
	}
	for _, g := range r.glosses() {
		t.wrapped("  "+t.Paint(Cyan, g.Label+":")+" ", "", g.Text, "    ")
	}
}

// caret writes the line of source that a finding is at, and marks the word there.
func (t *printer) caret(r Result, style Style) {
	x := cmp.Or(r.Excerpt, &Excerpt{})
	if r.Line < x.Line || r.Line >= x.Line+len(x.Lines) {
		return
	}
	line := []rune(strings.ReplaceAll(x.Lines[r.Line-x.Line], "\t", " "))
	if r.Column < 1 || r.Column > len(line) {
		return
	}
	before, rest := Plain(string(line[:r.Column-1])), string(line[r.Column-1:])
	if runes := []rune(before); len(runes) > briefWidth/4 {
		before = "…" + string(runes[len(runes)-briefWidth/4:])
	}
	ends := func(c rune) bool { return unicode.IsSpace(c) || strings.ContainsRune("()[]{}:,=", c) }
	word := rest[:strings.IndexFunc(rest+" ", ends)]
	gutter := fmt.Sprintf("  %d | ", r.Line)
	shown, _ := fit(before+Plain(rest), briefWidth-len(gutter)-1)
	marks := min(uniseg.StringWidth(Plain(word)), uniseg.StringWidth(shown)-uniseg.StringWidth(before))
	fmt.Fprintln(t, t.Paint(Faint, gutter)+shown+lo.Ternary(shown == before+Plain(rest), "", "…"))
	fmt.Fprintln(t, t.Paint(Faint, fmt.Sprintf("%*s", len(gutter), "| "))+
		strings.Repeat(" ", uniseg.StringWidth(before))+t.Paint(style, strings.Repeat("^", max(marks, 1))))
}

// obstacles writes what stayed open. Of many obstacles it keeps a few, and first those of the main question.
func (t *printer) obstacles(all [][]Result) {
	if len(all) > 0 {
		t.paragraph()
	}
	if len(all) <= obstaclesApart {
		for _, group := range all {
			t.obstacle(group, true)
		}
		return
	}
	main, others := lo.FilterReject(all, func(group []Result, _ int) bool {
		return slices.ContainsFunc(group, Result.isMain)
	})
	all = slices.Concat(main, others)
	for _, group := range all[:obstaclesOfMany] {
		t.obstacle(group, false)
	}
	rest := lo.Map(totals(slices.Concat(all[obstaclesOfMany:]...)), func(t total, _ int) string { return t.Text })
	fmt.Fprintf(t, "and for other reasons %s; --verbose has each result in full, with its candidate if there is one\n",
		strings.Join(rest, ", "))
}

func (t *printer) obstacle(group []Result, detailed bool) {
	first := group[0]
	reason := cmp.Or(first.Message, "no reason was given")
	if first.Verdict == Bounded {
		first.Details, reason = nil, "no counterexample with "+first.Bound+"; try a larger --bound, or --certify"
	}
	joint := ": "
	if width(asked(group)) > briefWidth { // so that the reason is not clipped for it
		joint = ":\n"
	}
	if slices.ContainsFunc(group, func(r Result) bool { return r.obstacle() != group[0].obstacle() }) {
		joint = ", for reasons like this one" + joint
	}
	t.wrapped(t.Paint(Yellow, string(first.Verdict)+":")+" ", "", asked(group)+joint+reason, "  ")
	if !detailed {
		return
	}
	t.briefDetails(first)
	if first.Candidate != nil && len(group) > 1 {
		t.wrapped("  ", "", "that candidate is for "+first.about()+"; --verbose has the others", "    ")
	}
}

// functions writes the table. Of many functions it keeps the worst.
func (t *printer) functions(all []*judged) {
	if len(all) == 0 {
		return
	}
	if len(all) > tableRows {
		order := []Verdict{Refuted, Unknown, Bounded, Proved}
		slices.SortStableFunc(all, func(a, b *judged) int {
			return slices.Index(order, a.Worst()) - slices.Index(order, b.Worst())
		})
	}
	shown := all[:min(len(all), tableRows)]
	lines := [][]string{{"function", "determined", "conforms", "other checks"}}
	names := lo.CountValuesBy(all, func(f *judged) string { return f.Name })
	for _, f := range shown {
		row := f.row(t.Palette)
		if names[f.Name] > 1 {
			row[0] += " in " + clipped(f.File)
		}
		lines = append(lines, row)
	}
	t.paragraph()
	t.grid(lines)
	if len(all) > len(shown) {
		fmt.Fprintf(t, "and %d more; --verbose has them all\n", len(all)-len(shown))
	}
}

// condensed makes one note of three or more that end alike. A note starts with the name of its subject.
func condensed(notes []Remark) (shown []Remark) {
	const ending = 8 // words
	for _, alike := range lo.PartitionBy(notes, func(note Remark) string {
		return strings.Join(lo.Subset(strings.Fields(note.Message), -ending, ending), " ")
	}) {
		subjects := lo.Uniq(lo.Map(alike, func(note Remark, _ int) string {
			return lo.FirstOrEmpty(strings.Fields(note.Message))
		}))
		if len(alike) >= 3 && len(subjects) == len(alike) {
			alike[0].Message += "\nthere are such notes on " + few(subjects[1:]) + " too"
			alike = alike[:1]
		}
		shown = append(shown, alike...)
	}
	return shown
}

// briefNotes leaves out the notes that the summary counts or a reader does not need.
func (t *printer) briefNotes(r *Report) {
	notes := lo.Filter(r.allNotes(), func(note Remark, _ int) bool { return note.Topic == "" || note.Topic == Mended })
	if len(notes)+len(r.Written) > 0 {
		t.paragraph()
	}
	for _, note := range condensed(notes) {
		head := t.Paint(Cyan, "note:") + " "
		if note.File != "" {
			head = t.Paint(Bold, Plain(note.String())+":") + " " + head
		}
		t.wrapped(head, "", note.Message, "  ")
	}
	for _, path := range r.Written {
		fmt.Fprintln(t, "wrote", Plain(path))
	}
}
