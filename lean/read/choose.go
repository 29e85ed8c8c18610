package read

import (
	"slices"
	"strings"

	"github.com/tightspec/tightspec/core"
	"github.com/tightspec/tightspec/lean/settings"
	"github.com/tightspec/tightspec/lean/toolchain"
	"github.com/tightspec/tightspec/specfile/tomlfile"
)

// A choice is functions that are unknown together, and the theorems that are their spec.
type choice struct {
	functions []*function
	theorems  []*theorem
	aside     []*theorem // those that only repeat a definition
	predicate bool       // the one theorem is a predicate from --spec
}

func (c choice) includes(ids []string) bool {
	return slices.ContainsFunc(c.functions, func(f *function) bool { return slices.Contains(ids, f.ID) })
}

func (c choice) name() string {
	var names []string
	for _, f := range c.functions {
		names = append(names, f.Name)
	}
	return strings.Join(names, ", ")
}

// choose finds the targets and their theorems, and notes what it passes over.
func (u *unit) choose() (choices []choice) {
	for _, spec := range u.source.Specs {
		c := choice{theorems: []*theorem{spec}, predicate: true}
		for _, id := range spec.Subjects {
			c.functions = append(c.functions, u.function(id))
		}
		choices = append(choices, c)
	}
	asked := len(u.options.Functions)+len(u.options.Specs) > 0
	for _, f := range u.source.Functions {
		chosen := slices.ContainsFunc(choices, func(c choice) bool { return c.includes([]string{f.ID}) })
		if chosen || asked && !slices.Contains(u.options.Functions, f.Name) {
			continue
		}
		if reason := u.whyNoTarget(f); reason != "" && !asked {
			if u.pos(f.Place) != (core.Pos{}) {
				u.note(u.pos(f.Place), "%s is no target: %s", f.Name, reason)
			}
			continue
		}
		c := choice{functions: u.withPartners(f)}
		c.theorems, c.aside = u.theoremsOf(c)
		choices = append(choices, c)
	}
	if !asked {
		u.noteTyped()
	}
	if len(choices) == 0 && !asked && slices.ContainsFunc(u.files, func(f *File) bool { return f.reply != nil }) {
		u.note(core.Pos{File: u.path()}, "found no target: no theorem is about a function that the given files define")
	}
	return choices
}

// noteTyped points out the functions whose only spec is the type of their result.
func (u *unit) noteTyped() {
	for _, f := range u.files {
		if f.reply == nil {
			continue
		}
		for _, typed := range f.reply.Typed {
			if u.function(typed.ID) == nil {
				u.note(u.pos(typed.Place), "%s is no target, as no theorem mentions it; "+
					"to check what its type says, pass --function %[1]s", typed.Name)
			}
		}
	}
}

func (u *unit) path() string {
	if len(u.files) == 1 {
		return u.files[0].source.Path
	}
	return toolchain.Root(u.files[0].source.Path)
}

// isSubject reports whether some theorem is about f, and does not only measure
// with it. A reference stays one although theorems spell out its equations.
func (u *unit) isSubject(f *function) bool {
	var restated, measures bool
	for _, t := range u.source.Theorems {
		switch about := slices.Contains(t.Subjects, f.ID); {
		case u.settings.Of(t.Name).Skip || u.pos(f.Place) == (core.Pos{}):
		case about && !t.Restates:
			return true
		case about:
			restated = true
		case slices.Contains(t.Mentions, f.ID) && !t.Restates:
			measures = true
		}
	}
	return restated && !measures
}

func (u *unit) whyNoTarget(f *function) string {
	switch setting := u.settings.Of(f.Name); {
	case setting.Skip:
		return settings.FileName + " skips it"
	case setting.Theorems != nil:
		return ""
	case !u.isSubject(f):
		return "theorems use it only as a condition or a reference"
	}
	for _, caller := range u.source.Functions {
		if !slices.Contains(caller.Reaches, f.ID) || slices.Contains(f.Reaches, caller.ID) {
			continue
		}
		if u.isSubject(caller) && !u.measuresOnly(caller, f) || u.servesOnly(caller, f) && !u.leansBack(caller, f) {
			return "it is a helper, which " + caller.Name + " calls"
		}
	}
	return ""
}

// servesOnly reports whether caller is a reference or a condition for some
// function other than f, so that f is a part of that yardstick.
func (u *unit) servesOnly(caller, f *function) bool {
	uses := func(t *theorem) bool { return slices.Contains(t.Mentions, caller.ID) && !t.Restates }
	usesForF := func(t *theorem) bool { return uses(t) && slices.Contains(t.Subjects, f.ID) }
	return !u.isSubject(caller) && slices.ContainsFunc(u.source.Theorems, uses) &&
		!slices.ContainsFunc(u.source.Theorems, usesForF)
}

// leansBack reports whether the theorems about f lead to a function that is measured with caller.
// Then f is no fixed part of that yardstick: the two pin each other down.
func (u *unit) leansBack(caller, f *function) bool {
	found := []string{f.ID}
	for i := 0; i < len(found); i++ {
		for _, t := range u.source.Theorems {
			if u.counts(t) && slices.Contains(t.Subjects, found[i]) {
				found = union(found, t.Reaches)
			}
		}
	}
	isFound := func(id string) bool { return slices.Contains(found, id) }
	return slices.ContainsFunc(u.source.Theorems, func(t *theorem) bool {
		return u.counts(t) && slices.Contains(t.Mentions, caller.ID) && slices.ContainsFunc(t.Subjects, isFound)
	})
}

// measuresOnly reports whether every theorem about caller is one about f too,
// as when both are halves of a round trip.
func (u *unit) measuresOnly(caller, f *function) bool {
	return !slices.ContainsFunc(u.source.Theorems, func(t *theorem) bool {
		return slices.Contains(t.Subjects, caller.ID) && (!t.Joint || !slices.Contains(t.Subjects, f.ID))
	})
}

// withPartners returns f, and the functions that round trips tie it to.
func (u *unit) withPartners(f *function) []*function {
	ids := []string{f.ID}
	found := func(id string) bool { return slices.Contains(ids, id) }
	for grown := true; grown; {
		grown = false
		for _, t := range u.source.Theorems {
			if !t.Joint || u.settings.Of(t.Name).Skip || !slices.ContainsFunc(t.Subjects, found) {
				continue
			}
			for _, id := range t.Subjects {
				if partner := u.function(id); !found(id) && u.whyNoTarget(partner) == "" {
					ids, grown = append(ids, id), true
				}
			}
		}
	}
	return slices.DeleteFunc(slices.Clone(u.source.Functions), func(g *function) bool { return !found(g.ID) })
}

// theoremsOf returns the theorems that constrain the functions, also through a definition that calls one.
func (u *unit) theoremsOf(c choice) (theorems, aside []*theorem) {
	listed := u.settings.Of(c.functions[0].Name).Theorems
	for _, t := range u.source.Theorems {
		at := slices.IndexFunc(listed, func(v *tomlfile.Value) bool { return settings.TextOf(v) == t.Name })
		switch {
		case at >= 0 && !c.includes(t.Reaches):
			u.reject(listed[at].Pos, "%s says nothing of %s", t.Name, c.name())
		case at >= 0:
			theorems = append(theorems, t)
		case !c.includes(t.Reaches):
		case listed != nil || u.settings.Of(t.Name).Skip:
			u.note(u.pos(t.Place), "%s is left out of the spec of %s, as %s says", t.Name, c.name(), settings.FileName)
		case t.Restates && c.includes(t.Subjects) && !u.options.KeepRestated:
			u.note(u.pos(t.Place), "%s is set aside: it only repeats the definition of %s", t.Name, c.name())
			aside = append(aside, t)
		default:
			theorems = append(theorems, t)
		}
	}
	return theorems, aside
}
