package decide

import (
	"context"
	"slices"
	"time"

	"github.com/tightspec/tightspec/core"
	"github.com/tightspec/tightspec/core/eval"
	"github.com/tightspec/tightspec/verdict"
)

// Steps of the evaluator.
const (
	briefFuel  = 60_000
	testFuel   = 400_000
	longFuel   = 3_000_000
	shrinkFuel = 6_000_000
)

const (
	shrinkTries = 4000
	// A goal gets this many closed formulas proved, to confirm and to shrink.
	maxConfirms = 2
	maxShrinks  = 12
)

func (c *climb) guess(ctx context.Context) {
	if c.Guess != nil && !slices.ContainsFunc(c.vars, func(v *core.Var) bool { return c.Guess.Of(v) == nil }) {
		c.replay(ctx, c.Guess.Only(c.vars), false)
	}
	if !c.answer.Settled() {
		c.reuse(ctx)
	}
}

// evaluate tries small values, then seeded random ones.
func (c *climb) evaluate(ctx context.Context, fuel int) {
	if c.Solver == nil {
		fuel *= 4
	}
	found := eval.Search(ctx, c.vars, c.formula, fuel, c.Seed)
	c.starved = found.Covered < 0 && found.Stuck != nil && eval.OutOfFuel(found.Stuck)
	switch {
	case found.Example != nil:
		c.replay(ctx, found.Example, false)
		return
	case found.Whole:
		c.answer = verdict.Excluded(verdict.ByEnumeration)
		return
	case found.Covered >= 2 && (c.answer.Outcome() == verdict.Open || c.narrow && found.Covered > c.covered.size):
		c.covered = bound{found.Covered, true}
		c.answer = verdict.ExcludedUpTo(verdict.ByEnumeration, found.Bound)
	case found.Stuck != nil && c.reason == "":
		c.reason = found.Stuck.Reason
	}
	if fuel >= eval.ThoroughFuel {
		doubt := c.doubt
		for i := 0; i < min(len(found.Doubtful), 2) && !c.answer.Settled(); i++ {
			c.replay(ctx, found.Doubtful[i], false)
		}
		c.doubt = doubt
	}
}

// evaluatePatiently is for a formula that is long to compute on the smallest values, as one that builds a table is.
// An encoding would have to go through the same steps, far more slowly.
func (c *climb) evaluatePatiently(ctx context.Context) {
	if c.starved && c.credit != nil && !c.long && c.credit.left > 0 {
		c.evaluate(ctx, eval.ThoroughFuel)
		c.credit.spend(eval.ThoroughFuel * evaluationStep)
	}
}

// evaluateLast is the longest evaluation. With a credit to mind it is a short try, unless the long one is to follow.
func (c *climb) evaluateLast(ctx context.Context) {
	switch {
	case c.credit == nil:
		c.evaluate(ctx, longFuel)
	case c.long:
	case c.affordsMore(ctx):
		c.cut = true
	default:
		c.evaluate(ctx, testFuel)
		c.credit.spend(testFuel * evaluationStep)
	}
}

// evaluateOnCredit is the long try. It comes before the solver's, since a fault is the answer that matters most.
func (c *climb) evaluateOnCredit(ctx context.Context) {
	if c.long {
		fuel := min(max(int((c.credit.left-c.reserve)/evaluationStep), eval.ThoroughFuel), longFuel)
		c.evaluate(ctx, fuel)
		c.credit.spend(time.Duration(fuel) * evaluationStep)
	}
}

// replay accepts a candidate if the formula is true of it. exact says that it must be.
func (c *climb) replay(ctx context.Context, candidate core.Bindings, exact bool) {
	m := &eval.Machine{Fuel: shrinkFuel + eval.Fuel, PerRun: eval.Fuel, Done: ctx.Done()}
	v, stuck := m.Run(c.formula, candidate)
	switch {
	case v == core.Bool(false) && exact:
		const fault = "the solver's example is false when replayed, which is a fault in tightspec or the solver: "
		c.answer = verdict.Failure(fault + candidate.String())
		return
	case v == core.Bool(false):
		return
	case stuck == nil && c.Unshown:
	case stuck == nil:
		m.PerRun = max(briefFuel, 4*(shrinkFuel+eval.Fuel-m.Fuel))
		candidate = m.Shrink(ctx, c.formula, candidate, shrinkTries)
	default:
		outcome := verdict.Open
		c.confirms++
		if c.confirms <= maxConfirms {
			outcome = c.confirm(ctx, candidate, max(c.Effort, Proof))
		}
		if outcome != verdict.Found {
			if outcome == verdict.Open {
				c.doubt = "a possible example could not be confirmed: " + stuck.Error()
			}
			return
		}
		candidate = c.shrinkByProof(ctx, candidate)
	}
	c.accept(candidate)
}

// shrinkByProof shrinks an example that the evaluator can fault but not confirm.
func (c *climb) shrinkByProof(ctx context.Context, example core.Bindings) core.Bindings {
	m := &eval.Machine{Fuel: shrinkFuel, PerRun: briefFuel, Done: ctx.Done()}
	plausible := func(bs core.Bindings) bool { return !m.Is(false, c.formula, bs) && m.Fuel > 0 }
	// One proof will do where the evaluator faults all that is false.
	least := eval.Shrink(ctx, example, shrinkTries, plausible)
	if eval.SameBindings(least, example) || c.confirm(ctx, least, Glance) == verdict.Found {
		return least
	}
	m.Fuel = shrinkFuel
	left := maxShrinks
	return eval.Shrink(ctx, example, shrinkTries, func(bs core.Bindings) bool {
		if left <= 0 || !plausible(bs) {
			return false
		}
		left--
		return c.confirm(ctx, bs, Glance) == verdict.Found
	})
}

// confirm has each part of the formula that the evaluator cannot decide proved
// as a closed formula. It returns Found if all hold, and None if one does not.
func (c *climb) confirm(ctx context.Context, candidate core.Bindings, effort Effort) verdict.Outcome {
	if c.nested {
		return verdict.Open
	}
	m := &eval.Machine{Fuel: eval.Fuel, PerRun: briefFuel, Done: ctx.Done()}
	for _, part := range core.Conjuncts(c.formula) {
		if m.Is(true, part, candidate) {
			continue
		}
		goal := Goal{Name: c.Name + "-replay", Meaning: "a fault in the example found for " + c.Meaning,
			Formula: core.Not(candidate.Apply(part)), Given: core.True, Effort: effort, Library: c.Library}
		switch c.Decider.climb(ctx, goal, true).Outcome() {
		case verdict.Found:
			return verdict.None
		case verdict.Open, verdict.NoneSmall:
			return verdict.Open
		case verdict.None:
		}
	}
	return verdict.Found
}

// accept completes an example with the variables that were eliminated.
func (c *climb) accept(example core.Bindings) {
	for _, eq := range slices.Backward(c.solved) {
		v, err := eval.Run(eq.value, example)
		if err != nil {
			c.doubt = "the value of " + eq.v.Name + " in an example cannot be computed: " + err.Error()
			return
		}
		example = append(slices.Clip(example), core.Binding{Var: eq.v, Value: v})
	}
	c.answer = verdict.Witnessed(verdict.ByReplay, example.Only(c.Vars))
	if c.consulted { // the evaluator alone would find any other again
		c.credit.keep(example.Only(c.Vars))
	}
}

// Probe is the briefest look for values that make formula true: by the
// evaluator alone, and not shrunk. It is Found or Open.
func (d *Decider) Probe(ctx context.Context, vars []*core.Var, formula core.Term) verdict.Evidence {
	if ctx.Err() != nil {
		return verdict.Evidence{}
	}
	return d.Evaluate(ctx, vars, formula, briefFuel/3).OnlyExample("")
}

// Never reports whether a glance proves that no values meet the goal.
func (d *Decider) Never(ctx context.Context, goal Goal) bool {
	goal.Effort, goal.NoExample = Glance, true
	return d.Probe(ctx, goal.Vars, goal.Formula).Example() == nil && d.Find(ctx, goal).Outcome() == verdict.None
}
