package check

import (
	"cmp"
	"slices"

	"github.com/samber/lo"

	"github.com/tightspec/tightspec/core"
	"github.com/tightspec/tightspec/core/eval"
	"github.com/tightspec/tightspec/core/hazard"
)

// A point is a valid input at which a function may be patched.
type point struct {
	input core.Bindings
	old   core.Value // what the start gives there; nil if that cannot be computed
	// corner says that a number in it is 0, or a list empty. A gap there seldom hurts.
	corner bool
}

// Limits on the inputs of one function.
const (
	pointsPerSource = 14
	drawnPoints     = 40
	longestPoint    = 160 // characters
)

// usualInputs returns small inputs, those made of the spec's constants, and some drawn at random.
func (t *target) usualInputs() (inputs []core.Bindings) {
	about := core.And(t.pre, termOf(t.own(func(*core.Var) bool { return true })))
	m := &eval.Machine{Fuel: eval.Fuel / 4, PerRun: patchRun, Done: t.ctx.Done()}
	add := func(n int, source eval.Candidates) {
		inputs = slices.AppendSeq(inputs, eval.Take(n, m.Satisfying(t.pre, eval.Take(20*n, source))))
	}
	for size := range 3 {
		add(pointsPerSource, eval.Inputs(t.f.Params, size))
	}
	add(pointsPerSource, eval.AtConstants(about).Inputs(t.f.Params, 1))
	add(drawnPoints, eval.NewSampler(about, t.decider.Seed).Inputs(t.f.Params, 1, 3))
	return slices.DeleteFunc(inputs, func(input core.Bindings) bool { return len(input.String()) > longestPoint })
}

// points returns the valid ones among inputs on which the start does not panic: ordinary ones first, then short ones.
func (s *tester) points(t *target, inputs []core.Bindings) (all []point) {
	call := t.call(s.named)
	panics, _ := hazard.Certain(call, func(t core.Term) core.Term {
		if hazard.Divides(t) {
			return nil
		}
		return hazard.Undefined(t)
	})
	for _, input := range lo.UniqBy(inputs, core.Bindings.String) {
		if !s.machine.Is(true, t.pre, input) || s.machine.Is(true, panics, input) {
			continue
		}
		old, _ := s.machine.Run(call, input)
		all = append(all, point{input, old, slices.ContainsFunc(input, isCorner)})
	}
	slices.SortStableFunc(all, func(a, b point) int {
		return cmp.Or(cmp.Compare(lo.Ternary(a.corner, 1, 0), lo.Ternary(b.corner, 1, 0)),
			cmp.Compare(len(a.input.String()), len(b.input.String())))
	})
	return all
}

func isCorner(b core.Binding) bool {
	empty, ok := core.Default(b.Var.T)
	_, sequence := b.Var.T.Sequence()
	sized := sequence || b.Var.T.Numeric() || b.Var.T.Holds((*core.Type).Recursive)
	return ok && sized && core.EqualValues(empty, b.Value)
}

const maxRegions = 8

// regions returns conditions on the parameters under which the function may be changed as a whole:
// always, where the hypotheses of the demands fail, and where one parameter has its least value.
func (t *target) regions(demands []demand) []core.Term {
	var guards, least []core.Term
	for _, d := range demands {
		for _, s := range core.Statements(d.term) {
			own := lo.Filter(core.Conjuncts(core.And(s.Guards...)), func(guard core.Term, _ int) bool {
				same := func(pre core.Term) bool { return core.Same(pre, guard) }
				return core.Over(guard, t.f.Params...) && !slices.ContainsFunc(core.Conjuncts(t.pre), same)
			})
			if len(own) > 0 {
				guards = core.AppendNew(guards, core.And(own...))
			}
		}
	}
	for _, param := range t.f.Params {
		if v, ok := core.Default(param.T); ok && len(t.f.Params) > 1 && !param.T.HasFunc() {
			least = append(least, core.Eq(param, core.Literal(v, param.T)))
		}
	}
	all := []core.Term{core.True}
	if len(guards) <= maxRegions/2 {
		all = core.AppendNew(all, core.Not(core.Or(guards...)))
	}
	all = core.AppendNew(all, least...)
	all = core.AppendNew(all, lo.Map(guards, func(guard core.Term, _ int) core.Term { return core.Not(guard) })...)
	// A second solution must be one that can be run, and read.
	all = slices.DeleteFunc(all, func(where core.Term) bool {
		opaque := core.ContainsDeep(where, core.AnyCode, func(call *core.Call) bool {
			return call.Def.Body() == nil && call.Def.Float == 0
		})
		return opaque || core.Contains[*core.Quant](where, nil) || len(core.Format(where)) > longestPoint/2
	})
	return all[:min(len(all), maxRegions)]
}
