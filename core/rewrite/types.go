package rewrite

import (
	"slices"

	"github.com/tightspec/tightspec/core"
)

// AtTypes returns the functions, contracts and laws of a spec with types for some of its type variables.
// It fails if a definition under them names one of those without being generic in it.
func AtTypes(spec *core.Spec, params, types []*core.Type) (*core.Spec, bool) {
	named := func(t *core.Type) bool {
		return t.Involves(func(u *core.Type) bool { return slices.ContainsFunc(params, u.Equal) })
	}
	for _, def := range core.Definitions([]core.Term{core.All(spec.Clauses()), core.All(spec.UpTo())}) {
		if len(def.TypeArgs) == 0 && (named(def.Result) || slices.ContainsFunc(core.TypesOf(def.Params), named)) {
			return nil, false
		}
	}
	// A generic definition knows how to put types into its code.
	restate := func(clauses []core.Clause, old, renewed []*core.Var) []core.Clause {
		clauses = slices.Clone(clauses)
		for i, c := range clauses {
			generic := &core.Def{TypeArgs: params, Params: old, Result: c.Term.Type()}
			generic.Define(core.Code{Body: c.Term})
			instance := generic.At(types...)
			clauses[i].Term = core.Replace(instance.Body(), instance.Params, core.Terms(renewed))
		}
		return clauses
	}
	at := &core.Spec{Pos: spec.Pos, Library: spec.Library, Notation: spec.Notation, Interface: spec.Interface}
	for _, f := range spec.Functions {
		inputs := core.Fresh(f.Params)
		for _, v := range inputs {
			v.T = v.T.Subst(params, types)
		}
		g := core.NewFunction(f.Var.Name, f.Pos, inputs, f.Result.T.Subst(params, types))
		g.Auxiliary = f.Auxiliary
		g.Requires, g.Ensures = restate(f.Requires, f.Params, g.Params), restate(f.Ensures, f.Point(), g.Point())
		if f.UpTo != nil {
			g.UpTo = &restate([]core.Clause{*f.UpTo}, f.Params, g.Params)[0]
		}
		at.Functions = append(at.Functions, g)
	}
	at.Laws = restate(spec.Laws, spec.Unknowns(), at.Unknowns())
	return at, true
}
