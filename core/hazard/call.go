package hazard

import (
	"slices"

	"github.com/tightspec/tightspec/core"
)

func (d *deriver) call(t *core.Call) core.Term {
	var parts []core.Term
	companions := make([]core.Term, len(t.Args))
	for i, arg := range t.Args {
		var hazard core.Term
		hazard, companions[i] = d.argument(arg)
		parts = append(parts, hazard)
	}
	parts = append(parts, d.here(t))
	passed := slices.ContainsFunc(companions, func(c core.Term) bool { return c != nil })
	switch {
	case !passed && !d.risky(t.Def):
	case t.Def.Body() == nil || d.possible && t.Def.Recursive():
		d.lossy = true
		if d.possible {
			parts = append(parts, d.unfollowed(t, companions))
		}
	default:
		args := slices.Clone(t.Args)
		for i, arg := range t.Args {
			if arg.Type().Kind != core.KindFunc {
				continue
			}
			if companions[i] == nil {
				companions[i] = core.Fun(core.VarsOf("x", arg.Type().Params()), core.False)
			}
			args = append(args, companions[i])
		}
		parts = append(parts, &core.Call{Def: d.companionOf(t.Def), Args: args})
	}
	return core.Or(parts...)
}

// risky reports whether the user's code under def holds an operation that can be at fault.
func (d *deriver) risky(def *core.Def) bool {
	atFault := func(t core.Term) bool { return d.fault(t) != nil }
	return !def.Library && def.Body() != nil && core.ContainsDeep(def.Body(), core.UserCode, atFault)
}

// companionOf recurses only where def does, so it ends as def does.
func (d *deriver) companionOf(def *core.Def) *core.Def {
	if d.defs[def] == nil {
		made := &core.Def{Name: def.Name + ".hazard", Result: core.BoolType, Local: true}
		made.Params = slices.Clone(def.Params)
		for _, p := range def.Params {
			if p.T.Kind == core.KindFunc {
				companion := &core.Var{Name: p.Name + "Hazard", T: core.FuncOf(p.T.Params(), core.BoolType)}
				d.companion[p], made.Params = companion, append(made.Params, companion)
			}
		}
		d.defs[def] = made
		made.Define(core.Code{Body: d.inside(def), Measure: def.Code().Measure})
	}
	return d.defs[def]
}

func (d *deriver) inside(def *core.Def) core.Term {
	defer func(was bool) { d.inLibrary = was }(d.inLibrary)
	d.inLibrary = def.Library
	return d.of(def.Body())
}

// unfollowed allows that a call applies its functions, and itself, to anything.
func (d *deriver) unfollowed(t *core.Call, companions []core.Term) core.Term {
	var parts []core.Term
	for i, companion := range companions {
		if companion != nil {
			args := core.VarsOf("x", t.Args[i].Type().Params())
			var guards []core.Term
			for k, arg := range args {
				guards = append(guards, origin(t, i, k, arg))
			}
			guards = append(guards, core.App(companion, core.Terms(args)...))
			parts = append(parts, core.Exists(args, core.And(guards...)))
		}
	}
	if d.risky(t.Def) && !d.open[t.Def] {
		d.open[t.Def] = true
		fresh := core.Fresh(t.Def.Params)
		parts = append(parts, core.Exists(fresh, core.Replace(d.inside(t.Def), t.Def.Params, core.Terms(fresh))))
		d.open[t.Def] = false
	}
	return core.Or(parts...)
}

// origin says what is known of x, the kth argument that a library call gives its
// ith. Where the only values of a type variable that it has are in lists, x is
// one of their members.
func origin(t *core.Call, i, k int, x *core.Var) core.Term {
	generic := t.Def.Generic()
	param := generic.Params[i].T.Params()[k]
	if !generic.Library || param.Kind != core.KindParam || t.Def == generic {
		return core.True
	}
	var sources []core.Term
	for n, p := range generic.Params {
		gives := p.T
		if gives.Kind == core.KindFunc {
			gives = gives.Result()
		}
		if p.T.Is(core.ListData) && p.T.Args[0].Equal(param) {
			sources = append(sources, core.NewPrim(core.OpMem, x, t.Args[n]))
		} else if gives.Has(param.Equal) {
			return core.True
		}
	}
	if len(sources) == 0 {
		return core.True
	}
	return core.Or(sources...)
}
