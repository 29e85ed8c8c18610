package diverge

import (
	"context"
	"fmt"
	"slices"
	"strings"

	"github.com/samber/lo"

	"github.com/tightspec/tightspec/analyze/code/runner"
	"github.com/tightspec/tightspec/core"
	"github.com/tightspec/tightspec/core/words"
	"github.com/tightspec/tightspec/verdict"
)

// conclude turns a confirmed search into the comparison's rows and results.
func (s *search) conclude(ctx context.Context, groups []group, breaches []breach, violations []violation) {
	s.Counts, s.Rows = s.counts, s.caseRows
	if s.counts.Run > 0 {
		s.input = observed(nil)
	}
	for i, row := range s.Rows {
		if row.Label == "" {
			s.Rows[i].Label = fmt.Sprint("case ", i+1)
		}
	}
	for _, impl := range s.impls {
		s.Implementations = append(s.Implementations, impl.Implementation)
	}
	var results []verdict.Draft
	for _, g := range groups {
		g.row.Label = g.label
		if g.label == "" {
			g.row.Label = fmt.Sprint("group ", len(results)+1)
			results = append(results, s.disagreement(g, violations))
		}
		s.Rows = append(s.Rows, g.row)
	}
	if groups == nil {
		results = append(results, s.agreement())
	}
	for _, b := range breaches {
		results = append(results, s.breach(b))
	}
	for _, v := range violations {
		results = append(results, s.violation(v))
	}
	for i, d := range results {
		s.Results = slices.Insert(s.Results, i, s.judged(d))
	}
	for i := range s.impls {
		s.remarkOn(i, groups)
	}
	s.remarkOnCases()
	s.remarkOnSearch()
	if s.counts.Compared == 0 {
		s.explainEmptiness(ctx)
	}
}

// show returns an input for a message.
func show(input core.Bindings) string {
	if len(input) == 0 {
		return "its only input"
	}
	return input.String()
}

// witness returns an input with the results in cells, and the clauses that those break.
func (s *search) witness(input core.Bindings, cells ...Cell) *verdict.Witness {
	w := &verdict.Witness{Input: input, ResultType: s.Function.Result.T}
	for _, c := range cells {
		if c.Kind == runner.Returned {
			w.Results = append(w.Results, c.Value)
		}
		w.Clauses = lo.Union(w.Clauses, c.Broken)
	}
	return w
}

// A class is an equivalence class: the implementations that take one side in a row.
type class struct {
	Cell
	names []string
}

// classes returns one for each side; within a side, one for each set of broken clauses.
func (s *search) classes(row Row) (classes []class) {
	for i, c := range row.Cells {
		alike := func(other class) bool { return other.Side == c.Side && slices.Equal(other.Broken, c.Broken) }
		k := slices.IndexFunc(classes, alike)
		if k < 0 || c.Side == NoSide {
			k, classes = len(classes), append(classes, class{Cell: c})
		}
		classes[k].names = append(classes[k].names, s.impls[i].Name)
	}
	return classes
}

func (s *search) disagreement(g group, violations []violation) verdict.Draft {
	var sides, unjudged []string
	var cells []Cell
	details := []string{"on " + show(g.row.Input)}
	for _, c := range s.classes(g.row) {
		detail := "  " + c.Format(s.Function.Result.T) + " from " + words.List(c.names)
		if c.Broken != nil {
			detail += ", which breaks " + words.List(c.Broken)
		}
		details = append(details, detail)
		if c.Side != NoSide {
			sides = append(sides, strings.Join(c.names, ", "))
			cells = append(cells, c.Cell)
			unjudged = append(unjudged, c.unjudged...)
		}
	}
	// The sides are the subject, since a baseline must not take a new group for an old one of that number.
	subject := strings.Join(sides, " | ")
	r := s.ask(verdict.Agrees, subject, s.Function.Pos).On(observed(g.row.Input),
		"%s: the implementations of %s disagree: %s", g.row.Label, s.Function.Var.Name, subject)
	r.Witness, r.Details = s.witness(g.row.Input, cells...), details
	r.Question = fmt.Sprintf("what should %s return on inputs like this one?", s.Function.Var.Name)
	if len(g.region) > 0 {
		r.Question = fmt.Sprintf("what should %s return when %s?", s.Function.Var.Name, strings.Join(g.region, " ∧ "))
	}
	slices.Sort(unjudged)
	switch {
	case !g.row.open():
		const note = "the spec decides this: a result that breaks a clause is a bug of its implementation"
		r.Details, r.Question = append(r.Details, note), ""
	case unjudged != nil:
		cause := words.List(slices.Compact(unjudged)) + " could not be evaluated"
		r.Details = append(r.Details, "whether the spec allows these results is not known: "+cause)
	case violations != nil:
		r.Details = append(r.Details, "no clause on one call decides this, but the laws may: see which are broken")
	case s.judge.laws != nil:
		const note = "no clause on one call decides this, and no law was seen to break: it is likely a gap in the spec"
		r.Details = append(r.Details, note)
	case s.judge.clauses != nil:
		r.Details = append(r.Details, "different results meet every clause: this is a gap in the spec")
	}
	return r
}

func (s *search) agreement() verdict.Draft {
	r := s.ask(verdict.Agrees, "", s.Function.Pos)
	if s.counts.Compared == 0 {
		return r.Unknown("nothing was compared: no input had two results")
	}
	message := fmt.Sprintf("no disagreement among %d implementations on %d inputs", len(s.impls), s.counts.Compared)
	if s.allFailed > 0 {
		message += fmt.Sprintf(", on %d of which none returned", s.allFailed)
	}
	r.Details = []string{"this is no proof: other inputs may differ, and implementations can share one mistake"}
	return s.settle(r.Unknown("%s", message))
}

func (s *search) breach(b breach) verdict.Draft {
	clause := s.judge.clauses[slices.IndexFunc(s.judge.clauses, func(c core.Clause) bool { return c.Name == b.clause })]
	cell := b.row.Cells[b.impl]
	r := s.broken(b.impl, clause, b.row.Input, cell)
	gives := "on " + show(b.row.Input) + " it gives " + cell.Format(s.Function.Result.T)
	r.Details = append([]string{gives}, r.Details...)
	return r
}

func (s *search) violation(v violation) verdict.Draft {
	var cells []Cell
	details := []string{"on " + show(v.values)}
	for _, row := range v.calls {
		call := s.Function.Var.Name
		for _, b := range row.Input {
			call += " " + core.FormatArgument(b.Value, b.Var.T)
		}
		cells = append(cells, row.Cells[v.impl])
		details = append(details, "  "+call+" = "+row.Cells[v.impl].Format(s.Function.Result.T))
	}
	r := s.broken(v.impl, v.law, v.values, cells...)
	r.Details = append(details, r.Details...)
	return r
}

func (s *search) broken(impl int, clause core.Clause, input core.Bindings, cells ...Cell) verdict.Draft {
	name := s.impls[impl].Name
	r := s.ask(verdict.Conforms, name, clause.Pos).On(observed(input), "%s breaks %s", name, clause.Name)
	r.Witness = s.witness(input, cells...)
	r.Witness.Clauses = []string{clause.Name}
	if clause.Source != "" {
		r.Details = []string{"source: " + clause.Source}
	}
	return r
}
