package check

import (
	"slices"

	"github.com/tightspec/tightspec/core"
	"github.com/tightspec/tightspec/decide"
)

// withoutCircle returns the determined result r, unless it holds only in a circle: f is
// pinned down by the body of g, and g by that of f. The functions are then judged together.
func (p *pass) withoutCircle(r Result) Result {
	if p.Circle == nil || r.Verdict != core.Proved && r.Verdict != core.Bounded {
		return r
	}
	judge := func(spec *core.Spec, prefix string) Result {
		other := newPass(p.ctx, spec, p.decider, p.prefix+prefix)
		return other.qualified(other.determined())[0]
	}
	apart := judge(p.Circle.Apart, "apart-")
	if apart.Failed || apart.Verdict == core.Proved || apart.Verdict == r.Verdict {
		return apart
	}
	others := List(p.Circle.Others)
	leaning := "it is pinned down only with the help of " + others + ", whose spec leans on it in turn"
	if p.Circle.Together == nil {
		return r.withheld(leaning + ", and they cannot be read together")
	}
	together := judge(p.Circle.Together, "together-")
	switch {
	case together.Failed:
		r = r.withheld(together.Message)
		r.Failed = true
		return r
	case together.Verdict == core.Proved:
		return r
	case together.Verdict == core.Refuted:
		if found, ok := p.openTogether(together); ok {
			found.Details = append(found.Details, leaning)
			return found
		}
	case apart.Verdict == core.Bounded:
		return apart
	}
	return r.withheld(leaning + "; judged together: " + together.Message)
}

// openTogether restates a gap of all the functions of the circle as one of the spec's own, if it is one.
func (p *pass) openTogether(together Result) (Result, bool) {
	if len(together.Witness.Functions) != 2 {
		return Result{}, false
	}
	count := len(p.Functions)
	one, other := together.Witness.Functions[0], together.Witness.Functions[1]
	var inputs []*core.Var
	for _, f := range p.Functions {
		inputs = append(inputs, f.Params...)
	}
	const meaning = "an input on which two solutions of the circle differ"
	a := p.find(Determined+"-circle", meaning, inputs, p.differ(one.Fns, other.Fns), decide.Full)
	if a.Outcome != decide.Found {
		return Result{}, false
	}
	r := p.result(Determined, "", p.Pos)
	r = p.twoFunctions(r, Solution{Fns: one.Fns[:count]}, Solution{Fns: other.Fns[:count]}, a.Example)
	whole := newPass(p.ctx, p.Circle.Together, p.decider, p.prefix)
	r.Details = slices.Concat(r.Details[:1], whole.describe("one solution", one), whole.describe("another", other))
	return r, true
}
