package decide

import (
	"slices"

	"github.com/tightspec/tightspec/core"
)

// A law such as f (a + b) = f a + f b matches each pair of calls and makes a third,
// so a solver drowns in its instances. A step of an induction needs it only at the
// variable, its parts and a few constants.

const maxInstances = 220 // of one law

// instantiated returns p with each law about a function replaced by its instances
// around p's variables, and whether there was such a law. It has values if p has.
func (p step) instantiated() (problem, bool) {
	functions := slices.DeleteFunc(slices.Clone(p.vars), func(v *core.Var) bool { return v.T.Kind != core.KindFunc })
	terms, changed := p.neighbours(), false
	var parts []core.Term
	for _, part := range core.Conjuncts(p.formula) {
		if !core.Over(part, functions...) {
			parts = append(parts, part)
			continue
		}
		for _, law := range core.Statements(part) {
			instances := instancesOf(law, terms)
			changed = changed || instances != nil && len(law.Vars) > 1
			if instances == nil {
				instances = []core.Term{law.Term()}
			}
			parts = append(parts, instances...)
		}
	}
	return problem{vars: p.vars, formula: core.And(parts...)}, changed
}

// instancesOf returns law at each choice of terms for its variables; nil if there are none, or too many.
func instancesOf(law core.Statement, terms []core.Term) []core.Term {
	all := []core.Term{core.Implies(core.And(law.Guards...), law.Body)}
	for _, v := range law.Vars {
		var more []core.Term
		for _, t := range terms {
			for i := 0; i < len(all) && t.Type().Equal(v.T); i++ {
				more = append(more, &core.Let{Var: v, Value: t, Body: all[i]})
			}
		}
		all = more
		if len(all) > maxInstances {
			return nil
		}
	}
	return all
}

// neighbours returns the other variables, the parts of the one that the induction
// is on, and the least values of its type.
func (p step) neighbours() []core.Term {
	v := p.on
	others := slices.DeleteFunc(slices.Clone(p.vars), func(u *core.Var) bool { return u == v || u.T.HasFunc() })
	all := core.Terms(others)
	_, sequence := v.T.Sequence()
	switch {
	case v.T.Kind == core.KindInt:
		all = append(all, core.NewPrim(core.OpAdd, v, core.Number(1, v.T)))
		fallthrough
	case v.T.Kind == core.KindNat:
		zero, one := core.Number(0, v.T), core.Number(1, v.T)
		return append(all, v, core.NewPrim(core.OpSub, v, one), zero, one)
	case sequence && !v.T.HasParam(): // a type variable may have no value to stand for the head of []
		list, wrap := listOf(v)
		head := core.NewPrim(core.OpIndex, list, core.Number(0, core.NatType))
		empty := &core.Construct{T: list.Type(), Ctor: core.Nil}
		return append(all, stepDown(v), head, wrap(singleton(list.Type(), head)), wrap(empty))
	}
	return nil
}
