package mutate

import (
	"cmp"
	"slices"

	"github.com/samber/lo"

	"github.com/tightspec/tightspec/analyze/diverge/inputs"
	"github.com/tightspec/tightspec/core"
	"github.com/tightspec/tightspec/core/eval"
	"github.com/tightspec/tightspec/core/region"
	"github.com/tightspec/tightspec/verdict"
)

// maxCalls bounds the definitions that are opened in the search for boundaries.
const maxCalls = 64

// boundaries returns a = b for each a < b and a ≤ b that the implementation asks of its parameters.
func (t *trial) boundaries() (edges []core.Term) {
	opened := 0
	var visit func(core.Term) bool
	visit = func(term core.Term) bool {
		if sides := orderedSides(term); sides != nil && core.Over(term, t.differs.vars...) {
			if _, constant := sides[0].(*core.Lit); constant {
				sides = []core.Term{sides[1], sides[0]}
			}
			edge := core.Eq(sides[0], sides[1])
			if !slices.ContainsFunc(edges, func(other core.Term) bool { return core.Same(edge, other) }) {
				edges = append(edges, edge)
			}
		}
		inlined, ok := core.Inline(term)
		if ok && opened < maxCalls {
			opened++
			core.Walk(inlined, visit)
			return false
		}
		return true
	}
	for _, body := range t.impl.Bodies {
		core.Walk(body, visit)
	}
	return edges
}

// orderedSides returns the two sides of a comparison by size, and nil for any other term.
func orderedSides(term core.Term) []core.Term {
	if p, ok := term.(*core.Prim); ok && (p.Op == core.OpLt || p.Op == core.OpLe) {
		return p.Args
	}
	if call, ok := term.(*core.Call); ok && (call.Def.Float == core.FloatLt || call.Def.Float == core.FloatLe) {
		return call.Args
	}
	return nil
}

// plainest returns the input that shows a mutant's difference best. If all that are found lie on one
// boundary, that is the mutant's edge. Among floats, one on no boundary is preferred.
func (t *trial) plainest(m *Mutant) core.Bindings {
	differs := t.differs.formula(m.program)
	shrunk := t.differs.shrink(m.difference.Example(), differs)
	if t.options.ClassesOnly {
		return shrunk
	}
	machine := &eval.Machine{Fuel: mutantFuel, PerRun: t.differs.fuel, Done: t.ctx.Done()}
	shows := func(input core.Bindings, _ int) bool { return machine.Is(true, differs, input) }
	known := append([]core.Bindings{shrunk}, lo.Filter(t.differs.pool, shows)...)
	for _, edge := range t.edges {
		on := func(input core.Bindings) bool { return region.Region{edge}.Holds(input, eval.Fuel) }
		if !lo.EveryBy(known, on) {
			continue
		}
		off := t.decider.Probe(t.ctx, t.differs.vars, core.And(core.Not(edge), differs))
		if off.Outcome() != verdict.Found {
			m.edge = edge
			break
		}
	}
	// Shrinking cannot leave an infinity, which says nothing of a threshold.
	if !slices.ContainsFunc(t.differs.vars, func(v *core.Var) bool { return v.T.HasFloat() }) {
		return shrunk
	}
	onEdge := func(input core.Bindings) int {
		return lo.CountBy(t.edges, func(edge core.Term) bool { return region.Region{edge}.Holds(input, eval.Fuel) })
	}
	finite := lo.Filter(known, func(input core.Bindings, _ int) bool { return inputs.Finite(input) })
	if len(finite) == 0 {
		return shrunk
	}
	return slices.MinFunc(finite, func(a, b core.Bindings) int {
		return cmp.Or(cmp.Compare(onEdge(a), onEdge(b)), cmp.Compare(inputs.Weight(a), inputs.Weight(b)))
	})
}

// edgeOf returns the boundary that sets a question apart, or nil if it has none or the spec's own conditions do that.
func (t *trial) edgeOf(m *Mutant) core.Term {
	if m.edge == nil || !core.Over(m.edge, t.Functions[m.function].Params...) {
		return nil
	}
	allowed, _ := t.inquiry.Allowed()
	cell := region.Around(m.Result.Witness.Input, allowed).Term()
	if t.implies(m, core.And(core.All(t.Functions[m.function].Requires), cell), m.edge) {
		return nil
	}
	return m.edge
}

// implies reports whether a glance finds no input of m's function that meets a and not b.
func (t *trial) implies(m *Mutant, a, b core.Term) bool {
	return t.decider.Probe(t.ctx, t.Functions[m.function].Params, core.And(a, core.Not(b))).Example() == nil
}
