package report

import (
	"fmt"
	"slices"

	"github.com/samber/lo"
)

// A module is one file in the overview that opens the page.
type module struct {
	File  string
	Links []link
}

// A link is a function, or the theorems of a file that have one verdict.
// It leads to the finding, or else to the results.
type link struct {
	Text, Anchor string
	Verdict      Verdict
}

func findingAnchor(i int) string { return fmt.Sprint("finding", i+1) }
func resultsAnchor(i int) string { return fmt.Sprint("results", i+1) }

// glance returns the modules, with links to the page's findings and to its groups of results.
func (r *Report) glance(entries []entry, groups [][]Result) []module {
	anchors := map[string]string{}
	key := func(r Result) string { return fmt.Sprintf("%q %q %q %q", r.Place, r.Function, r.Check, r.Subject) }
	for i, group := range groups {
		for _, result := range group {
			anchors[key(result)] = resultsAnchor(i)
		}
	}
	for i, e := range entries {
		for _, result := range e.members {
			anchors[key(result)] = findingAnchor(i)
		}
	}
	links := map[string][]link{}
	add := func(file, text string, results []Result) {
		v := worst(results)
		alike := lo.Filter(results, func(r Result, _ int) bool { return r.Verdict == v })
		first := lo.MinBy(alike, func(a, b Result) bool { return a.rank() < b.rank() })
		links[file] = append(links[file], link{text, anchors[key(first)], v})
	}
	for _, f := range r.functions() {
		add(f.File, f.Name, f.Results)
	}
	fileAndVerdict := func(t []Result) string { return t[0].File + string(worst(t)) }
	for _, alike := range lo.PartitionBy(r.theorems(), fileAndVerdict) {
		add(alike[0][0].File, theoremLabels.of(len(alike), "theorem", worst(alike[0])), slices.Concat(alike...))
	}
	files := lo.Uniq(lo.Map(r.Results, func(r Result, _ int) string { return r.File }))
	return lo.FilterMap(files, func(file string, _ int) (module, bool) {
		return module{file, links[file]}, links[file] != nil
	})
}
