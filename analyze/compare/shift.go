package compare

import (
	"fmt"
	"slices"

	"github.com/samber/lo"

	"github.com/tightspec/tightspec/core"
	"github.com/tightspec/tightspec/verdict"
)

// A Shift is a declaration under a Lean theorem that kept its name and changed, where a
// spec need not show the change: a class, an inductive predicate, a type with an invariant,
// or a constant of a dependency. The theorem may then read the same and say something else.
type Shift struct {
	Declaration, Theorem string
	Pos                  core.Pos // of the theorem in NEW
}

func (s Shift) reason() string {
	return fmt.Sprintf("%s rests on %s, which is not declared as it was", s.Theorem, s.Declaration)
}

// Shifts returns those under the theorems of after. file is as for Audits.
func Shifts(before, after []verdict.Result, file func(core.Pos) string) (shifts []Shift) {
	// A renamed theorem has no predecessor, and still rests on what its file declared.
	declared := map[string][]verdict.Part{}
	for _, r := range before {
		declared[file(r.Pos)] = lo.Union(declared[file(r.Pos)], r.Parts)
	}
	for i, then := range predecessors(before, after, file) {
		now := after[i]
		known := declared[file(now.Pos)]
		if then != nil {
			known = slices.Concat(known, then.Parts)
		}
		for _, part := range now.Parts {
			differs := func(old verdict.Part) bool {
				return old.Name == part.Name && old.Digest != part.Digest && (!old.Plain || !part.Plain)
			}
			if slices.ContainsFunc(known, differs) {
				shifts = append(shifts, Shift{Declaration: part.Name, Theorem: now.Subject, Pos: now.Pos})
			}
		}
	}
	return shifts
}

// Unmatched returns a change of unknown relation for each theorem with a shift that is in no match.
func Unmatched(shifts []Shift, matches []Match) (changes []Change) {
	for _, s := range shifts {
		matched := slices.ContainsFunc(matches, func(m Match) bool { return slices.Contains(m.Shifts, s) })
		told := slices.ContainsFunc(changes, func(c Change) bool { return c.Pos == s.Pos })
		if !matched && !told {
			result := verdict.Alone(verdict.Ask(s.Pos, "", verdict.NoWeaker, s.Theorem).Unknown("%s", s.reason()))
			changes = append(changes, Change{Result: result, Relation: Unknown})
		}
	}
	return changes
}
