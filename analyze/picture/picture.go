// Package picture samples where a spec with one or two numeric inputs is open.
// It uses the evaluator alone, and no verdict rests on it.
package picture

import (
	"slices"

	"github.com/tightspec/tightspec/core"
	"github.com/tightspec/tightspec/core/eval"
	"github.com/tightspec/tightspec/report"
	"github.com/tightspec/tightspec/verdict"
)

const (
	above, below = 16, 4 // steps on either side of zero, at most
	largest      = 1 << 50
	smallResults = 8
	fuelPerInput = 5000
)

// Of returns the picture for a refuted determined result, or nil if there is none.
func Of(spec *core.Spec, r verdict.Result) *report.Gap {
	w := r.Witness
	if r.Check != verdict.Determined || r.Subject != "" || r.Verdict() != verdict.Refuted || w == nil {
		return nil
	}
	if len(spec.Functions) > 1 {
		return nil
	}
	f := spec.Only()
	if len(f.Params) == 0 || len(f.Params) > 2 || len(spec.Laws) > 0 && len(w.Functions) < 2 {
		return nil
	}
	g, signed := &report.Gap{}, false
	for _, p := range f.Params {
		n, ok := modest(w.Input.Of(p))
		if !ok || p.T.Kind != core.KindInt && p.T.Kind != core.KindNat {
			return nil
		}
		g.Axes, g.Witness, signed = append(g.Axes, p.Name), append(g.Witness, n), signed || p.T.Kind == core.KindInt
	}
	g.Step = step(slices.Concat(g.Witness, constants(spec)))
	if signed {
		g.First = min(-below, slices.Min(g.Witness)/g.Step-1) * g.Step
	}
	s, height := newSampler(spec, w), g.First
	if len(f.Params) == 2 {
		height = above * g.Step
	}
	for y := g.First; y <= height; y += g.Step {
		var row []byte
		for x := g.First; x <= above*g.Step; x += g.Step {
			row = append(row, s.at(x, y))
		}
		g.Rows = append(g.Rows, string(row))
	}
	return g
}

func modest(v core.Value) (int64, bool) {
	number, isNumber := v.(core.Int)
	n, small := number.Small()
	return n, isNumber && small && max(n, -n) < largest
}

func constants(spec *core.Spec) (found []int64) {
	clauses := core.All(spec.Clauses())
	core.WalkDeep(clauses, core.UserCode, func(t core.Term) {
		if lit, ok := t.(*core.Lit); ok {
			if n, ok := modest(lit.Value); ok {
				found = append(found, n)
			}
		}
	})
	return found
}

// step returns the least round step with which the grid reaches past all of numbers.
func step(numbers []int64) int64 {
	reach := max(slices.Max(numbers), -slices.Min(numbers))
	for power := int64(1); ; power *= 10 {
		for _, lead := range []int64{1, 2, 5} {
			if above*lead*power > reach {
				return lead * power
			}
		}
	}
}

type sampler struct {
	f                *core.Function
	requires, allows core.Term
	other            *core.Var
	agree            core.Term // over the result and other
	candidates       []core.Term
}

func newSampler(spec *core.Spec, w *verdict.Witness) sampler {
	f := spec.Only()
	s := sampler{f: f, requires: core.All(f.Requires), allows: core.All(f.Ensures)}
	s.other = &core.Var{Name: "other", T: f.Result.T}
	s.agree = f.Agree(f.Result, s.other)
	for _, solution := range w.Functions {
		s.candidates = append(s.candidates, f.Of(solution.Fns[0]))
	}
	if len(spec.Laws) > 0 {
		return s // only a function that meets the laws shows a result to be allowed
	}
	for _, impl := range spec.Implementations {
		s.candidates = append(s.candidates, impl.Bodies...)
	}
	for _, p := range f.Params {
		if p.T.Kind == f.Result.T.Kind {
			s.candidates = append(s.candidates, p)
		}
	}
	small := eval.First(smallResults-len(w.Results), f.Result.T, 2)
	for _, v := range slices.Concat(w.Results, small) {
		s.candidates = append(s.candidates, core.Literal(v, f.Result.T))
	}
	return s
}

func (s sampler) at(coordinates ...int64) byte {
	var input core.Bindings
	for i, p := range s.f.Params {
		if p.T.Kind == core.KindNat && coordinates[i] < 0 {
			return report.GapOutside
		}
		input = append(input, core.Binding{Var: p, Value: core.IntOf(coordinates[i])})
	}
	m := &eval.Machine{Fuel: fuelPerInput}
	if meets, err := m.Run(s.requires, input); err != nil {
		return report.GapUnseen
	} else if meets == core.Bool(false) {
		return report.GapOutside
	}
	var first core.Value
	for _, candidate := range s.candidates {
		v, err := m.Run(candidate, input)
		with := append(input, core.Binding{Var: s.f.Result, Value: v})
		switch {
		case err != nil || !m.Is(true, s.allows, with):
		case first == nil:
			first = v
		case m.Is(false, s.agree, append(with, core.Binding{Var: s.other, Value: first})):
			return report.GapOpen
		}
	}
	return report.GapUnseen
}
