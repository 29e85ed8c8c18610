package check

import (
	"slices"

	"github.com/samber/lo"

	"github.com/tightspec/tightspec/core"
	"github.com/tightspec/tightspec/core/eval"
	"github.com/tightspec/tightspec/decide"
	"github.com/tightspec/tightspec/verdict"
)

// A solver knows an inductive predicate only by its rules, which do not say that it is the least
// one. So it cannot show that a state is out of reach. That takes an invariant: a condition which
// every rule keeps. This file finds one by Houdini's method. It starts from the conjunction of many
// simple conditions, and strikes out those that a rule breaks, until none is broken.
//
// That a state is within reach is shown by writing the rules out to some depth.

// Limits on the search for an invariant, and for a derivation.
const (
	maxConditions = 400
	maxStrikes    = 60
	maxConstants  = 6
	maxModulus    = 12
	deepestProof  = 8
)

// findReached is find for a formula that may assert inductive predicates.
func (p *pass) findReached(
	name, meaning string, vars []*core.Var, formula core.Term, effort decide.Effort,
) verdict.Evidence {
	var claims []*core.Call
	for _, part := range spelt(formula) {
		if call, ok := part.(*core.Call); ok && isInductive(call) && core.Over(call, vars...) {
			claims = append(claims, call)
		}
	}
	if len(claims) == 0 {
		goal := p.goal(name, meaning, vars, formula, effort)
		goal.Expected = true
		return p.decider.Find(p.ctx, goal)
	}
	a := p.find(name, meaning, vars, formula, decide.Glance)
	if a.Settled() {
		return a
	}
	known := formula
	for _, call := range claims {
		known = core.And(known, p.invariant(name, vars, formula, call))
	}
	if proof := p.proof(name, meaning, vars, known, decide.Glance); proof.Settled() {
		return proof
	}
	for depth := 2; depth <= deepestProof; depth *= 2 {
		shallow, ok := derivedWithin(formula, claims, depth)
		if !ok {
			break
		}
		if found := p.find(name, meaning, vars, shallow, decide.Glance); found.Outcome() == verdict.Found {
			return found
		}
	}
	if effort == decide.Glance {
		return a
	}
	return p.find(name, meaning, vars, formula, effort)
}

func isInductive(call *core.Call) bool {
	return call.Def.Inductive && call.Def.Body() != nil && call.Def.Recursive()
}

// byRules returns the rules of a call's predicate at its arguments, with premise in place of the predicate itself.
func byRules(call *core.Call, premise func(*core.Call) core.Term) core.Term {
	return core.MapUp(call.Inlined(), func(t core.Term) core.Term {
		if inner, ok := t.(*core.Call); ok && inner.Def == call.Def {
			return premise(inner)
		}
		return t
	})
}

// derivedWithin returns a formula that implies the given one: each of its claims has a derivation of some depth.
func derivedWithin(formula core.Term, claims []*core.Call, depth int) (core.Term, bool) {
	size := 0
	var unrolled func(call *core.Call, depth int) core.Term
	unrolled = func(call *core.Call, depth int) core.Term {
		size += core.Size(call.Def.Body(), core.MaxInlined) + core.Size(call, core.MaxInlined)
		if depth == 0 || size >= core.MaxInlined {
			return core.False
		}
		return byRules(call, func(inner *core.Call) core.Term { return unrolled(inner, depth-1) })
	}
	parts := core.Conjuncts(formula)
	for i, part := range parts {
		if at := slices.IndexFunc(claims, func(call *core.Call) bool { return core.Same(call, part) }); at >= 0 {
			parts[i] = unrolled(claims[at], depth)
		}
	}
	return core.And(parts...), 0 < size && size < core.MaxInlined
}

// invariant returns a condition that follows from call, which is one of the conjuncts of formula. It may be True.
func (p *pass) invariant(name string, vars []*core.Var, formula core.Term, call *core.Call) core.Term {
	// The state is what the rules change. The other arguments stay those of the call.
	var state []*core.Var
	var changed []int
	general := &core.Call{Def: call.Def, Args: slices.Clone(call.Args)}
	for i, param := range call.Def.Params {
		changes := func(inner *core.Call) bool { return inner.Def == call.Def && inner.Args[i] != core.Term(param) }
		if core.Contains(call.Def.Body(), changes) {
			v := &core.Var{Name: param.Name, T: param.T}
			state, changed, general.Args[i] = append(state, v), append(changed, i), v
		}
	}
	stateOf := func(call *core.Call) []core.Term {
		return lo.Map(changed, func(i, _ int) core.Term { return call.Args[i] })
	}
	context := slices.DeleteFunc(spelt(formula), func(part core.Term) bool {
		return !core.Over(part, vars...) || core.ContainsDeep(part, core.AnyCode, isInductive)
	})
	conditions := slices.Concat(denials(context, stateOf(call), state), simpleConditions(general, state))
	conditions = conditions[:min(len(conditions), maxConditions)]
	at := func(call *core.Call) core.Term { return core.Replace(core.And(conditions...), state, stateOf(call)) }
	for range maxStrikes {
		broken := core.And(core.And(context...), byRules(general, at), core.Not(at(general)))
		const meaning = "a rule that breaks an invariant"
		a := p.find(name+"-invariant", meaning, slices.Concat(vars, state), broken, decide.Glance)
		if a.Outcome() == verdict.None {
			return at(call)
		}
		if a.Outcome() != verdict.Found {
			break
		}
		conditions = slices.DeleteFunc(conditions, func(condition core.Term) bool {
			holds, _ := eval.Run(condition, a.Example())
			return holds != core.Bool(true)
		})
	}
	return core.True
}

// denials returns, as conditions on the state, that what the context asks of the arguments fails: all of it, or a part.
func denials(context, args []core.Term, state []*core.Var) (conditions []core.Term) {
	renamed := map[*core.Var]core.Term{}
	var asked []core.Term
	for i, arg := range args {
		if v, ok := arg.(*core.Var); ok && renamed[v] == nil {
			renamed[v] = state[i]
		} else if !arg.Type().HasFunc() {
			asked = append(asked, core.Eq(state[i], arg))
		}
	}
	for _, part := range context {
		if core.Mentions(part, lo.Keys(renamed)...) {
			asked = append(asked, core.Subst(part, renamed))
		}
	}
	for _, part := range append(asked, core.And(asked...)) {
		conditions = core.AppendNew(conditions, core.Not(part))
	}
	return conditions
}

// simpleConditions returns bounds, remainders and comparisons of the numbers in a state,
// the values of its flags, and what one flag may say of the rest.
func simpleConditions(call *core.Call, state []*core.Var) []core.Term {
	var numbers, flags []core.Term
	for _, v := range state {
		gauges(v, &numbers, &flags)
	}
	constants := constantsUnder(call)
	atoms := slices.Clone(flags)
	for i, a := range numbers {
		for _, c := range constants {
			atoms = append(atoms, within(a, core.Number(c, core.IntType))...)
		}
		for _, b := range numbers[:i] {
			atoms = append(atoms, within(a, b)...)
			for _, c := range constants {
				atoms = append(atoms, within(core.NewPrim(core.OpAdd, a, b), core.Number(c, core.IntType))...)
			}
		}
		for _, modulus := range constants {
			for rest := int64(0); 1 < modulus && modulus <= maxModulus && rest < modulus; rest++ {
				remainder := core.NewPrim(core.OpMod, a, core.Number(modulus, core.IntType))
				atoms = append(atoms, core.Not(core.Eq(remainder, core.Number(rest, core.IntType))))
			}
		}
	}
	conditions := slices.Clone(atoms)
	// A path that grows at its start keeps its end. It passes a condition on from the one to the other.
	for _, v := range state {
		for _, end := range call.Args {
			if end.Type().Equal(v.T) && !core.Mentions(end, state...) {
				for _, atom := range atoms {
					atEnd := core.Replace(atom, []*core.Var{v}, []core.Term{end})
					conditions = append(conditions, core.Implies(atom, atEnd))
				}
			}
		}
	}
	for i, flag := range flags {
		for _, atom := range atoms[i+1:] {
			conditions = append(conditions, core.Or(flag, atom))
		}
	}
	return conditions
}

func within(a, b core.Term) []core.Term {
	return []core.Term{core.NewPrim(core.OpLe, a, b), core.NewPrim(core.OpLe, b, a)}
}

// gauges adds the numbers in t, as integers, and the conditions that rule out one of its cases.
func gauges(t core.Term, numbers, flags *[]core.Term) {
	typ := t.Type()
	switch {
	case typ.Numeric():
		*numbers = append(*numbers, integer(t))
	case typ.Kind == core.KindBool:
		*flags = append(*flags, t, core.Not(t))
	case isSequence(typ):
		*numbers = append(*numbers, integer(core.NewPrim(core.OpLength, core.ListIn(t))))
	case typ.Kind != core.KindData:
	case len(typ.Ctors()) > 1:
		for ctor := range typ.Ctors() {
			*flags = append(*flags, core.Not(builtWith(t, ctor, core.VarsOf("_", typ.Fields(ctor)), core.True)))
		}
	case !typ.Recursive():
		for i := range typ.Fields(0) {
			gauges(&core.Field{Of: t, Index: i}, numbers, flags)
		}
	}
}

// constantsUnder returns 0, and the first numbers that are written in a call and under it.
func constantsUnder(call *core.Call) []int64 {
	constants := []int64{0}
	var add func(core.Value)
	add = func(v core.Value) {
		if n, ok := v.(core.Int); ok {
			if small, ok := n.Small(); ok && len(constants) < maxConstants && !slices.Contains(constants, small) {
				constants = append(constants, small)
			}
		} else if node, ok := v.(*core.Node); ok {
			for _, field := range node.Fields {
				add(field)
			}
		}
	}
	core.WalkDeep(call, core.UserCode, func(t core.Term) {
		if lit, ok := t.(*core.Lit); ok {
			add(lit.Value)
		}
	})
	return constants
}
