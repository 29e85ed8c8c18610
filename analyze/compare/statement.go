package compare

import (
	"cmp"
	"slices"
	"strings"

	"github.com/samber/lo"

	"github.com/tightspec/tightspec/core"
	"github.com/tightspec/tightspec/lean/shape"
)

// A Statement is a theorem, an axiom, a proof field or a law of one version.
type Statement struct {
	*shape.Statement
	Pos core.Pos
	// File names its file alike on both sides. Unit does so for the files whose names mean the same things.
	File, Unit string
	Shapes     *shape.File
	Read       *core.Declaration // its translation, or nil
	Specs      []*core.Spec      // those of which it is a part
}

// subjects returns the functions whose bodies are no part of what s says. If it is about
// several that are not specified together, each measures the others, and there is none.
func (s *Statement) subjects() shape.Subjects {
	if s.Read == nil || s.Kind == shape.Field {
		return nil
	}
	names := lo.Filter(s.Read.Subjects, func(name string, _ int) bool { return s.mayBeAbout(s.Shapes.Named(name)) })
	hasAll := func(spec *core.Spec) bool {
		return lo.EveryBy(names, func(name string) bool { return spec.Function(name) != nil })
	}
	if len(names) > 1 && !slices.ContainsFunc(s.Specs, hasAll) {
		return nil
	}
	return names
}

// mayBeAbout reports whether c can be code.
// A number beside a variable is a bound, and a value in the hypotheses alone is a domain.
func (s *Statement) mayBeAbout(c *shape.Constant) bool {
	switch {
	case c == nil:
		return false
	case c.Kind == shape.Number:
		return len(s.Variables) == 0
	case c.Kind == shape.Value:
		return shape.Subjects(nil).Reaches(&shape.Statement{Conclusion: s.Conclusion}, c.Name)
	}
	return c.Kind == shape.Function
}

func sharedSubjects(then, now *Statement) shape.Subjects {
	return lo.Intersect(then.subjects(), now.subjects())
}

// An Edit is what became of a statement, which may be nothing. Then is nil if it was added, and Now if it was removed.
type Edit struct {
	Then, Now *Statement
	// Doubt, if not empty, is why a statement that seems to be removed may still be there.
	Doubt string

	// These are set if it is on both sides.
	subjects shape.Subjects
	lineup   shape.Lineup
	beneath  []*shape.Constant // those that both name, and that have changed

	// forward is the search for what only OLD says, and backward for what only NEW does.
	forward, backward loss
}

func newEdit(then, now *Statement) *Edit {
	e := &Edit{Then: then, Now: now}
	if then != nil && now != nil {
		e.subjects = sharedSubjects(then, now)
		e.lineup = e.subjects.LineUp(then.Statement, now.Statement)
	}
	if then != nil && now != nil && !e.lineup.Same() {
		e.beneath = e.subjects.Beneath(then.Statement, now.Statement)
	}
	e.readOff()
	return e
}

func (e *Edit) paired() bool { return e.Then != nil && e.Now != nil }

// same reports whether the statement means what it did.
func (e *Edit) same() bool { return e.paired() && e.lineup.Same() }

// changesType reports whether what the type of a definition promises was rewritten. That type is its spec.
func (e *Edit) changesType() bool {
	return e.paired() && (e.Then.Kind == shape.Field || e.Then.Kind == shape.Promise) && e.Then.Text != e.Now.Text
}

// latest returns the statement of NEW, or that of OLD if it was removed.
func (e *Edit) latest() *Statement { return cmp.Or(e.Now, e.Then) }

// Pos returns the place of the statement, in NEW if it has one there.
func (e *Edit) Pos() core.Pos { return e.latest().Pos }

func (e *Edit) sides() []*Statement { return lo.Compact([]*Statement{e.Then, e.Now}) }

// Edits pairs the statements of two versions: by name, and then by what they say.
func Edits(before, after []*Statement) []*Edit {
	name := func(s *Statement) string { return s.Name }
	always := func(*Edit) bool { return true }
	passes := []struct {
		key    func(*Statement) string
		unique bool // only a key that each side has once is followed
		fits   func(*Edit) bool
	}{
		{func(s *Statement) string { return s.File + " " + s.Name }, false, always},
		{name, true, always},
		{func(s *Statement) string { return s.Unit + " " + conclusionKey(s) }, false, (*Edit).same},
		{func(s *Statement) string { return s.File + " " + conclusionKey(s) }, true, (*Edit).keepsConclusion},
	}
	edits, gone := map[*Statement]*Edit{}, slices.Clone(before)
	for _, pass := range passes {
		fresh := lo.Filter(after, func(s *Statement, _ int) bool { return edits[s] == nil })
		left, arrived, taken := lo.GroupBy(gone, pass.key), lo.CountValuesBy(fresh, pass.key), map[*Statement]bool{}
		for _, now := range fresh {
			key := pass.key(now)
			if pass.unique && (len(left[key]) != 1 || arrived[key] != 1) {
				continue
			}
			for _, then := range left[key] {
				if taken[then] || edits[now] != nil || then.asserts() != now.asserts() {
					continue
				}
				if e := newEdit(then, now); pass.fits(e) {
					edits[now], taken[then] = e, true
				}
			}
		}
		gone = slices.DeleteFunc(gone, func(s *Statement) bool { return taken[s] })
	}
	var all []*Edit
	for _, now := range after {
		all = append(all, cmp.Or(edits[now], newEdit(nil, now)))
	}
	for _, then := range gone {
		all = append(all, newEdit(then, nil))
	}
	return all
}

// asserts reports whether s says that something is so. A law or a predicate only says what it would take.
func (s *Statement) asserts() bool { return s.Kind != shape.Law && s.Kind != shape.Condition }

func conclusionKey(s *Statement) string {
	digests := lo.Map(s.Conclusion, func(p shape.Piece, _ int) string { return p.Digest })
	return strings.Join(slices.Sorted(slices.Values(digests)), " ")
}

func (e *Edit) keepsConclusion() bool {
	c := e.lineup.Conclusion
	return e.Then.Kind == e.Now.Kind && len(c.Now) > 0 && len(c.Lost)+len(c.Gained) == 0
}
