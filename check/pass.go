package check

import (
	"context"
	"slices"
	"sync"

	"github.com/tightspec/tightspec/core"
	"github.com/tightspec/tightspec/core/region"
	"github.com/tightspec/tightspec/decide"
	"github.com/tightspec/tightspec/verdict"
)

// A pass is one run of the checks over one spec. What several checks need is
// worked out once, by whichever asks first, and in a way that does not depend on which.
type pass struct {
	*core.Spec
	ctx     context.Context
	decider *decide.Decider
	prefix  string // of the names of its queries

	targets []*target // one for each function
	// allLocal says that each law speaks of one input at a time, so that the results on two inputs are independent.
	allLocal bool

	// instance says that it is the sample of another, and certain that no result may assume anything.
	instance, certain bool
	// sparing says that its questions get credits. Those of another reading draw on that of whoever made it.
	sparing bool
	// unshown says that its witnesses are not reported.
	unshown bool
	// most is the greatest effort that a goal gets.
	most decide.Effort

	sample  *pass
	atInt   func() []verdict.Draft // what the check at hand makes of the sample, or nil
	opaque  string                 // a definition under the clauses that has no body
	unsound string                 // why a definition may not terminate, though no example shows it

	under      verdict.Premises
	realizable func() verdict.Draft
	each       func() []verdict.Draft // all that determined gives
	model      func() model           // of a spec with an abstract type
	parts      func() []*part
	others     func() []*pass // one for each variant
	proposals  func() []*proposal
	given      []*proposal
	base       func() *verdict.Solution
}

func newPass(ctx context.Context, spec *core.Spec, d *decide.Decider, prefix string) *pass {
	p := &pass{Spec: spec, ctx: ctx, decider: d, prefix: prefix}
	local := 0
	for i := range spec.Functions {
		p.targets = append(p.targets, p.newTarget(i))
		local += len(p.targets[i].local)
	}
	p.allLocal = local == len(spec.Laws)
	p.opaque = core.OpaqueUnder(core.All(slices.Concat(spec.Requires(), spec.Closed())))
	if spec.Sample != nil {
		p.setSample(newPass(ctx, spec.Sample, d, prefix+"sample-"))
	}
	p.realizable = sync.OnceValue(func() verdict.Draft {
		if len(spec.Abstract) > 0 {
			return p.realizableAtSomeType()
		}
		return p.orSample(p.decideRealizable(), func(s *pass) verdict.Draft { return s.realizable() })
	})
	p.model = sync.OnceValue(p.freeModel)
	p.each = sync.OnceValue(func() []verdict.Draft { return p.credited(determinedCredit).decideEach() })
	p.parts, p.others = sync.OnceValue(p.split), sync.OnceValue(p.readings)
	unrealized := func() verdict.Evidence { return p.realizable().Evidence() }
	p.under = verdict.Of(spec, p.validInputs, unrealized, func() string { return p.unsound })
	p.proposals, p.base = sync.OnceValue(p.propose), sync.OnceValue(p.firstSolution)
	for i, impl := range spec.Implementations {
		p.given = append(p.given, p.implementation(i, impl))
	}
	p.under = p.under.Implemented(p.leastBreach)
	return p
}

// determined returns the one draft that speaks for all the functions.
func (p *pass) determined() verdict.Draft { return worst(p.each()) }

func (p *pass) goal(name, meaning string, vars []*core.Var, formula core.Term, effort decide.Effort) decide.Goal {
	return decide.Goal{
		Name: p.prefix + name, Meaning: meaning, Vars: vars, Formula: formula, Effort: max(effort, p.most),
		Library: p.Library, Unshown: p.unshown,
	}
}

func (p *pass) find(name, meaning string, vars []*core.Var, formula core.Term, effort decide.Effort) verdict.Evidence {
	return p.decider.Find(p.ctx, p.goal(name, meaning, vars, formula, effort))
}

// findGiven is find where the valid inputs, one of which a bound must hold, are those that meet given.
func (p *pass) findGiven(
	given core.Term, name, meaning string, vars []*core.Var, formula core.Term, effort decide.Effort,
) verdict.Evidence {
	goal := p.goal(name, meaning, vars, formula, effort)
	goal.Given = given
	return p.decider.Find(p.ctx, goal)
}

func (p *pass) probe(vars []*core.Var, formula core.Term) core.Bindings {
	return p.decider.Probe(p.ctx, vars, formula).Example()
}

// proof looks only for a proof that formula has no values.
func (p *pass) proof(name, meaning string, vars []*core.Var, formula core.Term, effort decide.Effort) verdict.Evidence {
	goal := p.goal(name, meaning, vars, formula, effort)
	goal.NoExample = true
	return p.decider.Find(p.ctx, goal)
}

// An asker returns the open draft of a question about a spec, or about one of its functions.
type asker func(check, subject string, pos core.Pos) verdict.Draft

func (p *pass) result(check, subject string, pos core.Pos) verdict.Draft {
	return verdict.Ask(pos, p.Name(), check, subject)
}

// beside returns a pass over another reading of the same definitions.
func (p *pass) beside(spec *core.Spec, prefix string) *pass {
	other := newPass(p.ctx, spec, p.decider, p.prefix+prefix)
	other.unsound, other.certain = p.unsound, p.certain
	return other
}

// run gives a check's results.
func (p *pass) run(c Check) []verdict.Result {
	work := func() []verdict.Draft { return p.withPassedOver(c, p.sampled(c)) }
	results := p.judged(p.result(c.Name, "", p.Pos), work)
	return append(results, p.variants(c.Name)...)
}

// withPassedOver adds an unknown for each dropped clause that has no result, where c judges each clause by itself.
func (p *pass) withPassedOver(c Check, results []verdict.Draft) []verdict.Draft {
	if !c.byClause {
		return results
	}
	for _, o := range p.Dropped {
		if !slices.ContainsFunc(results, func(r verdict.Draft) bool { return r.Subject == o.Name }) {
			results = append(results, p.result(c.Name, o.Name, o.Pos).Withheld("it could not be read: "+o.Reason))
		}
	}
	return results
}

// judged returns the results of work or, if that gives up, r as unknown.
func (p *pass) judged(r verdict.Draft, work func() []verdict.Draft) (results []verdict.Result) {
	err := core.Attempt(func() {
		for _, d := range work() {
			results = append(results, p.under.Judge(d))
		}
	})
	if err != nil {
		return []verdict.Result{p.under.Judge(r.Unknown("%v", err))}
	}
	return results
}

// one is judged, for one subject of a check.
func (p *pass) one(check, subject string, pos core.Pos, work func() verdict.Draft) verdict.Result {
	return p.judged(p.result(check, subject, pos), func() []verdict.Draft { return []verdict.Draft{work()} })[0]
}

// whole returns the whole spec as a formula about fns.
func (p *pass) whole(fns []core.Term) core.Term { return p.about(fns, core.All(p.Closed())) }

// about returns t with fns for the spec's functions.
func (p *pass) about(fns []core.Term, t core.Term) core.Term {
	return core.Replace(t, p.Unknowns(), fns)
}

// mentioned returns those of the spec's functions that t mentions.
func (p *pass) mentioned(t core.Term) []*core.Var {
	return slices.DeleteFunc(p.Unknowns(), func(v *core.Var) bool { return !core.Mentions(t, v) })
}

func without(clauses []core.Clause, i int) []core.Clause {
	return slices.Delete(slices.Clone(clauses), i, i+1)
}

// clash returns some of clauses that still clash, none of which can be left out.
func clash(clauses []core.Clause, clashes func([]core.Clause) bool) []core.Clause {
	clauses = region.Widen(clauses, func(rest []core.Clause) bool {
		return len(rest) > 0 && len(typing(rest)) == len(typing(clauses)) && clashes(rest)
	})
	return slices.DeleteFunc(slices.Clone(clauses), func(c core.Clause) bool { return c.Typing })
}
