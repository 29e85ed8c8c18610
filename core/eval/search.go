package eval

import (
	"context"
	"slices"

	"github.com/tightspec/tightspec/core"
)

// A Finding is what Search came to.
type Finding struct {
	// Example, if not nil, makes the formula evaluate to true.
	Example core.Bindings
	// Covered is the largest size at which every value was tried and gave false, or -1.
	Covered int
	// Bound says in words which values those are.
	Bound string
	// Whole says that there are no other values than those covered.
	Whole bool
	// Doubtful are values on which nothing was false, and something stuck.
	Doubtful []core.Bindings
	// Stuck, if not nil, is why some value could not be judged.
	Stuck *Stuck
}

const (
	largestSize = 256
	maxDoubtful = 4
	retries     = 12
)

// ThoroughFuel is the least with which Search also goes through the formula's own constants.
const ThoroughFuel = 1_000_000

// A search binds variables in order, and tests each conjunct as soon as it can.
type search struct {
	Finding
	m       *Machine
	vars    []*core.Var
	stages  [][]core.Term // stages[i] needs the first i variables
	scope   *Scope
	sampler *Sampler
	doubted bool
}

func newSearch(vars []*core.Var, formula core.Term, scope *Scope) *search {
	s := &search{Finding: Finding{Covered: -1}, vars: vars, scope: scope, stages: make([][]core.Term, len(vars)+1)}
	for _, c := range core.Conjuncts(formula) {
		last := 0
		for _, v := range core.FreeVars(c) {
			last = max(last, slices.Index(vars, v)+1)
		}
		s.stages[last] = append(s.stages[last], c)
	}
	return s
}

// Search looks for values of vars that make formula true: first through all
// small values, then at random, until the fuel is gone or ctx ends.
func Search(ctx context.Context, vars []*core.Var, formula core.Term, fuel int, seed uint64) Finding {
	s := newSearch(vars, formula, ScopeOf(vars, formula))
	machine := func(share int) *Machine { return &Machine{Fuel: share, PerRun: fuel / 8, Done: ctx.Done()} }
	finite := !slices.ContainsFunc(vars, func(v *core.Var) bool { return !v.T.Finite() })
	enumerable := Enumerable(vars)
	s.m = machine(fuel / 2)
	if finite {
		s.m = &Machine{Fuel: fuel, Done: ctx.Done()}
	}
	for size := range Growing(largestSize, 4) {
		if !enumerable || !s.exhaust(nil, size, false) {
			break
		}
		if !s.doubted {
			s.Covered, s.Whole = size, finite
		}
		if finite {
			return s.Finding
		}
	}
	if s.Example != nil || len(vars) == 0 {
		return s.Finding
	}
	if s.Covered >= 0 {
		s.Bound = s.scope.Describe(vars, s.Covered)
	}
	s.m, s.sampler = machine(fuel/2), NewSampler(formula, seed)
	for round := 0; s.m.Fuel > 0 && s.Example == nil; round++ {
		s.sampler.Size = 2 + round%7
		s.descend()
	}
	if s.Example == nil && enumerable && fuel >= ThoroughFuel {
		s.m, s.scope = machine(fuel/8), AtConstants(formula)
		s.exhaust(nil, 1, false)
	}
	return s.Finding
}

// Holds reports whether the scope is found to hold values of vars, of at most
// this size, that make formula true.
func (s *Scope) Holds(vars []*core.Var, formula core.Term, size, fuel int) bool {
	if !Enumerable(vars) {
		return false
	}
	look := newSearch(vars, formula, s)
	look.m = &Machine{Fuel: fuel, PerRun: fuel / 8}
	for tried := 0; look.exhaust(nil, tried, false) && tried < size; {
		tried = min(2*tried+1, size)
	}
	return look.Example != nil
}

// passes tests the conjuncts that env has just made testable.
func (s *search) passes(env core.Bindings) (passes, doubt bool) {
	s.m.Fuel -= 4
	for _, c := range s.stages[len(env)] {
		switch v := s.m.partial(c, env); v {
		case core.Bool(false):
			return false, false
		case core.Bool(true):
		default:
			doubt, s.Stuck = true, stuckOn(v)
		}
	}
	return true, doubt
}

func (s *search) reach(env core.Bindings, doubt bool) {
	if !doubt {
		s.Example = append(core.Bindings{}, env...)
		return
	}
	s.doubted = true
	seen := slices.ContainsFunc(s.Doubtful, func(other core.Bindings) bool { return SameBindings(env, other) })
	if len(s.Doubtful) < maxDoubtful && !seen && s.m.Fuel > 0 {
		s.Doubtful = append(s.Doubtful, slices.Clone(env))
	}
}

// SameBindings reports whether two lists of bindings hold the same values.
func SameBindings(a, b core.Bindings) bool {
	return slices.EqualFunc(a, b, func(x, y core.Binding) bool { return core.EqualValues(x.Value, y.Value) })
}

// exhaust reports whether it went through all extensions of env and found no example.
func (s *search) exhaust(env core.Bindings, size int, doubt bool) bool {
	passes, doubtful := s.passes(env)
	doubt = doubt || doubtful
	switch {
	case s.m.Fuel <= 0:
		return false
	case !passes:
		return true
	case len(env) == len(s.vars):
		s.reach(env, doubt)
		return doubt
	}
	v := s.vars[len(env)]
	return s.scope.enumerate(s.scope.shapes.of(v.T), size, size, func(value core.Value) bool {
		return s.exhaust(append(env, core.Binding{Var: v, Value: value}), size, doubt)
	})
}

func (s *search) descend() {
	var env core.Bindings
	passes, doubt := s.passes(env)
	for passes && len(env) < len(s.vars) {
		v := s.vars[len(env)]
		passes = false
		for try := 0; try < retries && !passes; try++ {
			value := s.sampler.Draw(v.T, env)
			if value == nil {
				s.m.Fuel, s.Stuck = 0, anyType
				if v.T.Unwieldy() {
					s.Stuck = unwieldy
				}
				return
			}
			s.m.Fuel -= core.Parts(value, largestSample) * 4
			if try%3 == 0 {
				value = s.steer(env, v, value)
			}
			var doubtful bool
			extended := append(slices.Clip(env), core.Binding{Var: v, Value: value})
			passes, doubtful = s.passes(extended)
			if passes {
				env, doubt = extended, doubt || doubtful
			}
		}
	}
	if passes {
		s.reach(env, doubt)
	}
}

// steer replaces parts of a drawn value by what the formula compares them with.
func (s *search) steer(env core.Bindings, v *core.Var, drawn core.Value) core.Value {
	probed, fill := s.open(drawn, v.T)
	for _, c := range s.stages[len(env)+1] {
		s.m.probing++
		s.m.partial(c, append(env, core.Binding{Var: v, Value: probed}))
		s.m.probing--
	}
	return fill()
}

// open returns drawn with probes for its parts, and a way to fill them from their hints.
func (s *search) open(drawn core.Value, t *core.Type) (probed core.Value, fill func() core.Value) {
	h := &hole{}
	probed = h
	if node, ok := drawn.(*core.Node); ok && !t.Recursive() && (len(t.Ctors()) == 1 || s.sampler.oneIn(2)) {
		parts, fills := make([]core.Value, len(node.Fields)), make([]func() core.Value, len(node.Fields))
		for i, field := range t.Fields(node.Ctor) {
			parts[i], fills[i] = s.open(node.Fields[i], field)
		}
		return &core.Node{Ctor: node.Ctor, Fields: parts}, func() core.Value {
			filled := make([]core.Value, len(fills))
			for i, fill := range fills {
				filled[i] = fill()
			}
			return &core.Node{Ctor: node.Ctor, Fields: filled}
		}
	} else if t.Numeric() {
		probed = &span{Range: t.Values(), probe: &h.probe}
	} else if !ok && t.Kind != core.KindFloat {
		probed = drawn
	}
	return probed, func() core.Value {
		if len(h.hints) == 0 {
			return drawn
		}
		hint := pick(s.sampler, h.hints)
		if n, ok := hint.(core.Int); ok {
			if !t.Values().Contains(n) {
				return drawn
			}
			return s.sampler.Vary(n, t)
		}
		return hint
	}
}
