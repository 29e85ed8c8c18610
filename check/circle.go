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
func (p *pass) withoutCircle(r verdict.Draft) verdict.Draft {
	if p.Circle == nil || r.Verdict() != verdict.Proved && r.Verdict() != verdict.Bounded {
		return r
	}
	judge := func(spec *core.Spec, prefix string) verdict.Draft {
		other := p.beside(spec, prefix)
		return other.under.Judge(other.determined()).Draft()
	}
	apart := judge(p.Circle.Apart, "apart-")
	if apart.Failed() || apart.Verdict() == verdict.Proved || apart.Verdict() == r.Verdict() {
		return apart
	}
	others := words.List(p.Circle.Others)
	leaning := "it is pinned down only with the help of " + others + ", whose spec leans on it in turn"
	if p.Circle.Together == nil {
		return r.Withheld(leaning + ", and they cannot be read together")
	}
	together := judge(p.Circle.Together, "together-")
	switch {
	case together.Failed():
		return r.Blank().On(together.Evidence(), "")
	case together.Verdict() == verdict.Proved:
		return r
	case together.Verdict() == verdict.Refuted:
		if found, ok := p.openTogether(together); ok {
			found.Details = append(found.Details, leaning)
			return found
		}
	case apart.Verdict() == verdict.Bounded:
		return apart
	}
	return r.Withheld(leaning + "; judged together: " + together.Message)
}

// openTogether restates a gap of all the functions of the circle as one of the spec's own, if it is one.
func (p *pass) openTogether(together verdict.Draft) (verdict.Draft, bool) {
	if len(together.Witness.Functions) != 2 {
		return verdict.Draft{}, false
	}
	count := len(p.Functions)
	one, other := together.Witness.Functions[0], together.Witness.Functions[1]
	const meaning = "an input on which two solutions of the circle differ"
	a := p.find(verdict.Determined+"-circle", meaning, p.allParams(), p.differ(one.Fns, other.Fns), decide.Full)
	if a.Outcome() != verdict.Found {
		return verdict.Draft{}, false
	}
	r := p.result(verdict.Determined, "", p.Pos)
	own := func(s verdict.Solution) verdict.Solution {
		return verdict.Solution{Fns: s.Fns[:count], Breach: s.Breach}
	}
	r = p.twoFunctions(r, own(one), own(other), a)
	whole := p.beside(p.Circle.Together, "")
	r.Details = slices.Concat(r.Details[:1], whole.describe("one solution", one), whole.describe("another", other))
	return r, true
}
