package decide

import (
	"slices"

	"github.com/tightspec/tightspec/core"
	"github.com/tightspec/tightspec/core/site"
)

// If a formula about gcd a b has values at all, it has some for which it is false of gcd b (a % b), since
// that call is smaller. This suits a proof about the definition better than induction on either variable does.
// Unless the recursion is structural, the hypothesis is given only where a measure falls. So it is
// sound whatever the definition does outside its domain.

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
		changes := slices.ContainsFunc(calls, func(s site.Site) bool {
			return s.Term.(*core.Call).Args[i] != core.Term(param)
		})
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
	moves := func(t core.Term) bool { return core.Mentions(t, moving...) || !core.Over(t, p.vars...) }
	if len(moving) == 0 || structural && len(moving) == 1 || slices.ContainsFunc(fixed, moves) {
		return nil
	}
	// What does not mention those variables holds at any values of them.
	about := core.And(slices.DeleteFunc(core.Conjuncts(p.formula), func(t core.Term) bool {
		return !core.Mentions(t, moving...)
	})...)
	hypothesis := core.True
	for _, s := range calls {
		atCall := func(t core.Term) core.Term { return core.Replace(t, def.Params, call.Args) }
		system := site.System{Vars: s.Vars, Conditions: []core.Term{atCall(core.And(s.Path...))}}
		args := s.Term.(*core.Call).Args
		for _, i := range places {
			system.Terms = append(system.Terms, atCall(args[i]))
		}
		if !structural {
			system.Conditions = append(system.Conditions, atCall(falls(def, args)))
		}
		system = system.Solved(nil)
		fails := core.Not(core.Replace(about, moving, system.Terms))
		hypothesis = core.And(hypothesis, core.Forall(system.Vars, core.Implies(core.And(system.Conditions...), fails)))
	}
	return hypothesis
}

// falls returns the condition that def's measure is less at args than at its parameters.
// Without one, its numbers and the lengths of its lists are compared in order, which is well founded too.
func falls(def *core.Def, args []core.Term) core.Term {
	measure := def.Code().Measure
	if len(measure) == 0 {
		for _, param := range def.Params {
			if _, sequence := param.T.Sequence(); sequence {
				measure = append(measure, core.NewPrim(core.OpLength, core.ListIn(param)))
			} else if param.T.Kind == core.KindNat {
				measure = append(measure, param)
			}
		}
	}
	less := core.False
	for _, before := range slices.Backward(measure) {
		if before.Type().Kind != core.KindNat {
			return core.False
		}
		after := core.Replace(before, def.Params, args)
		less = core.Or(core.NewPrim(core.OpLt, after, before), core.And(core.Eq(after, before), less))
	}
	return less
}
