package decide

import (
	"slices"

	"github.com/tightspec/tightspec/core"
	"github.com/tightspec/tightspec/core/eval"
)

// A solver uses a quantifier only at terms that it has met. These are terms that
// a proof often needs and a formula often lacks.

const maxConstants = 6

// mentioning returns p with terms in it. A free predicate says nothing of each,
// and keeps the solver from dropping it.
func (p problem) mentioning(terms []core.Term) problem {
	for _, term := range terms {
		seen := &core.Var{Name: "seen", T: core.FuncOf([]*core.Type{term.Type()}, core.BoolType)}
		p.vars, p.formula = append(slices.Clip(p.vars), seen), core.And(p.formula, core.App(seen, term))
	}
	return p
}

// listEnds returns the first two items and the last of each list.
func listEnds(p problem) []core.Term {
	var terms []core.Term
	for _, v := range p.vars {
		if _, ok := v.T.Sequence(); ok && !v.T.HasFunc() {
			list, _ := listOf(v)
			one := core.Number(1, core.NatType)
			last := core.NewPrim(core.OpSub, core.NewPrim(core.OpLength, list), one)
			for _, i := range []core.Term{core.Number(0, core.NatType), one, last} {
				terms = append(terms, core.NewPrim(core.OpNth, list, i))
			}
		}
	}
	return terms
}

// atConstants returns each function of one number at 0, and at the formula's own constants.
func atConstants(p problem) []core.Term {
	var terms []core.Term
	constants := append([]core.Int{{}}, eval.ConstantsOf(p.formula).Numbers...)
	for _, v := range p.vars {
		if v.T.Kind != core.KindFunc || len(v.T.Params()) != 1 || !v.T.Params()[0].Numeric() {
			continue
		}
		for _, n := range constants[:min(len(constants), maxConstants)] {
			if param := v.T.Params()[0]; param.Values().Contains(n) {
				terms = append(terms, core.App(v, core.Literal(n, param)))
			}
		}
	}
	return terms
}
