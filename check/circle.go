package check

import (
	"slices"

	"github.com/samber/lo"

	"github.com/tightspec/tightspec/core"
	"github.com/tightspec/tightspec/decide"
	"github.com/tightspec/tightspec/verdict"
)

// withoutCircle returns the determined result r, unless it holds only in a circle: f is
// pinned down by the body of g, and g by that of f. The functions are then judged together.
func (q comparison) withoutCircle(r verdict.Draft) verdict.Draft {
	if q.Circle == nil || !r.Holds() {
		return r
	}
	alone := q.inCircle(q.Circle.Apart, "apart-")
	alone.unshown = true
	apart := q.in(alone).judge()
	if apart.Failed() || apart.Verdict() == verdict.Proved || apart.Verdict() == r.Verdict() {
		return apart
	}
	for _, callee := range q.Circle.Callees {
		if found, ok := q.openWith(callee); ok {
			return found
		}
	}
	leaning := "it is pinned down only through the bodies of other targets: " + some(q.Circle.Others)
	if q.Circle.Together == nil {
		return r.Withheld(leaning + "; they cannot be read together")
	}
	all := q.inCircle(q.Circle.Together, "together-")
	together := q.in(all).judge()
	switch {
	case together.Failed():
		return r.Blank().On(together.Evidence(), "")
	case together.Verdict() == verdict.Proved:
		return r
	case together.Verdict() == verdict.Refuted:
		own := func(fns []core.Term) []core.Term {
			return lo.Map(q.Functions, func(f *core.Function, _ int) core.Term { return fns[all.targetOf(f).index] })
		}
		if found, ok := q.openAsIn(all, together, own); ok {
			found.Details = append(found.Details, leaning)
			return found
		}
	case apart.Verdict() == verdict.Bounded:
		return apart
	}
	return r.Withheld(leaning + "; judged together: " + together.Message)
}

// openWith looks for a patch to a function of the circle that changes the compared ones, which call it.
func (q comparison) openWith(callee core.Callee) (verdict.Draft, bool) {
	under := q.inCircle(callee.Spec, "callee-")
	alone := under.comparing(under.targets)
	s := alone.newStudy(alone.blank())
	gap := under.under.Judge(s.follow(s.byImplementations)).Draft()
	if gap.Verdict() != verdict.Refuted {
		return gap, false
	}
	r, ok := q.openAsIn(under, gap, func(fns []core.Term) []core.Term {
		return lo.Map(callee.Callers, func(caller core.Term, _ int) core.Term { return under.about(fns, caller) })
	})
	r.Details = append(r.Details, "it changes with "+under.Name()+", which it calls, and which is not determined")
	return r, ok
}

// inCircle returns a pass over a reading of the circle, whose implementation gets no more work than the spec's own.
func (q comparison) inCircle(spec *core.Spec, prefix string) *pass {
	other := q.beside(spec, prefix)
	other.sparing = q.sparing
	return other
}

// judge returns the answer as it stands under the premises of its own reading.
func (q comparison) judge() verdict.Draft { return q.under.Judge(q.determined()).Draft() }

// openAsIn restates a gap in another reading of the circle as one of the compared functions, if it is one.
// ours gives the spec's functions for those of that reading.
func (q comparison) openAsIn(
	all *pass, together verdict.Draft, ours func([]core.Term) []core.Term,
) (verdict.Draft, bool) {
	if len(together.Witness.Functions) != 2 {
		return verdict.Draft{}, false
	}
	own := func(s verdict.Solution) verdict.Solution { return verdict.Solution{Fns: ours(s.Fns), Breach: s.Breach} }
	one, other := together.Witness.Functions[0], together.Witness.Functions[1]
	const meaning = "an input on which two solutions of the circle differ"
	differ := q.differ(own(one).Fns, own(other).Fns)
	// A constant may be a long table, which a search would give up on.
	var a verdict.Evidence
	if len(q.params()) == 0 {
		a = decide.Replay(differ, core.Bindings{})
	} else {
		a = q.find(verdict.Determined+"-circle", meaning, q.params(), differ, decide.Full)
	}
	if a.Outcome() != verdict.Found {
		return verdict.Draft{}, false
	}
	t := q.differing(own(one), own(other), a)
	r := t.refute(q.blank(), finding{one: own(one), other: own(other), differ: a, assumes: together.Assumes})
	if r.Verdict() != verdict.Refuted {
		return verdict.Draft{}, false
	}
	r.Details = slices.Concat(r.Details[:1], all.describe("one solution", one), all.describeSecond("another", other))
	return assuming(r, together.Assumes), true
}
