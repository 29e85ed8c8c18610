package elab

import (
	"context"
	"slices"

	"github.com/tightspec/tightspec/core"
	"github.com/tightspec/tightspec/core/eval"
)

// This file guesses a measure for recursion that is neither structural nor
// annotated. A guess has only survived tests: like a stated measure, it is
// proved later, by package check.

const (
	maxCandidates = 40
	maxSites      = 32
	trialFuel     = 20_000
)

// A site is a recursive call. reached(p) is the formula that the call can be made where p holds.
type site struct {
	args    []core.Term
	reached func(core.Term) core.Term
}

// GuessMeasure returns measures that seem to fall lexicographically at each recursive call, or nil.
func GuessMeasure(def *core.Def) []core.Term {
	generic := candidates(def)
	trial := trialOf(def, generic)
	sites := sitesOf(trial, trial.Body(), func(t core.Term) core.Term { return t })
	if len(sites) > maxSites {
		return nil
	}
	// seems reports whether no test finds m unrelated by op to its value at the call.
	seems := func(op core.Op, m core.Term, s site) bool {
		fault := s.reached(core.Not(core.NewPrim(op, core.Replace(m, trial.Params, s.args), m)))
		return eval.Search(context.Background(), trial.Params, fault, trialFuel, 1).Example == nil
	}
	var chosen []core.Term
	for progress := true; progress && len(sites) > 0; {
		best, fewest := -1, sites
		for i, m := range trial.Code().Measure {
			if len(fewest) > 0 && !slices.ContainsFunc(sites, func(s site) bool { return !seems(core.OpLe, m, s) }) {
				left := slices.DeleteFunc(slices.Clone(sites), func(s site) bool { return seems(core.OpLt, m, s) })
				if len(left) < len(fewest) {
					best, fewest = i, left
				}
			}
		}
		progress = best >= 0
		if progress {
			chosen, sites = append(chosen, generic[best]), fewest
		}
	}
	if len(sites) > 0 {
		return nil
	}
	return chosen
}

// trialOf returns a copy of def with Int for its type variables. Running def
// itself would fix the code of its instances before it has its measure.
func trialOf(def *core.Def, measures []core.Term) *core.Def {
	copied := &core.Def{Name: def.Name, TypeArgs: def.TypeArgs, Params: def.Params, Result: def.Result}
	copied.Define(core.Code{Body: core.Redirect(def.Body(), def, copied), Measure: measures})
	return copied.At(slices.Repeat([]*core.Type{core.IntType}, len(def.TypeArgs))...)
}

func sitesOf(def *core.Def, t core.Term, reached func(core.Term) core.Term) []site {
	var sites []site
	if call, ok := t.(*core.Call); ok && call.Def == def {
		sites = append(sites, site{call.Args, reached})
	}
	index := -1
	core.Children(t, func(child core.Term, bound []*core.Var) {
		index++
		i := index
		childReached := func(p core.Term) core.Term { return reached(inside(t, i, bound, p)) }
		sites = append(sites, sitesOf(def, child, childReached)...)
	})
	return sites
}

// inside returns the formula that t's child number i, which binds bound, is evaluated where p holds.
func inside(t core.Term, i int, bound []*core.Var, p core.Term) core.Term {
	if branch, ok := t.(*core.If); ok && i > 0 {
		return core.And([]core.Term{branch.Cond, core.Not(branch.Cond)}[i-1], p)
	} else if let, ok := t.(*core.Let); ok && i > 0 {
		return &core.Let{Var: let.Var, Value: let.Value, Body: p}
	} else if m, ok := t.(*core.Match); ok && i > 0 {
		only := &core.Match{On: m.On}
		for _, c := range m.Cases {
			only.Cases = append(only.Cases, core.Case{Vars: c.Vars, Body: core.False})
		}
		only.Cases[i-1].Body = p
		return only
	}
	return core.Exists(bound, p)
}

// candidates returns the size of each parameter, the gap in each comparison
// of parameters, and the sums of two sizes.
func candidates(def *core.Def) []core.Term {
	var out, sizes []core.Term
	add := func(t core.Term) {
		if t.Type().Kind == core.KindInt {
			t = prim(core.OpToNat, t)
		}
		if len(out) < maxCandidates {
			out = core.AppendNew(out, t)
		}
	}
	for _, p := range def.Params {
		if n, ok := size(p); ok {
			add(n)
			sizes = append(sizes, n)
		} else if p.T.Kind == core.KindInt {
			add(p)
		}
	}
	core.Walk(def.Body(), func(t core.Term) bool {
		if p, ok := t.(*core.Prim); ok && slices.Contains([]core.Op{core.OpLt, core.OpLe, core.OpEq}, p.Op) &&
			p.Args[0].Type().Numeric() && overParams(def, p) {
			one := core.Number(1, p.Args[0].Type())
			for i, high := range p.Args {
				add(prim(core.OpSub, high, p.Args[1-i]))
				add(prim(core.OpSub, prim(core.OpAdd, high, one), p.Args[1-i]))
			}
		}
		return true
	})
	for i, a := range sizes {
		for _, b := range sizes[i+1:] {
			add(prim(core.OpAdd, a, b))
		}
	}
	return out
}

// overParams reports whether t is made of def's parameters, without a call of def.
func overParams(def *core.Def, t core.Term) bool {
	return core.Over(t, def.Params...) && !core.Contains(t, func(call *core.Call) bool { return call.Def == def })
}
