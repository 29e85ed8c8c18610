package decide

import (
	"context"
	"slices"

	"github.com/tightspec/tightspec/core"
	"github.com/tightspec/tightspec/core/eval"
	"github.com/tightspec/tightspec/verdict"
)

// Fit is Find for a formula of the form ∀ x, p, where solvers do badly. It
// finds values that do for a few x, looks for an x for which they do not, and
// adds that to the few, for at most the given number of rounds.
func (d *Decider) Fit(ctx context.Context, goal Goal, rounds int) verdict.Evidence {
	var open []core.Statement
	var instances []core.Term
	for _, s := range core.Statements(goal.Formula) {
		if len(s.Vars) == 0 {
			instances = append(instances, s.Term())
		} else {
			open = append(open, s)
		}
	}
	for range rounds {
		guess := goal
		guess.Formula, guess.Given, guess.Effort = core.And(instances...), core.True, Glance
		candidate := d.Find(ctx, guess)
		if candidate.Outcome() != verdict.Found {
			return candidate
		}
		failing, fault := d.fault(ctx, goal, open, candidate.Example())
		switch fault.Outcome() {
		case verdict.None:
			return candidate
		case verdict.Found:
			instances = append(instances, failing)
		case verdict.Open, verdict.NoneSmall:
			const reason = "a candidate could be neither proved nor refuted"
			return fault.OnlyExample(reason).Because(reason)
		}
	}
	return verdict.Undecided("the search for a candidate did not end")
}

// fault looks for an instance of the statements that is false of the candidate.
func (d *Decider) fault(
	ctx context.Context, goal Goal, statements []core.Statement, candidate core.Bindings,
) (core.Term, verdict.Evidence) {
	breach := func(s core.Statement) core.Term { return core.And(core.And(s.Guards...), core.Not(s.Body)) }
	for _, s := range statements {
		if example := d.Probe(ctx, s.Vars, candidate.Apply(breach(s))).Example(); example != nil {
			failing := instance(s, example, goal.Vars)
			for _, other := range d.scattered(s.Vars, candidate.Apply(breach(s))) {
				failing = core.And(failing, instance(s, other, goal.Vars))
			}
			return failing, verdict.Witnessed(verdict.ByReplay, example)
		}
	}
	for _, s := range statements {
		meaning := "a fault in a candidate for " + goal.Meaning
		answer := d.Find(ctx, Goal{Name: goal.Name + "-candidate", Meaning: meaning,
			Vars: s.Vars, Formula: candidate.Apply(breach(s)), Given: core.True, Effort: Proof, Library: goal.Library})
		if answer.Outcome() == verdict.Found {
			return instance(s, answer.Example(), goal.Vars), answer
		} else if answer.Outcome() != verdict.None {
			return nil, answer
		}
	}
	return nil, verdict.Excluded(verdict.BySolver)
}

const (
	scatterDraws = 60
	maxScattered = 3
)

// scattered returns a few random numbers that make formula true. The least one
// alone tends to move a candidate by only one step.
func (d *Decider) scattered(vars []*core.Var, formula core.Term) []core.Bindings {
	if slices.ContainsFunc(vars, func(v *core.Var) bool { return !v.T.Numeric() }) {
		return nil
	}
	m := &eval.Machine{Fuel: briefFuel}
	drawn := eval.Take(scatterDraws, eval.NewSampler(formula, d.Seed).Inputs(vars, eval.UsualSize, eval.UsualSize))
	return slices.Collect(eval.Take(maxScattered, m.Satisfying(formula, drawn)))
}

// instance returns s at an example. A variable that only names part of a
// candidate, as i does in result = some i, stays quantified, so that the instance
// also tells against other candidates.
func instance(s core.Statement, example core.Bindings, holes []*core.Var) core.Term {
	var naming []*core.Var
	for _, guard := range core.Conjuncts(core.And(s.Guards...)) {
		sides, _ := core.Operands(guard, core.OpEq)
		for i, side := range sides {
			if pattern, ok := side.(*core.Construct); ok && core.Mentions(sides[1-i], holes...) {
				naming = append(naming, core.FreeVars(pattern)...)
			}
		}
	}
	s.Vars = slices.DeleteFunc(slices.Clone(s.Vars), func(v *core.Var) bool { return !slices.Contains(naming, v) })
	return example.Apply(s.Term())
}
