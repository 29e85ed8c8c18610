package check

import (
	"cmp"
	"slices"

	"github.com/tightspec/tightspec/core"
	"github.com/tightspec/tightspec/decide"
	"github.com/tightspec/tightspec/eval"
)

func (p *pass) decideRealizable() Result {
	r, moot := p.moot(p.result(Realizable, "", p.Pos))
	if moot {
		return r
	}
	r.Claim = core.Exists(p.Unknowns(), core.All(p.Closed()))
	for _, impl := range p.given {
		if b := impl.breach(); b.Outcome == decide.None {
			return p.realizedBy(r, impl.Solution, b.Evidence)
		}
	}
	// The first proposal follows the spec's equations, and is the likeliest.
	if first := p.proposals(); len(first) > 0 && first[0].breach().Outcome == decide.None {
		return p.realizedBy(r, first[0].Solution, first[0].breach().Evidence)
	}
	each := p.everyInput()
	switch {
	case each.Outcome == decide.Found:
		return p.noResult(r, each.Example)
	case each.Failed, each.Outcome == decide.None && p.allLocal:
		return r.absent(each, "every input has an allowed result")
	}
	ask := func(clauses []core.Clause, effort decide.Effort) decide.Goal {
		return p.goal(Realizable, "a function that meets the spec", p.Unknowns(), core.All(clauses), effort)
	}
	clashes := func(clauses []core.Clause) bool {
		return p.refutes(Realizable, "a function that meets the clauses", p.Unknowns(), core.All(clauses), decide.Glance)
	}
	if len(p.Laws) > 0 && clashes(p.Closed()) {
		return p.atOdds(r, core.BySolver, clash(p.Closed(), clashes))
	}
	if len(p.Laws) == 0 && each.Outcome == decide.NoneSmall && len(p.given) > 0 {
		return r.absent(each, "every input has an allowed result")
	}
	if s := p.base(); s != nil {
		return p.realizedBy(r, *s, core.BySolver)
	}
	if len(p.Laws) == 0 {
		return r.absent(each, "every input has an allowed result")
	}
	switch a := p.decider.Find(p.ctx, ask(p.Closed(), decide.Proof)); {
	case a.Outcome == decide.Found:
		return p.realizedBy(r, *p.solutionIn(a.Example, p.Unknowns()), a.Evidence)
	case a.Outcome == decide.None:
		return p.atOdds(r, a.Evidence, clash(p.Closed(), func(rest []core.Clause) bool {
			return p.decider.Find(p.ctx, ask(rest, decide.Glance)).Outcome == decide.None
		}))
	case a.Failed, a.SolverTrouble:
		return r.absent(a, "")
	case p.allLocal:
		return r.absent(each, "every input has an allowed result")
	}
	return r.with(core.Unknown, core.NoEvidence, "no function was proved to meet the laws, and no clash among them was found; an implementation that conforms would settle it")
}

func (p *pass) realizedBy(r Result, s Solution, evidence core.Evidence) Result {
	r = r.with(core.Proved, evidence, "%s meets the spec", cmp.Or(s.Name, "a function that was found"))
	if s.Fns != nil {
		r.Witness = &Witness{Functions: []Solution{s}}
	}
	return r
}

// demands returns what each input asks of its result, and the inputs that it is asked of.
func (p *pass) demands() (clauses []core.Clause, inputs core.Term) {
	clauses = slices.Concat(p.Ensures, p.local)
	if len(p.local) == 0 {
		return clauses, p.pre
	}
	for i := range p.Ensures {
		clauses[i].Term = core.Implies(p.pre, clauses[i].Term)
	}
	return clauses, core.True
}

// everyInput looks for an input that has no allowed result.
func (p *pass) everyInput() decide.Answer {
	clauses, inputs := p.demands()
	if len(clauses) == 0 {
		return nothingToFind()
	}
	const meaning = "an input with no allowed result"
	formula := core.And(inputs, core.Not(core.Exists([]*core.Var{p.f.Result}, core.All(clauses))))
	var direct decide.Answer
	if !p.f.Result.T.Has((*core.Type).Recursive) {
		if direct = p.findGiven(p.pre, Realizable, meaning, p.f.Params, formula, decide.Glance); direct.Settled() {
			return direct
		}
	}
	for _, impl := range p.given {
		// As far as it conforms, it gives each input an allowed result.
		if b := impl.breach(); b.Outcome == decide.NoneSmall && len(p.Laws) == 0 {
			return b.Answer
		}
	}
	one := p.oneByOne(inputs, core.All(clauses))
	if !one.Settled() && direct.Outcome == decide.NoneSmall {
		return direct
	}
	return one
}

// Limits on solving for each input's result.
const (
	maxInputs  = 400
	maxSolved  = 12
	maxSampled = 24
	maxOwn     = 4000 // of which maxInputs may be valid
)

// oneByOne solves for the result of each small input, and of a few drawn around the spec's constants.
func (p *pass) oneByOne(inputs, allowed core.Term) decide.Answer {
	machine := &eval.Machine{Fuel: 4 * eval.Fuel, PerRun: eval.Fuel / 50, Done: p.ctx.Done()}
	s := inputSolver{pass: p, inputs: inputs, allowed: allowed, machine: machine, done: map[string]bool{}}
	whole := core.And(inputs, allowed)
	scope := eval.ScopeOf(p.f.Params, whole)
	verdict := decide.Answer{Reason: "its inputs cannot be enumerated; an implementation that conforms would settle it"}
	if p.opaque != "" {
		return decide.Answer{Reason: p.opaque + " is opaque, so no result can be tried"}
	}
	finite := !slices.ContainsFunc(p.f.Params, func(v *core.Var) bool { return !v.T.Finite() })
sizes:
	for size := 0; size <= 8*p.decider.Bound && eval.Enumerable(p.f.Params); size += 1 + size/3 {
		for input := range scope.Inputs(p.f.Params, size) {
			if a := s.solve(input); a.Outcome == decide.None || a.Failed {
				return s.unrealizable(a, input)
			} else if a.Outcome != decide.Found {
				if verdict.Outcome == decide.Unknown && s.machine.Fuel <= 0 {
					verdict.Reason = "too many small inputs break the preconditions; an implementation that conforms would settle it"
				} else if verdict.Outcome == decide.Unknown {
					verdict = decide.Answer{Reason: "no result was found " + On(input) + "and there is no proof that there is none; an implementation that conforms would settle it"}
				}
				break sizes
			}
		}
		if finite {
			return nothingToFind()
		}
		if s.metValid && size > 0 {
			bound := scope.Describe(p.f.Params, size)
			verdict = decide.Answer{Outcome: decide.NoneSmall, Evidence: core.ByEnumeration, Bound: bound}
		} else if !s.metValid {
			verdict.Reason = "no small input meets the preconditions; an implementation that conforms would settle it"
		}
	}
	for _, further := range [][]core.Bindings{p.drawnInputs(whole), p.ownInputs(whole)} {
		s.tried, s.solved, s.machine.Fuel = 0, maxSolved/2, max(s.machine.Fuel, eval.Fuel)
		for _, input := range further {
			if a := s.solve(input); a.Outcome == decide.None || a.Failed {
				return s.unrealizable(a, input)
			}
		}
	}
	if verdict.Outcome == decide.Unknown && p.ctx.Err() != nil {
		return decide.Answer{Reason: core.OutOfTime.Error()}
	}
	if p.decider.Solver == nil {
		return decide.Answer{Reason: decide.NoSolver, SolverTrouble: true}
	} else if s.trouble.SolverTrouble {
		return s.trouble
	}
	return verdict
}

// drawnInputs returns an input that meets the preconditions, and a few drawn around the constants of formula.
func (p *pass) drawnInputs(formula core.Term) []core.Bindings {
	sampler := eval.NewSampler(formula, p.decider.Seed)
	inputs := make([]core.Bindings, maxSampled)
	for i := 0; i < maxSampled && p.ctx.Err() == nil; i++ {
		inputs[i] = sampler.Input(p.f.Params)
	}
	if len(p.Requires) > 0 {
		inputs[0] = p.input().Example
	}
	return slices.DeleteFunc(inputs, func(input core.Bindings) bool { return input == nil })
}

// ownInputs returns inputs that are made of the numbers, characters and strings of formula itself.
func (p *pass) ownInputs(formula core.Term) (inputs []core.Bindings) {
	for input := range eval.AtConstants(formula).Inputs(p.f.Params, 1) {
		inputs = append(inputs, input)
		if len(inputs) == maxOwn {
			break
		}
	}
	return inputs
}

type inputSolver struct {
	*pass
	inputs, allowed core.Term
	machine         *eval.Machine
	done            map[string]bool
	metValid        bool // an input that was solved meets the preconditions
	tried, solved   int
	trouble         decide.Answer
}

// solve is Found also for an input of which nothing is asked.
func (s *inputSolver) solve(input core.Bindings) decide.Answer {
	found := decide.Answer{Outcome: decide.Found}
	if s.machine.Is(false, s.inputs, input) {
		return found
	}
	if s.ctx.Err() != nil {
		return decide.Answer{}
	}
	key := input.String()
	if s.done[key] {
		return found
	}
	if s.tried++; s.tried > maxInputs || !s.machine.Is(true, s.inputs, input) {
		return decide.Answer{}
	}
	result, formula := []*core.Var{s.f.Result}, input.Apply(s.allowed)
	if found.Example = s.probe(result, formula); found.Example == nil {
		if s.solved++; s.solved > maxSolved {
			return decide.Answer{}
		}
		if found = s.find(Realizable+"-input", "an allowed result "+On(input), result, formula, decide.Full); found.Outcome != decide.Found {
			if found.SolverTrouble {
				s.trouble = found
			}
			if found.Outcome != decide.None {
				s.solved += maxSolved / 4
			}
			return found
		}
	}
	s.done[key] = true
	s.metValid = s.metValid || s.machine.Is(true, s.pre, input)
	return found
}

func (s *inputSolver) unrealizable(a decide.Answer, input core.Bindings) decide.Answer {
	if a.Failed {
		return a
	}
	s.tried, s.solved = 0, maxSolved/2
	input = eval.ShrinkContext(s.ctx, input, maxInputs, func(smaller core.Bindings) bool {
		return s.solve(smaller).Outcome == decide.None
	})
	return decide.Answer{Outcome: decide.Found, Evidence: core.ByReplay, Example: input}
}

func (p *pass) noResult(r Result, input core.Bindings) Result {
	clauses, _ := p.demands()
	clashing := clash(clauses, func(rest []core.Clause) bool {
		return p.find(Realizable+"-clash", "an allowed result", []*core.Var{p.f.Result}, input.Apply(core.All(rest)), decide.Glance).Outcome == decide.None
	})
	r = r.with(core.Refuted, core.ByReplay, "no function meets the spec of %s", p.Name())
	r.Details = append([]string{On(input) + "no result meets " + List(Names(clashing))}, Quote(clashing...)...)
	if holds, _ := eval.Run(p.pre, input); holds == core.Bool(false) {
		r.Details = append(r.Details, "that input is outside the preconditions: a law has no hidden guard")
	}
	r.Witness = &Witness{Input: input, Clauses: Names(clashing)}
	r.Question = "what should " + p.Name() + " return there, or should a precondition rule it out?"
	return r
}

func (p *pass) atOdds(r Result, evidence core.Evidence, clashing []core.Clause) Result {
	r = r.with(core.Refuted, evidence, "no function meets the spec of %s", p.Name())
	r.Details = slices.Concat([]string{"none meets " + List(Names(clashing))}, Quote(clashing...), p.outside(core.All(clashing), nil))
	r.Witness, r.Question = &Witness{Clauses: Names(clashing)}, "which of these should give way?"
	return r
}
