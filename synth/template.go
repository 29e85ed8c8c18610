package synth

import (
	"slices"

	"github.com/tightspec/tightspec/core"
	"github.com/tightspec/tightspec/eval"
)

// A Template is a family of functions, one for each value of its holes.
type Template struct {
	Holes []*core.Var
	// Local says that the functions differ from a known one at a single point.
	Local bool
	build func(fill func(*core.Var) core.Term) Fns
}

// Open returns the functions with the holes as free variables.
func (t Template) Open() Fns { return t.build(func(v *core.Var) core.Term { return v }) }

// Filled returns the functions that values for the holes pick.
func (t Template) Filled(values core.Bindings) Fns {
	return t.build(func(v *core.Var) core.Term { return core.Literal(values.Of(v), v.T) })
}

const (
	maxSmall    = 4
	maxFeatures = 6
)

func smallValues(t *core.Type) []core.Value {
	var values []core.Value
	for v := range eval.Enumerate(t, 1) {
		if values = append(values, v); len(values) == maxSmall {
			break
		}
	}
	return values
}

// Fits returns the families in which each function is linear in its inputs, or
// constant where its result is no number: outright, and where the spec's equations are silent.
func Fits(spec *core.Spec) []Template {
	var holes []*core.Var
	shapes := make([]func(func(*core.Var) core.Term) core.Term, len(spec.Functions))
	for i, f := range spec.Functions {
		if !f.Result.T.Numeric() {
			hole := &core.Var{Name: "constant", T: f.Result.T}
			holes, shapes[i] = append(holes, hole), func(fill func(*core.Var) core.Term) core.Term { return fill(hole) }
			continue
		}
		terms := features(spec.Library, core.Terms(f.Params))
		weights := core.VarsOf("weight", slices.Repeat([]*core.Type{core.IntType}, len(terms)+1))
		holes = append(holes, weights...)
		shapes[i] = func(fill func(*core.Var) core.Term) core.Term { return linear(f.Result.T, terms, weights, fill) }
	}
	family := func(guided bool) Template {
		return Template{Holes: holes, build: func(fill func(*core.Var) core.Term) Fns {
			fns := make(Fns, len(shapes))
			for i, f := range spec.Functions {
				body := shapes[i](fill)
				if guided {
					body = follow(f, slices.DeleteFunc(rules(spec, f), func(s core.Statement) bool { return recurs(spec, f, s) }), body)
				}
				fns[i] = core.Fun(f.Params, body)
			}
			return fns
		}}
	}
	bare, guided := family(false), family(true)
	if slices.EqualFunc(bare.Open(), guided.Open(), core.Same) {
		return []Template{bare}
	}
	return []Template{bare, guided}
}

// recurs reports whether a rule needs the value of an unknown at a second point.
func recurs(spec *core.Spec, f *core.Function, rule core.Statement) bool {
	at := points(f, rule.Term())
	others := slices.DeleteFunc(spec.Unknowns(), func(v *core.Var) bool { return v == f.Var })
	return core.Mentions(rule.Term(), others...) || slices.ContainsFunc(at, func(t core.Term) bool { return !core.Same(t, at[0]) })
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
		case t.Type().Kind == core.KindData && t.Type().Data.Structure && !t.Type().Recursive():
			for i := range t.Type().Fields(0) {
				all = append(all, features(library, []core.Term{&core.Field{Of: t, Index: i}})...)
			}
		}
	}
	return all[:min(len(all), maxFeatures)]
}

// linear returns the weighted sum of terms plus the last weight, as a number of
// type t. Where the weights are known, it is written as a person would write it.
func linear(t *core.Type, terms []core.Term, weights []*core.Var, fill func(*core.Var) core.Term) core.Term {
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
	return lit.Value.(core.Int), true
}

// Patched returns base with its ith function giving value at one input.
func Patched(spec *core.Spec, base Fns, i int, input []core.Term, value core.Term) Fns {
	tests := make([]core.Term, len(input))
	for k, p := range spec.Functions[i].Params {
		tests[k] = core.Eq(p, input[k])
	}
	return changed(spec, base, i, func(old core.Term) core.Term { return branch(core.And(tests...), value, old) })
}

func changed(spec *core.Spec, base Fns, i int, change func(old core.Term) core.Term) Fns {
	fns, f := slices.Clone(base), spec.Functions[i]
	fns[i] = core.Fun(f.Params, change(core.App(base[i], core.Terms(f.Params)...)))
	return fns
}

// Changes returns the families that differ from base in one function: at a
// point, by a constant or a factor, or by a constant from a threshold on.
func Changes(spec *core.Spec, base Fns) []Template {
	var all []Template
	for i, f := range spec.Functions {
		point, value := core.Fresh(f.Params), &core.Var{Name: "value", T: f.Result.T}
		if !slices.ContainsFunc(point, func(v *core.Var) bool { return v.T.Kind == core.KindFunc }) {
			all = append(all, Template{Holes: append(slices.Clone(point), value), Local: true, build: func(fill func(*core.Var) core.Term) Fns {
				input := make([]core.Term, len(point))
				for k, v := range point {
					input[k] = fill(v)
				}
				return Patched(spec, base, i, input, fill(value))
			}})
		}
		if !f.Result.T.Numeric() {
			continue
		}
		weights := core.VarsOf("weight", []*core.Type{core.IntType, core.IntType})
		all = append(all, Template{Holes: weights, build: func(fill func(*core.Var) core.Term) Fns {
			return changed(spec, base, i, func(old core.Term) core.Term { return linear(f.Result.T, []core.Term{old}, weights, fill) })
		}})
		for _, feature := range features(spec.Library, core.Terms(f.Params)) {
			threshold := &core.Var{Name: "threshold", T: feature.Type()}
			all = append(all, Template{Holes: []*core.Var{threshold, value}, build: func(fill func(*core.Var) core.Term) Fns {
				return changed(spec, base, i, func(old core.Term) core.Term {
					return branch(core.NewPrim(core.OpLe, fill(threshold), feature), core.NewPrim(core.OpAdd, old, fill(value)), old)
				})
			}})
		}
	}
	return all
}
