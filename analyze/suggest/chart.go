package suggest

import (
	"slices"

	"github.com/tightspec/tightspec/core"
	"github.com/tightspec/tightspec/core/eval"
	"github.com/tightspec/tightspec/core/region"
	"github.com/tightspec/tightspec/decide"
	"github.com/tightspec/tightspec/verdict"
)

// A Region is a set of inputs, and what the spec says there. Its grade is that of "determined there".
type Region struct {
	Grade
	Where region.Region // within the preconditions
	// Allowed is what the clauses about single inputs come to there.
	Allowed region.Region
	// Exact says that each result which meets Allowed is allowed. Otherwise laws may forbid some.
	Exact bool
	// Throughout says that every input of an open region is open.
	Throughout bool
	Witness    *verdict.Witness // of an open region
}

const maxRegions = 16

// chart covers the inputs with regions, each grown from the least input that the earlier ones leave out.
func (a *adviser) chart() (regions []Region, complete bool) {
	rest := a.pre
	for len(a.Functions) == 1 {
		next := a.find("an input outside the regions so far", a.f.Params, rest, decide.Glance)
		complete = next.Outcome() == verdict.None
		if next.Outcome() != verdict.Found || len(regions) == maxRegions {
			break
		}
		r := a.survey(next.Example())
		regions, rest = append(regions, r), core.And(rest, core.Not(r.Where.Term()))
	}
	if regions == nil {
		whole := Region{Grade: a.grade(a.determined), Allowed: core.Conjuncts(a.allowed), Witness: a.determined.Witness}
		return []Region{whole}, true
	}
	return regions, complete
}

// survey returns a wide region around input, in all of which the spec says the same.
func (a *adviser) survey(input core.Bindings) Region {
	r := Region{Where: region.Around(input, a.allowed), Exact: a.pointwise}
	r.Allowed = a.essential(r.Where, core.Conjuncts(a.simplified(r.Where, a.allowed)))
	holds := a.judge(&r)
	if r.Verdict() == verdict.Proved {
		r.Allowed = a.solved(r)
	}
	differs := core.Not(core.Eq(r.Allowed.Term(), a.allowed))
	r.Where = r.Where.Widen(func(wider region.Region) bool {
		const meaning = "a result of which the region's range is wrong"
		return a.never(meaning, a.f.Point(), a.within(wider, differs)) && holds(wider)
	})
	return r
}

func (a *adviser) within(r region.Region, t core.Term) core.Term { return core.And(a.pre, r.Term(), t) }

// judge grades r, and returns a test of whether that is true of a wider region too.
func (a *adviser) judge(r *Region) (holds func(region.Region) bool) {
	always := func(region.Region) bool { return true }
	r.Grade = a.grade(a.determined)
	if r.Holds() {
		return always
	}
	results := core.VarsOf("result", []*core.Type{a.f.Result.T, a.f.Result.T})
	two, vars := a.f.Both(results[0], results[1], r.Allowed.Term()), slices.Concat(a.f.Params, results)
	const meaning = "an input of the region with two allowed results"
	gap := a.find(meaning, vars, a.within(r.Where, two), decide.Full)
	r.Grade = Grade{gap}
	switch {
	case gap.Outcome() == verdict.None:
		return func(wider region.Region) bool { return a.never(meaning, vars, a.within(wider, two)) }
	case gap.Outcome() == verdict.NoneSmall:
	case !a.pointwise:
		a.judgeByLaws(r)
	case gap.Outcome() == verdict.Found:
		r.Witness = &verdict.Witness{Input: gap.Example().Only(a.f.Params), ResultType: a.f.Result.T,
			Results: []core.Value{gap.Example().Of(results[0]), gap.Example().Of(results[1])}}
		open := core.Exists(results, two)
		if a.f.Result.T.Has((*core.Type).Recursive) {
			open = gap.Example().Only(results).Apply(two)
		}
		throughout := func(where region.Region) bool {
			return a.never("an input of the region that is not open", a.f.Params, a.within(where, core.Not(open)))
		}
		r.Throughout = throughout(r.Where)
		if r.Throughout {
			return throughout
		}
	}
	if r.Holds() {
		return func(region.Region) bool { return false }
	}
	return always
}

// judgeByLaws asks whether some function that meets the spec differs in r from a known one.
func (a *adviser) judgeByLaws(r *Region) {
	base := a.inquiry.Solution()
	if base == nil {
		r.Grade = undecided("no function was proved to meet the laws")
		return
	}
	c := a.inquiry.Counter("agreement", core.Statement{Vars: a.f.Params, Guards: []core.Term{a.pre, r.Where.Term()},
		Body: a.f.Agree(a.f.Of(base.Fns[0]), a.f.Call())})
	a.note(c.Failed(), c.Reason())
	r.Grade = Grade{c.Evidence}
	if c.Outcome() != verdict.Found {
		return
	}
	r.Witness = &verdict.Witness{Input: c.Example(), ResultType: a.f.Result.T}
	if c.Solution != nil {
		r.Witness.Functions = []verdict.Solution{*base, *c.Solution}
		x, stuck := eval.Run(a.f.Of(base.Fns[0]), c.Example())
		if y, err := eval.Run(a.f.Of(c.Solution.Fns[0]), c.Example()); stuck == nil && err == nil {
			r.Witness.Results = []core.Value{x, y}
		}
	}
}

// solved returns the range of a determined region as an equation, if it has none and a plain value gives one.
func (a *adviser) solved(r Region) region.Region {
	if len(r.Allowed) == 1 && (isEquation(r.Allowed[0]) || a.f.Result.T.Kind == core.KindBool) {
		return r.Allowed
	}
	for _, value := range plain(a.f, a.f.Result.T) {
		equation := core.Eq(a.f.Result, value)
		differs := core.Not(core.Eq(equation, r.Allowed.Term()))
		if a.never("an allowed result other than a guess", a.f.Point(), a.within(r.Where, differs)) {
			return region.Region{equation}
		}
	}
	return r.Allowed
}

func isEquation(t core.Term) bool {
	_, ok := core.Operands(t, core.OpEq)
	return ok
}

// essential leaves out each condition that the others imply in the region. Equations are the last to go.
func (a *adviser) essential(where region.Region, conditions []core.Term) region.Region {
	for _, equations := range []bool{false, true} {
		for i := len(conditions) - 1; i >= 0; i-- {
			if isEquation(conditions[i]) != equations {
				continue
			}
			rest := slices.Delete(slices.Clone(conditions), i, i+1)
			onlyThis := core.And(append(slices.Clone(rest), core.Not(conditions[i]))...)
			if a.never("a result that only one condition forbids", a.f.Point(), a.within(where, onlyThis)) {
				conditions = rest
			}
		}
	}
	return conditions
}
