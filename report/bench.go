package report

import (
	"cmp"
	"encoding/csv"
	"fmt"
	"io"
	"maps"
	"path/filepath"
	"slices"
	"strconv"
	"strings"

	"github.com/samber/lo"

	"github.com/tightspec/tightspec/core/words"
	"github.com/tightspec/tightspec/report/cost"
	"github.com/tightspec/tightspec/verdict"
)

// A Bench is a measurement, with the verdicts and the errors that came with it.
type Bench struct {
	*Report
	*cost.Run
}

// CSV writes a header, and every value of each row.
func (b Bench) CSV(w io.Writer) error {
	columns := cost.Columns()
	records := make([][]string, len(b.Rows)+1)
	for _, c := range columns {
		records[0] = append(records[0], c.Name)
		for i, row := range b.Rows {
			records[i+1] = append(records[i+1], inert(c.Of(row)))
		}
	}
	return csv.NewWriter(w).WriteAll(records)
}

// inert keeps a spreadsheet from reading a cell as a formula.
func inert(cell string) string {
	cell = Plain(cell)
	if strings.IndexAny(strings.TrimLeft(cell, " "), "=+-@\t") == 0 {
		return "'" + cell
	}
	return cell
}

// A section is a part of the report for people, which every such format shows alike.
type section struct {
	Title string
	Table [][]string // the first line is its heading
	Lines []string
}

// sections returns those that have something to say.
func (b Bench) sections() []section {
	all := []section{
		{Title: "Functions", Table: b.table(func(r cost.Row) []string {
			testLines := either(r.Tests, func(t *cost.Tests) string { return strconv.Itoa(t.Lines) })
			return []string{string(r.Outcome), r.Determined, testLines,
				either(r.Proof, proofLines), caught(r, testsCaught(r)), caught(r, proofCaught(r))}
		}, "outcome", "determined", "test lines", "statement+proof+helpers", "tests catch", "spec catches")},
		{Title: "Effort: medians, ± half the range", Table: b.table(func(r cost.Row) []string {
			t, p := cmp.Or(r.Tests, &cost.Tests{}), cmp.Or(r.Proof, &cost.Proof{})
			return []string{either(r.Tests, cases), spread(t.Time), spread(p.SolverTime), spread(p.LeanTime),
				number(p.Attempts), axioms(p.Axioms)}
		}, "cases", "test time", "solver time", "Lean time", "attempts", "axioms")},
		{Title: "Not proved", Lines: b.reasons()},
		{Title: "Known from the baseline", Lines: b.known()},
		{Title: "Totals", Lines: b.totals()},
		b.selfReported(),
		b.against(),
		{Title: "Basis", Lines: []string{pairs(b.Basis.Tools), b.Basis.Machine, pairs(b.Basis.Settings),
			words.Counted(len(b.Basis.Inputs), "input file") + ", whose hashes are in the JSON"}},
	}
	return slices.DeleteFunc(all, func(s section) bool { return len(s.Table) < 2 && s.Lines == nil })
}

// label names a row, with its file where the function's name is not enough.
func (b Bench) label(r cost.Row) string {
	namesake := func(other cost.Row) bool { return other.Function == r.Function && other.File != r.File }
	if slices.ContainsFunc(b.Rows, namesake) {
		return r.Function + " (" + filepath.Base(r.File) + ")"
	}
	return r.Function
}

// table has a line for each row to which cells gives any.
func (b Bench) table(cells func(cost.Row) []string, headings ...string) [][]string {
	lines := [][]string{append([]string{"function"}, headings...)}
	for _, r := range b.Rows {
		if line := cells(r); strings.Join(line, "") != "" || headings[0] == "outcome" {
			lines = append(lines, append([]string{b.label(r)}, line...))
		}
	}
	return lines
}

func either[T any](side *T, text func(*T) string) string {
	if side == nil {
		return ""
	}
	return text(side)
}

func number(n *int) string { return either(n, func(n *int) string { return strconv.Itoa(*n) }) }

func proofLines(p *cost.Proof) string {
	return fmt.Sprintf("%d+%s+%d", p.StatementLines, cmp.Or(number(p.ProofLines), "?"), p.HelperLines)
}

func testsCaught(r cost.Row) *int { return cmp.Or(r.Tests, &cost.Tests{}).Caught }
func proofCaught(r cost.Row) *int { return cmp.Or(r.Proof, &cost.Proof{}).Caught }

func caught(r cost.Row, n *int) string {
	return either(n, func(n *int) string {
		return fmt.Sprintf("%d/%d%s", *n, r.Mutants.Total(), aside(r.Mutants.Undecided, "undecided"))
	})
}

// aside qualifies a figure, as in " (3 undecided)". It is empty for a count of 0.
func aside(n int, what string) string {
	if n == 0 {
		return ""
	}
	return fmt.Sprintf(" (%d %s)", n, what)
}

func cases(t *cost.Tests) string {
	text := strconv.Itoa(t.Cases)
	if t.Failures > 0 {
		text += fmt.Sprintf(", %d failing", t.Failures)
	}
	if t.NotRun > 0 {
		text += fmt.Sprintf(", %d not run", t.NotRun)
	}
	return text
}

// axioms counts Lean's own three, and names any other.
func axioms(all []string) string {
	standard := func(a string) bool { return a == "propext" || a == "Classical.choice" || a == "Quot.sound" }
	others := slices.DeleteFunc(slices.Clone(all), standard)
	if all != nil && len(all) == 0 {
		return "none"
	} else if n := len(all) - len(others); n > 0 {
		others = append([]string{fmt.Sprint(n, " standard")}, others...)
	}
	return strings.Join(others, ", ")
}

func duration(ms float64) string {
	switch {
	case 0 < ms && ms < 0.001:
		return fmt.Sprintf("%.0f ns", ms*1e6)
	case ms < 1:
		return fmt.Sprintf("%.0f µs", ms*1000)
	case ms < 1000:
		return fmt.Sprintf("%.0f ms", ms)
	}
	return fmt.Sprintf("%.1f s", ms/1000)
}

func spread(t *cost.Timing) string {
	if t != nil && t.Runs > 1 && t.Median > 0 {
		return fmt.Sprintf("%s ±%.0f%%", duration(t.Median), 50*(t.Max-t.Min)/t.Median)
	}
	return either(t, func(t *cost.Timing) string { return duration(t.Median) })
}

func pairs(values map[string]string) string {
	var parts []string
	for _, key := range slices.Sorted(maps.Keys(values)) {
		parts = append(parts, key+" "+values[key])
	}
	return strings.Join(parts, ", ")
}

func (b Bench) reasons() (lines []string) {
	for _, r := range b.Rows {
		if r.Reason != "" {
			lines = append(lines, b.label(r)+": "+r.Reason)
		}
	}
	for _, r := range b.Results {
		isReason := slices.ContainsFunc(b.Rows, func(row cost.Row) bool { return row.Reason == r.Message })
		if r.ToolFailed || r.Check == verdict.Test || r.Check == verdict.Satisfiable && !isReason {
			lines = append(lines, r.String()+": "+r.Message)
		}
	}
	return lines
}

func (b Bench) known() (lines []string) {
	for _, r := range b.Results {
		if r.Known {
			lines = append(lines, fmt.Sprintf("%s is %s", r.title(), r.Verdict))
		}
	}
	return lines
}

func times(ratio *float64) string {
	if ratio == nil {
		return "nothing to divide by"
	} else if *ratio >= 100 {
		return fmt.Sprintf("%.0f×", *ratio)
	}
	return fmt.Sprintf("%.2f×", *ratio)
}

// totals sums up the rows afresh, since the totals of a saved report may lack their denominators.
func (b Bench) totals() []string {
	t := cost.Sum(b.Rows)
	var outcomes []string
	for _, o := range cost.Outcomes() {
		outcomes = append(outcomes, fmt.Sprint(t.Outcomes[o], " ", o))
	}
	functions := words.Counted(t.Functions, "function")
	if b.Found > t.Functions {
		functions += fmt.Sprint(", sampled from ", b.Found)
	}
	lines := []string{fmt.Sprintf("%s: %s; %d determined", functions, strings.Join(outcomes, ", "), t.Determined)}
	if s := t.Tests; s != nil {
		failures := words.Counted(s.Failures, "failure") + aside(s.NotRun, "more not run")
		lines = append(lines, sideTotal("tests", s, failures))
	}
	if s := t.Proofs; s != nil {
		unproved := s.Functions - s.Failures - t.Outcomes[cost.Automatic] - t.Outcomes[cost.Written]
		failures := words.Counted(s.Failures, "refutation") + aside(unproved, "more not proved")
		lines = append(lines, sideTotal("specs and proofs", s, failures))
	}
	equivalent := lo.SumBy(b.Rows, func(r cost.Row) int { return lo.FromPtr(r.Mutants).Equivalent })
	if equivalent > 0 {
		left := words.Counted(equivalent, "mutant") + " proved equivalent"
		lines = append(lines, "left out, as nothing can catch them: "+left)
	}
	r := t.Ratios
	if r == nil {
		return append(lines,
			"no function has both a proof that counts and tests that pass, so there is nothing to divide by")
	}
	mutants := times(r.Caught)
	if r.Total > 0 {
		mutants += fmt.Sprintf(": %d over %d, of %d%s", r.ByProofs, r.ByTests, r.Total, aside(r.Undecided, "undecided"))
	}
	return append(lines, fmt.Sprintf("proof over tests, on the %d of %s where both delivered (%d determined): "+
		"lines %s, time %s, mutants caught %s",
		r.Functions, words.Counted(t.Functions, "function"), r.Determined, times(r.Lines), times(r.Time), mutants))
}

func sideTotal(name string, s *cost.Side, failures string) string {
	mutants := fmt.Sprintf("%d of %d mutants caught%s", s.Caught, s.Total, aside(s.Undecided, "undecided"))
	if s.Mutated == 0 {
		mutants = "no mutants tried"
	} else if s.Mutated < s.Functions {
		mutants += fmt.Sprintf(", in %d of these functions", s.Mutated)
	}
	return fmt.Sprintf("%s of %s: %s, %s, %s, %s", name, words.Counted(s.Functions, "function"),
		words.Counted(s.Lines, "line"), duration(s.Time), failures, mutants)
}

func (b Bench) selfReported() section {
	s := section{Title: "Self-reported, not measured", Table: b.table(func(r cost.Row) []string {
		own := cmp.Or(r.SelfReported, &cost.Record{})
		return []string{number(own.TestMinutes), number(own.TestAttempts),
			number(own.ProofMinutes), number(own.ProofAttempts)}
	}, "test minutes", "test attempts", "proof minutes", "proof attempts")}
	for _, r := range b.Rows {
		if r.SelfReported != nil && r.SelfReported.Authorship != "" {
			s.Lines = appendNew(s.Lines, filepath.Dir(r.File)+": "+r.SelfReported.Authorship)
		}
	}
	return s
}

func (b Bench) against() section {
	a := b.Against
	if a == nil {
		return section{}
	}
	s := section{Title: "Against " + a.File, Table: [][]string{{"function", "what", "old", "new"}}}
	for _, c := range a.Changes {
		s.Table = append(s.Table, []string{c.Function, c.Field, c.Old, c.New})
	}
	if len(a.Changes) == 0 {
		s.Lines = append(s.Lines, "the runs agree in everything but times")
	}
	s.Lines = append(s.Lines, fmt.Sprintf("new time over old: tests %s%s, proofs %s%s",
		times(a.TestTime), aside(a.TestFunctions, fmt.Sprint("of ", words.Counted(len(b.Rows), "function"))),
		times(a.ProofTime), aside(a.ProofFunctions, fmt.Sprint("of ", words.Counted(len(b.Rows), "function")))))
	if len(a.Basis) == 0 {
		s.Lines = append(s.Lines, "the runs have the same basis")
	}
	for _, difference := range a.Basis {
		s.Lines = append(s.Lines, "the bases differ: "+difference)
	}
	return s
}
