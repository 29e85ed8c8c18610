package read

import (
	"context"
	"slices"

	"github.com/samber/lo"

	"github.com/tightspec/tightspec/core"
	"github.com/tightspec/tightspec/core/eval"
)

// spec returns the spec that some of the claims make, judged where assumed holds too.
func (d *draft) spec(claims []claim, assumed []core.Clause) *core.Spec {
	spec := d.base
	spec.Laws = slices.Clone(spec.Laws)
	spec.Dropped = slices.Clone(spec.Dropped)
	spec.Theorems = slices.Clone(spec.Theorems)
	narrowing := slices.Concat(d.declared, assumed)
	contract := core.Contract{Requires: slices.Concat(spec.Requires(), narrowing), Ensures: spec.Ensures()}
	var outside []core.Clause
	for _, c := range claims {
		if d.isAbout(c.source) {
			spec.Theorems = append(spec.Theorems, c.Theorem)
		}
		law := core.Clause{Name: c.Name, Pos: c.Pos, Text: c.source.Text, Term: c.Formula()}
		ensures, ok := d.pointwise(c, contract.Requires)
		if !ok {
			spec.Laws = append(spec.Laws, law)
			continue
		}
		if slices.ContainsFunc(conjuncts(narrowing), func(t core.Term) bool { return !d.assumes(c, t) }) {
			outside = append(outside, law)
		}
		law.Term = ensures
		contract.Ensures = append(contract.Ensures, law)
	}
	// A law may carry what a theorem says beyond the preconditions to within them.
	if len(spec.Laws) > 0 {
		contract.Ensures = slices.DeleteFunc(contract.Ensures, func(e core.Clause) bool {
			return slices.ContainsFunc(outside, func(law core.Clause) bool { return law.Name == e.Name })
		})
		spec.Laws = append(spec.Laws, outside...)
		if len(narrowing) > 0 && len(d.functions) == 1 {
			// The type of the result binds beyond the preconditions too.
			spec.Laws = append(spec.Laws, d.base.Closed()...)
		}
	}
	whole := &spec
	if len(d.functions) == 1 {
		contract.UpTo = spec.Only().UpTo
		whole = spec.With(spec.Only(), contract)
	}
	whole.Laws = append(whole.Laws, d.respects(whole)...)
	whole.Derivations = lo.Ternary(len(narrowing) == 0, d.base.Derivations, nil)
	return whole
}

func conjuncts(clauses []core.Clause) []core.Term { return core.Conjuncts(core.All(clauses)) }

func includes(terms []core.Term, t core.Term) bool {
	return slices.ContainsFunc(terms, func(u core.Term) bool { return core.Same(t, u) })
}

// points returns the argument lists at which the claim calls the first function, each once.
func (d *draft) points(c claim) (points [][]core.Term) {
	core.Walk(c.Formula(), func(t core.Term) bool {
		call, ok := t.(*core.Apply)
		same := func(point []core.Term) bool { return slices.EqualFunc(point, call.Args, core.Same) }
		if ok && call.Fn == core.Term(d.vars[0]) && !slices.ContainsFunc(points, same) {
			points = append(points, call.Args)
		}
		return true
	})
	return points
}

// general returns the point as variables, if it is made of distinct variables of the claim.
func (c claim) general(point []core.Term) (vars []*core.Var, ok bool) {
	for _, arg := range point {
		v, isVar := arg.(*core.Var)
		if !isVar || !slices.Contains(c.Vars, v) || slices.Contains(vars, v) {
			return nil, false
		}
		vars = append(vars, v)
	}
	return vars, true
}

// pointwise restates a claim as a condition on the parameters and the result,
// without the hypotheses that the preconditions grant.
func (d *draft) pointwise(c claim, requires []core.Clause) (core.Term, bool) {
	points := d.points(c)
	if len(d.functions) > 1 || slices.ContainsFunc(slices.Concat(points...), mayFail) {
		return nil, false
	}
	f := d.base.Only()
	if len(points) != 1 {
		return core.Pointwise(f, c.Formula())
	}
	vars, ok := c.general(points[0])
	if !ok {
		return core.Pointwise(f, c.Formula())
	}
	// The clause keeps its shape: split up, a part without the result would range over all inputs.
	var abstract func(core.Term) core.Term
	abstract = func(t core.Term) core.Term {
		if call, ok := t.(*core.Apply); ok && call.Fn == core.Term(f.Var) {
			return f.Result
		}
		return core.Map(t, abstract)
	}
	restate := func(t core.Term) core.Term { return simplify(core.Replace(abstract(t), vars, core.Terms(f.Params))) }
	granted := conjuncts(requires)
	hypotheses := core.Conjuncts(restate(core.All(c.Hypotheses)))
	guards := slices.DeleteFunc(hypotheses, func(t core.Term) bool { return includes(granted, t) })
	rest := slices.DeleteFunc(slices.Clone(c.Vars), func(v *core.Var) bool { return slices.Contains(vars, v) })
	ensures := core.Forall(rest, core.Implies(core.And(guards...), restate(c.Conclusion)))
	return ensures, !core.Mentions(ensures, f.Var)
}

// onInputs returns, for each general point of a claim, its hypotheses on those inputs alone, over the parameters.
func (d *draft) onInputs(c claim) (all [][]core.Term) {
	for _, point := range d.points(c) {
		vars, ok := c.general(point)
		if !ok {
			continue
		}
		var own []core.Term
		for _, t := range conjuncts(c.Hypotheses) {
			if core.Mentions(t, vars...) && core.Over(t, vars...) {
				own = append(own, core.Replace(t, vars, core.Terms(d.base.Only().Params)))
			}
		}
		all = append(all, own)
	}
	return all
}

// assumes reports whether the claim speaks only of inputs that meet the condition.
func (d *draft) assumes(c claim, condition core.Term) bool {
	all := d.onInputs(c)
	return len(all) > 0 && !slices.ContainsFunc(all, func(own []core.Term) bool { return !includes(own, condition) })
}

// particular names the theorems that speak only of inputs of some shape, such as f 0 or f (x :: xs).
func (d *draft) particular() (names []string) {
	for _, c := range d.claims {
		if len(d.onInputs(c)) == 0 {
			names = append(names, c.Name)
		}
	}
	return names
}

// shared returns the hypotheses on the inputs that all theorems have, beyond
// the preconditions. Theorems about particular inputs have no say.
func (d *draft) shared() (clauses []core.Clause) {
	if len(d.functions) > 1 {
		return nil
	}
	general := slices.DeleteFunc(slices.Clone(d.claims), func(c claim) bool { return len(d.onInputs(c)) == 0 })
	if len(general) == 0 {
		return nil
	}
	for _, t := range d.onInputs(general[0])[0] {
		known := conjuncts(slices.Concat(d.base.Requires(), d.declared, clauses))
		if !includes(known, t) && !slices.ContainsFunc(general, func(c claim) bool { return !d.assumes(c, t) }) {
			text := core.Format(t)
			clauses = append(clauses, core.Clause{Name: text, Pos: general[0].Pos, Term: t, Text: text})
		}
	}
	return clauses
}

// mayExclude reports whether some input may fail the conditions. One such as 0 ≤ xs.length is none that a reader
// should hear of, so this goes by a search and wants no proof.
func (d *draft) mayExclude(conditions []core.Clause) bool {
	const fuel = 20_000
	found := eval.Search(context.Background(), d.base.Only().Params, core.Not(core.All(conditions)), fuel, 0)
	return found.Example != nil || found.Stuck != nil && !eval.OutOfFuel(found.Stuck)
}
