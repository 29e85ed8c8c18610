package suggest

import (
	"slices"

	"github.com/samber/lo"

	"github.com/tightspec/tightspec/core"
)

// An answer is a test of a function's result, such as f x = some i or y ∈ f xs, with a condition that the spec ties
// it to. In a soundness theorem the answer implies the condition, and in a completeness theorem it follows from it.
type answer struct {
	statement           // its guards are the other hypotheses, and its body is the test
	condition core.Term // over the variables of the test
}

// converses returns, for each test of f's result, the other direction of all that the spec says of it.
func converses(spec *core.Spec, f *core.Function, said []statement) (drafts []draft) {
	general := onParams(f, said)
	_, assumed := splitTyping(f.Requires)
	if len(general) > 1 {
		assumed = append(assumed, shared(f, general)...)
	}
	var sound, complete []answer
	for _, s := range general {
		tests, others := lo.FilterReject(s.Guards, func(t core.Term, _ int) bool { return core.Mentions(t, f.Var) })
		switch {
		case len(tests) == 1 && isTest(f, tests[0]) && !core.Mentions(s.Body, f.Var):
			sound = append(sound, s.asSoundness(tests[0], others))
		case len(tests) == 0 && isTest(f, s.Body):
			hypotheses, causes := lo.FilterReject(others, func(t core.Term, _ int) bool { return has(assumed, t) })
			if len(causes) > 0 {
				complete = append(complete, s.asCompleteness(hypotheses, causes))
			}
		}
	}
	for _, a := range joined(sound, core.And) {
		versions := []statement{over(f, a.Vars, append(slices.Clip(a.Guards), a.condition), a.Body)}
		if some, ok := anyAnswer(a); ok {
			versions = append(versions, over(f, a.Vars, versions[0].Guards, some))
		}
		drafts = append(drafts, draft{Converse, "complete", f, a.typed(versions)})
	}
	for _, a := range joined(complete, core.Or) {
		version := over(f, a.Vars, append(slices.Clip(a.Guards), a.Body), a.condition)
		drafts = append(drafts, draft{Converse, "sound", f, a.typed([]statement{version})})
	}
	return lo.Filter(drafts, func(d draft, _ int) bool { return core.Over(d.versions[0].Term(), spec.Unknowns()...) })
}

func (a answer) typed(versions []statement) []statement {
	for i := range versions {
		versions[i].typing = core.AppendNew(versions[i].typing, a.typing...)
	}
	return versions
}

// isTest reports whether t only sorts the results of f into two kinds, or asks whether one has an item.
func isTest(f *core.Function, t core.Term) bool {
	isResult := func(t core.Term) bool { return core.Same(t, f.Call()) }
	if operand, ok := core.Operands(t, core.OpNot); ok {
		return isTest(f, operand[0])
	}
	if sides, ok := core.Operands(t, core.OpEq); ok {
		made, isMade := core.Opened(sides[1]).(*core.Construct)
		return isResult(sides[0]) && isMade && len(made.T.Ctors()) > 1 && !core.Mentions(made, f.Var)
	}
	if sides, ok := core.Operands(t, core.OpMem); ok {
		return isResult(core.Unwrapped(sides[1], core.ArrayData)) && !core.Mentions(sides[0], f.Var)
	}
	if call, ok := t.(*core.Call); ok && call.Def.Library {
		return len(callsOf(f, t)) == 1 && slices.ContainsFunc(call.Args, isResult)
	}
	return isResult(t)
}

// split returns s as an answer with that test, and the variables and typing conditions that the test has no part in.
func (s statement) split(test core.Term) (a answer, hidden []*core.Var, typing []core.Term) {
	a.Body = test
	a.Vars, hidden = lo.FilterReject(s.Vars, func(v *core.Var, _ int) bool { return core.Mentions(test, v) })
	typing, a.typing = lo.FilterReject(s.typing, func(t core.Term, _ int) bool { return core.Mentions(t, hidden...) })
	return a, hidden, typing
}

func (s statement) asSoundness(test core.Term, others []core.Term) answer {
	a, hidden, typing := s.split(test)
	inner, outer := lo.FilterReject(others, func(t core.Term, _ int) bool { return core.Mentions(t, hidden...) })
	a.Guards = outer
	a.condition = core.Forall(hidden, core.Implies(core.And(slices.Concat(typing, inner)...), s.Body))
	return a
}

func (s statement) asCompleteness(hypotheses, causes []core.Term) answer {
	a, hidden, typing := s.split(s.Body)
	a.Guards = hypotheses
	a.condition = core.Exists(hidden, core.And(slices.Concat(typing, causes)...))
	return a
}

// joined makes one answer of all those with the same test.
func joined(answers []answer, join func(...core.Term) core.Term) (all []answer) {
next:
	for _, a := range answers {
		for i, first := range all {
			args, ok := core.Instance(a.Body, a.Vars, first.Body)
			if ok && len(a.Vars) == len(first.Vars) {
				for _, guard := range a.Guards {
					all[i].Guards = core.AppendNew(slices.Clip(all[i].Guards), core.Replace(guard, a.Vars, args))
				}
				all[i].condition = join(first.condition, core.Replace(a.condition, a.Vars, args))
				continue next
			}
		}
		all = append(all, a)
	}
	return all
}

// anyAnswer weakens f x = some i to say that f finds something, since several values of i may be right.
func anyAnswer(a answer) (core.Term, bool) {
	sides, ok := core.Operands(a.Body, core.OpEq)
	if !ok || len(a.Vars) == 0 {
		return nil, false
	}
	if t := sides[0].Type(); t.Is(core.OptionData) {
		return core.Not(core.Eq(sides[0], &core.Construct{T: t})), true
	}
	return core.Subst(core.Exists(a.Vars, a.Body), nil), true
}
