package check

import (
	"context"
	"fmt"
	"slices"
	"strings"
	"sync"

	"github.com/tightspec/tightspec/core"
	"github.com/tightspec/tightspec/decide"
)

// A pass is one run of the checks over one spec. What several checks need is
// worked out once, by whichever asks first, and in a way that does not depend on which.
type pass struct {
	*core.Spec
	ctx     context.Context
	decider *decide.Decider
	prefix  string // of the names of its queries

	f         *core.Function // the first function
	pre, post core.Term
	// local holds the laws that speak of one input at a time, as conditions on
	// the parameters and the result. allLocal says that they are all the laws.
	local    []core.Clause
	allLocal bool

	sample  *pass
	opaque  string // a definition under the clauses that has no body
	unsound string // why a definition may not terminate, though no example shows it

	input      func() decide.Answer
	realizable func() Result
	determined func() Result
	proposals  func() []*proposal
	given      []*proposal
	base       func() *Solution
}

func newPass(ctx context.Context, spec *core.Spec, d *decide.Decider, prefix string) *pass {
	p := &pass{Spec: spec, ctx: ctx, decider: d, prefix: prefix, f: spec.Functions[0],
		pre: core.All(spec.Requires), post: core.All(spec.Ensures), allLocal: len(spec.Functions) == 1}
	for _, law := range spec.Laws {
		var ok bool
		if law.Term, ok = core.Pointwise(p.f, law.Term); ok && len(spec.Functions) == 1 {
			p.local = append(p.local, law)
		} else {
			p.allLocal = false
		}
	}
	core.WalkDeep(core.And(p.pre, core.All(spec.Closed())), func(*core.Def) bool { return true }, func(t core.Term) {
		if call, ok := t.(*core.Call); ok && call.Def.Body() == nil && call.Def.Float == 0 {
			p.opaque = call.Def.Name
		}
	})
	if spec.Sample != nil {
		p.sample = newPass(ctx, spec.Sample, d, prefix+"sample-")
	}
	p.input = sync.OnceValue(func() decide.Answer {
		return p.findGiven(core.True, Satisfiable, "an input that meets the preconditions", p.f.Params, p.pre, decide.Full)
	})
	p.realizable = sync.OnceValue(func() Result { return p.orSample(p.decideRealizable(), func(s *pass) Result { return s.realizable() }) })
	p.determined = sync.OnceValue(func() Result {
		return p.withoutCircle(p.orSample(p.decideDetermined(), func(s *pass) Result { return s.determined() }))
	})
	p.proposals, p.base = sync.OnceValue(p.propose), sync.OnceValue(p.firstSolution)
	for i, impl := range spec.Implementations {
		p.given = append(p.given, p.implementation(i, impl))
	}
	return p
}

func (p *pass) goal(name, meaning string, vars []*core.Var, formula core.Term, effort decide.Effort) decide.Goal {
	return decide.Goal{Name: p.prefix + name, Meaning: meaning, Vars: vars, Formula: formula, Effort: effort, Library: p.Library}
}

func (p *pass) find(name, meaning string, vars []*core.Var, formula core.Term, effort decide.Effort) decide.Answer {
	return p.decider.Find(p.ctx, p.goal(name, meaning, vars, formula, effort))
}

// findGiven is find where the valid inputs, one of which a bound must hold, are those that meet given.
func (p *pass) findGiven(given core.Term, name, meaning string, vars []*core.Var, formula core.Term,
	effort decide.Effort) decide.Answer {
	goal := p.goal(name, meaning, vars, formula, effort)
	goal.Given = given
	return p.decider.Find(p.ctx, goal)
}

func (p *pass) probe(vars []*core.Var, formula core.Term) core.Bindings {
	return p.decider.ProbeContext(p.ctx, vars, formula)
}

// refutes reports whether formula is proved to have no values.
func (p *pass) refutes(name, meaning string, vars []*core.Var, formula core.Term, effort decide.Effort) bool {
	goal := p.goal(name, meaning, vars, formula, effort)
	goal.NoExample = true
	return p.decider.Find(p.ctx, goal).Outcome == decide.None
}

func (p *pass) result(check, subject string, pos core.Pos) Result {
	return Result{Pos: pos, Function: p.Name(), Check: check, Subject: subject}
}

// run gives a check's results.
func (p *pass) run(c Check) []Result {
	return p.judged(p.result(c.Name, "", p.Pos), func() []Result { return p.withPassedOver(c, p.sampled(c)) })
}

// withPassedOver adds an unknown for each dropped clause that has no result, where c judges each clause by itself.
func (p *pass) withPassedOver(c Check, results []Result) []Result {
	if !slices.Contains([]string{Satisfiable, Nondegenerate, Reachable, WellDefined}, c.Name) {
		return results
	}
	for _, o := range p.Dropped {
		if !slices.ContainsFunc(results, func(r Result) bool { return r.Subject == o.Name }) {
			results = append(results, p.result(c.Name, o.Name, o.Pos).withheld("it could not be read: "+o.Reason))
		}
	}
	return results
}

// judged returns the qualified results of work or, if that gives up, r as unknown.
func (p *pass) judged(r Result, work func() []Result) (results []Result) {
	err := core.Attempt(func() { results = p.qualified(work()...) })
	if err != nil {
		return []Result{r.unknown(err.Error())}
	}
	return results
}

// qualified returns results under the rules that span all checks.
func (p *pass) qualified(results ...Result) []Result {
	for i, r := range results {
		switch {
		case r.Failed || r.Verdict == core.Unknown:
		case p.unsound != "" && (r.Verdict != core.Refuted || r.Evidence != core.ByReplay):
			results[i] = r.withheld(p.unsound)
		case r.Verdict != core.Refuted && r.Check != Satisfiable && len(p.Requires) > 0 && p.input().Outcome == decide.None:
			results[i], _ = p.moot(r.withheld(""))
		case r.Verdict != core.Refuted && r.Evidence == core.BySolver && len(p.Requires) > 0 && p.input().Outcome == decide.NoneSmall:
			results[i] = r.withheld("it may hold only because no input meets the preconditions: there is none with " + p.input().Bound + "; a larger --bound may find one")
		case r.Check == Determined && r.Subject != "": // a variant has omissions of its own
		case len(p.Dropped) > 0 && !survivesOmission(r):
			results[i] = r.withheld(p.omitted())
		}
	}
	return results
}

// survivesOmission reports whether r would stand if the spec had further clauses.
func survivesOmission(r Result) bool {
	switch r.Check {
	case Determined, RejectsStubs:
		return r.Verdict == core.Proved
	case Realizable, Conforms:
		return r.Verdict == core.Refuted || r.Evidence == core.ByKernel
	case WellDefined:
		return r.Verdict != core.Refuted
	}
	return r.Check != Implied
}

func (p *pass) omitted() string {
	parts := make([]string, len(p.Dropped))
	for i, o := range p.Dropped {
		parts[i] = fmt.Sprintf("%s (%s)", o.Name, o.Reason)
	}
	return "part of the spec could not be read: " + strings.Join(parts, "; ")
}

// moot returns r as unknown if the preconditions are unsatisfiable.
func (p *pass) moot(r Result) (Result, bool) {
	if len(p.Requires) == 0 || p.input().Outcome != decide.None {
		return r, false
	}
	r.Moot, r.Message = true, "not judged: no input meets the preconditions"
	return r, true
}

// mootWithoutFunction is moot, for a question that is also empty if no function meets the spec.
func (p *pass) mootWithoutFunction(r Result) (Result, bool) {
	if r, ok := p.moot(r); ok || p.realizable().Verdict != core.Refuted {
		return r, ok
	}
	r.Moot, r.Message = true, "not judged: no function meets the spec"
	return r, true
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

// clash returns some of clauses that still clash, none of which can be left out.
func clash(clauses []core.Clause, clashes func([]core.Clause) bool) []core.Clause {
	for i := len(clauses) - 1; i >= 0 && len(clauses) > 1; i-- {
		if rest := slices.Delete(slices.Clone(clauses), i, i+1); !clauses[i].Typing && clashes(rest) {
			clauses = rest
		}
	}
	return slices.DeleteFunc(slices.Clone(clauses), func(c core.Clause) bool { return c.Typing })
}
