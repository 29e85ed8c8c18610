package read

import (
	"slices"

	"github.com/samber/lo"

	"github.com/tightspec/tightspec/core"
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
	return !setting.Skip && (setting.Theorems != nil || slices.ContainsFunc(u.source.Theorems, isAbout))
}

// counts reports whether a theorem is in the spec of its subjects.
func (u *unit) counts(t *theorem) bool { return !t.Restates && !u.settings.Of(t.Name).Skip }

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
	if joint, err := d.draft(all, d.sample); err == nil {
		joint.dropLost()
		joint.implement(false)
		circle.Together = joint.spec(slices.DeleteFunc(joint.claims, func(c claim) bool { return !keep(c) }), nil)
	}
	return circle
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
