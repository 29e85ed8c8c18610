package read

import (
	"cmp"
	"slices"
	"strings"

	"github.com/samber/lo"

	"github.com/tightspec/tightspec/core"
	"github.com/tightspec/tightspec/lean/settings"
	"github.com/tightspec/tightspec/lean/toolchain"
	"github.com/tightspec/tightspec/report"
	"github.com/tightspec/tightspec/specfile/tomlfile"
)

// A choice is functions that are unknown together, and the theorems that are their spec.
type choice struct {
	functions    []*function
	auxiliary    []*function // those of functions that are not judged
	theorems     []*theorem
	aside        []*theorem // those that only repeat a definition
	predicate    bool       // the theorems are no statements of the user's, but predicates or laws that --spec chose
	record       *described // of an interface: its fields and its laws, from all files
	sharesFields bool       // another interface has some of the same fields
	caller       string     // another target, in whose proof the theorems are likely steps
}

func (c choice) includes(ids []string) bool {
	return slices.ContainsFunc(c.functions, func(f *function) bool { return slices.Contains(ids, f.ID) })
}

func (c choice) judged() []*function { return lo.Without(c.functions, c.auxiliary...) }

// isAbout reports whether t is about a function that is judged.
func (c choice) isAbout(t *theorem) bool { return choice{functions: c.judged()}.includes(t.Subjects) }

func (c choice) name() string {
	if c.record != nil && len(c.judged()) > 1 {
		return c.record.Name
	}
	return strings.Join(namesOf(c.judged()), ", ")
}

func namesOf(functions []*function) []string {
	return lo.Map(functions, func(f *function, _ int) string { return f.Name })
}

// choose finds the targets and their theorems, and notes what it passes over.
func (u *unit) choose() (choices []choice) {
	for _, spec := range u.source.Specs {
		if !spec.file.Elsewhere {
			functions := lo.Map(spec.Subjects, func(id string, _ int) *function { return u.function(id) })
			choices = append(choices, choice{functions: functions, theorems: []*theorem{spec}, predicate: true})
		}
	}
	choices = append(choices, u.interfaces()...)
	if u.options.isAsked() {
		return append(choices, u.named()...)
	}
	choices = append(choices, u.found()...)
	u.noteTyped()
	u.offerInterfaces(len(choices) == 0)
	if len(choices) == 0 && slices.ContainsFunc(u.files, func(f *File) bool { return f.reply != nil }) {
		u.noteOn(report.Routine, core.Pos{File: u.path()},
			"found no target: no theorem is about a function that the given files define")
	}
	return choices
}

// named returns the choices for the functions that the options name.
func (u *unit) named() (choices []choice) {
	for _, f := range u.source.Functions {
		if f.isParameter || !slices.Contains(u.options.Functions, f.Name) || isChosen(choices, f) {
			continue
		}
		c := u.choiceOf(f)
		said := len(c.theorems)+len(c.aside) > 0 || u.isSpecifiedByType(f) || len(u.lost(c)) > 0
		if u.options.NeedsSpec && !said {
			u.reject(u.pos(f.Place), "--function %s: it has no spec, since no theorem says anything of it", f.Name)
			continue
		}
		choices = append(choices, c)
	}
	return choices
}

// isSpecifiedByType reports whether the type of f's result says more than a range does, as that of a UInt8.
func (u *unit) isSpecifiedByType(f *function) bool {
	s := f.General
	if s.Invariant == nil {
		return false
	}
	var namesParameter func(n *node) bool
	namesParameter = func(n *node) bool {
		is := func(v *node) bool { return v.Index == n.Index }
		return n.Kind == "var" && slices.ContainsFunc(s.Vars, is) || slices.ContainsFunc(n.Args, namesParameter)
	}
	isUsers := u.source.Datas[s.Result.Name] != nil && u.source.Datas[s.Result.Name].Place != nil
	return isUsers || namesParameter(s.Invariant) || slices.ContainsFunc(u.files, func(file *File) bool {
		return file.reply != nil && choice{functions: file.reply.Typed}.includes([]string{f.ID})
	})
}

// found returns the choices for the targets that the given files define, or have theorems about.
func (u *unit) found() []choice {
	var all []choice
	for _, f := range u.source.Functions {
		if f.isParameter || isChosen(all, f) {
			continue
		}
		reason := u.whyNoTarget(f)
		if reason == "" {
			all = append(all, choice{functions: u.withPartners(f)})
		} else if t := u.firstMention(f); t != nil && u.isReported(f) {
			u.noteOn(report.Skipped, cmp.Or(u.pos(f.Place), u.pos(t.Place)), "%s is no target: %s", f.Name, reason)
		}
	}
	return lo.FilterMap(all, func(bare choice, _ int) (choice, bool) {
		if !slices.ContainsFunc(bare.functions, u.isReported) {
			return choice{}, false
		}
		c := u.choiceOf(bare.functions[0])
		c.caller = u.callerOf(bare, all)
		return c, true
	})
}

func isChosen(choices []choice, f *function) bool {
	return slices.ContainsFunc(choices, func(c choice) bool { return slices.Contains(c.judged(), f) })
}

func (u *unit) choiceOf(f *function) choice {
	c := choice{functions: u.withPartners(f)}
	c.theorems, c.aside = u.theoremsOf(c)
	return u.withAuxiliaries(c)
}

// firstMention returns a theorem that names f, or nil.
func (u *unit) firstMention(f *function) *theorem {
	t, _ := lo.Find(u.source.Theorems, func(t *theorem) bool { return slices.Contains(t.Mentions, f.ID) })
	return t
}

// isReported reports whether a given file defines f, or has a theorem about it.
func (u *unit) isReported(f *function) bool {
	return u.isGiven(f.Place) || slices.ContainsFunc(u.source.Theorems, func(t *theorem) bool {
		return !t.file.Elsewhere && slices.Contains(t.Subjects, f.ID)
	})
}

// callerOf returns another of the targets that calls c, if c is named neither by the settings nor by the spec of any.
func (u *unit) callerOf(c choice, targets []choice) (caller string) {
	if slices.ContainsFunc(c.functions, func(f *function) bool { return u.settings.Of(f.Name).Theorems != nil }) {
		return ""
	}
	for _, other := range targets {
		if other.functions[0] == c.functions[0] {
			continue
		}
		names := func(t *theorem) bool {
			return u.counts(t) && other.includes(t.Subjects) && c.includes(t.Mentions)
		}
		if slices.ContainsFunc(u.source.Theorems, names) {
			return ""
		}
		for _, g := range other.functions {
			isCalled := func(f *function) bool {
				return slices.Contains(g.Reaches, f.ID) && !slices.Contains(f.Reaches, g.ID)
			}
			if caller == "" && lo.EveryBy(c.functions, isCalled) {
				caller = g.Name
			}
		}
	}
	return caller
}

// noteTyped points out the functions whose only spec is the type of their result.
func (u *unit) noteTyped() {
	for _, f := range u.files {
		if f.reply == nil || f.Elsewhere {
			continue
		}
		for _, typed := range f.reply.Typed {
			if u.function(typed.ID) == nil {
				u.noteOn(report.Skipped, u.pos(typed.Place), "%s is no target, as no theorem mentions it; "+
					"to check what its type says, pass --function %[1]s", typed.Name)
			}
		}
	}
}

func (u *unit) path() string {
	if len(u.files) == 1 || !u.files[0].Elsewhere && u.files[1].Elsewhere {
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
		case u.settings.Of(t.Name).Skip:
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

// isFixedNumber reports whether f is a number, such as a modulus, in terms of which other functions are specified.
func (u *unit) isFixedNumber(f *function) bool {
	if f.General.Body == nil || len(f.General.Vars) > 0 {
		return false
	}
	result, err := u.typeOf(f.General.Result)
	return err == nil && result.Numeric() && slices.ContainsFunc(u.source.Theorems, func(t *theorem) bool {
		return u.counts(t) && slices.Contains(t.Mentions, f.ID) && !slices.Contains(t.Subjects, f.ID)
	})
}

func (u *unit) whyNoTarget(f *function) string {
	switch setting := u.settings.Of(f.Name); {
	case setting.Skip:
		return settings.FileName + " skips it"
	case setting.Theorems != nil:
		return ""
	case !u.isSubject(f) || u.isFixedNumber(f):
		return "theorems use it only as a condition or a reference"
	case u.pos(f.Place) == (core.Pos{}):
		return "it is defined outside the files that were read, which may say more of it; --function judges it by these"
	case f.Within != "":
		return "it is a local helper of " + f.Within
	case f.IsPrivate:
		return "it is private"
	}
	return ""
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

// constraintsOn returns the theorems, and the proof fields that may say something of the functions.
// A proof field makes no function a target, and one within a function's own body is no part of its spec.
func (u *unit) constraintsOn(functions []*function) []*theorem {
	within := lo.FlatMap(functions, func(f *function, _ int) []string { return lo.Map(f.Reaches, nameOfID) })
	fields := lo.Filter(u.asserted, func(t *theorem, _ int) bool {
		return t.Kind == isField && !slices.Contains(within, t.Owner)
	})
	return slices.Concat(u.source.Theorems, fields)
}

// theoremsOf returns the theorems that constrain the functions, also through a definition that calls one.
func (u *unit) theoremsOf(c choice) (theorems, aside []*theorem) {
	listed := u.settings.Of(c.functions[0].Name).Theorems
	for _, t := range u.constraintsOn(c.functions) {
		at := t.indexIn(listed)
		switch {
		case at >= 0 && !c.includes(t.Reaches):
			u.reject(listed[at].Pos, "%s says nothing of %s", t.Name, c.name())
		case at >= 0:
			theorems = append(theorems, t)
		case !c.includes(t.Reaches):
		case listed != nil || u.settings.Of(t.Name).Skip:
			u.noteLeftOut(t, c)
		case t.Restates && c.includes(t.Subjects) && !u.options.KeepRestated:
			u.noteOn(report.Routine, u.pos(t.Place),
				"%s is set aside: it only repeats the definition of %s", t.Name, c.name())
			aside = append(aside, t)
		default:
			theorems = append(theorems, t)
		}
	}
	return theorems, aside
}

// indexIn returns the place of t in a list of the settings, or -1.
func (t *theorem) indexIn(listed []*tomlfile.Value) int {
	return slices.IndexFunc(listed, func(v *tomlfile.Value) bool { return settings.TextOf(v) == t.Name })
}

func (u *unit) noteLeftOut(t *theorem, c choice) {
	u.noteOn(report.Routine, u.pos(t.Place),
		"%s is left out of the spec of %s, as %s says", t.Name, c.name(), settings.FileName)
}
