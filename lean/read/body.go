package read

import (
	"cmp"
	"slices"
	"strings"

	"github.com/samber/lo"

	"github.com/tightspec/tightspec/core"
)

// own returns the function that a definition gives, or nil if it has no body.
func (u *unit) own(key string, params []*core.Var) core.Term {
	e := u.fixed.entry(key)
	if e.err != nil || slices.Contains([]obstacle{unfinished, bodiless}, u.source.Definitions[key].Obstacle) {
		return nil
	}
	fresh := core.Fresh(params)
	return core.Fun(fresh, &core.Call{Def: e.def, Args: core.Terms(fresh)})
}

// implementation returns the bodies of the functions, or nil unless all that are judged translate in full.
func (d *draft) implementation() (bodies []core.Term) {
	for i, key := range d.keys {
		e := d.fixed.entry(key)
		if e.err != nil || e.def.Body() == nil && !d.base.Functions[i].Auxiliary {
			return nil
		}
		bodies = append(bodies, d.bodyOf(key, d.base.Functions[i]))
	}
	return bodies
}

// bodyOf returns a definition that has been read, over the parameters of f.
// It is opened unless it recurses or is opaque.
func (d *draft) bodyOf(key string, f *core.Function) core.Term {
	def, params := d.fixed.entry(key).def, core.Terms(f.Params)
	if def.Body() == nil || slices.Contains(d.callees(key), key) {
		return &core.Call{Def: def, Args: params}
	}
	return core.Replace(def.Body(), def.Params, params)
}

// addOthers adds the implementations that the settings name. Where several functions are
// judged together, the n-th entries of all make one, and a function with none keeps its body.
func (d *draft) addOthers() error {
	var usual []core.Term
	if len(d.base.Implementations) > 0 {
		usual = d.base.Implementations[0].Bodies
	}
	count := lo.Max(lo.Map(d.judged(), func(f *function, _ int) int { return len(f.at(d.sample).Others) }))
	for n := range count {
		var other core.Implementation
		var names []string
		for i, f := range d.functions {
			fn, given := d.base.Functions[i], f.at(d.sample).Others
			switch {
			case n < len(given) && !fn.Auxiliary:
				pos := d.settings.Of(f.Name).Implementations[n].Pos
				c, err := d.fixed.builder(pos).setting(f, given[n], pos)
				if err != nil {
					return err
				}
				other.Pos, names = cmp.Or(other.Pos, pos), append(names, c.Text)
				other.Bodies = append(other.Bodies, simplify(fn.Of(c.Term)))
			case usual != nil:
				other.Bodies = append(other.Bodies, usual[i])
			default:
				other.Bodies = append(other.Bodies, d.bodyOf(d.keys[i], fn))
			}
		}
		other.Name = strings.Join(names, ", ")
		d.base.Implementations = append(d.base.Implementations, other)
	}
	return nil
}

func (d *draft) whyNoBody() (reason string) {
	for _, key := range d.keys {
		e := d.fixed.entry(key)
		if e.err != nil {
			return e.err.Error()
		}
		reason = cmp.Or(reason, d.opaque[e.def])
	}
	return reason
}

// needsRunning reports whether no proof settles conforms, and the body is
// finished but not all translated: it loops with while, say, or uses a hash map.
func (d *draft) needsRunning() bool {
	proved := slices.ContainsFunc(d.base.Implementations, func(impl core.Implementation) bool { return impl.Proved })
	single := len(d.functions) == 1 && d.functions[0].Sample == nil
	if proved || d.predicate || len(d.claims) == 0 || !single || d.base.Pos.File == "" {
		return false
	}
	opaque := false
	for _, key := range append(d.callees(d.keys[0]), d.keys[0]) {
		if source := d.source.Definitions[key]; source != nil && source.Body == nil {
			if source.Obstacle == unfinished {
				return false
			}
			opaque = true
		}
	}
	return (opaque || d.implementation() == nil) && !d.mayRunOtherCode()
}

// mayRunOtherCode reports whether the compiled function may differ from its definition.
func (d *draft) mayRunOtherCode() bool {
	if d.functions[0].Abstract {
		return true
	}
	for _, f := range d.files {
		if f.reply == nil {
			continue
		}
		for _, r := range f.reply.Audit.Doubtful(f.trust.Allow) {
			isFunction := func(id string) bool { return strings.HasSuffix(id, ":"+r.Function) }
			// These two can replace a function of Lean's, and Reaches has only the user's.
			anywhere := r.Kind == "csimp" || strings.HasPrefix(r.Kind, "export")
			if anywhere || slices.ContainsFunc(d.functions[0].Reaches, isFunction) {
				return true
			}
		}
	}
	return false
}
