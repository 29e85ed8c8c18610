package decide

import (
	"slices"

	"github.com/tightspec/tightspec/core"
)

// If a formula has values at all, it has some in which one chosen variable is
// least: the shortest list, the smallest tree, the number nearest 0. So it may be
// assumed false wherever that variable is smaller, whatever the others are. A
// solver can use that only through its triggers, so the likely instances are
// spelt out beside it. Functions stay fixed throughout.

const maxInductions = 3

// A step is a problem with the hypothesis of an induction on one variable.
type step struct {
	problem
	on *core.Var
}

// inductions returns steps that each have values exactly when p has.
func inductions(p problem, library core.Library) []step {
	h := hypothesis{vars: slices.DeleteFunc(slices.Clone(p.vars), func(v *core.Var) bool {
		return v.T.HasFunc()
	})}
	fixed := func(t core.Term) bool { return !core.Mentions(t, h.vars...) }
	h.formula = core.And(slices.DeleteFunc(core.Conjuncts(p.formula), fixed)...)
	var steps []step
	add := func(v *core.Var, assumption core.Term) {
		steps = append(steps, step{problem{vars: p.vars, formula: core.And(p.formula, assumption)}, v})
	}
	for _, rank := range []func(*core.Type) bool{isInductive, func(t *core.Type) bool { return t.Kind == core.KindNat },
		func(t *core.Type) bool { return t.Kind == core.KindInt && len(steps) == 0 }} {
		for _, v := range h.vars {
			if len(steps) >= maxInductions || !rank(v.T) || !core.Mentions(h.formula, v) {
				continue
			}
			add(v, h.onParts(v, library))
			if assumption, ok := h.onPrefix(v, p.formula, library); ok {
				add(v, assumption)
			}
		}
	}
	return steps[:min(len(steps), maxInductions)]
}

func isInductive(t *core.Type) bool {
	_, sequence := t.Sequence()
	return sequence || t.Kind == core.KindData && t.Recursive()
}

// A hypothesis says that formula is false for smaller values.
type hypothesis struct {
	vars    []*core.Var
	formula core.Term
}

// at returns the hypothesis where v is the smaller term.
func (h hypothesis) at(v *core.Var, smaller core.Term) core.Term {
	others := slices.DeleteFunc(slices.Clone(h.vars), func(u *core.Var) bool {
		return u == v || !core.Mentions(h.formula, u)
	})
	fails := core.Not(core.Replace(h.formula, []*core.Var{v}, []core.Term{smaller}))
	if len(others) == 0 {
		return fails
	}
	// The term is named, since it may mention the variables that are about to be replaced.
	name := &core.Var{Name: v.Name, T: v.T}
	fails = core.Not(core.Replace(h.formula, []*core.Var{v}, []core.Term{name}))
	inStep, fresh := make([]core.Term, len(others)), core.Fresh(others)
	for i, u := range others {
		inStep[i] = stepDown(u)
	}
	return &core.Let{Var: name, Value: smaller, Body: core.And(fails, core.Replace(fails, others, inStep),
		core.Forall(fresh, core.Replace(fails, others, core.Terms(fresh))))}
}

// listOf returns the list inside a List, an Array or a String, and the way back.
func listOf(v *core.Var) (list core.Term, wrap func(core.Term) core.Term) {
	if v.T.Is(core.ListData) {
		return v, func(t core.Term) core.Term { return t }
	}
	return &core.Field{Of: v}, func(t core.Term) core.Term { return &core.Construct{T: v.T, Args: []core.Term{t}} }
}

// stepDown returns the tail of a sequence, the predecessor of a Nat, or else v.
func stepDown(v *core.Var) core.Term {
	if v.T.Kind == core.KindNat {
		return core.NewPrim(core.OpSub, v, core.Number(1, v.T))
	}
	if _, ok := v.T.Sequence(); !ok {
		return v
	}
	list, wrap := listOf(v)
	cell := core.VarsOf("x", list.Type().Fields(core.Cons))
	return wrap(&core.Match{On: list, Cases: []core.Case{{Body: list}, {Vars: cell, Body: cell[1]}}})
}

// onParts is structural induction, and on numbers also by halves and by twos.
func (h hypothesis) onParts(v *core.Var, library core.Library) core.Term {
	if v.T.Numeric() {
		n := func(k int64) core.Term { return core.Number(k, v.T) }
		below := func(least int64, op core.Op, by int64) core.Term {
			return core.Implies(core.NewPrim(core.OpLe, n(least), v), h.at(v, core.NewPrim(op, v, n(by))))
		}
		smaller := &core.Var{Name: v.Name, T: v.T}
		between := core.And(core.NewPrim(core.OpLe, n(0), smaller), core.NewPrim(core.OpLt, smaller, v))
		strong := core.Forall([]*core.Var{smaller}, core.Implies(between, h.at(v, smaller)))
		all := core.And(below(1, core.OpSub, 1), below(2, core.OpSub, 2), below(1, core.OpDiv, 2), strong)
		if v.T.Kind == core.KindInt {
			negative := core.NewPrim(core.OpLt, v, n(0))
			all = core.And(all, core.Implies(negative, h.at(v, core.NewPrim(core.OpAdd, v, n(1)))))
		}
		return all
	}
	on, wrap := core.Term(v), func(t core.Term) core.Term { return t }
	if _, ok := v.T.Sequence(); ok {
		on, wrap = listOf(v)
	}
	t := on.Type()
	split := &core.Match{On: on}
	for ctor := range t.Ctors() {
		fields := core.VarsOf("part", t.Fields(ctor))
		assumed := core.True
		for _, field := range fields {
			if field.T.Equal(t) {
				assumed = core.And(assumed, h.at(v, wrap(field)))
			}
		}
		if t.Is(core.ListData) && ctor == core.Cons {
			// True by definition, and the trigger for a law about xs ++ ys.
			if joined, ok := library.Call("List.append", singleton(t, fields[0]), fields[1]); ok {
				assumed = core.And(assumed, core.Eq(on, joined))
			}
		}
		split.Cases = append(split.Cases, core.Case{Vars: fields, Body: assumed})
	}
	return split
}

func singleton(t *core.Type, x core.Term) core.Term {
	return &core.Construct{T: t, Ctor: core.Cons, Args: []core.Term{x, &core.Construct{T: t, Ctor: core.Nil}}}
}

// onPrefix is induction from the end of a list, for a formula that folds over it from the left or appends.
func (h hypothesis) onPrefix(v *core.Var, whole core.Term, library core.Library) (core.Term, bool) {
	elem, ok := v.T.Sequence()
	if !ok {
		return nil, false
	}
	list, wrap := listOf(v)
	front, last := &core.Var{Name: "front", T: list.Type()}, &core.Var{Name: "last", T: elem}
	joined, ok := library.Call("List.append", front, singleton(front.T, last))
	if !ok {
		return nil, false
	}
	// That last is a member follows, and is the trigger for what is said of all members.
	assumed := core.And(core.Eq(list, joined), core.NewPrim(core.OpMem, last, list), h.at(v, wrap(front)))
	useful := false
	free := core.FreeVars(whole)
	core.Walk(unfolded(whole, false), func(t core.Term) bool {
		call, ok := t.(*core.Call)
		if !ok {
			return true
		}
		if call.Def.Generic() == library["List.append"] {
			_, literalEnd := call.Args[1].(*core.Construct)
			useful = useful || literalEnd
		}
		closed := core.Over(t, free...)
		if call.Def.Generic() == library["List.foldl"] && core.Same(call.Args[2], list) && closed {
			before := &core.Call{Def: call.Def, Args: []core.Term{call.Args[0], call.Args[1], front}}
			assumed, useful = core.And(assumed, core.Eq(call, core.App(call.Args[0], before, last))), true
		}
		return true
	})
	empty := core.Eq(list, &core.Construct{T: front.T, Ctor: core.Nil})
	return core.Or(empty, core.Exists([]*core.Var{front, last}, assumed)), useful
}
