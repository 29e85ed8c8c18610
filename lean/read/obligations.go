package read

import (
	"fmt"
	"slices"

	"github.com/samber/lo"

	"github.com/tightspec/tightspec/core"
	"github.com/tightspec/tightspec/core/words"
	"github.com/tightspec/tightspec/lean/settings"
)

// A definition that calls a function may hold a proof about the result: for a subtype, an index, or termination.
// If that proof cites theorems of the spec, it passes with any solution. If it looks into the function's body,
// it says more than the spec does. This file finds those, from the same steps of the kernel as derive.go.

// A dependent is a definition or a type that somebody wrote.
type dependent struct {
	ID, Name string
	Place    *place
	Reaches  []string
	Parts    []string // itself, and what Lean made for it
	Assumes  []string // what is under those of its claims for which the kernel has no proof
	Asserted bool     // all its proofs are proof fields
}

// obligations returns the definitions that might not compile with other functions in the place of those of c.
func (u *unit) obligations(c choice) (all []core.Omission) {
	// A list of theorems in the settings is the whole spec.
	if c.predicate || u.settings.Of(c.functions[0].Name).Theorems != nil {
		return nil
	}
	within := lo.FlatMap(c.functions, func(f *function, _ int) []string { return f.Reaches })
	for _, k := range u.source.Dependents {
		if !c.includes(k.Reaches) || slices.Contains(within, k.ID) || u.settings.Of(k.Name).Skip || u.isStated(k, c) {
			continue
		}
		needed := c.namesAmong(u.openedBy(k, c))
		if len(needed) == 0 {
			continue
		}
		const format = "a proof in %s rests on the body of %s, and may rule out a second function: " +
			"have it cite a theorem that says what it needs, or skip %[1]s in %[3]s"
		all = append(all, core.Omission{
			Name: "the proof in " + k.Name, Pos: u.pos(k.Place), Functions: c.namesAmong(k.Reaches),
			Reason: fmt.Sprintf(format, k.Name, words.List(needed), settings.FileName),
		})
	}
	return all
}

// isStated reports whether the proofs in k that speak of the functions are all clauses of their spec.
func (u *unit) isStated(k *dependent, c choice) bool {
	fields := lo.Filter(u.asserted, func(t *theorem, _ int) bool {
		return t.Owner == k.Name && t.Place.Module == k.Place.Module && c.includes(t.Reaches)
	})
	// A function in its type may be opened with no proof at all.
	return k.Asserted && len(fields) > 0 && lo.Every(c.theorems, fields) && !c.includes(u.steps[k.ID].Signature)
}

// namesAmong names those of the functions that have one of the IDs.
func (c choice) namesAmong(ids []string) []string {
	return namesOf(lo.Filter(c.functions, func(f *function, _ int) bool { return slices.Contains(ids, f.ID) }))
}

// openedBy returns the constants whose bodies the proofs in k may need, beyond the theorems of c.
// Other definitions answer for their own proofs.
func (u *unit) openedBy(k *dependent, c choice) []string {
	opened := slices.Clone(k.Assumes)
	seen := lo.Keyify(lo.Map(c.theorems, func(t *theorem, _ int) string { return t.constantID() }))
	var visit func(id string)
	visit = func(id string) {
		step, accepted := u.steps[id]
		if t, ok := lo.Find(u.asserted, func(t *theorem) bool { return !accepted && t.constantID() == id }); ok {
			opened = append(opened, t.Reaches...)
		}
		opened = append(opened, step.Unfolds...)
		for _, used := range slices.Concat(step.Uses, step.Unfolds) {
			if !lo.HasKey(seen, used) && !lo.HasKey(u.written, used) {
				seen[used] = struct{}{}
				visit(used)
			}
		}
	}
	for _, part := range k.Parts {
		visit(part)
	}
	return opened
}
