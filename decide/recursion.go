package decide

import (
	"slices"

	"github.com/tightspec/tightspec/core"
	"github.com/tightspec/tightspec/core/site"
)

// A definition terminates, so the calls that it makes of itself cannot go on for ever. If a formula about
// gcd a b has values at all, it therefore has some for which it is false of gcd b (a % b). That suits
// a proof about the definition better than induction on either variable does.

// alongDefinition returns p with the hypothesis of an induction along one of the
// user's definitions that it applies to variables, unless each is plainly structural.
func alongDefinition(p problem) (problem, bool) {
	var hypothesis core.Term
	core.Walk(unfolded(p.formula, true), func(t core.Term) bool {
		if call, ok := t.(*core.Call); ok && hypothesis == nil && !call.Def.Library && call.Def.Recursive() {
			hypothesis = p.atRecursiveCalls(call)
		}
		return hypothesis == nil
	})
	if hypothesis == nil {
		return p, false
	}
	return problem{vars: p.vars, formula: core.And(p.formula, hypothesis)}, true
}

// atRecursiveCalls returns the hypothesis that p's formula is false at the arguments
// of each call that evaluating call makes of the same definition; or nil.
func (p problem) atRecursiveCalls(call *core.Call) core.Term {
	def := call.Def
	calls := site.Find(def.Body(), func(t core.Term) bool {
		inner, ok := t.(*core.Call)
		return ok && inner.Def == def
	})
	calls = slices.DeleteFunc(calls, func(s site.Site) bool { return s.Deferred })
	// The parameters that change must be different variables, and the others must not mention those.
	var moving []*core.Var
	var places []int
	var fixed []core.Term
	for i, param := range def.Params {
		changes := slices.ContainsFunc(calls, func(s site.Site) bool { return s.Term.(*core.Call).Args[i] != core.Term(param) })
		v, isVar := call.Args[i].(*core.Var)
		switch {
		case !changes:
			fixed = append(fixed, call.Args[i])
		case !isVar || !slices.Contains(p.vars, v) || slices.Contains(moving, v) || v.T.HasFunc():
			return nil
		default:
			moving, places = append(moving, v), append(places, i)
		}
	}
	_, structural := def.Structural()
	if len(moving) == 0 || structural && len(moving) == 1 ||
		slices.ContainsFunc(fixed, func(t core.Term) bool { return core.Mentions(t, moving...) || !core.Over(t, p.vars...) }) {
		return nil
	}
	// What does not mention those variables holds at any values of them.
	about := core.And(slices.DeleteFunc(core.Conjuncts(p.formula), func(t core.Term) bool { return !core.Mentions(t, moving...) })...)
	hypothesis := core.True
	for _, s := range calls {
		atCall := func(t core.Term) core.Term { return core.Replace(t, def.Params, call.Args) }
		system := site.System{Vars: s.Vars, Conditions: []core.Term{atCall(core.And(s.Path...))}}
		for _, i := range places {
			system.Terms = append(system.Terms, atCall(s.Term.(*core.Call).Args[i]))
		}
		system = system.Solved(nil)
		fails := core.Not(core.Replace(about, moving, system.Terms))
		hypothesis = core.And(hypothesis, core.Forall(system.Vars, core.Implies(core.And(system.Conditions...), fails)))
	}
	return hypothesis
}
