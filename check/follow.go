package check

import (
	"slices"

	"github.com/samber/lo"

	"github.com/tightspec/tightspec/core"
	"github.com/tightspec/tightspec/decide"
	"github.com/tightspec/tightspec/decide/patch"
	"github.com/tightspec/tightspec/decide/synth"
	"github.com/tightspec/tightspec/verdict"
)

// Some functions cannot be changed alone. One that an equation defines by another must
// follow it, and a decoder must undo whatever its encoder does to the format.

// A follower is a function whose body equations give, in terms of one that is changed.
type follower struct {
	rules         []*part
	before, after core.Term // over its parameters
}

// followed returns the family of a shape that changes t, in which the functions that equations
// define by t follow it. It is nil if there is none, or if none of those equations has rejected a patch.
func (s *tester) followed(t *target, shape patch.Shape) *family {
	followers, needed := map[int]follower{}, false
	whole := shape
	for _, g := range s.targets {
		if g.index == t.index || g.f.Auxiliary {
			continue
		}
		bodyBy := func(rules ...*part) core.Term {
			statements := lo.Map(rules, func(r *part, _ int) core.Statement { return r.Statement })
			return synth.Follow(g.f, statements, g.f.Call())
		}
		rules := lo.Filter(g.own(func(*core.Var) bool { return true }), func(r *part, _ int) bool {
			return slices.Contains(r.names, t.f.Var) && core.Mentions(bodyBy(r), t.f.Var)
		})
		if !lo.Some(s.needed, rules) {
			continue
		}
		body := bodyBy(rules...)
		followers[g.index] = follower{rules, body, core.Replace(body, s.Unknowns(), core.Terms(shape.After))}
		whole, needed = whole.Through(g.index, shape, body), true
	}
	if !needed {
		return nil
	}
	f := s.newFamily(whole)
	f.followers = followers
	return f
}

// follows is None if the ith function of any solution is as its rules say. So it changes only where they do.
func (s *tester) follows(i int, g follower) verdict.Evidence {
	f := s.Functions[i]
	formula := core.And(termOf(g.rules), core.Not(core.Eq(f.Call(), g.before)))
	return s.proof(verdict.Determined+"-follows", "an input on which a function is not as its equations say",
		slices.Concat(s.mentioned(formula), f.Params), formula, decide.Proof)
}

// decoders returns the other functions to which a law gives t's result back, each with the parameter that takes it.
// Such a law is an equation whose other side names no function, and holds an argument of t.
func (t *target) decoders() map[int]int {
	found := map[int]int{}
	for _, s := range t.own(func(*core.Var) bool { return true }) {
		sides, _ := core.Operands(s.Body, core.OpEq)
		for i, side := range sides {
			outer, ok := side.(*core.Apply)
			if !ok || len(t.mentioned(sides[1-i])) > 0 {
				continue
			}
			g := slices.IndexFunc(t.Functions, func(g *core.Function) bool { return outer.Fn == core.Term(g.Var) })
			at := slices.IndexFunc(outer.Args, func(arg core.Term) bool {
				inner, ok := arg.(*core.Apply)
				return ok && inner.Fn == core.Term(t.f.Var) && core.Mentions(sides[1-i], core.FreeVars(arg)...)
			})
			if g >= 0 && at >= 0 && g != t.index && !t.Functions[g].Auxiliary && len(outer.Args) == len(t.f.Params) {
				found[g] = at
			}
		}
	}
	return found
}

// swap returns the changes by which t gives each of two values for the other, and its decoders take each for the other.
func (t *target) swap(a, b core.Term, decoders map[int]int) map[int]core.Term {
	changes := map[int]core.Term{t.index: core.Fun(t.f.Params, patch.Swapped(t.f.Call(), a, b))}
	for i, at := range decoders {
		g := t.Functions[i]
		args := core.Terms(g.Params)
		args[at] = patch.Swapped(args[at], a, b)
		changes[i] = core.Fun(g.Params, core.App(g.Var, args...))
	}
	return changes
}
