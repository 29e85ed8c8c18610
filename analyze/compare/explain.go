package compare

import (
	"cmp"
	"fmt"
	"slices"

	"github.com/tightspec/tightspec/core"
	"github.com/tightspec/tightspec/core/words"
	"github.com/tightspec/tightspec/verdict"
)

// explain words the search for what one side allows and the other forbids.
func (p pair) explain(e Entailment, allows, forbids string) []string {
	switch e.Outcome() {
	case verdict.None:
		return []string{fmt.Sprintf("%s allows nothing that %s forbids", allows, forbids)}
	case verdict.NoneSmall:
		return []string{fmt.Sprintf("%s allows nothing that %s forbids, for %s (bounded)", allows, forbids, e.Bound())}
	case verdict.Open:
		const format = "whether %s allows something that %s forbids is unknown: %s"
		return []string{fmt.Sprintf(format, allows, forbids, e.Reason())}
	case verdict.Found:
	}
	lines := append(slices.Clone(e.Shown), fmt.Sprintf("that breaks %s's %s", forbids, words.Quote(e.Broken)[0]))
	if e.Part != nil && len(core.Statements(e.Broken.Term)) > 1 {
		lines = append(lines, "the part that fails: "+core.Format(e.Part))
	}
	if allows == "NEW" {
		lines = append(lines, p.fate(e.Broken)...)
	}
	if len(e.Others) > 0 {
		lines = append(lines, fmt.Sprintf("nor does %s imply %s", allows, words.List(e.Others)))
	}
	text := fmt.Sprintf("%s allows something that %s forbids:", allows, forbids)
	for _, line := range lines {
		text += "\n" + line
	}
	return []string{text}
}

// namesake returns the ensures, the law or the up_to of s that has c's name, or nil.
func namesake(s *core.Spec, c core.Clause) *core.Clause {
	all := clausesOf(s)[len(s.Requires()):]
	if i := slices.IndexFunc(all, func(own core.Clause) bool { return own.Name == c.Name }); i >= 0 {
		return &all[i]
	}
	return nil
}

// fate says what became of a clause of OLD.
func (p pair) fate(c core.Clause) []string {
	now := namesake(p.after, c)
	switch {
	case now == nil:
		return []string{"NEW has no " + c.Name}
	case c.Term != nil && core.Same(now.Term, c.Term):
		return nil
	case words.Quote(*now)[0] != words.Quote(c)[0]:
		return []string{"NEW has " + words.Quote(*now)[0]}
	}
	under := defsUnder(now.Term)
	changed := slices.DeleteFunc(slices.Clone(p.changed), func(d *core.Def) bool { return !slices.Contains(under, d) })
	places := each(changed, func(d *core.Def) string {
		return fmt.Sprintf("%s (%s)", d.Name, cmp.Or(d.Pos.String(), "imported"))
	})
	cause := cmp.Or(words.List(places), "a definition, or to the order of the parameters")
	lines := []string{fmt.Sprintf("%s reads as it did, but rests on a change to %s", c.Name, cause)}
	for _, part := range core.Statements(now.Term) {
		same := func(old core.Statement) bool { return core.Same(old.Term(), part.Term()) }
		if len(changed) == 0 && c.Term != nil && !slices.ContainsFunc(core.Statements(c.Term), same) {
			lines = append(lines, "it now says: "+core.Format(part.Term()))
		}
	}
	return lines
}

// narrowing points out new preconditions. One may leave the allowed functions
// as they were, and still hide a gap from check.
func (p pair) narrowing() []string {
	old := func(c core.Clause) bool { return includes(core.All(p.before.Requires()), c.Term) }
	added := slices.DeleteFunc(slices.Clone(p.after.Requires()), old)
	if len(added) == 0 {
		return nil
	}
	const note = "the inputs that `tightspec check` judges may have changed, with the precondition "
	return []string{note + words.Quote(added...)[0]}
}
