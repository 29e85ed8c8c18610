package read

import (
	"cmp"
	"errors"
	"fmt"
	"maps"
	"slices"
	"strings"

	"github.com/samber/lo"

	"github.com/tightspec/tightspec/core"
	"github.com/tightspec/tightspec/core/words"
	"github.com/tightspec/tightspec/report"
)

// declarations returns every theorem, axiom and proof field of the unit, with each function its own body.
func (u *unit) declarations(targets []*Target) (all []*core.Declaration) {
	kinds := map[theoremKind]core.DeclarationKind{
		isTheorem: core.KindTheorem, isAxiom: core.KindAxiom, isField: core.KindProofField,
	}
	isCertified := u.certified()
	for _, t := range u.asserted {
		d := &core.Declaration{
			Theorem: core.Theorem{Name: t.Name, Pos: u.pos(t.Place)},
			Kind:    kinds[t.Kind], ID: t.ID, Text: t.Text, Meaning: t.Meaning,
			Private: t.IsPrivate, Clean: t.clean, Generated: t.Generated, Restates: t.Restates,
			Elsewhere: t.file.Elsewhere || !u.isAskedFor(t, targets), Reaches: lo.Map(t.Reaches, nameOfID),
			Subjects: lo.Map(t.Subjects, nameOfID), Unit: u.path(), Waivers: u.waiversOf(t.Name, t.Name),
			Form: t.Form.in(t.file.reply.Names), Certified: !t.clean && isCertified(t),
		}
		if t.General.Conclusion != nil {
			d.ConclusionText = t.General.Conclusion.Text
		}
		u.translate(d, t)
		u.addUnknowns(d, t)
		if d.Unread != "" && d.Sample == nil && !d.Elsewhere && !d.Generated {
			u.noteOn(report.Routine, d.Pos, "%s does not translate: %s", d.Name, d.Unread)
		}
		for _, target := range targets {
			same := func(other core.Theorem) bool { return other.Name == d.Name && other.Pos == d.Pos }
			if target.Spec != nil && slices.ContainsFunc(target.Spec.Theorems, same) {
				d.Specs = append(d.Specs, target.Spec)
			}
		}
		all = append(all, d)
	}
	return all
}

// callers returns the definitions of the given files that call a function which a theorem names.
func (u *unit) callers() (all []*core.Function) {
	for _, f := range u.source.Callers {
		d := &draft{scope: &scope{unit: u}, choice: choice{functions: []*function{f}}}
		if u.isGiven(f.Place) && d.declare(f) == nil && d.base.Only().Own != nil {
			all = append(all, d.base.Only())
		}
	}
	return all
}

// nameOfID returns the name of a constant as it was written.
func nameOfID(id string, _ int) string {
	name := id[strings.LastIndexByte(id, ':')+1:]
	if _, rest, found := strings.Cut(name, ".0."); found && strings.HasPrefix(name, "_private.") {
		return rest
	}
	return name
}

// isAskedFor reports whether t is to be judged. Flags that name targets leave only what bears on those.
func (u *unit) isAskedFor(t *theorem, targets []*Target) bool {
	if !u.options.isAsked() || t.Kind == isAxiom {
		return true
	}
	return slices.ContainsFunc(targets, func(target *Target) bool { return target.includes(t.Reaches) })
}

// translate gives d its statement and its sample, or the reason why it has none.
func (u *unit) translate(d *core.Declaration, t *theorem) {
	// A failure of the tool on one statement must not cost the others.
	defer func() {
		if cause := recover(); cause != nil {
			d.Theorem = core.Theorem{Name: d.Name, Pos: d.Pos}
			d.Unread = fmt.Sprint("reading it failed: ", cause)
		}
	}()
	general, err := u.closed(t, t.General)
	if err == nil {
		d.Theorem = general
	} else {
		d.Unread = words.FirstLine(err.Error())
	}
	if t.Sample != nil {
		sample, err := u.closed(t, t.Sample)
		if err == nil {
			d.Sample = &sample
		}
	}
	if d.Unread != "" {
		return
	}
	for _, def := range core.Definitions([]core.Term{d.Formula()}) {
		if reason, ok := u.opaque[def]; ok {
			omission := core.Omission{Name: def.Name, Pos: cmp.Or(def.Pos, d.Pos), Reason: words.FirstLine(reason)}
			d.Opaque = append(d.Opaque, omission)
		}
	}
}

// closed reads one reading of t. A hypothesis or a conclusion that does not translate is opaque.
func (u *unit) closed(t *theorem, s *statement) (out core.Theorem, err error) {
	if s.Conclusion == nil {
		return out, errors.New(s.Reason)
	}
	b := u.fixed.builder(u.pos(t.Place))
	out = core.Theorem{Name: t.Name, Pos: b.pos, Types: s.Types}
	out.Vars, err = each(s.Vars, b.bind)
	if err != nil {
		return out, err
	}
	conclusion := *s.Conclusion
	conclusion.Term = s.Body
	for i, c := range append(slices.Clone(s.Conditions), &conclusion) {
		clauses, err := b.conditions([]*condition{c})
		if err != nil {
			opaque := *c
			opaque.Identity = fmt.Sprint(b.pos, t.ID, i) // Lean gave it none, so it is like no other
			opaque.Term, opaque.Reason, opaque.Reaches = nil, err.Error(), t.Reaches
			opaque.Needs = lo.Map(s.Vars, func(v *node, _ int) int { return v.Index })
			clauses, err = b.conditions([]*condition{&opaque})
		}
		if err != nil {
			return out, err
		}
		if c == &conclusion {
			out.Conclusion = core.All(clauses)
		} else {
			out.Hypotheses = append(out.Hypotheses, clauses...)
		}
	}
	return out, nil
}

// addUnknowns lists in d the constants with no body that t reaches.
func (u *unit) addUnknowns(d *core.Declaration, t *theorem) {
	for _, c := range u.source.Unknowns {
		if !slices.Contains(t.Reaches, c.ID) {
			continue
		}
		found := core.Unknown{Name: c.Name, Pos: u.pos(c.Place), Unwritten: c.Unwritten}
		for _, key := range slices.Sorted(maps.Keys(u.fixed.entries)) {
			if e := u.fixed.entries[key]; constantOf(key) == c.ID && e.err == nil && calls(d, e.def) {
				found.Defs = append(found.Defs, e.def)
			}
		}
		d.Unknowns = append(d.Unknowns, found)
	}
}

// calls reports whether def lies under the statement of d, or under its sample.
func calls(d *core.Declaration, def *core.Def) bool {
	var formulas []core.Term
	if d.Unread == "" {
		formulas = append(formulas, d.Formula())
	}
	if d.Sample != nil {
		formulas = append(formulas, d.Sample.Formula())
	}
	return slices.Contains(core.Definitions(formulas), def)
}

// noteUnknowns names each function that has neither a body nor a spec, and each
// opaque constant that stands between a statement and its proof.
func (u *unit) noteUnknowns() {
	laws := lo.FlatMap(joined(u.source.Interfaces), func(d *described, _ int) []*theorem { return d.Laws })
	statements := slices.Concat(u.asserted, u.source.Specs, laws)
	var bare []*unknown // opaque, with no axiom
	for _, c := range u.source.Unknowns {
		said := lo.Filter(statements, func(t *theorem, _ int) bool { return slices.Contains(t.Reaches, c.ID) })
		switch {
		case c.Unwritten && len(said) == 0 && u.isGiven(c.Place) && !u.settings.Skips(c.Name):
			u.note(u.pos(c.Place), "%s has no spec: its body is sorry, and no theorem mentions it", c.Name)
		case !c.Unwritten && !slices.ContainsFunc(said, func(t *theorem) bool { return t.Kind == isAxiom }):
			bare = append(bare, c)
		}
	}
	for _, t := range statements {
		names := lo.FilterMap(bare, func(c *unknown, _ int) (string, bool) {
			return c.Name, slices.Contains(t.Reaches, c.ID)
		})
		if len(names) == 0 || t.clean || t.Kind == isAxiom || t.file.Elsewhere {
			continue
		}
		u.note(u.pos(t.Place), "%s depends on the opaque %s %s, of which no axiom says anything: "+
			"it can be proved only if it holds for every value", t.Name,
			lo.Ternary(len(names) == 1, "constant", "constants"), words.List(slices.Sorted(slices.Values(names))))
	}
}

// isGiven reports whether a place lies in one of the files that were given.
func (u *unit) isGiven(p *place) bool {
	return p != nil && slices.ContainsFunc(u.files, func(f *File) bool {
		return f.reply != nil && f.reply.Module == p.Module && !f.Elsewhere
	})
}
