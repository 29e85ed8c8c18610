package report

import (
	"fmt"
	"io"
	"maps"
	"slices"

	"github.com/samber/lo"
)

// fewFunctions is how many a page shows unfolded, whatever their verdicts.
const fewFunctions = 3

// A functionResults is the part of the page that lists all results of one function.
type functionResults struct {
	Anchor  string
	Heading string
	Totals  []total
	Cards   []card
	Open    bool
}

// HTML writes the report as one page that needs no other file.
func HTML(w io.Writer, r *Report) error {
	checks := lo.Uniq(lo.Map(r.Results, func(r Result, _ int) string { return r.Check }))
	all := groups(r.Results)
	var functions []functionResults
	for i, group := range all {
		undecided := slices.ContainsFunc(group, func(r Result) bool { return r.Verdict != Proved && !r.IsFinding() })
		open := undecided || len(all) <= fewFunctions
		functions = append(functions,
			functionResults{resultsAnchor(i), group[0].heading(), totals(group), cards(group, checks), open})
	}
	entries := r.entries()
	findings := lo.Map(entries, func(e entry, i int) card {
		return card{e.Result, findingAnchor(i), slices.Index(checks, e.Check)}
	})
	var modules []module
	if r.isOfChecks() {
		modules = r.glance(entries, all)
	}
	return writePage(w, struct {
		Headline, Tables, Versions string
		Totals                     []total
		Checks                     []string
		Excused                    bool
		Modules                    []module
		Findings                   []card
		Drawings                   []drawing
		Functions                  []functionResults
		Remarks                    []kindOfRemark
	}{
		Headline:  r.caption(),
		Tables:    r.tables(),
		Versions:  r.versions(),
		Totals:    totals(r.Results),
		Checks:    checks,
		Excused:   slices.ContainsFunc(r.Results, Result.excused),
		Modules:   modules,
		Findings:  findings,
		Drawings:  r.drawings(),
		Functions: functions,
		Remarks:   r.remarks(),
	}, "report.html.tmpl", "argument.html.tmpl")
}

// Meaning explains the verdict to a newcomer.
func (t total) Meaning() string {
	meanings := map[Verdict]string{
		Proved: "at any size", Refuted: "shown false", Bounded: "up to a size", Unknown: "not decided",
	}
	return meanings[t.Verdict]
}

func cards(results []Result, checks []string) []card {
	return lo.Map(results, func(r Result, _ int) card { return card{r, "", slices.Index(checks, r.Check)} })
}

// A card is a result as the page shows it.
type card struct {
	Result
	Anchor string // or empty
	check  int    // among the filters
}

func (c card) Title() string    { return c.title() }
func (c card) Label() string    { return c.label() }
func (c card) Glosses() []gloss { return c.glosses() }
func (c card) Grounds() string  { return Plain(c.grounds()) }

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
	if c.IsFinding() {
		return Indented(c.statement(), "")
	}
	if c.Verdict == Proved {
		return c.story() + c.Grounds()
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
