package synth

import (
	"context"
	"slices"

	"github.com/samber/lo"

	"github.com/tightspec/tightspec/core"
)

// A form is a body with holes.
type form struct {
	holes []*core.Var
	body  func(fill filling) core.Term
}

// Fits returns families of functions, simplest first: linear in the inputs, or
// constant where the result is no number; that where the spec's equations are
// silent; that divided or rounded by one of the spec's constants; and in pieces
// along the spec's own conditions, or in steps between its fixed points. It adds none once ctx has ended.
func Fits(ctx context.Context, spec *core.Spec) []Template {
	var all []Template
	offer := func(guided bool, shape func(*core.Function) form) {
		if ctx.Err() != nil {
			return
		}
		t := family(spec, guided, shape)
		if !slices.ContainsFunc(all, func(old Template) bool {
			return len(old.Holes) == len(t.Holes) && slices.EqualFunc(old.Open(), t.Open(), func(a, b core.Term) bool {
				return core.Same(core.Fun(old.Holes, a), core.Fun(t.Holes, b))
			})
		}) {
			all = append(all, t)
		}
	}
	line := func(f *core.Function) form { return straight(spec, f, true) }
	offer(false, line)
	offer(true, line)
	factors, moduli := scales(spec)
	for _, k := range factors {
		offer(true, func(f *core.Function) form { return scaled(spec, f, k, false) })
	}
	for _, k := range moduli {
		offer(true, func(f *core.Function) form { return scaled(spec, f, k, true) })
	}
	offer(false, func(f *core.Function) form { return pieces(spec, f, conditions(spec, f), false) })
	offer(false, func(f *core.Function) form { return pieces(spec, f, conditions(spec, f), true) })
	offer(true, func(f *core.Function) form { return pieces(spec, f, steps(spec, f), false) })
	return all
}

func family(spec *core.Spec, guided bool, shape func(*core.Function) form) Template {
	var holes []*core.Var
	forms := make([]form, len(spec.Functions))
	for i, f := range spec.Functions {
		forms[i] = shape(f)
		holes = append(holes, forms[i].holes...)
	}
	return Template{Holes: holes, build: func(fill filling) Fns {
		fns := make(Fns, len(forms))
		for i, f := range spec.Functions {
			body := forms[i].body(fill)
			if guided {
				recursive := func(s core.Statement) bool { return recurs(spec, f, s) }
				body = Follow(f, slices.DeleteFunc(rules(spec, f), recursive), body)
			}
			fns[i] = core.Fun(f.Params, body)
		}
		return fns
	}}
}

// straight is a constant or, if it may slope and the result is a number, linear.
func straight(spec *core.Spec, f *core.Function, slopes bool) form {
	if !slopes || !f.Result.T.Numeric() {
		hole := &core.Var{Name: "constant", T: f.Result.T}
		return form{[]*core.Var{hole}, func(fill filling) core.Term { return fill(hole) }}
	}
	terms := features(spec.Library, core.Terms(f.Params))
	weights := core.VarsOf("weight", slices.Repeat([]*core.Type{core.IntType}, len(terms)+1))
	return form{weights, func(fill filling) core.Term {
		return linear(f.Result.T, terms, weights, fill)
	}}
}

// scaled is a line divided by k and, to round, multiplied by it again.
func scaled(spec *core.Spec, f *core.Function, k core.Int, round bool) form {
	line := straight(spec, f, true)
	if !f.Result.T.Numeric() {
		return line
	}
	return form{line.holes, func(fill filling) core.Term {
		factor := core.Literal(k, f.Result.T)
		quotient := core.NewPrim(core.OpDiv, line.body(fill), factor)
		if round {
			return core.NewPrim(core.OpMul, quotient, factor)
		}
		return quotient
	}}
}

const (
	maxScales = 2
	maxPieces = 6
)

// scales returns some constants that the spec multiplies or divides by, and some that it takes remainders by.
func scales(spec *core.Spec) (factors, moduli []core.Int) {
	note := func(into *[]core.Int, t core.Term) {
		if k, ok := known(t); ok && k.Cmp(core.IntOf(1)) > 0 && len(*into) < maxScales &&
			!slices.ContainsFunc(*into, func(old core.Int) bool { return old.Cmp(k) == 0 }) {
			*into = append(*into, k)
		}
	}
	core.WalkDeep(core.All(spec.Closed()), core.UserCode, func(t core.Term) {
		if args, ok := core.Operands(t, core.OpMul); ok {
			note(&factors, args[0])
			note(&factors, args[1])
		} else if args, ok := core.Operands(t, core.OpDiv); ok {
			note(&factors, args[1])
		} else if args, ok := core.Operands(t, core.OpMod); ok {
			note(&moduli, args[1])
		} else if call, ok := t.(*core.Call); ok && (call.Def.Name == "Nat.dvd" || call.Def.Name == "Int.dvd") {
			note(&moduli, call.Args[0])
		}
	})
	return factors, moduli
}

// pieces is a chain of conditions, with a straight form for each.
func pieces(spec *core.Spec, f *core.Function, guards []core.Term, slopes bool) form {
	guards = guards[:min(len(guards), maxPieces)]
	parts := make([]form, len(guards)+1)
	var holes []*core.Var
	for i := range parts {
		parts[i] = straight(spec, f, slopes)
		holes = append(holes, parts[i].holes...)
	}
	return form{holes, func(fill filling) core.Term {
		body := parts[len(guards)].body(fill)
		for i, guard := range slices.Backward(guards) {
			body = branch(guard, parts[i].body(fill), body)
		}
		return body
	}}
}

// conditions returns the guards of the ensures, and the steps.
func conditions(spec *core.Spec, f *core.Function) []core.Term {
	var all []core.Term
	for _, s := range core.Statements(core.All(f.Ensures)) {
		guard := core.And(s.Guards...)
		if len(core.FreeVars(guard)) > 0 && core.Over(guard, f.Params...) {
			all = core.AppendNew(all, guard)
		}
	}
	return core.AppendNew(all, steps(spec, f)...)
}

// steps returns the conditions that a parameter is at most one of the numbers at which the clauses fix f.
func steps(spec *core.Spec, f *core.Function) (all []core.Term) {
	for i, p := range f.Params {
		var at []core.Int
		note := func(t core.Term) {
			if n, ok := known(t); ok && p.T.Numeric() {
				at = append(at, n)
			}
		}
		for _, point := range points(f, core.All(spec.Laws)) {
			note(point.(*core.Apply).Args[i])
		}
		core.Walk(core.All(f.Ensures), func(t core.Term) bool {
			if sides, ok := core.Operands(t, core.OpEq); ok && sides[0] == core.Term(p) {
				note(sides[1])
			}
			return true
		})
		slices.SortFunc(at, core.Int.Cmp)
		for _, n := range at {
			all = core.AppendNew(all, core.NewPrim(core.OpLe, p, core.Literal(n, p.T)))
		}
	}
	return all
}

// recurs reports whether a rule needs the value of an unknown at a second point, or hands one to another function.
func recurs(spec *core.Spec, f *core.Function, rule core.Statement) bool {
	at := points(f, rule.Term())
	others := slices.DeleteFunc(spec.Unknowns(), func(v *core.Var) bool { return v == f.Var })
	elsewhere := func(t core.Term) bool { return !core.Same(t, at[0]) }
	rest := core.MapDown(rule.Term(), func(t core.Term) core.Term {
		return lo.Ternary[core.Term](slices.Contains(at, t), f.Result, nil)
	})
	return core.Mentions(rule.Term(), others...) || slices.ContainsFunc(at, elsewhere) || core.Mentions(rest, f.Var)
}

// features returns the numbers that are read off ts directly.
func features(library core.Library, ts []core.Term) []core.Term {
	var all []core.Term
	for _, t := range ts {
		elem, sequence := t.Type().Sequence()
		switch {
		case t.Type().Numeric():
			all = append(all, t)
		case sequence:
			all = append(all, magnitude(t))
			if sum, ok := library.Call("List.sum", t); ok && elem.Numeric() {
				all = append(all, sum)
			}
		case t.Type().Kind == core.KindData && t.Type().Data.Structure && !t.Type().Recursive() && !t.Type().Unwieldy():
			for i := range t.Type().Fields(0) {
				all = append(all, features(library, []core.Term{&core.Field{Of: t, Index: i}})...)
			}
		}
	}
	return all[:min(len(all), maxFeatures)]
}

// linear returns the weighted sum of terms plus the last weight, as a number of
// type t. Where the weights are known, it is written as a person would write it.
func linear(t *core.Type, terms []core.Term, weights []*core.Var, fill filling) core.Term {
	in := core.IntType
	if !slices.ContainsFunc(weights, func(w *core.Var) bool { _, ok := known(fill(w)); return !ok }) &&
		!slices.ContainsFunc(terms, func(term core.Term) bool { return term.Type().Kind != core.KindNat }) {
		in = t
	}
	var added, taken []core.Term
	for i, w := range weights {
		part := fill(w)
		n, isKnown := known(part)
		if isKnown {
			part = &core.Lit{Value: n.Abs(), T: in}
		}
		if i < len(terms) && isKnown && n.Abs().Is(1) {
			part = Cast(terms[i], in)
		} else if i < len(terms) {
			part = core.NewPrim(core.OpMul, part, Cast(terms[i], in))
		}
		if !isKnown || n.Sign() > 0 {
			added = append(added, part)
		} else if n.Sign() < 0 {
			taken = append(taken, part)
		}
	}
	if len(added) == 0 {
		added = []core.Term{core.Number(0, in)}
	}
	sum := added[0]
	for _, part := range added[1:] {
		sum = core.NewPrim(core.OpAdd, sum, part)
	}
	for _, part := range taken {
		sum = core.NewPrim(core.OpSub, sum, part)
	}
	return Cast(sum, t)
}

func known(t core.Term) (core.Int, bool) {
	lit, ok := t.(*core.Lit)
	if !ok {
		return core.Int{}, false
	}
	n, ok := lit.Value.(core.Int)
	return n, ok
}
