package check

import (
	"cmp"
	"slices"

	"github.com/samber/lo"

	"github.com/tightspec/tightspec/core"
	"github.com/tightspec/tightspec/core/eval"
	"github.com/tightspec/tightspec/core/words"
	"github.com/tightspec/tightspec/decide"
	"github.com/tightspec/tightspec/verdict"
)

func (p *pass) decideRealizable() verdict.Draft {
	r, moot := p.under.Moot(p.result(verdict.Realizable, "", p.Pos))
	if moot {
		return r
	}
	r.Claim = core.Exists(p.Unknowns(), core.All(p.Closed()))
	for _, impl := range p.given {
		if s := impl.solution(); s != nil {
			return p.realizedBy(r, *s)
		}
	}
	if impl := p.assumed(); impl != nil && p.large() {
		return r.Unknown("%s is not proved to meet the spec; conforms says how far that came", impl.Name)
	}
	// The first proposal follows the spec's equations, and is the likeliest.
	if first := p.proposals(); len(first) > 0 && first[0].solution() != nil {
		return p.realizedBy(r, *first[0].solution())
	}
	var searches []verdict.Evidence
	for _, t := range p.targets {
		a := t.everyInput()
		if a.Outcome() == verdict.Found {
			return t.noResult(r, a)
		}
		searches = append(searches, a)
	}
	each := verdict.All(searches...)
	if each.Failed() || each.Outcome() == verdict.None && p.allLocal {
		return r.Absent(each, "every input has an allowed result")
	}
	ask := func(clauses []core.Clause, effort decide.Effort) decide.Goal {
		return p.goal(verdict.Realizable, "a function that meets the spec", p.Unknowns(), core.All(clauses), effort)
	}
	meeting := func(clauses []core.Clause) verdict.Evidence {
		const meaning = "a function that meets the clauses"
		return p.proof(verdict.Realizable, meaning, p.Unknowns(), core.All(clauses), decide.Glance)
	}
	if len(p.Laws) > 0 {
		if a := meeting(p.Closed()); a.Outcome() == verdict.None {
			return p.atOdds(r, a, clash(p.Closed(), func(rest []core.Clause) bool {
				return meeting(rest).Outcome() == verdict.None
			}))
		}
	}
	if len(p.Laws) == 0 && each.Outcome() == verdict.NoneSmall && len(p.given) > 0 {
		return r.Absent(each, "every input has an allowed result")
	}
	if s := p.base(); s != nil {
		return p.realizedBy(r, *s)
	}
	if len(p.Laws) == 0 {
		return r.Absent(each, "every input has an allowed result")
	}
	switch a := p.decider.Find(p.ctx, ask(p.Closed(), decide.Proof)); {
	case a.Outcome() == verdict.Found:
		return p.realizedBy(r, *p.solutionIn(a, p.Unknowns()))
	case a.Outcome() == verdict.None:
		return p.atOdds(r, a, clash(p.Closed(), func(rest []core.Clause) bool {
			return p.decider.Find(p.ctx, ask(rest, decide.Glance)).Outcome() == verdict.None
		}))
	case a.Failed(), a.SolverTrouble():
		return r.Absent(a, "")
	case p.allLocal:
		return r.Absent(each, "every input has an allowed result")
	}
	return r.Unknown("no function was proved to meet the laws, and no clash among them was found; " +
		"an implementation that conforms would settle it")
}

func (p *pass) realizedBy(r verdict.Draft, s verdict.Solution) verdict.Draft {
	r = r.On(s.Breach, "%s meets the spec", cmp.Or(s.Name, "a function that was found"))
	if s.Fns != nil {
		r.Witness = &verdict.Witness{Functions: []verdict.Solution{s}}
	}
	return r
}

// demands returns what each input asks of its result, and the inputs that it is asked of.
func (t *target) demands() (clauses []core.Clause, inputs core.Term) {
	clauses = slices.Concat(t.f.Ensures, t.local)
	if len(t.local) == 0 {
		return clauses, t.pre
	}
	for i := range t.f.Ensures {
		clauses[i].Term = core.Implies(t.pre, clauses[i].Term)
	}
	return clauses, core.True
}

// everyInput looks for an input that has no allowed result.
func (t *target) everyInput() verdict.Evidence {
	clauses, inputs := t.demands()
	if len(clauses) == 0 {
		return verdict.All()
	}
	const meaning = "an input with no allowed result"
	formula := core.And(inputs, core.Not(core.Exists([]*core.Var{t.f.Result}, core.All(clauses))))
	var direct verdict.Evidence
	if !t.f.Result.T.Has((*core.Type).Recursive) {
		// Where an implementation gives a bound anyway, a proof is worth only a short try.
		p := t.pass
		if slices.ContainsFunc(t.given, t.givesBound) {
			p = p.briefly()
		}
		direct = p.findGiven(t.pre, verdict.Realizable, meaning, t.f.Params, formula, decide.Glance)
		if direct.Settled() {
			return direct
		}
	}
	if impl, ok := lo.Find(t.given, t.givesBound); ok {
		return impl.breach().Evidence
	}
	one := t.oneByOne(inputs, core.All(clauses))
	if !one.Settled() && direct.Outcome() == verdict.NoneSmall {
		return direct
	}
	return one
}

// givesBound reports whether an implementation conforms up to a size, so that each such input has an allowed result.
func (t *target) givesBound(impl *proposal) bool {
	return len(t.Laws) == 0 && impl.breach().Outcome() == verdict.NoneSmall
}

func (t *target) noResult(r verdict.Draft, found verdict.Evidence) verdict.Draft {
	input := found.Example()
	clauses, _ := t.demands()
	clashing := clash(clauses, func(rest []core.Clause) bool {
		result, allowed := []*core.Var{t.f.Result}, input.Apply(core.All(rest))
		found := t.find(verdict.Realizable+"-clash", "an allowed result", result, allowed, decide.Glance)
		return found.Outcome() == verdict.None
	})
	r = r.On(found, "no function meets the spec of %s", t.Name())
	summary := words.On(input) + "no result meets " + words.List(words.Names(clashing))
	r.Details = append([]string{summary}, words.Quote(clashing...)...)
	if holds, _ := eval.Run(t.pre, input); holds == core.Bool(false) {
		r.Details = append(r.Details, "that input is outside the preconditions: a law has no hidden guard")
	}
	r.Witness = &verdict.Witness{Input: input, Clauses: words.Names(clashing)}
	r.Question = "what should " + t.f.Var.Name + " return there, or should a precondition rule it out?"
	return r
}

// atOdds reports clauses for which the search for a function that meets them is None.
func (p *pass) atOdds(r verdict.Draft, search verdict.Evidence, clashing []core.Clause) verdict.Draft {
	r = r.On(verdict.Not(search, "function"), "no function meets the spec of %s", p.Name())
	summary := "none meets " + words.List(words.Names(clashing))
	r.Details = slices.Concat([]string{summary}, words.Quote(clashing...), p.outside(core.All(clashing), nil))
	r.Witness, r.Question = &verdict.Witness{Clauses: words.Names(clashing)}, "which of these should give way?"
	return r
}
