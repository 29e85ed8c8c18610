package decide

import (
	"context"
	"fmt"
	"slices"

	"github.com/tightspec/tightspec/core"
	"github.com/tightspec/tightspec/core/eval"
	"github.com/tightspec/tightspec/smt"
	"github.com/tightspec/tightspec/verdict"
)

// A search of the numbers up to 11 finds no fault in a spec that requires
// 28 ≤ days, and has shown nothing. So NoneSmall is the answer only once a valid
// input has been found within the very same bound.

// A bound is the values that a NoneSmall covers.
type bound struct {
	size    int
	numbers bool // they are limited to the size too
}

// exceeds reports whether b says more than other. Any bound that leaves the numbers free counts for more.
func (b bound) exceeds(other bound) bool {
	if b.numbers != other.numbers {
		return other.numbers
	}
	return b.size > other.size
}

// holdFuel is for the look at small values that usually finds a valid input at once.
const holdFuel = 4 * briefFuel

// bounded returns the NoneSmall at hand if its bound holds a valid input, and else why not.
func (c *climb) bounded(ctx context.Context) verdict.Evidence {
	given := c.given()
	mentioned := slices.DeleteFunc(slices.Clone(c.Vars), func(v *core.Var) bool { return !core.Mentions(given, v) })
	goal := Goal{Name: c.Name + "-valid", Meaning: "a valid input within the bound", Effort: Proof, Library: c.Library}
	valid := &climb{Decider: c.Decider, Goal: goal, problem: prepare(mentioned, given), nested: c.nested}
	valid.credit, valid.long, valid.reserve = c.credit, c.long, c.reserve
	scope := eval.ScopeOf(c.vars, c.formula)
	if core.IsBool(given, true) || scope.Holds(valid.vars, valid.formula, c.covered.size, holdFuel) ||
		c.answer.Basis() == verdict.BySolver && valid.foundWithin(ctx, c.covered) ||
		c.answer.Basis() == verdict.ByEnumeration && scope.Holds(valid.vars, valid.formula, c.covered.size, longFuel) {
		return c.answer.Within(c.answer.Bound() + c.exceptions())
	}
	switch {
	case valid.dispute != "":
		return verdict.Failure(valid.dispute)
	case valid.answer.Failed():
		return valid.answer
	case ctx.Err() != nil:
		return verdict.Undecided(core.OutOfTime.Error())
	}
	const empty = "the search of small values met no valid input, so it shows nothing; a larger --bound may help"
	return valid.open(empty)
}

// given returns what a valid input meets. A law about the function variables alone is no condition on an input.
func (c *climb) given() core.Term {
	if c.Given != nil {
		return c.Given
	}
	inputs := slices.DeleteFunc(slices.Clone(c.Vars), isFunction)
	var conditions []core.Term
	for parts, ok := core.Operands(c.Formula, core.OpAnd); ok; parts, ok = core.Operands(parts[1], core.OpAnd) {
		conditions = append(conditions, core.Conjuncts(parts[0])...)
	}
	return core.And(slices.DeleteFunc(conditions, func(t core.Term) bool { return !core.Mentions(t, inputs...) })...)
}

// foundWithin has the solver look for values within a bound.
func (c *climb) foundWithin(ctx context.Context, b bound) bool {
	for _, size := range slices.Compact([]int{min(briefSize, b.size), b.size}) {
		enc, err := c.encodeBounded(ctx, size, b.numbers)
		if err != nil {
			return false
		}
		reply := c.ask(ctx, question{rung: fmt.Sprintf("size-%d", size), script: enc.Examples(), share: searchShare,
			unrolled: true, sat: "the model may be one; it counts once replayed", unsat: "nothing"})
		// Values of a type variable cannot be replayed, so there the solver's word stands.
		if reply.Status == smt.Sat && slices.ContainsFunc(c.vars, func(v *core.Var) bool { return v.T.HasParam() }) {
			return true
		}
		c.read(ctx, enc, reply)
		if c.answer.Settled() {
			break
		}
	}
	return c.answer.Outcome() == verdict.Found
}

// exceptions names the numbers that the bound seems to limit, and does not.
func (c *climb) exceptions() string {
	words := ""
	for _, eq := range c.solved {
		if c.covered.numbers && eq.v.T.Numeric() && slices.Contains(c.Vars, eq.v) {
			words += ", and any " + eq.v.Name
		}
	}
	return words
}
