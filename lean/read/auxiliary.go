package read

import (
	"slices"

	"github.com/samber/lo"
)

// withAuxiliaries returns c with the further unknowns that its theorems call, and with all that is
// said of them. Without those theorems a witness could give a helper a value that it cannot have.
func (u *unit) withAuxiliaries(c choice) choice {
	judged := slices.Clone(c.functions)
	c.theorems = union(c.theorems, u.axiomsOf(judged))
	if slices.ContainsFunc(judged, isPolymorphic) {
		return c
	}
	for i := 0; i < len(c.theorems); i++ {
		for _, f := range u.calledBy(c.theorems[i], c.functions) {
			// One whose own theorems lead back stays opaque, and the circle is judged together.
			if !u.isArbitrary(f) || u.leadsTo(f, judged) {
				continue
			}
			c.functions, c.auxiliary = append(c.functions, f), append(c.auxiliary, f)
			said := lo.Filter(u.constraintsOn([]*function{f}), func(t *theorem, _ int) bool {
				return u.counts(t) && slices.Contains(t.Reaches, f.ID) && !choice{functions: judged}.includes(t.Reaches)
			})
			c.theorems = union(c.theorems, append(said, u.axiomsOf([]*function{f})...))
		}
	}
	return c
}

// isArbitrary reports whether f can be an unknown: its body is sorry, or axioms stand in for it.
func (u *unit) isArbitrary(f *function) bool {
	c := u.unknown(f)
	if c == nil || f.Sample != nil || f.General.Body == nil {
		return false
	}
	return c.Unwritten || len(u.axiomsOf([]*function{f})) > 0
}

// unknown returns what f is for a constant with no body, or nil if it has one.
func (u *unit) unknown(f *function) *unknown {
	c, _ := lo.Find(u.source.Unknowns, func(c *unknown) bool { return c.ID == f.ID })
	return c
}

// axiomsOf returns the axioms about those of the functions that have no body.
func (u *unit) axiomsOf(functions []*function) []*theorem {
	bodiless := choice{functions: lo.Filter(functions, func(f *function, _ int) bool { return u.unknown(f) != nil })}
	return lo.Filter(u.asserted, func(t *theorem, _ int) bool {
		return t.Kind == isAxiom && bodiless.includes(t.Reaches) && !u.settings.Skips(t.Name)
	})
}
