package suggest

import (
	"slices"

	"github.com/samber/lo"

	"github.com/tightspec/tightspec/analyze/compare"
	"github.com/tightspec/tightspec/core"
	"github.com/tightspec/tightspec/verdict"
)

// drafted returns the drafts about the open functions that add to the spec, each in its best version.
// Where the spec has type variables, its sample decides that, since only there can anything be run.
func (a *adviser) drafted(open []*core.Function, taken *[]string) []Closing {
	judge := a
	if a.Sample != nil {
		judge = a.about(a.Sample)
	}
	var drafts, twins []draft
	for _, f := range open {
		own := draftsOf(a.Spec, f)
		sampled := draftsOf(judge.Spec, judge.Function(f.Var.Name))
		alike := func(x, y draft) bool { return x.name == y.name && len(x.versions) == len(y.versions) }
		if slices.EqualFunc(own, sampled, alike) {
			drafts, twins = append(drafts, own...), append(twins, sampled...)
		}
	}
	versions, trials := make([]int, len(drafts)), make([]Trial, len(drafts))
	a.each(len(drafts), func(i int) { versions[i], trials[i] = judge.best(twins[i]) })
	var closings []Closing
	for i, d := range drafts {
		if versions[i] < 0 {
			continue
		}
		// Only now is it known which names are needed.
		if g, ok := a.guessOf(d, d.versions[versions[i]], taken); ok {
			t := a.worded(g)
			t.RulesOut, t.Realizable = trials[i].RulesOut, trials[i].Realizable
			if judge != a {
				t.Realizable = undecided("it was tried only with " + a.Sample.Types.String())
			}
			closings = append(closings, Closing{Trial: t, Role: d.role, Function: d.f.Var.Name})
		}
	}
	a.each(len(closings), func(i int) { closings[i].Determined = a.determinedWith(closings[i]) })
	return closings
}

// best returns the index of the version of a draft to offer, or -1, and its trial. That is the first which the spec
// does not imply or contradict, and which some implementation may meet. Of a converse that none meets, the weakest
// is offered all the same: a function that fails it is sound and not complete, which its author should know.
func (a *adviser) best(d draft) (index int, trial Trial) {
	index = -1
	for i, s := range d.versions {
		g, ok := a.guessOf(d, s, new([]string))
		if !ok || a.ctx.Err() != nil {
			break
		}
		t := a.describe(g)
		rejected := a.rulesOutAll(t)
		if rejected && d.role != Converse {
			continue
		}
		follows := compare.Entails(a.ctx, a.decider, a.Spec, a.alone(g))
		a.note(follows.Failed(), follows.Reason())
		if (Grade{follows.Evidence}).Holds() {
			return -1, Trial{}
		}
		a.realize(&t)
		if t.Realizable.Verdict() == verdict.Refuted {
			continue
		}
		index, trial = i, t
		if !rejected {
			break
		}
	}
	return index, trial
}

// rulesOutAll reports whether there are implementations to run, and the clause rules out each.
func (a *adviser) rulesOutAll(t Trial) bool {
	runnable := lo.CountBy(a.Implementations, func(impl core.Implementation) bool { return impl.Bodies != nil })
	return runnable > 0 && len(t.RulesOut) == runnable
}

// guessOf words a version of a draft: as an ensures if it speaks of one input of a lone function, and else as a law.
func (a *adviser) guessOf(d draft, s statement, taken *[]string) (guess, bool) {
	name := d.name
	if len(a.Functions) > 1 || a.Interface {
		name = lastName(d.f.Var.Name) + "_" + name
	}
	law := len(a.Functions) > 1 || a.Interface || core.Mentions(replaced(s.formula(), d.f.Call(), d.f.Result), d.f.Var)
	if !law {
		isGranted := func(t core.Term, _ int) bool { return has(core.Conjuncts(a.pre), t) }
		s.Vars = lo.Without(s.Vars, d.f.Params...)
		s.typing = lo.Reject(core.Conjuncts(core.And(s.typing...)), isGranted)
		s.Guards = lo.Reject(s.Guards, isGranted)
		s.Guards, s.Body = nil, replaced(s.formula(), d.f.Call(), d.f.Result)
	}
	g, ok := a.word(name, s.Term(), law, taken)
	if len(s.typing) > 0 {
		g.Term = core.Forall(s.Vars, core.Implies(core.And(s.typing...), s.formula()))
	}
	return g, ok
}
