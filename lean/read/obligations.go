package read

import (
	"fmt"
	"slices"
	"strings"

	"github.com/samber/lo"

	"github.com/tightspec/tightspec/core"
	"github.com/tightspec/tightspec/core/words"
	"github.com/tightspec/tightspec/lean/settings"
)

// A definition that calls a function may hold a proof about the result: for a subtype, an index, or termination.
// If that proof cites theorems of the spec, it passes with any solution. If it looks into the function's body,
// it says more than the spec does. This file finds those, from the same steps of the kernel as derive.go.

// A dependent is a definition that somebody wrote.
type dependent struct {
	ID, Name string
	Place    *place
	Reaches  []string
	Asserted bool // all its proofs are proof fields, which are clauses
}

// obligations returns the definitions that might not compile with other functions in the place of those of c.
func (u *unit) obligations(c choice) (all []core.Omission) {
	// A list of theorems in the settings is the whole spec.
	if c.predicate || u.settings.Of(c.functions[0].Name).Theorems != nil {
		return nil
	}
	within := lo.FlatMap(c.functions, func(f *function, _ int) []string { return f.Reaches })
	for _, k := range u.source.Dependents {
		if k.Asserted || !c.includes(k.Reaches) || slices.Contains(within, k.ID) || u.settings.Of(k.Name).Skip {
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

// namesAmong names those of the functions that have one of the IDs.
func (c choice) namesAmong(ids []string) []string {
	return namesOf(lo.Filter(c.functions, func(f *function, _ int) bool { return slices.Contains(ids, f.ID) }))
}

// openedBy returns the constants whose bodies the proofs in k may need, beyond the theorems of c.
// Other definitions answer for their own proofs.
func (u *unit) openedBy(k *dependent, c choice) (opened []string) {
	seen := lo.Keyify(lo.Map(c.theorems, func(t *theorem, _ int) string { return t.constantID() }))
	var visit func(id string)
	visit = func(id string) {
		step, accepted := u.steps[id]
		if !accepted {
			opened = append(opened, u.assumedBy(id, k)...)
		}
		opened = append(opened, step.Unfolds...)
		for _, used := range slices.Concat(step.Uses, step.Unfolds) {
			if !lo.HasKey(seen, used) && !lo.HasKey(u.written, used) {
				seen[used] = struct{}{}
				visit(used)
			}
		}
	}
	visit(k.ID)
	return opened
}

// assumedBy returns all that a constant under k may speak of, where the kernel has no proof of it.
// That is an axiom, or rests on sorry or on native code.
func (u *unit) assumedBy(id string, k *dependent) []string {
	if t, ok := lo.Find(u.asserted, func(t *theorem) bool { return t.constantID() == id }); ok {
		return t.Reaches
	}
	if strings.HasPrefix(id, k.Place.Module+":") {
		return k.Reaches
	}
	return nil
}
