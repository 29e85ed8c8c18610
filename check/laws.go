package check

import (
	"fmt"
	"slices"

	"github.com/tightspec/tightspec/core"
	"github.com/tightspec/tightspec/core/eval"
	"github.com/tightspec/tightspec/core/words"
	"github.com/tightspec/tightspec/decide"
	"github.com/tightspec/tightspec/decide/synth"
	"github.com/tightspec/tightspec/verdict"
)

// determinedByLaws judges a spec whose clauses relate several inputs. Two
// allowed results then show nothing: a witness is two whole functions.
func (p *pass) determinedByLaws(r verdict.Draft, g gap) verdict.Draft {
	const claim = "any two functions that meet the spec agree"
	second := core.Fresh(p.Unknowns())
	inputs := p.allParams()
	vars := slices.Concat(p.Unknowns(), second, inputs)
	differ := p.differ(core.Terms(second), core.Terms(p.Unknowns()))
	two := core.And(core.All(p.Closed()), p.whole(core.Terms(second)), differ)
	r.Claim = core.Not(core.Exists(vars, two))
	const meaning = "two functions that meet the spec, and an input on which they differ"

	var local verdict.Evidence
	if len(p.Functions) == 1 && !core.IsBool(g.allowed, true) {
		effort := decide.Proof
		if p.allLocal {
			effort = decide.Full
		}
		local = g.search(effort)
		if local.Outcome() == verdict.None || local.Failed() {
			return r.Absent(local, claim)
		}
	}
	base := p.base()
	var want synthesisGoal
	if base != nil {
		want = synthesisGoal{verdict.Determined, meaning, inputs, p.differ(base.Fns, core.Terms(p.Unknowns()))}
		if other, found := p.obvious(want); other != nil {
			return p.twoFunctions(r, *base, *other, found)
		}
		if other := p.patchedAt(*base, g, local); other != nil {
			return p.twoFunctions(r, *base, *other, local)
		}
	}
	// Whatever equals one solution equals the others, and the one gives an induction more to go on.
	if base != nil && p.f.UpTo == nil {
		a := p.proof(verdict.Determined+"-solution", "a function that meets the spec and differs from a known solution",
			slices.Concat(p.Unknowns(), inputs), core.And(core.All(p.Closed()), want.formula), decide.Proof)
		if a.Outcome() == verdict.None {
			return r.Absent(a, claim)
		}
	}
	if a := p.proof(verdict.Determined+"-functions", meaning, vars, two, decide.Proof); a.Outcome() == verdict.None {
		return r.Absent(a, claim)
	}
	if base != nil {
		if other, found := p.solutionWhere(want); other != nil {
			return p.twoFunctions(r, *base, *other, found)
		}
	}
	a := p.find(verdict.Determined+"-tables", meaning, vars, two, decide.Glance)
	switch {
	case a.Outcome() == verdict.Found:
		return p.twoFunctions(r, *p.solutionIn(a, p.Unknowns()), *p.solutionIn(a, second), a)
	case a.Settled():
	case p.allLocal && local.Outcome() == verdict.Found && p.realizable().Verdict() == verdict.Proved:
		// Some function meets the spec, and no clause minds a change to it at one input.
		return g.report(r, local)
	case local.Outcome() == verdict.NoneSmall:
		a = local
	case !a.SolverTrouble():
		a = verdict.Undecided("neither a second function nor a proof was found; " +
			"two implementations that conform and differ would refute it, and --certify may prove it")
	}
	return r.Absent(a, claim)
}

// allParams returns the parameters of all the spec's functions.
func (p *pass) allParams() (params []*core.Var) {
	for _, f := range p.Functions {
		params = append(params, f.Params...)
	}
	return params
}

// differ returns the condition on all functions' parameters under which fs and gs disagree.
func (p *pass) differ(fs, gs []core.Term) core.Term {
	var ways []core.Term
	for i := range p.Functions {
		ways = append(ways, p.differIn(i, fs, gs))
	}
	return core.Or(ways...)
}

func (p *pass) differIn(i int, fs, gs []core.Term) core.Term {
	args := core.Terms(p.Functions[i].Params)
	a, b := core.App(fs[i], args...), core.App(gs[i], args...)
	if i == 0 {
		return core.And(p.pre, core.Not(p.f.Agree(a, b)))
	}
	return core.Not(core.Eq(a, b))
}

// patchedAt returns base changed to one of a gap's results at its input, if that is a solution too.
func (p *pass) patchedAt(base verdict.Solution, g gap, found verdict.Evidence) *verdict.Solution {
	isFunction := func(v *core.Var) bool { return v.T.Kind == core.KindFunc }
	if found.Outcome() != verdict.Found || slices.ContainsFunc(p.f.Params, isFunction) {
		return nil
	}
	var point []core.Term
	for _, v := range p.f.Params {
		point = append(point, found.Example().Apply(v))
	}
	for _, result := range []*core.Var{g.a, g.b} {
		fns := synth.Patched(p.Spec, base.Fns, 0, point, found.Example().Apply(result))
		if decide.Replay(p.differIn(0, base.Fns, fns), found.Example()).Outcome() != verdict.Found {
			continue
		}
		if s := p.solution(verdict.Determined+"-patch", fns); s != nil {
			return s
		}
	}
	return nil
}

// twoFunctions reports two solutions, and the search that found where they differ.
func (p *pass) twoFunctions(r verdict.Draft, one, other verdict.Solution, differ verdict.Evidence) verdict.Draft {
	example := differ.Example()
	at := 0
	for i := range slices.Backward(p.Functions) {
		if differs, _ := eval.Run(p.differIn(i, one.Fns, other.Fns), example); differs == core.Bool(true) {
			at = i
		}
	}
	f := p.Functions[at]
	input, t := example.Only(f.Params), f.Result.T
	r = r.On(verdict.Exhibit(differ, one.Breach, other.Breach), "%s is not determined", p.Name())
	if len(p.Functions) > 1 {
		r.Message = fmt.Sprintf("%s is not determined", f.Var.Name)
	}
	r.Witness = &verdict.Witness{Input: input, ResultType: t, Functions: []verdict.Solution{one, other}}
	r.Details = []string{words.On(input) + "two functions that meet the spec differ"}
	if a, b := valueOf(one.Fns[at], input), valueOf(other.Fns[at], input); a != nil && b != nil {
		r.Witness.Results = []core.Value{a, b}
		r.Details[0] = allowsBoth(input, a, b, t)
	}
	r.Details = slices.Concat(r.Details, p.describe("one solution", one), p.describe("another", other))
	args := core.Terms(f.Params)
	sources := []core.Term{p.post, core.App(one.Fns[at], args...), core.App(other.Fns[at], args...)}
	r.Question = p.question(f, input, p.differIn(at, one.Fns, other.Fns), sources...)
	return r
}
