package check

import (
	"slices"

	"github.com/tightspec/tightspec/core"
	"github.com/tightspec/tightspec/core/eval"
	"github.com/tightspec/tightspec/core/words"
	"github.com/tightspec/tightspec/decide"
	"github.com/tightspec/tightspec/verdict"
)

// Limits on solving for each input's result.
const (
	maxInputs  = 400
	maxSolved  = 12
	maxSampled = 24
	maxOwn     = 4000 // of which maxInputs may be valid
)

// oneByOne solves for the result of each small input, and of a few drawn around the spec's constants.
func (t *target) oneByOne(inputs, allowed core.Term) verdict.Evidence {
	machine := &eval.Machine{Fuel: 4 * eval.Fuel, PerRun: eval.Fuel / 50, Done: t.ctx.Done()}
	s := inputSolver{target: t, inputs: inputs, demanded: allowed, machine: machine, done: map[string]bool{}}
	whole := core.And(inputs, allowed)
	if t.opaque != "" {
		return verdict.Undecided(t.opaque + " is opaque, so no result can be tried")
	}
	small := s.small(eval.ScopeOf(t.f.Params, whole))
	if small.Settled() {
		return small
	}
	for _, further := range [][]core.Bindings{t.drawnInputs(whole), t.ownInputs(whole)} {
		s.tried, s.solved, s.machine.Fuel = 0, maxSolved/2, max(s.machine.Fuel, eval.Fuel)
		for _, input := range further {
			if a := s.stuck(input); a.Outcome() == verdict.Found || a.Failed() {
				return s.shrunk(a, input)
			}
		}
	}
	switch {
	case small.Outcome() == verdict.Open && t.ctx.Err() != nil:
		return verdict.Undecided(core.OutOfTime.Error())
	case t.decider.Solver == nil:
		return verdict.NoSolver(decide.NoSolver)
	case s.trouble.SolverTrouble():
		return s.trouble
	}
	return small
}

// small takes the inputs size by size, for as long as each has a result.
func (s *inputSolver) small(scope *eval.Scope) verdict.Evidence {
	var covered verdict.Evidence
	reason := "its inputs cannot be enumerated"
	for size := range eval.Growing(8*s.decider.Bound, 3) {
		if !eval.Enumerable(s.f.Params) {
			break
		}
		input, a := decide.Each(scope, s.f.Params, size, s.stuck)
		if a.Outcome() == verdict.None {
			return a
		}
		if a.Settled() {
			return s.shrunk(a, input)
		}
		if a.Outcome() == verdict.Open {
			reason = "no result was found " + words.On(input) + "and there is no proof that there is none"
			if s.machine.Fuel <= 0 {
				reason = "too many small inputs break the preconditions"
			}
			break
		}
		if !s.metValid {
			reason = "no small input meets the preconditions"
		} else if size > 0 {
			covered = a
		}
	}
	return covered.Because(reason + "; an implementation that conforms would settle it")
}

// drawnInputs returns an input that meets the preconditions, and a few drawn around the constants of formula.
func (t *target) drawnInputs(formula core.Term) []core.Bindings {
	sampler := eval.NewSampler(formula, t.decider.Seed)
	var inputs []core.Bindings
	if t.ctx.Err() == nil {
		inputs = slices.Collect(eval.Take(maxSampled, sampler.Inputs(t.f.Params, eval.UsualSize, eval.UsualSize)))
	}
	if len(t.f.Requires) > 0 {
		inputs = slices.Replace(inputs, 0, min(1, len(inputs)), t.input().Example())
	}
	return slices.DeleteFunc(inputs, func(input core.Bindings) bool { return input == nil })
}

// ownInputs returns inputs that are made of the numbers, characters and strings of formula itself.
func (t *target) ownInputs(formula core.Term) []core.Bindings {
	return slices.Collect(eval.Take(maxOwn, eval.AtConstants(formula).Inputs(t.f.Params, 1)))
}

type inputSolver struct {
	*target
	inputs, demanded core.Term
	machine          *eval.Machine
	done             map[string]bool
	metValid         bool // an input that was solved meets the preconditions
	tried, solved    int
	trouble          verdict.Evidence
}

// stuck is Found if the input is proved to have no allowed result, and None if it has one or nothing is asked of it.
func (s *inputSolver) stuck(input core.Bindings) verdict.Evidence {
	if s.machine.Is(false, s.inputs, input) {
		return verdict.All()
	}
	if s.ctx.Err() != nil {
		return verdict.Evidence{}
	}
	key := input.String()
	if s.done[key] {
		return verdict.All()
	}
	s.tried++
	if s.tried > maxInputs || !s.machine.Is(true, s.inputs, input) {
		return verdict.Evidence{}
	}
	allowed := s.solve(input)
	if allowed.Outcome() == verdict.Found {
		s.done[key] = true
		s.metValid = s.metValid || s.machine.Is(true, s.pre, input)
	}
	return verdict.Not(allowed, "allowed result")
}

// solve looks for an allowed result. Only so many inputs get a solver.
func (s *inputSolver) solve(input core.Bindings) verdict.Evidence {
	result, formula := []*core.Var{s.f.Result}, input.Apply(s.demanded)
	if found := s.decider.Probe(s.ctx, result, formula); found.Settled() {
		return found
	}
	s.solved++
	if s.solved > maxSolved {
		return verdict.Evidence{}
	}
	found := s.find(verdict.Realizable+"-input", "an allowed result "+words.On(input), result, formula, decide.Full)
	if found.SolverTrouble() {
		s.trouble = found
	}
	if found.Outcome() != verdict.Found && found.Outcome() != verdict.None {
		s.solved += maxSolved / 4
	}
	return found
}

// shrunk returns the finding that input has no result, at the least such input.
func (s *inputSolver) shrunk(found verdict.Evidence, input core.Bindings) verdict.Evidence {
	if found.Failed() {
		return found
	}
	s.tried, s.solved = 0, maxSolved/2
	input = eval.Shrink(s.ctx, input, maxInputs, func(smaller core.Bindings) bool {
		return s.stuck(smaller).Outcome() == verdict.Found
	})
	return verdict.Exhibit(found.Showing(input))
}
