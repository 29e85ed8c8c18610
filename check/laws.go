package check

import (
	"slices"

	"github.com/tightspec/tightspec/core"
	"github.com/tightspec/tightspec/core/eval"
	"github.com/tightspec/tightspec/core/words"
	"github.com/tightspec/tightspec/decide"
	"github.com/tightspec/tightspec/decide/synth"
	"github.com/tightspec/tightspec/verdict"
)

// byFunctions judges a spec of several functions, or whose clauses relate several inputs. Two
// allowed results then show nothing: a witness is two whole functions.
func (q comparison) byFunctions(r verdict.Draft) verdict.Draft {
	const claim = "any two functions that meet the spec agree"
	second := core.Fresh(q.Unknowns())
	inputs := q.params()
	vars := slices.Concat(q.Unknowns(), second, inputs)
	differ := q.differ(core.Terms(second), core.Terms(q.Unknowns()))
	two := core.And(core.All(q.Closed()), q.whole(core.Terms(second)), differ)
	r.Claim = core.Not(core.Exists(vars, two))
	const meaning = "two functions that meet the spec, and an input on which they differ"

	g, local := q.firstGap()
	if local.Outcome() == verdict.None || local.Failed() {
		return r.Absent(local, claim)
	}
	base := q.base()
	var want synthesisGoal
	if base != nil {
		want = synthesisGoal{verdict.Determined, meaning, inputs, q.differ(base.Fns, core.Terms(q.Unknowns()))}
		if other, found := q.obvious(want); other != nil {
			return q.twoFunctions(r, *base, *other, found)
		}
		if other := g.patched(*base, local); other != nil {
			return q.comparing([]*target{g.target}).twoFunctions(r, *base, *other, local)
		}
	}
	// Whatever equals one solution equals the others, and the one gives an induction more to go on.
	if base != nil && !slices.ContainsFunc(q.compared, func(t *target) bool { return t.f.UpTo != nil }) {
		a := q.proof(verdict.Determined+"-solution", "a function that meets the spec and differs from a known solution",
			slices.Concat(q.Unknowns(), inputs), core.And(core.All(q.Closed()), want.formula), decide.Proof)
		if a.Outcome() == verdict.None {
			return r.Absent(a, claim)
		}
	}
	if a := q.proof(verdict.Determined+"-functions", meaning, vars, two, decide.Proof); a.Outcome() == verdict.None {
		return r.Absent(a, claim)
	}
	if base != nil {
		if other, found := q.solutionWhere(want); other != nil {
			return q.twoFunctions(r, *base, *other, found)
		}
	}
	a := q.find(verdict.Determined+"-tables", meaning, vars, two, decide.Glance)
	switch {
	case a.Outcome() == verdict.Found:
		return q.twoFunctions(r, *q.solutionIn(a, q.Unknowns()), *q.solutionIn(a, second), a)
	case a.Settled():
	case q.allLocal && local.Outcome() == verdict.Found && q.realizable().Verdict() == verdict.Proved:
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

// firstGap searches each compared function for a gap, and returns the one that is Found, if any is.
func (q comparison) firstGap() (gap, verdict.Evidence) {
	effort := decide.Proof
	if q.allLocal {
		effort = decide.Full
	}
	var searches []verdict.Evidence
	for _, t := range q.compared {
		g := t.pointwise()
		var a verdict.Evidence
		if !core.IsBool(t.allowed(), true) {
			a = g.search(effort)
		}
		if a.Outcome() == verdict.Found {
			return g, a
		}
		searches = append(searches, a)
	}
	return gap{}, verdict.All(searches...)
}

// patched returns base changed to one of the gap's results at its input, if that is a solution too.
func (g gap) patched(base verdict.Solution, found verdict.Evidence) *verdict.Solution {
	isFunction := func(v *core.Var) bool { return v.T.Kind == core.KindFunc }
	if found.Outcome() != verdict.Found || slices.ContainsFunc(g.f.Params, isFunction) {
		return nil
	}
	var point []core.Term
	for _, v := range g.f.Params {
		point = append(point, found.Example().Apply(v))
	}
	for _, result := range []*core.Var{g.a, g.b} {
		fns := synth.Patched(g.Spec, base.Fns, g.index, point, found.Example().Apply(result))
		if decide.Replay(g.differ(base.Fns, fns), found.Example()).Outcome() != verdict.Found {
			continue
		}
		if s := g.solution(verdict.Determined+"-patch", fns); s != nil {
			return s
		}
	}
	return nil
}

// twoFunctions reports two solutions, and the search that found where they differ.
func (q comparison) twoFunctions(r verdict.Draft, one, other verdict.Solution, differ verdict.Evidence) verdict.Draft {
	example := differ.Example()
	at := slices.IndexFunc(q.compared, func(t *target) bool {
		differs, _ := eval.Run(t.differ(one.Fns, other.Fns), example)
		return differs == core.Bool(true)
	})
	t := q.compared[max(at, 0)]
	input, resultType := example.Only(t.f.Params), t.f.Result.T
	r = r.On(verdict.Exhibit(differ, one.Breach, other.Breach), "%s is not determined", t.f.Var.Name)
	r.Witness = &verdict.Witness{Input: input, ResultType: resultType, Functions: []verdict.Solution{one, other}}
	r.Details = []string{words.On(input) + "two functions that meet the spec differ"}
	if a, b := t.valueOf(one.Fns, input), t.valueOf(other.Fns, input); a != nil && b != nil {
		r.Witness.Results = []core.Value{a, b}
		r.Details[0] = allowsBoth(input, a, b, resultType)
	}
	r.Details = slices.Concat(r.Details, q.describe("one solution", one), q.describe("another", other))
	r.Question = t.question(input, t.differ(one.Fns, other.Fns), t.post, t.call(one.Fns), t.call(other.Fns))
	return r
}
