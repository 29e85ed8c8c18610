package argue

import (
	"slices"

	"github.com/tightspec/tightspec/core"
)

// A solver unfolds a fold from the front of its list, while an invariant is
// about the prefixes, which grow at the end. These laws of Lean's library join
// the two. Each is true of all values, so assuming it changes no answer.

const maxInlined = 5000

// foldLaws returns the laws for the folds and prefixes in t, outside its binders.
func foldLaws(t core.Term, library core.Library) core.Term {
	free, budget := core.FreeVars(t), maxInlined
	var seen, laws []core.Term
	core.Walk(inlined(t, &budget), func(t core.Term) bool {
		call, ok := t.(*core.Call)
		same := func(u core.Term) bool { return core.Same(t, u) }
		if ok && !slices.ContainsFunc(seen, same) && core.Over(t, free...) {
			seen, laws = append(seen, t), append(laws, foldLaw(call, library))
		}
		return true
	})
	return core.And(laws...)
}

// inlined returns t with lets, and the user's definitions that are not recursive,
// written out as far as the budget goes.
func inlined(t core.Term, budget *int) core.Term {
	*budget--
	if *budget < 0 {
		return t
	}
	if written, ok := core.Inline(t); ok {
		return inlined(written, budget)
	}
	return core.Map(t, func(t core.Term) core.Term { return inlined(t, budget) })
}

func foldLaw(call *core.Call, library core.Library) core.Term {
	length := func(xs core.Term) core.Term { return core.NewPrim(core.OpLength, xs) }
	if args, ok := callOf(call, library["List.take"]); ok {
		return core.Implies(core.NewPrim(core.OpLe, length(args[1]), args[0]), core.Eq(call, args[1]))
	}
	args, ok := callOf(call, library["List.foldl"])
	if !ok {
		return core.True
	}
	f, start, list := args[0], args[1], args[2]
	fold := func(from, over core.Term) core.Term {
		return &core.Call{Def: call.Def, Args: []core.Term{f, from, over}}
	}
	if halves, ok := callOf(list, library["List.append"]); ok {
		return core.Eq(call, fold(fold(start, halves[0]), halves[1]))
	}
	// The list is the first n of something: what is it with one less?
	made, ok := list.(*core.Call)
	if !ok || made.Def.Generic() != library["List.take"] && made.Def.Generic() != library["List.range"] {
		return core.True
	}
	n, one := made.Args[0], core.Number(1, core.NatType)
	var less core.Term = core.NewPrim(core.OpSub, n, one)
	if sum, ok := core.Operands(n, core.OpAdd); ok && core.Same(sum[1], one) {
		less = sum[0]
	}
	within, last := core.NewPrim(core.OpLe, one, n), less
	shorter := &core.Call{Def: made.Def, Args: append([]core.Term{less}, made.Args[1:]...)}
	if made.Def.Generic() == library["List.take"] {
		within = core.NewPrim(core.OpAnd, within, core.NewPrim(core.OpLe, n, length(made.Args[1])))
		last = core.NewPrim(core.OpIndex, made.Args[1], less)
	}
	return core.Implies(within, core.Eq(call, core.App(f, fold(start, shorter), last)))
}
