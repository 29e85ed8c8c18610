package read

import (
	"slices"
	"strings"

	"github.com/samber/lo"

	"github.com/tightspec/tightspec/core"
	"github.com/tightspec/tightspec/lean/settings"
	"github.com/tightspec/tightspec/report"
)

// An interface is a record of functions. Lean describes it anew for each predicate on it, in
// whatever file, and names a field alike each time. This file joins those of one record, and of
// its parts, into one choice, and finds its implementations among the constants of the record's type.

// addInterfaces takes in the interfaces of a file, and its constants that are records.
func (u *unit) addInterfaces(f *File) {
	for _, d := range f.reply.Interfaces {
		for _, law := range d.Laws {
			law.file = f
		}
	}
	for _, r := range f.reply.Records {
		r.file = f
	}
	u.source.Interfaces = append(u.source.Interfaces, f.reply.Interfaces...)
	u.source.Records = append(u.source.Records, f.reply.Records...)
	if !f.Elsewhere {
		u.source.Offered = append(u.source.Offered, inSourceOrder(f.reply.Offered)...)
	}
}

// holds reports whether the record of d is that of part, or has it within. Two records
// that only have a part in common, as two classes may extend one, say nothing of each other.
func (d *described) holds(part *described) bool {
	return slices.Contains(d.Structures, part.Structures[0]) && lo.Every(d.Fields, part.Fields)
}

// joined returns one interface for each record, with all the laws of that and of its parts. A
// part has none of its own, unless it lies only in records that refine it by further proof fields.
func joined(all []*described) (out []*described) {
	for i, d := range all {
		isSame := func(other *described) bool { return other.holds(d) && d.holds(other) }
		absorbs := func(other *described) bool { return other.holds(d) && !isSame(other) && lo.Every(d.Own, other.Own) }
		if slices.ContainsFunc(all[:i], isSame) || slices.ContainsFunc(all, absorbs) {
			continue
		}
		whole := *d
		parts := lo.Filter(all, func(part *described, _ int) bool { return d.holds(part) })
		laws := lo.FlatMap(parts, func(part *described, _ int) []*theorem { return part.Laws })
		whole.Laws = lo.UniqBy(laws, func(t *theorem) string { return t.ID })
		out = append(out, &whole)
	}
	return out
}

// interfaces returns a choice for each interface of which the given files have a part.
func (u *unit) interfaces() (choices []choice) {
	all := joined(u.source.Interfaces)
	for _, d := range all {
		slices.SortStableFunc(d.Laws, func(a, b *theorem) int { return u.compare(a.Place, b.Place) })
	}
	last := func(d *described) *place { return lo.LastOr(d.Laws, &theorem{Place: &place{}}).Place }
	slices.SortStableFunc(all, func(a, b *described) int { return u.compare(last(a), last(b)) })
	for _, d := range all {
		c := choice{predicate: true, record: d}
		c.sharesFields = lo.CountBy(all, func(other *described) bool { return lo.Some(other.Fields, d.Fields) }) > 1
		fields := lo.Map(d.Fields, func(id string, _ int) *function { return u.function(id) })
		c.auxiliary = lo.Filter(fields, func(f *function, _ int) bool { return u.settings.Skips(f.Name) })
		c.functions = append(lo.Without(fields, c.auxiliary...), c.auxiliary...)
		if !u.isReportedInterface(c) {
			continue
		}
		for _, f := range c.auxiliary {
			u.noteOn(report.Skipped, u.pos(f.Place), "%s is no target: %s skips it", f.Name, settings.FileName)
		}
		if len(c.judged()) == 0 {
			continue
		}
		for _, law := range d.Laws {
			if u.settings.Skips(law.Name) {
				u.noteLeftOut(law, c)
			} else {
				c.theorems = append(c.theorems, law)
			}
		}
		choices = append(choices, c)
	}
	return choices
}

func (u *unit) isReportedInterface(c choice) bool {
	return slices.ContainsFunc(c.functions, func(f *function) bool { return u.isGiven(f.Place) }) ||
		slices.ContainsFunc(c.record.Laws, func(t *theorem) bool { return !t.file.Elsewhere }) ||
		slices.ContainsFunc(u.source.Records, func(r *record) bool { return !r.file.Elsewhere && c.fits(r) })
}

// fits reports whether a constant is, or holds, a value of the record's type.
func (c choice) fits(r *record) bool {
	return slices.Contains(r.Structures, c.record.Structures[0]) &&
		lo.EveryBy(c.functions, func(f *function) bool { return lo.HasKey(r.Parts, f.ID) })
}

// offerInterfaces gives the command that judges the interfaces which were not asked for: all of
// them where nothing else is judged, and otherwise the predicates that a theorem applies to a constant.
func (u *unit) offerInterfaces(all bool) {
	offered := lo.Filter(u.source.Offered, func(p *theorem, _ int) bool {
		applied := func(t *theorem) bool { return len(t.Applies) > 0 && t.Applies[0] == p.ID }
		return !u.settings.Skips(p.Name) && (all || slices.ContainsFunc(u.asserted, applied))
	})
	if len(offered) == 0 {
		return
	}
	u.offered = patternsFor(lo.Map(offered, func(t *theorem, _ int) string { return t.Name }))
	u.note(u.pos(offered[0].Place), "a record of functions is specified here, and was not judged; "+
		"to judge each of its fields, run `tightspec check %s --spec '%s'`",
		u.shownPath(), strings.Join(u.offered, ","))
}

// markInterface says in the spec that its functions are fields, and which of its types are abstract.
func (d *draft) markInterface() {
	if d.record == nil {
		return
	}
	d.base.Interface = true
	if len(d.judged()) > 1 {
		d.base.Title = d.record.Name
	}
	if d.sample {
		return
	}
	var variables []*core.Type
	for i := range d.record.Types {
		variables = append(variables, core.TypeParam(typeVariable(i)))
	}
	d.base.Abstract = lo.Filter(variables, func(t *core.Type, _ int) bool {
		return slices.ContainsFunc(d.base.Functions, func(f *core.Function) bool { return builds(f, t, variables) })
	})
}

// builds reports whether f makes values of the type variable t: from no other
// variable, or from values of t. The type of a container's items is only ever handed on.
func builds(f *core.Function, t *core.Type, variables []*core.Type) bool {
	takes := func(v *core.Type) bool {
		return slices.ContainsFunc(f.Params, func(p *core.Var) bool { return p.T.Mentions(v.Equal) })
	}
	if !slices.ContainsFunc(variables, takes) {
		return f.Result.T.Mentions(t.Equal)
	}
	return gives(f.Result.T, t) && slices.ContainsFunc(core.TypesOf(f.Params), t.Equal)
}

// gives reports whether result is t, perhaps beside other things or with a way to fail.
func gives(result, t *core.Type) bool {
	wraps := result.Is(core.OptionData) || result.Is(core.ExceptData) || result.Is(core.ProdData)
	holds := func(arg *core.Type) bool { return gives(arg, t) }
	return result.Equal(t) || wraps && slices.ContainsFunc(result.Args, holds)
}

// implementInterface makes an implementation of each constant of the record's type.
func (d *draft) implementInterface() {
	records := slices.Clone(d.source.Records)
	slices.SortStableFunc(records, func(a, b *record) int { return d.compare(a.Place, b.Place) })
	for _, r := range records {
		if !d.fits(r) || d.settings.Skips(r.Name) || len(d.base.Abstract) > 0 {
			continue
		}
		impl := core.Implementation{Name: r.Name, Pos: d.pos(r.Place), Proved: d.isProvedOf(r)}
		for i, f := range d.functions {
			part := r.Parts[f.ID].at(d.sample)
			if part.Body != nil && d.fixed.entry(part.Body.Name).err == nil {
				impl.Bodies = append(impl.Bodies, d.bodyOf(part.Body.Name, d.base.Functions[i]))
			}
		}
		if len(impl.Bodies) == len(d.functions) {
			d.base.Implementations = append(d.base.Implementations, impl)
		} else if !d.sample {
			d.noteOn(report.Unread, impl.Pos, "%s was not checked against the spec of %s: it does not translate",
				r.Name, d.record.Name)
		}
	}
}

// isProvedOf reports whether the kernel has a constant meeting every law: by its own fields, or by clean theorems.
func (d *draft) isProvedOf(r *record) bool {
	return len(d.lost(d.choice)) == 0 && lo.EveryBy(d.theorems, func(law *theorem) bool {
		if slices.Contains(d.record.Own, law.ID) {
			return r.file.passes(r.Name)
		}
		return slices.ContainsFunc(d.asserted, func(t *theorem) bool {
			return t.clean && slices.Equal(t.Applies, []string{law.ID, r.ID})
		})
	})
}
