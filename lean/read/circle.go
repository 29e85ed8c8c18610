package read

import (
	"slices"

	"github.com/samber/lo"

	"github.com/tightspec/tightspec/core"
	"github.com/tightspec/tightspec/lean/settings"
)

// In a target's spec the other targets keep their bodies, so a theorem about two
// of them may seem to pin down both. That is sound only in some order: first a
// function whose theorems need no other target, then one that leans on it. This
// file finds where there is no such order, for package check to judge them together.

// leansOn returns the functions with specs, besides own, whose bodies a theorem uses.
func (u *unit) leansOn(t *theorem, own []*function) []*function {
	return lo.Filter(u.calledBy(t, own), func(f *function, _ int) bool { return u.hasSpec(f) })
}

// calledBy returns the functions that a theorem calls, other than through own.
func (u *unit) calledBy(t *theorem, own []*function) (others []*function) {
	seen := map[string]bool{}
	var visit func(n *node)
	visit = func(n *node) {
		if n == nil {
			return
		}
		for _, arg := range n.Args {
			visit(arg)
		}
		if n.Kind != "call" || seen[n.Name] {
			return
		}
		seen[n.Name] = true
		f := u.function(constantOf(n.Name))
		if slices.Contains(own, f) {
			return
		}
		if f != nil && !slices.Contains(others, f) {
			others = append(others, f)
		}
		if d := u.source.Definitions[n.Name]; d != nil {
			visit(d.Body)
		}
	}
	visit(t.General.Body)
	for _, c := range t.General.Conditions {
		visit(c.Term)
	}
	return others
}

// hasSpec reports whether f is a target, or a helper with theorems of its own. Any other function is a fixed reference.
func (u *unit) hasSpec(f *function) bool {
	setting := u.settings.Of(f.Name)
	isAbout := func(t *theorem) bool { return u.counts(t) && slices.Contains(t.Subjects, f.ID) }
	isSpecified := slices.ContainsFunc(u.source.Theorems, isAbout) && !u.isFixedNumber(f)
	return !setting.Skip && (setting.Theorems != nil || isSpecified)
}

// counts reports whether a theorem is in the spec of its subjects.
func (u *unit) counts(t *theorem) bool {
	lists := func(e *settings.Entry) bool { return t.indexIn(e.Theorems) >= 0 }
	return !t.Restates && !u.settings.Of(t.Name).Skip || slices.ContainsFunc(u.settings.Entries, lists)
}

// leadsTo reports whether the theorems about from lean on one of goal, at any remove.
func (u *unit) leadsTo(from *function, goal []*function) bool {
	found := []*function{from}
	for i := 0; i < len(found); i++ {
		if slices.Contains(goal, found[i]) {
			return true
		}
		for _, t := range u.source.Theorems {
			if u.counts(t) && slices.Contains(t.Subjects, found[i].ID) {
				found = union(found, u.leansOn(t, found[i:i+1]))
			}
		}
	}
	return false
}

// isCircular reports whether a theorem of the draft leans on a target that is itself pinned down with its help.
func (d *draft) isCircular(t *theorem) bool {
	return slices.ContainsFunc(d.leansOn(t, d.functions), func(other *function) bool {
		return !d.includes(t.Subjects) || d.leadsTo(other, d.functions)
	})
}

// circle returns the further readings of the spec that the claims make, or nil if it needs none.
// Together has those of all the functions' theorems that pass keep.
func (d *draft) circle(claims []claim, assumed []core.Clause, keep func(claim) bool) *core.Circle {
	if d.predicate {
		return nil
	}
	apart := slices.DeleteFunc(slices.Clone(claims), func(c claim) bool { return d.isCircular(c.source) })
	if len(apart) == len(claims) {
		return nil
	}
	all := d.companions()
	circle := &core.Circle{Apart: d.spec(apart, assumed)}
	for _, f := range all.functions[len(d.functions):] {
		circle.Others = append(circle.Others, f.Name)
	}
	if joint, err := d.draft(all, d.sample); err == nil && !joint.hasDependentTypes() {
		circle.Together = joint.implemented(keep)
	}
	circle.Callees = d.calleesAmong(all.functions[len(d.functions):], keep)
	return circle
}

// implemented returns the spec that the claims make which pass keep, with the user's functions and no circle.
func (d *draft) implemented(keep func(claim) bool) *core.Spec {
	isUnproved := func(t *theorem) bool { return keep(claim{source: t}) && !t.clean }
	d.implement(!d.dropLost() && !slices.ContainsFunc(d.theorems, isUnproved))
	return d.spec(d.claimsThat(keep), nil)
}

const mostCallees = 2

// calleesAmong returns those of others that the draft's functions call, and that call none of the rest.
func (d *draft) calleesAmong(others []*function, keep func(claim) bool) []core.Callee {
	if d.sample || len(d.auxiliary) > 0 {
		return nil
	}
	lowest := lo.Filter(others, func(g *function, _ int) bool {
		callsIt := func(f *function) bool { return slices.Contains(f.Reaches, g.ID) }
		callsOther := choice{functions: lo.Without(slices.Concat(others, d.functions), g)}.includes(g.Reaches)
		return slices.ContainsFunc(d.functions, callsIt) && !callsOther && !isPolymorphic(g) && !d.restsOn(g)
	})
	return lo.FilterMap(lowest[:min(len(lowest), mostCallees)], func(g *function, _ int) (core.Callee, bool) {
		return d.callee(g, others, keep)
	})
}

// restsOn reports whether a theorem that leads round no circle measures the functions by g.
// They may then be determined given g, however open that is.
func (d *draft) restsOn(g *function) bool {
	return slices.ContainsFunc(d.theorems, func(t *theorem) bool {
		return !d.isCircular(t) && slices.ContainsFunc(t.Mentions, func(id string) bool {
			named := d.function(id)
			return !d.includes([]string{id}) && (named == nil || named == g || slices.Contains(named.Reaches, g.ID))
		})
	})
}

// callee returns g as the only unknown of its own theorems and the draft's. It reports whether that can be read.
func (d *draft) callee(g *function, others []*function, keep func(claim) bool) (core.Callee, bool) {
	c := choice{functions: []*function{g}}
	c.theorems = union(slices.Clone(d.theorems), lo.Filter(d.constraintsOn(c.functions), func(t *theorem, _ int) bool {
		return d.counts(t) && c.includes(t.Reaches)
	}))
	under, err := d.draft(c, false)
	kept := func(t *theorem) bool { return keep(claim{source: t}) }
	callers := lo.Filter(slices.Concat(d.functions, others), func(f *function, _ int) bool {
		return f != g && slices.Contains(f.Reaches, g.ID)
	})
	if err != nil || !under.leavesWellTyped(callers, kept) {
		return core.Callee{}, false
	}
	var callee core.Callee
	for i, f := range d.base.Functions {
		body, err := under.builder(f.Pos).call(d.keys[i], core.Terms(f.Params))
		if err != nil {
			return core.Callee{}, false
		}
		callee.Callers = append(callee.Callers, core.Fun(f.Params, body))
	}
	callee.Spec = under.implemented(keep)
	return callee, true
}

// companions returns the draft's functions, and after them all the targets that theorems tie to these.
func (d *draft) companions() choice {
	all := choice{functions: slices.Clone(d.functions), auxiliary: d.auxiliary, theorems: slices.Clone(d.theorems)}
	for i := 0; i < len(all.theorems); i++ {
		all.functions = union(all.functions, d.leansOn(all.theorems[i], all.functions))
		for _, t := range d.source.Theorems {
			if d.counts(t) && all.includes(t.Reaches) {
				all.theorems = union(all.theorems, []*theorem{t})
			}
		}
	}
	return all
}

// union returns xs, and then those of ys that it lacks.
func union[T comparable](xs, ys []T) []T {
	for _, y := range ys {
		if !slices.Contains(xs, y) {
			xs = append(xs, y)
		}
	}
	return xs
}
