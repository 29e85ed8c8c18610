package compare

import (
	"slices"

	"github.com/samber/lo"

	"github.com/tightspec/tightspec/core"
	"github.com/tightspec/tightspec/lean/shape"
	"github.com/tightspec/tightspec/verdict"
)

// Attach gives a match of Lean specs the edits to their theorems. Shapes returns those of a spec's file, or nil.
//
// A theorem that comes to a function only through the body of its own subject is
// left to that subject: a change of that body alone must change no relation.
func (m *Match) Attach(edits []*Edit, shapes func(*core.Spec) *shape.File) {
	m.shapes = shapes
	names := m.functions()
	for _, e := range edits {
		was, is := m.has(e)
		if !was && !is {
			continue
		}
		m.stated = append(m.stated, each(e.sides(), func(s *Statement) string { return s.Name })...)
		direct := func(s *Statement) bool {
			reaches := func(name string) bool { return s.subjects().Reaches(s.Statement, name) }
			return s.Kind != shape.Theorem || slices.ContainsFunc(names, reaches)
		}
		if slices.ContainsFunc(e.sides(), direct) {
			m.edits = append(m.edits, e)
		}
	}
}

func (m Match) functions() []string {
	return each(functionsOf(slices.Concat(m.Before, m.After)), func(f *core.Function) string { return f.Var.Name })
}

// has reports whether a statement is part of the specs of OLD, and of those of NEW.
func (m Match) has(e *Edit) (was, is bool) {
	return e.Then != nil && lo.Some(e.Then.Specs, m.Before), e.Now != nil && lo.Some(e.Now.Specs, m.After)
}

// keeps reports whether a statement means what it did, where the functions of m may be any.
func (m Match) keeps(e *Edit) bool {
	was, is := m.has(e)
	if !was || !is {
		return false
	}
	subjects := slices.Concat(e.subjects, m.functions())
	return e.same() || len(e.beneath) > 0 && subjects.LineUp(e.Then.Statement, e.Now.Statement).Same()
}

// judges reports whether comparing the specs takes in all of an edit. It does not
// see the body of one of their functions, on which the statement may rest as a measure.
func (m Match) judges(e *Edit) bool {
	names := m.functions()
	isAbout := func(s *Statement) bool {
		return !s.asserts() || s.Kind == shape.Promise || s.Read != nil && lo.Some(s.Read.Subjects, names)
	}
	measures := slices.ContainsFunc(e.beneath, func(c *shape.Constant) bool { return slices.Contains(names, c.Name) })
	return slices.ContainsFunc(e.sides(), isAbout) && !measures
}

// unchanged reports whether the specs are the same, also where they do not translate.
func (m Match) unchanged() bool { return m.sameFrame() && lo.EveryBy(m.edits, m.keeps) }

// sameFrame reports whether the specs can differ only in their statements:
// they have the same functions, with the same types and settings.
func (m Match) sameFrame() bool {
	if len(m.Before) == 0 || len(m.After) == 0 || len(m.Removed())+len(m.Added()) > 0 || m.shapes == nil {
		return false
	}
	for _, s := range slices.Concat(m.Before, m.After) {
		names := slices.Concat(each(s.Dropped, func(o core.Omission) string { return o.Name }),
			lo.FilterMap(s.Closed(), func(c core.Clause, _ int) (string, bool) { return c.Name, !c.Typing }))
		if m.shapes(s) == nil || !lo.Every(m.stated, names) {
			return false
		}
	}
	was := byName(m.Before)
	for _, s := range m.After {
		for _, f := range s.Judged() {
			old := was[f.Var.Name][0]
			if !m.sameSignature(old, s, f.Var.Name) || !m.sameSettings(old.Function(f.Var.Name), f) {
				return false
			}
		}
	}
	return true
}

// sameSignature compares the types of a function. Those of an interface's fields are in its laws.
func (m Match) sameSignature(then, now *core.Spec, name string) bool {
	old, c := m.shapes(then).Named(name), m.shapes(now).Named(name)
	if now.Interface || old == nil && c == nil {
		return then.Interface == now.Interface
	}
	return old != nil && c != nil && shape.Subjects(nil).Same(old.Signature, c.Signature)
}

func (m Match) sameSettings(then, now *core.Function) bool {
	outline := func(f *core.Function) (lines []string, known bool) {
		clauses := slices.Clone(f.Requires)
		if f.UpTo != nil {
			clauses = append(clauses, *f.UpTo)
		}
		known = true
		for _, c := range lo.Reject(clauses, func(c core.Clause, _ int) bool { return c.Typing }) {
			lines = append(lines, core.Format(core.Fun(f.Params, c.Term)))
			for _, d := range defsUnder(c.Term) {
				known = known && (d.Library || isStandIn(d.Name) || m.sameConstant(d.Name))
			}
		}
		return lines, known
	}
	old, _ := outline(then)
	lines, known := outline(now)
	// Preconditions that the type states may name their variables anew.
	fromType := func(f *core.Function) bool {
		return f.UpTo == nil && lo.EveryBy(f.Requires, func(c core.Clause) bool { return c.Pos == f.Pos })
	}
	same := fromType(then) && fromType(now) || known && slices.Equal(old, lines)
	return same && then.UpToObservers == now.UpToObservers
}

// sameConstant reports whether a name means the same on both sides, with all that is under it.
func (m Match) sameConstant(name string) bool {
	if m.shapes == nil || m.shapes(m.Before[0]) == nil || m.shapes(m.After[0]) == nil {
		return false
	}
	then, now := m.shapes(m.Before[0]).Named(name), m.shapes(m.After[0]).Named(name)
	return shape.Subjects(nil).SameConstant(then, now) && !now.Instanced
}

// shifts says where a declaration changed under a theorem of the specs, which need not show it.
func (m Match) shifts() (reasons []string) {
	for _, e := range m.edits {
		// The laws of a structure are compared one by one.
		hidden := func(c *shape.Constant) bool { return c.Hidden() && e.Now.Kind != shape.Law }
		if c, ok := lo.Find(e.beneath, hidden); ok {
			reasons = append(reasons, shifted(e.Now, c))
		}
	}
	return reasons
}

// byStatements returns what the statements, each by itself, show of the two directions.
func (m Match) byStatements() (forward, backward verdict.Evidence) {
	forward, backward = verdict.InText(false), verdict.InText(false)
	for _, e := range lo.Reject(m.edits, func(e *Edit, _ int) bool { return m.keeps(e) }) {
		was, is := m.has(e)
		if was {
			forward = verdict.All(forward, lo.Ternary(is || e.Now == nil, e.forward.Evidence, verdict.Evidence{}))
		}
		if is {
			backward = verdict.All(backward, lo.Ternary(was, e.backward.Evidence, verdict.Evidence{}))
		}
	}
	return forward, backward
}
