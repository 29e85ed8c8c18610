package report

import (
	"fmt"
	"io"
	"maps"
	"slices"
)

// HTML writes the report as one page that needs no other file.
func HTML(w io.Writer, r *Report) error {
	var checks []string
	for _, result := range r.Results {
		checks = appendNew(checks, result.Check)
	}
	cards := func(results []Result) (all []card) {
		for _, result := range results {
			all = append(all, card{result, slices.Index(checks, result.Check)})
		}
		return all
	}
	var sections [][]card
	for _, group := range groups(r.Results) {
		sections = append(sections, cards(group))
	}
	return writePage(w, "report.html.tmpl", struct {
		Headline, Tables, Versions string
		Totals                     []total
		Checks                     []string
		Excused                    bool
		Findings                   []card
		Groups                     [][]card
		Remarks                    []kindOfRemark
	}{r.headline(Palette{}), r.tables(), r.versions(), r.totals(), checks, slices.ContainsFunc(r.Results, Result.excused),
		cards(r.findings()), sections, r.remarks()})
}

// A card is a result as the page shows it.
type card struct {
	Result
	check int // among the filters
}

func (c card) Title() string    { return c.title() }
func (c card) Label() string    { return c.label() }
func (c card) Glosses() []gloss { return c.glosses() }

// Classes are what the filters select by.
func (c card) Classes() string {
	classes := fmt.Sprintf("result %s check%d", c.Verdict, c.check)
	if c.excused() {
		classes += " excused"
	}
	return classes
}

// Summary leaves to a finding's own card what that shows.
func (c card) Summary() string {
	if c.isFinding() {
		return Indented(c.statement(), "")
	}
	if c.Verdict == Proved {
		return c.story() + " [" + Plain(c.Evidence) + "]"
	}
	return c.story()
}

// Example returns the parts of the witness.
func (c card) Example() (parts []gloss) {
	w := c.Witness
	if w == nil {
		return nil
	}
	for _, name := range slices.Sorted(maps.Keys(w.Input)) {
		parts = append(parts, gloss{name, w.Input[name]})
	}
	add := func(label string, texts []string) {
		for _, text := range texts {
			parts = append(parts, gloss{label, text})
		}
	}
	add("result", w.Results)
	add("function", w.Functions)
	add("clause", w.Clauses)
	return parts
}

type numberedLine struct {
	Number int
	Text   string
}

// Numbered returns the source around the finding.
func (c card) Numbered() (lines []numberedLine) {
	if c.Excerpt != nil {
		for i, line := range c.Excerpt.Lines {
			lines = append(lines, numberedLine{c.Excerpt.Line + i, line})
		}
	}
	return lines
}
