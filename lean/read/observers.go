package read

import (
	"maps"
	"slices"

	"github.com/tightspec/tightspec/core"
)

// findObservers gives each function whose result has a type of the user's the functions
// through which the claims look at such a value. An error is one of the settings.
func (d *draft) findObservers() error {
	for i, f := range d.base.Functions {
		if result := f.Result.T; !f.Auxiliary && slices.Contains(slices.Collect(maps.Values(d.datas)), result.Data) {
			f.Observers = d.observersOf(f)
		}
		if f.UpToObservers && f.Observers == nil {
			return core.Errorf(d.settings.Of(d.functions[i].Name).UpTo.Pos, "up_to of %s: its spec has no observer, "+
				"which is a function that takes its result, of a type of yours, and gives a plain value", f.Var.Name)
		}
	}
	return nil
}

// observersOf returns the observers of f's type in the claims, if one of them is given a result of f.
func (d *draft) observersOf(f *core.Function) (all []core.Observer) {
	observed, isUsed := f.Result.T, false
	consider := func(name string, fn func() core.Term, args []core.Term, result *core.Type) {
		at := slices.IndexFunc(core.TypesOf(args), observed.Equal)
		holders := slices.DeleteFunc(core.TypesOf(args), func(t *core.Type) bool { return !t.Involves(observed.Equal) })
		if at < 0 || len(holders) > 1 || result.Involves(observed.Equal) {
			return
		}
		isUsed = isUsed || core.Mentions(args[at], f.Var)
		if !slices.ContainsFunc(all, func(o core.Observer) bool { return o.Name == name }) {
			all = append(all, core.Observer{Name: name, Fn: fn(), At: at})
		}
	}
	for _, c := range d.claims {
		core.Walk(c.Formula(), func(t core.Term) bool {
			if call, ok := t.(*core.Call); ok && !call.Def.Library && !call.Def.Prop {
				consider(call.Def.Name, func() core.Term { return asFunction(call.Def) }, call.Args, call.Type())
			}
			if call, ok := t.(*core.Apply); ok {
				if field, ok := call.Fn.(*core.Var); ok && slices.Contains(d.vars, field) {
					consider(field.Name, func() core.Term { return field }, call.Args, call.Type())
				}
			}
			return true
		})
	}
	if !isUsed {
		return nil
	}
	return all
}

// asFunction returns a definition as a closed term.
func asFunction(def *core.Def) core.Term {
	params := core.Fresh(def.Params)
	return core.Fun(params, &core.Call{Def: def, Args: core.Terms(params)})
}
