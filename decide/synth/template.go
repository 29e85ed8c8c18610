package synth

import (
	"slices"

	"github.com/samber/lo"
	"github.com/tightspec/tightspec/core"
)

// A Template is a family of functions, one for each value of its holes.
type Template struct {
	Holes []*core.Var
	// Local says that the functions differ from a known one at a single point.
	Local bool
	build func(fill filling) Fns
}

// A filling gives the term that stands in each hole.
type filling = func(hole *core.Var) core.Term

// Open returns the functions with the holes as free variables.
func (t Template) Open() Fns { return t.build(func(v *core.Var) core.Term { return v }) }

// Filled returns the functions that values for the holes pick.
func (t Template) Filled(values core.Bindings) Fns {
	return t.build(func(v *core.Var) core.Term { return core.Literal(values.Of(v), v.T) })
}

const maxFeatures = 6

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

// Changes returns the families that differ from a solution in one function: at a point, wherever it
// gives one value, by two values exchanged, by a constant or a factor, or by a constant from a
// threshold on. base may be the spec's function variables, to stand for that solution.
func Changes(spec *core.Spec, base Fns) []Template {
	var all []Template
	for i, f := range spec.Functions {
		if f.Auxiliary {
			continue
		}
		point, value := core.Fresh(f.Params), &core.Var{Name: "value", T: f.Result.T}
		if !slices.ContainsFunc(point, func(v *core.Var) bool { return v.T.Kind == core.KindFunc }) {
			holes := append(slices.Clone(point), value)
			all = append(all, Template{Holes: holes, Local: true, build: func(fill filling) Fns {
				input := lo.Map(point, func(v *core.Var, _ int) core.Term { return fill(v) })
				return Patched(spec, base, i, input, fill(value))
			}})
		}
		if was := (&core.Var{Name: "was", T: f.Result.T}); !was.T.Has((*core.Type).Recursive) && len(f.Params) > 0 {
			all = append(all, Template{Holes: []*core.Var{was, value}, build: func(fill filling) Fns {
				return changed(spec, base, i, func(old core.Term) core.Term {
					return branch(core.Eq(old, fill(was)), fill(value), old)
				})
			}})
		}
		if !f.Result.T.HasFunc() && !f.Result.T.HasParam() && len(f.Params) > 0 {
			all = append(all, exchanged(spec, base, i))
		}
		if !f.Result.T.Numeric() {
			continue
		}
		weights := core.VarsOf("weight", []*core.Type{core.IntType, core.IntType})
		all = append(all, Template{Holes: weights, build: func(fill filling) Fns {
			return changed(spec, base, i, func(old core.Term) core.Term {
				return linear(f.Result.T, []core.Term{old}, weights, fill)
			})
		}})
		for _, feature := range features(spec.Library, core.Terms(f.Params)) {
			threshold := &core.Var{Name: "threshold", T: feature.Type()}
			all = append(all, Template{Holes: []*core.Var{threshold, value}, build: func(fill filling) Fns {
				return changed(spec, base, i, func(old core.Term) core.Term {
					reached := core.NewPrim(core.OpLe, fill(threshold), feature)
					return branch(reached, core.NewPrim(core.OpAdd, old, fill(value)), old)
				})
			}})
		}
	}
	return all
}

// exchanged is the family in which the ith function gives each of two values for
// the other, and the other functions take each for the other. That keeps a round
// trip, which no change to one function alone does.
func exchanged(spec *core.Spec, base Fns, i int) Template {
	t := spec.Functions[i].Result.T
	pair := core.VarsOf("value", []*core.Type{t, t})
	return Template{Holes: pair, build: func(fill filling) Fns {
		a, b := fill(pair[0]), fill(pair[1])
		exchange := func(x core.Term) core.Term { return branch(core.Eq(x, a), b, branch(core.Eq(x, b), a, x)) }
		fns := changed(spec, base, i, exchange)
		for k, other := range spec.Functions {
			args := core.Terms(other.Params)
			if at := slices.IndexFunc(other.Params, func(p *core.Var) bool { return p.T.Equal(t) }); k != i && at >= 0 {
				args[at] = exchange(args[at])
				fns[k] = core.Fun(other.Params, core.App(base[k], args...))
			}
		}
		return fns
	}}
}
