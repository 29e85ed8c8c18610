package check

import (
	"slices"

	"github.com/tightspec/tightspec/core"
	"github.com/tightspec/tightspec/core/words"
	"github.com/tightspec/tightspec/decide"
	"github.com/tightspec/tightspec/verdict"
)

// withoutCircle returns the determined result r, unless it holds only in a circle: f is
// pinned down by the body of g, and g by that of f. The functions are then judged together.
func (q comparison) withoutCircle(r verdict.Draft) verdict.Draft {
	if q.Circle == nil || !r.Holds() {
		return r
	}
	apart := q.in(q.inCircle(q.Circle.Apart, "apart-")).judge()
	if apart.Failed() || apart.Verdict() == verdict.Proved || apart.Verdict() == r.Verdict() {
		return apart
	}
	others := words.List(q.Circle.Others)
	leaning := "it is pinned down only with the help of " + others + ", whose spec leans on it in turn"
	if q.Circle.Together == nil {
		return r.Withheld(leaning + ", and they cannot be read together")
	}
	all := q.inCircle(q.Circle.Together, "together-")
	together := all.comparing(all.judgedTargets()).judge()
	switch {
	case together.Failed():
		return r.Blank().On(together.Evidence(), "")
	case together.Verdict() == verdict.Proved:
		return r
	case together.Verdict() == verdict.Refuted:
		if found, ok := q.openTogether(all, together); ok {
			found.Details = append(found.Details, leaning)
			return found
		}
	case apart.Verdict() == verdict.Bounded:
		return apart
	}
	return r.Withheld(leaning + "; judged together: " + together.Message)
}

// inCircle returns a pass over a reading of the circle, whose implementation gets no more work than the spec's own.
func (q comparison) inCircle(spec *core.Spec, prefix string) *pass {
	other := q.beside(spec, prefix)
	other.sparing = q.sparing
	return other
}

// judge returns the answer as it stands under the premises of its own reading.
func (q comparison) judge() verdict.Draft { return q.under.Judge(q.determined()).Draft() }

// openTogether restates a gap of all the functions of the circle as one of those compared, if it is one.
func (q comparison) openTogether(all *pass, together verdict.Draft) (verdict.Draft, bool) {
	if len(together.Witness.Functions) != 2 {
		return verdict.Draft{}, false
	}
	own := func(s verdict.Solution) verdict.Solution {
		part := verdict.Solution{Breach: s.Breach}
		for _, f := range q.Functions {
			part.Fns = append(part.Fns, s.Fns[all.targetOf(f).index])
		}
		return part
	}
	one, other := together.Witness.Functions[0], together.Witness.Functions[1]
	const meaning = "an input on which two solutions of the circle differ"
	a := q.find(verdict.Determined+"-circle", meaning, q.params(), q.differ(own(one).Fns, own(other).Fns), decide.Full)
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
