package compare

import (
	"slices"

	"github.com/samber/lo"

	"github.com/tightspec/tightspec/core"
	"github.com/tightspec/tightspec/lean/shape"
	"github.com/tightspec/tightspec/verdict"
)

// A Match is the specs of OLD and of NEW that are about the same functions.
// One side may be empty. A side has several where functions that one judges
// together are judged apart by the other.
type Match struct {
	Before, After []*core.Spec
	// Doubt, if not empty, is why a function that seems to be on one side only may be on both.
	Doubt string

	// The rest is set by Attach.
	edits  []*Edit
	stated []string // the names of all statements in the specs
	shapes func(*core.Spec) *shape.File
}

// Matches pairs specs by the names of their functions: first those for which
// file gives the same name, and then, where that is not ambiguous, those that moved.
func Matches(before, after []*core.Spec, file func(*core.Spec) string) []Match {
	var matches []Match
	for _, s := range after {
		matches = append(matches, Match{After: []*core.Spec{s}})
	}
	for _, s := range before {
		matches = append(matches, Match{Before: []*core.Spec{s}})
	}
	join := func(a, b *core.Spec) {
		i := slices.IndexFunc(matches, func(m Match) bool { return slices.Contains(m.After, a) })
		k := slices.IndexFunc(matches, func(m Match) bool { return slices.Contains(m.Before, b) })
		if i != k {
			matches[i].Before = append(matches[i].Before, matches[k].Before...)
			matches[i].After = append(matches[i].After, matches[k].After...)
			matches = slices.Delete(matches, k, k+1)
		}
	}
	was, is := byName(before), byName(after)
	for _, s := range after {
		for _, f := range s.Judged() {
			name := f.Var.Name
			inPlace := func(specs []*core.Spec) func(*core.Spec) bool {
				return func(a *core.Spec) bool {
					return slices.ContainsFunc(specs, func(b *core.Spec) bool { return file(a) == file(b) })
				}
			}
			left := slices.DeleteFunc(slices.Clone(was[name]), inPlace(is[name]))
			arrived := slices.DeleteFunc(slices.Clone(is[name]), inPlace(was[name]))
			if at := slices.IndexFunc(was[name], inPlace([]*core.Spec{s})); at >= 0 {
				join(s, was[name][at])
			} else if len(left) == 1 && len(arrived) == 1 {
				join(s, left[0])
			}
		}
	}
	return matches
}

func byName(specs []*core.Spec) map[string][]*core.Spec {
	index := map[string][]*core.Spec{}
	for _, s := range specs {
		for _, f := range s.Judged() {
			index[f.Var.Name] = append(index[f.Var.Name], s)
		}
	}
	return index
}

// Pos returns the place of a match, in NEW if it has one there.
func (m Match) Pos() core.Pos { return slices.Concat(m.After, m.Before)[0].Pos }

// Removed returns the functions that only OLD has.
func (m Match) Removed() []*core.Function { return only(m.Before, m.After) }

// Added returns the functions that only NEW has.
func (m Match) Added() []*core.Function { return only(m.After, m.Before) }

func only(these, those []*core.Spec) []*core.Function {
	others := byName(those)
	return slices.DeleteFunc(functionsOf(these), func(f *core.Function) bool {
		return f.Auxiliary || others[f.Var.Name] != nil
	})
}

func functionsOf(specs []*core.Spec) []*core.Function {
	return lo.FlatMap(specs, func(s *core.Spec, _ int) []*core.Function { return s.Functions })
}

func (m Match) oneSided() (changes []Change) {
	add := func(f *core.Function, subject string, relation Relation, message string) {
		d := verdict.Ask(f.Pos, f.Var.Name, verdict.NoWeaker, subject)
		d = d.On(verdict.InText(relation == Weaker), "%s", message)
		if m.Doubt != "" {
			relation, d = Unknown, d.Unknown("it seems to be %s, but %s", subject, m.Doubt)
		}
		changes = append(changes, Change{Relation: relation, Result: verdict.Alone(d)})
	}
	for _, f := range m.Removed() {
		add(f, "removed", Weaker, f.Var.Name+" is weaker: it was removed, and only OLD has a spec of it")
	}
	for _, f := range m.Added() {
		add(f, "added", Stronger, "stronger: only NEW has a spec of it")
	}
	return changes
}
