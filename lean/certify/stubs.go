package certify

import (
	"context"
	"slices"
	"strings"

	"github.com/tightspec/tightspec/core"
	"github.com/tightspec/tightspec/core/eval"
	"github.com/tightspec/tightspec/verdict"
)

// maxInputs is the most inputs at which one statement is held against a constant function.
const maxInputs = 4

// stubs states rejects-stubs. A witness's stub has to break the spec. Without
// one, every stub has to, which is more than the property asks: it spares a
// stub that is the only solution.
func (s *stater) stubs(r verdict.Result) claim {
	if r.Verdict() == verdict.Refuted && r.Witness != nil && len(r.Witness.Functions) > 0 {
		stub := s.solution("stub", r.Witness.Functions[0])
		return claim{doc: "The stub breaks the spec.", term: core.Not(s.Meets(stub))}
	}
	if r.Verdict() == verdict.Refuted || len(s.Spec.Functions) > 1 {
		return claim{}
	}
	constant := &core.Var{Name: "constant", T: s.f.Result.T}
	breaks := func(body core.Term) core.Term { return core.Not(s.Meets([]core.Term{core.Fun(s.f.Params, body)})) }
	parts := []core.Term{core.Forall([]*core.Var{constant}, breaks(constant))}
	for _, v := range s.f.Params {
		if v.T.Equal(constant.T) {
			parts = append(parts, breaks(v))
		} else if v.T.Kind == core.KindNat && constant.T.Kind == core.KindInt {
			parts = append(parts, breaks(core.NewPrim(core.OpToInt, v)))
		}
	}
	c := claim{doc: "No constant and no argument meets the spec.", term: core.And(parts...), stronger: true}
	holes, named := []string{"?_"}, s.againstConstants(constant)
	for _, part := range parts[1:] {
		start, _ := guide{printer: s.Printer}.step(part, true)
		holes = append(holes, start.term)
	}
	if len(parts) > 1 {
		named = lines("refine ⟨"+strings.Join(holes, ", ")+"⟩", named)
	}
	c.shortcuts = []string{named}
	return c
}

// againstConstants returns tactics that state the ensures of a constant
// function at inputs that no one value suits, as far as the evaluator can tell.
func (s *stater) againstConstants(constant *core.Var) string {
	if len(s.Spec.Ensures()) == 0 || len(s.f.Params) == 0 {
		return ""
	}
	allowed := core.Implies(s.Requires(s.input()), s.Ensures(s.input(), constant))
	ensures := "meets"
	if len(s.Spec.Laws) > 0 {
		ensures += ".1"
	}
	tactics, suits := []string{"intro constant meets"}, core.True
	for range maxInputs {
		value := eval.Search(context.Background(), []*core.Var{constant}, suits, searchFuel, 0).Example
		if value == nil {
			break
		}
		input := eval.Search(context.Background(), s.f.Params, core.Not(value.Apply(allowed)), searchFuel, 0).Example
		if input == nil {
			return ""
		}
		at := "have := " + ensures
		for _, v := range s.f.Params {
			at += " " + s.Value(input.Apply(v))
		}
		tactics, suits = append(tactics, at), core.And(suits, input.Apply(allowed))
	}
	return lines(append(tactics, "clear meets")...)
}

// inferStubs brings rejects-stubs in line with what Lean made of determined. A
// stub that meets a determined spec is its only solution, and one is a fault
// only where there is another.
func inferStubs(results []verdict.Result) {
	find := func(check string) int {
		return slices.IndexFunc(results, func(r verdict.Result) bool { return r.Title() == check })
	}
	at := find(verdict.RejectsStubs)
	if at < 0 || results[at].Moot() || results[at].Failed() {
		return
	}
	r := &results[at]
	var d verdict.Result
	if i := find(verdict.Determined); i >= 0 {
		d = results[i]
	}
	provedElsewhere := r.Verdict() == verdict.Proved && r.Basis() != verdict.ByKernel
	switch {
	case d.Failed() && (r.Verdict() == verdict.Refuted || provedElsewhere):
		*r = r.Revised(r.Draft().Blank().Unknown("this may rest on the verdict on determined, which Lean contradicts"))
	case r.Verdict() == verdict.Refuted:
		if r.Basis() == verdict.ByKernel && d.Basis() != verdict.ByKernel {
			*r = r.Revised(r.Draft().On(r.Evidence().WithoutKernel(verdict.ByReplay), "%s", r.Message))
			*r = unconfirmed(*r, "it proved that the stub meets the spec, but not that another function does")
		}
	case d.Verdict() == verdict.Proved && d.Basis() == verdict.ByKernel:
		r.Details = slices.DeleteFunc(r.Details, func(line string) bool { return strings.HasPrefix(line, Unconfirmed) })
		*r = r.Confirmed(d.Evidence(), "the spec has at most one solution")
	}
}
