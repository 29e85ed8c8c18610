package check

import (
	"slices"

	"github.com/tightspec/tightspec/core"
	"github.com/tightspec/tightspec/core/eval"
)

const (
	// Steps of the evaluator: before the solver is asked, after, and for one term.
	briefNearby, longNearby, nearbyRun = 150_000, 20_000_000, 200_000

	nearbyEdits = 24 // tried on each input
)

// nearby looks for a gap on random inputs that are too large for a solver. It
// tries an implementation's result, the values that the spec itself computes
// from the input, and small edits of a result that is allowed. It returns nil
// if it meets none.
func (g gap) nearby(fuel int) core.Bindings {
	allowed, known := hoist(g.allowed(), g.f.Params)
	m := &eval.Machine{Fuel: fuel, PerRun: nearbyRun, Done: g.ctx.Done()}
	sampler := eval.NewSampler(g.formula, g.decider.Seed)
	for input := range sampler.Inputs(g.f.Params, 3, 8) {
		if m.Fuel <= 0 || g.ctx.Err() != nil {
			break
		}
		m.Fuel -= 200 // for drawing
		if !m.Is(true, g.pre, input) {
			continue
		}
		env, candidates := g.candidates(m, input, known)
		var first core.Value
		for i := 0; i < len(candidates) || first != nil && i < len(candidates)+nearbyEdits; i++ {
			var v core.Value
			if i < len(candidates) {
				v = candidates[i]
			} else {
				m.Fuel -= 50
				v = edit(sampler, first, g.f.Result.T, input)
			}
			if v == nil || first != nil && core.EqualValues(first, v) {
				continue
			}
			if !m.Is(true, allowed, append(env, core.Binding{Var: g.f.Result, Value: v})) {
				continue
			}
			if first == nil {
				first = v
				continue
			}
			example := slices.Concat(input, core.Bindings{{Var: g.a, Value: first}, {Var: g.b, Value: v}})
			if m.Is(true, g.formula, example) {
				return example
			}
		}
	}
	return nil
}

// candidates returns input with the values of known, and the results that are worth a try on it.
func (g gap) candidates(m *eval.Machine, input core.Bindings, known []*core.Let) (core.Bindings, []core.Value) {
	var results []core.Value
	for _, impl := range g.Implementations {
		if impl.Bodies != nil {
			if v, err := m.Run(impl.Bodies[g.index], input); err == nil {
				results = append(results, v)
			}
		}
	}
	env := slices.Clone(input)
	for _, let := range known {
		v, err := m.Run(let.Value, env)
		if err != nil {
			continue // where the clauses need it, they are stuck
		}
		env = append(env, core.Binding{Var: let.Var, Value: v})
		if elem, ok := let.Var.T.Sequence(); ok && elem.Equal(g.f.Result.T) {
			results = append(results, core.Elements(let.Var.T, v)...)
		} else if let.Var.T.Equal(g.f.Result.T) {
			results = append(results, v)
		}
	}
	return slices.Clip(env), results
}

// hoist names the parts of t that depend on params alone, so that each is computed once for an input.
func hoist(t core.Term, params []*core.Var) (rest core.Term, known []*core.Let) {
	fixed := slices.Clone(params)
	var visit func(core.Term) core.Term
	visit = func(t core.Term) core.Term {
		if let, ok := t.(*core.Let); ok {
			value := visit(let.Value)
			if v, named := value.(*core.Var); named {
				return visit(core.Replace(let.Body, []*core.Var{let.Var}, []core.Term{v}))
			}
			return &core.Let{Var: let.Var, Value: value, Body: visit(let.Body)}
		}
		_, isCall := t.(*core.Call)
		if !isCall || t.Type().Kind == core.KindFunc ||
			!core.Over(t, fixed...) {
			return core.Map(t, visit)
		}
		v := &core.Var{Name: "known", T: t.Type()}
		fixed, known = append(fixed, v), append(known, &core.Let{Var: v, Value: t})
		return v
	}
	return visit(t), known
}

// edit returns v with one small change, such as a further element made from parts of the input.
func edit(s *eval.Sampler, v core.Value, t *core.Type, input core.Bindings) core.Value {
	elem, ok := t.Sequence()
	if !ok || s.Rand.IntN(3) == 0 {
		return s.Vary(v, t)
	}
	added := s.Draw(elem, input)
	if added == nil {
		return nil
	}
	elems := core.Elements(t, v)
	return core.SequenceOf(t, slices.Insert(elems, s.Rand.IntN(len(elems)+1), added))
}
