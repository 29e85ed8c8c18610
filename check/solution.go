package check

import (
	"fmt"
	"slices"
	"strings"
	"sync"

	"github.com/samber/lo"

	"github.com/tightspec/tightspec/core"
	"github.com/tightspec/tightspec/core/eval"
	"github.com/tightspec/tightspec/decide"
	"github.com/tightspec/tightspec/decide/synth"
	"github.com/tightspec/tightspec/verdict"
)

// A function counts as a solution only once each clause is proved of it, for
// all inputs. That holds alike for the user's implementations and for what
// package synth proposes.

// A proposal is a function that may be a solution.
type proposal struct {
	verdict.Solution
	breach func() breach
	own    bool // it is made of the definitions that the clauses name
}

// A breach is the search for an input on which functions break the spec.
type breach struct {
	verdict.Evidence
	clause    core.Clause    // if Found: the one that is broken
	of        *target        // if that is an ensures, its function
	statement core.Statement // if it is a law, the part of it
}

func (p *pass) implementation(i int, impl core.Implementation) *proposal {
	made := &proposal{Solution: verdict.Solution{Name: impl.Name}, own: impl.Own}
	if impl.Bodies != nil {
		made.Fns = p.Lambdas(impl.Bodies)
	}
	made.breach = sync.OnceValue(func() breach {
		if impl.Proved {
			return breach{Evidence: decide.Conformance(impl)}
		}
		name := fmt.Sprint(verdict.Conforms, "-", i+1, "-", impl.Name)
		derived := p.Derived(func(*core.Var) bool { return !impl.Own })
		return p.credited(conformsCredit).besidesDerived(derived, func(p *pass) breach {
			if !p.large() {
				return p.breach(name, made.Fns, decide.Full)
			}
			ctx, cancel := share(p.ctx, conformsShare)
			defer cancel()
			return p.until(ctx).breachOfMany(name, made.Fns)
		})
	})
	return made
}

// besidesDerived puts a search for a breach to the clauses that the user's proofs do not get from the others.
func (p *pass) besidesDerived(derived map[string]bool, search func(*pass) breach) breach {
	if !slices.Contains(lo.Values(derived), true) {
		return search(p)
	}
	b := search(p.beside(p.Lacking(derived), ""))
	b.Evidence = verdict.All(decide.Derived(), b.Evidence)
	return b
}

// proves searches for a breach by functions that have passed their tests.
func (p *pass) proves(name string, fns []core.Term) breach {
	return p.besidesDerived(p.Implied(), func(p *pass) breach { return p.breach(name, fns, decide.Proof) })
}

// One part in this many of the time is for an implementation of a large spec.
const conformsShare = 4

// breachOfMany is breach for a large spec. Every part is tested, but the solver stops at the first that it
// cannot prove. Only where the parts are not many does it go on, for a bound.
func (p *pass) breachOfMany(name string, fns []core.Term) breach {
	search := func(s *part, effort decide.Effort) breach {
		meaning := "values on which a function breaks " + s.clause.Name
		a := p.find(name, meaning, s.Vars, p.violates(fns, s.Statement), effort)
		return breach{Evidence: a, clause: s.clause, statement: s.Statement}
	}
	for _, s := range p.parts() {
		if b := search(s, decide.Test); b.Outcome() == verdict.Found || b.Failed() {
			return b
		}
	}
	all, effort := verdict.All(), decide.Proof
	for _, s := range p.parts() {
		b := search(s, effort)
		switch {
		case b.Outcome() == verdict.Found, b.Failed(), b.SolverTrouble():
			return b
		case p.ctx.Err() != nil && !b.Holds():
			return breach{Evidence: verdict.Undecided(core.OutOfTime.Error())}
		case b.Outcome() == verdict.Open, b.Outcome() == verdict.NoneSmall && len(p.parts()) > manyParts:
			const stood = "no test broke a clause, and the proof stood at "
			return breach{Evidence: verdict.Undecided(stood + s.clause.Name)}
		case b.Outcome() == verdict.NoneSmall:
			effort = decide.Glance
		}
		all = verdict.All(all, b.Evidence)
	}
	return breach{Evidence: all}
}

// assumed returns the first implementation that can be run and is not known to break the spec, or nil.
func (p *pass) assumed() *proposal {
	impl, _ := lo.Find(p.given, func(impl *proposal) bool {
		return impl.Fns != nil && impl.breach().Outcome() != verdict.Found && !impl.breach().Failed()
	})
	return impl
}

// leastBreach is Found if there are implementations, and each breaks the spec.
func (p *pass) leastBreach() verdict.Evidence {
	var least verdict.Evidence
	for _, impl := range p.given {
		least = impl.breach().Evidence
		if least.Outcome() != verdict.Found {
			break
		}
	}
	return least
}

// implemented returns the user's functions as a start for patches: proved ones, or else ones that may conform.
func (p *pass) implemented() (start, bool) {
	own := lo.Map(p.Functions, func(f *core.Function, _ int) core.Term { return f.Own })
	for i, impl := range p.given {
		s := impl.solution()
		// A solver has not seen the clauses that were dropped.
		if s == nil || len(p.Unread()) > 0 && !p.Implementations[i].Proved && !p.certain {
			continue
		}
		if s.Fns == nil && !slices.Contains(own, nil) {
			s.Fns = own
		}
		if s.Fns != nil {
			return start{Solution: *s, own: impl.own}, true
		}
	}
	impl := p.assumed()
	if impl == nil || p.certain {
		return start{}, false
	}
	return start{impl.Solution, []string{verdict.Conforms}, impl.own}, true
}

// synthesizes reports whether it is worth building whole functions, and holding them to the whole spec.
func (p *pass) synthesizes() bool {
	return !p.large() || p.assumed() == nil && len(p.Functions) <= maxProposals
}

// ensured returns the targets that have an ensures.
func (p *pass) ensured() []*target {
	return slices.DeleteFunc(slices.Clone(p.targets), func(t *target) bool { return len(t.f.Ensures) == 0 })
}

// breaks returns the condition on the parameters under which fns break the ensures.
func (t *target) breaks(fns []core.Term) core.Term {
	return core.And(t.pre, t.withResult(fns, core.Not(t.post)))
}

// withResult returns a condition with the result bound to what fns give on the parameters.
func (t *target) withResult(fns []core.Term, condition core.Term) core.Term {
	return &core.Let{Var: t.f.Result, Value: t.call(fns), Body: condition}
}

func (p *pass) violates(fns []core.Term, s core.Statement) core.Term {
	return p.about(fns, s.Breach())
}

func (p *pass) breach(name string, fns []core.Term, effort decide.Effort) breach {
	var searches []verdict.Evidence
	for _, t := range p.ensured() {
		const meaning = "an input on which a function breaks an ensures"
		a := p.findGiven(t.pre, name, meaning, t.f.Params, t.breaks(fns), effort)
		if a.Outcome() == verdict.Found {
			return breach{Evidence: a, clause: t.brokenEnsures(fns, a.Example()), of: t}
		}
		searches = append(searches, a)
	}
	all := verdict.All(searches...)
	for _, law := range p.Laws {
		for _, s := range core.Statements(law.Term) {
			if all.Outcome() != verdict.None && effort != decide.Full {
				break
			}
			a := p.find(name, "values on which a function breaks the law "+law.Name, s.Vars, p.violates(fns, s), effort)
			if a.Outcome() == verdict.Found {
				return breach{Evidence: a, clause: law, statement: s}
			}
			all = verdict.All(all, a)
		}
	}
	return breach{Evidence: all}
}

// brokenEnsures returns the first ensures that is false of fns on input, or else the first that is not true.
func (t *target) brokenEnsures(fns []core.Term, input core.Bindings) core.Clause {
	var doubtful []core.Clause
	for _, c := range t.f.Ensures {
		v, err := eval.Run(t.withResult(fns, c.Term), input)
		if v == core.Bool(false) {
			return c
		} else if err != nil {
			doubtful = append(doubtful, c)
		}
	}
	return append(doubtful, t.f.Ensures...)[0]
}

// quickBreach is the briefest testing of fns. It is Found or Open.
func (p *pass) quickBreach(fns []core.Term) verdict.Evidence {
	for _, t := range p.ensured() {
		if a := p.decider.Probe(p.ctx, t.f.Params, t.breaks(fns)); a.Settled() {
			return a
		}
	}
	for _, s := range core.Statements(core.All(p.Laws)) {
		if a := p.decider.Probe(p.ctx, s.Vars, p.violates(fns, s)); a.Settled() {
			return a
		}
	}
	return verdict.Evidence{}
}

func (p *pass) plausible(fns []core.Term) bool { return !p.quickBreach(fns).Settled() }

// solution returns fns if they are proved to meet the spec, and otherwise nil.
func (p *pass) solution(name string, fns []core.Term) *verdict.Solution {
	if !p.plausible(fns) {
		return nil
	}
	return proved(verdict.Solution{Fns: fns}, p.proves(name, fns))
}

// proved returns s with its proof, or nil if b is none.
func proved(s verdict.Solution, b breach) *verdict.Solution {
	if b.Outcome() != verdict.None {
		return nil
	}
	s.Breach = b.Evidence
	return &s
}

// solution returns the proposal if it is proved to be one, and otherwise nil.
func (p *proposal) solution() *verdict.Solution { return proved(p.Solution, p.breach()) }

const maxProposals = 6

// propose returns the plausible ones among the functions that follow the spec's own equations.
func (p *pass) propose() []*proposal {
	var all []*proposal
	terminates := func(def *core.Def) bool { return p.descends(def).Outcome() == verdict.None }
	for _, fns := range synth.Candidates(p.ctx, p.Spec, terminates, p.suits) {
		if len(all) < maxProposals && (p.opaque == "" || len(all) == 0) && p.ctx.Err() == nil && p.plausible(fns) {
			name := fmt.Sprint("candidate-", len(all)+1)
			search := sync.OnceValue(func() breach { return p.proves(name, fns) })
			all = append(all, &proposal{Solution: verdict.Solution{Fns: fns}, breach: search})
		}
	}
	return all
}

// suits reports whether fn passes brief tests of the parts that speak of the ith function alone.
func (p *pass) suits(i int, fn core.Term) bool {
	return len(p.Functions) == 1 || !slices.ContainsFunc(p.targets[i].own(func(*core.Var) bool { return false }),
		func(s *part) bool {
			return p.probe(s.Vars, core.Replace(s.Breach(), p.Unknowns()[i:i+1], []core.Term{fn})) != nil
		})
}

// firstSolution returns a solution whose functions can be written down, or nil.
func (p *pass) firstSolution() *verdict.Solution {
	anything := synthesisGoal{verdict.Realizable, "a function that meets the spec", nil, core.True}
	numeric := slices.ContainsFunc(p.Functions, func(f *core.Function) bool { return f.Result.T.Numeric() })
	if s, _ := p.known(anything); s != nil || p.opaque != "" || len(p.Laws) == 0 && !numeric {
		return s
	}
	s, _ := p.fitted(anything, synth.Fits(p.ctx, p.Spec), nil)
	return s
}

// A synthesisGoal is a formula about the spec's functions that a solution should make true, for some values of vars.
type synthesisGoal struct {
	name, meaning string
	vars          []*core.Var
	formula       core.Term
}

// solutionWhere looks for a solution that achieves a goal: among those at hand,
// then by changing one of them, then by fitting.
func (p *pass) solutionWhere(want synthesisGoal) (*verdict.Solution, verdict.Evidence) {
	if s, found := p.known(want); s != nil {
		return s, found
	}
	base := p.base()
	if base == nil {
		return nil, verdict.Evidence{}
	}
	if found := p.achieves(want, base.Fns); found.Outcome() == verdict.Found {
		return base, found
	}
	if s, found := p.fitted(want, synth.Changes(p.Spec, core.Terms(p.Unknowns())), base); s != nil {
		return s, found
	}
	return p.fitted(want, synth.Fits(p.ctx, p.Spec), nil)
}

func (p *pass) achieves(want synthesisGoal, fns []core.Term) verdict.Evidence {
	return p.find(want.name, want.meaning, want.vars, p.about(fns, want.formula), decide.Glance)
}

// known looks among the implementations and the proposals.
func (p *pass) known(want synthesisGoal) (*verdict.Solution, verdict.Evidence) {
	return p.among(func(fns []core.Term) verdict.Evidence { return p.achieves(want, fns) })
}

// obvious is known, for a goal that the briefest testing shows to be achieved.
func (p *pass) obvious(want synthesisGoal) (*verdict.Solution, verdict.Evidence) {
	return p.among(func(fns []core.Term) verdict.Evidence {
		if p.probe(want.vars, p.about(fns, want.formula)) == nil {
			return verdict.Evidence{}
		}
		return p.achieves(want, fns)
	})
}

func (p *pass) among(achieves func([]core.Term) verdict.Evidence) (*verdict.Solution, verdict.Evidence) {
	for _, source := range []func() []*proposal{func() []*proposal { return p.given }, p.proposals} {
		for _, each := range source() {
			if each.Fns == nil {
				continue
			}
			if found := achieves(each.Fns); found.Outcome() == verdict.Found && each.solution() != nil {
				return each.solution(), found
			}
		}
	}
	return nil, verdict.Evidence{}
}

// Each hole takes about one round to settle.
const fitRounds = 8

// fitted has the solver fill the holes of each template in turn. With a base, the templates are changes to it.
func (p *pass) fitted(
	want synthesisGoal, templates []synth.Template, base *verdict.Solution,
) (*verdict.Solution, verdict.Evidence) {
	closed := func(fns []core.Term) verdict.Solution {
		if base == nil {
			return verdict.Solution{Fns: fns}
		}
		return p.changed(*base, fns)
	}
	for _, t := range templates {
		if p.ctx.Err() != nil {
			break
		}
		open := closed(t.Open()).Fns
		formula := core.And(p.about(open, want.formula), p.whole(open))
		goal := p.goal(want.name+"-fit", want.meaning, slices.Concat(t.Holes, want.vars), formula, decide.Glance)
		var a verdict.Evidence
		// One query can place a point among numbers, where guess after guess would only move it along.
		if t.Local && !slices.ContainsFunc(t.Holes, func(v *core.Var) bool { return v.T.Has((*core.Type).Recursive) }) {
			a = p.decider.Find(p.ctx, goal)
		} else {
			a = p.decider.Fit(p.ctx, goal, fitRounds+len(t.Holes))
		}
		if a.Outcome() != verdict.Found {
			continue
		}
		// What is reported is the tidied function, so that is the one to prove.
		filled := closed(t.Filled(a.Example()))
		s := p.solution(goal.Name, filled.Fns)
		if s == nil {
			continue
		}
		s.Change = filled.Change
		if found := p.achieves(want, s.Fns); found.Outcome() == verdict.Found {
			return s, found
		}
	}
	return nil, verdict.Evidence{}
}

// bind returns fns as values of the spec's function variables.
func (p *pass) bind(fns []core.Term) core.Bindings {
	var bound core.Bindings
	for i, v := range p.Unknowns() {
		if l, ok := fns[i].(*core.Lambda); ok {
			bound = append(bound, core.Binding{Var: v, Value: l})
		} else if value, err := eval.Run(fns[i], nil); err == nil {
			bound = append(bound, core.Binding{Var: v, Value: value})
		}
	}
	return bound
}

// solutionIn returns the functions that a search for solutions found for vars,
// with the spec's names for their parameters.
func (p *pass) solutionIn(found verdict.Evidence, vars []*core.Var) *verdict.Solution {
	example := found.Example()
	s := &verdict.Solution{Breach: verdict.Not(found, "solution")}
	for i, v := range vars {
		params := p.Functions[i].Params
		s.Fns = append(s.Fns, core.Fun(params, core.App(core.Literal(example.Of(v), v.T), core.Terms(params)...)))
	}
	return s
}

// describe shows the functions of a solution, one a line.
func (p *pass) describe(label string, s verdict.Solution) []string {
	if s.Name != "" {
		return []string{label + ": the implementation " + s.Name}
	}
	lines := make([]string, len(s.Fns))
	for i, fn := range s.Fns {
		lines[i] = fmt.Sprintf("%s: %s := %s", label, p.Functions[i].Var.Name, core.Format(fn))
	}
	return lines
}

// describeSecond is describe for the second solution of a witness. Of a patch it shows only what is changed,
// and calls the first solution old.
func (p *pass) describeSecond(label string, s verdict.Solution) (lines []string) {
	if s.Change == nil {
		return p.describe(label, s)
	}
	old := lo.Map(p.Unknowns(), func(v *core.Var, _ int) core.Term {
		return &core.Var{Name: "old." + lastName(v.Name), T: v.T}
	})
	for i, f := range p.Functions {
		if s.Change[i] != core.Term(f.Var) {
			change := core.Format(p.about(old, s.Change[i]))
			lines = append(lines, fmt.Sprintf("%s: the same, but for %s := %s", label, f.Var.Name, change))
		}
	}
	return lines
}

func lastName(name string) string { return name[strings.LastIndexByte(name, '.')+1:] }
