package shipped

import (
	"context"
	"fmt"
	"slices"
	"strings"

	"github.com/samber/lo"

	"github.com/tightspec/tightspec/analyze/code/runner"
	"github.com/tightspec/tightspec/analyze/diverge"
	"github.com/tightspec/tightspec/analyze/mutate"
	"github.com/tightspec/tightspec/analyze/mutate/edits"
	"github.com/tightspec/tightspec/analyze/mutate/suite"
	"github.com/tightspec/tightspec/core"
	"github.com/tightspec/tightspec/core/eval"
	"github.com/tightspec/tightspec/core/words"
	"github.com/tightspec/tightspec/report"
	"github.com/tightspec/tightspec/verdict"
)

// A fate is what became of a mutant. Its class stands only if its draft's verdict does.
type fate struct {
	edit    edits.Edit
	class   report.Class
	draft   verdict.Draft
	stopped bool // it kept the suite from ending
	group   *group
}

// A group is what answers several survivors at once: a test to add, or a question about one input.
type group struct {
	input       core.Bindings
	test, basis string
	value       core.Value // that the test expects on input, if it is an equation
	edge        bool       // the question is about a boundary
	regions     []string   // one for each mutant of a question
}

// sort gives a mutant its class.
func (r *run) sort(ctx context.Context, m *fate, tested suite.Run) error {
	if !tested.Passed {
		m.class, m.stopped = report.MutantKilled, tested.Stopped
		message := lo.Ternary(tested.Stopped, "the suite does not end on it", "it fails the suite")
		m.draft = m.draft.On(verdict.Not(tested.Failure, ""), "%s", message)
		return nil
	}
	c, err := r.original.Against(ctx, m.edit.Text)
	if err != nil {
		return err
	}
	defer c.Close()
	if c.Difference.Outcome() != verdict.Found {
		m.draft = m.draft.On(c.Difference, "")
		return nil
	}
	if m.edit.IsStub() {
		r.stubs = append(r.stubs, survivingStub{m.edit, c.Difference})
	}
	if c.Breach.Outcome() == verdict.Found {
		return r.rejected(ctx, m, c)
	}
	return r.different(ctx, m, c)
}

// gives says what an outcome is, after a subject.
func (r *run) gives(o runner.Outcome) string {
	if o.Kind == runner.Returned {
		return "returns " + o.Format(r.Spec.Only().Result.T)
	}
	return "gives " + o.Format(r.Spec.Only().Result.T)
}

func (r *run) witness(input core.Bindings, cells ...diverge.Cell) *verdict.Witness {
	w := &verdict.Witness{Input: input, ResultType: r.Spec.Only().Result.T}
	if lo.EveryBy(cells, func(c diverge.Cell) bool { return c.Kind == runner.Returned }) {
		w.Results = lo.Map(cells, func(c diverge.Cell, _ int) core.Value { return c.Value })
	}
	return w
}

// rejected sorts a survivor that breaks a clause.
func (r *run) rejected(ctx context.Context, m *fate, c *diverge.Contrast) (err error) {
	fault, cells := "it breaks "+c.Clause.Name, []diverge.Cell(nil)
	if len(c.Calls) == 1 && eval.SameBindings(c.Calls[0].Input, c.Breach.Example()) {
		cells = c.Calls[0].Cells[1:]
		fault = "it " + r.gives(cells[0].Outcome) + " and breaks " + c.Clause.Name
	}
	m.class = report.MutantMissingTest
	m.draft = m.draft.On(c.Breach, "%s%s, and every test passes", words.On(c.Breach.Example()), fault)
	m.draft.Witness = r.witness(c.Breach.Example(), cells...)
	m.draft.Witness.Clauses = []string{c.Clause.Name}
	m.group, err = r.offer(ctx, c)
	return err
}

// different sorts a survivor that differs from the original, and was not seen to break a clause.
func (r *run) different(ctx context.Context, m *fate, c *diverge.Contrast) (err error) {
	row := c.Rows[0]
	original, mutant := row.Cells[0], row.Cells[1]
	differs := fmt.Sprintf("%sthe original %s and the mutant %s",
		words.On(row.Input), r.gives(original.Outcome), r.gives(mutant.Outcome))
	m.draft.Witness = r.witness(row.Input, original, mutant)
	_, pointwise := r.inquiry.Allowed()
	found := r.inquiry.Premises().Assuming(c.Difference, func(dropped []core.Omission) string {
		return differs + ", but " + dropped[0].Name + " could not be read, and may reject it"
	})
	switch {
	case original.Broken != nil:
		m.draft = m.draft.Unknown("%s, and there the original breaks %s", differs, original.Broken[0])
	case !pointwise && r.fixes(row).Verdict() == verdict.Proved:
		m.class = report.MutantMissingTest
		m.draft = m.draft.On(verdict.Exhibit(c.Difference, r.fixes(row).Evidence()),
			"%s, which the laws rule out, and every test passes", differs)
		m.group, err = r.offer(ctx, c)
	case !original.Allowed() || !mutant.Allowed():
		m.draft = m.draft.Unknown("%s; whether the spec allows both could not be evaluated", differs)
	case !pointwise && (!r.permits(row.Input, original) || !r.permits(row.Input, mutant)):
		m.draft = m.draft.Unknown("%s; whether the laws allow both is not known", differs)
	default:
		m.class = report.MutantQuestion
		m.draft = m.draft.On(found, "%s%s", differs, lo.Ternary(r.specified, ": the spec allows both", ""))
		if found.Outcome() == verdict.Found {
			r.ask(m, c)
		}
	}
	return err
}

// ask words a question, and groups it with those about the same input.
// Mutants that differ only at a boundary get a question of their own.
func (r *run) ask(m *fate, c *diverge.Contrast) {
	row := c.Rows[0]
	isThere := func(other diverge.Row) bool { return eval.SameBindings(other.Input, row.Input) }
	edge := m.edit.Operator == mutate.Boundary || lo.EveryBy(c.Rows, isThere)
	name, t := r.Spec.Name(), r.Spec.Only().Result.T
	question := "what should " + name + " return"
	if results := m.draft.Witness.Results; results != nil {
		a, b := core.FormatValue(results[0], t), core.FormatValue(results[1], t)
		question = fmt.Sprintf("should %s return %s or %s", name, a, b)
	}
	if len(row.Input) > 0 {
		question += " when " + row.Input.String()
	}
	m.draft.Question = question + "?"
	known := slices.IndexFunc(r.groups, func(g *group) bool {
		return g.test == "" && g.edge == edge && eval.SameBindings(g.input, row.Input)
	})
	if known < 0 {
		known, r.groups = len(r.groups), append(r.groups, &group{input: row.Input, edge: edge})
	}
	m.group = r.groups[known]
	m.group.regions = append(m.group.regions, strings.Join(c.Region, " ∧ "))
}

// equation returns the claim that the function gives a value on an input.
func (r *run) equation(input core.Bindings, v core.Value) core.Term {
	f := r.Spec.Only()
	return core.Eq(input.Apply(f.Call()), core.Literal(v, f.Result.T))
}

func (r *run) implies(claim core.Term) verdict.Result {
	key := core.Format(claim)
	if _, known := r.implied[key]; !known {
		r.implied[key] = r.inquiry.Implied(core.Clause{Name: "the test", Term: claim})
	}
	return r.implied[key]
}

// fixes asks whether the spec allows only the original's result in a row.
func (r *run) fixes(row diverge.Row) verdict.Result {
	original := row.Cells[0]
	if original.Kind != runner.Returned {
		return verdict.Result{}
	}
	return r.implies(r.equation(row.Input, original.Value))
}

// permits reports whether some function is shown to meet the whole spec, and to give a cell's result.
func (r *run) permits(input core.Bindings, cell diverge.Cell) bool {
	if cell.Kind != runner.Returned {
		return false
	}
	return r.implies(core.Not(r.equation(input, cell.Value))).Verdict() == verdict.Refuted
}

func (r *run) report(m fate) {
	result := r.inquiry.Premises().Judge(m.draft)
	mutant := &report.Mutant{Class: m.class, Implementation: r.name(), Operator: string(m.edit.Operator),
		In: m.edit.In, From: m.edit.From, To: m.edit.To, Body: m.edit.To, NoSpec: !r.specified}
	switch {
	case result.Verdict() == verdict.Unknown:
		mutant.Class = report.MutantUnknown
	case m.class == report.MutantKilled && !m.stopped:
		mutant.FailingTests = []string{"suite"}
	case m.group != nil:
		mutant.Group, mutant.Test, mutant.TestBasis = 1+slices.Index(r.groups, m.group), m.group.test, m.group.basis
		if regions := lo.Uniq(m.group.regions); len(regions) == 1 {
			mutant.Region = regions[0]
		}
	}
	r.rep.Entry(result).Mutant = mutant
}
