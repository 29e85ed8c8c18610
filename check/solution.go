package check

import (
	"fmt"
	"slices"
	"sync"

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
}

// A breach is the search for an input on which functions break the spec.
type breach struct {
	verdict.Evidence
	clause    core.Clause    // if Found: the one that is broken
	of        *target        // if that is an ensures, its function
	statement core.Statement // if it is a law, the part of it
}

func (p *pass) implementation(i int, impl core.Implementation) *proposal {
	made := &proposal{Solution: verdict.Solution{Name: impl.Name}}
	if impl.Bodies != nil {
		made.Fns = p.Lambdas(impl.Bodies)
	}
	made.breach = sync.OnceValue(func() breach {
		if impl.Proved {
			return breach{Evidence: decide.Conformance(impl)}
		}
		return p.breach(fmt.Sprint(verdict.Conforms, "-", i+1, "-", impl.Name), made.Fns, decide.Full)
	})
	return made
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
	return proved(verdict.Solution{Fns: fns}, p.breach(name, fns, decide.Proof))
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
	for _, fns := range synth.Candidates(p.ctx, p.Spec, terminates) {
		if len(all) < maxProposals && (p.opaque == "" || len(all) == 0) && p.ctx.Err() == nil && p.plausible(fns) {
			name := fmt.Sprint("candidate-", len(all)+1)
			search := sync.OnceValue(func() breach { return p.breach(name, fns, decide.Proof) })
			all = append(all, &proposal{verdict.Solution{Fns: fns}, search})
		}
	}
	return all
}

// firstSolution returns a solution whose functions can be written down, or nil.
func (p *pass) firstSolution() *verdict.Solution {
	anything := synthesisGoal{verdict.Realizable, "a function that meets the spec", nil, core.True}
	numeric := slices.ContainsFunc(p.Functions, func(f *core.Function) bool { return f.Result.T.Numeric() })
	if s, _ := p.known(anything); s != nil || p.opaque != "" || len(p.Laws) == 0 && !numeric {
		return s
	}
	s, _ := p.fitted(anything, synth.Fits(p.ctx, p.Spec))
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
	return p.fitted(want, slices.Concat(synth.Changes(p.Spec, base.Fns), synth.Fits(p.ctx, p.Spec)))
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

func (p *pass) fitted(want synthesisGoal, templates []synth.Template) (*verdict.Solution, verdict.Evidence) {
	for _, t := range templates {
		if p.ctx.Err() != nil {
			break
		}
		open := t.Open()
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
		s := p.solution(goal.Name, t.Filled(a.Example()))
		if s == nil {
			continue
		}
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
