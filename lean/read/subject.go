package read

import (
	"cmp"
	"slices"

	"github.com/samber/lo"

	"github.com/tightspec/tightspec/core"
)

// A Named is a function or a theorem, as Lean finds it again.
type Named struct {
	Name   string `json:"name"` // as written
	ID     string `json:"id"`   // in full
	Module string `json:"module"`
}

// A Subject tells Lean which functions and theorems a question is about: see TightspecSubject.lean.
type Subject struct {
	Functions []Named        `json:"functions"`
	Theorems  []Named        `json:"theorems"`
	Kind      string         `json:"kind"` // "predicate", "interface", or empty for the user's own theorems
	Settings  SourceSettings `json:"settings"`
	Assumed   string         `json:"assumed,omitempty"` // a further precondition, as a function of the parameters
}

// A Stated is a theorem of a target.
type Stated struct {
	Named
	File  *File
	Clean bool // it passed the audit
	// Claim is its translation, with the sample's types if there is one. It is nil if the theorem was dropped.
	Claim *core.Theorem
}

// Stated returns the theorems of the target. Unlike an Outline, it needs no Spec.
func (t *Target) Stated() []Stated { return t.stated(t.theorems) }

// SetAside returns the theorems that are no part of its spec, as they only repeat a definition.
func (t *Target) SetAside() []Stated { return t.stated(t.aside) }

func (t *Target) stated(theorems []*theorem) []Stated {
	return lo.Map(theorems, func(th *theorem, _ int) Stated {
		named := Named{Name: th.Name, ID: th.ID, Module: th.file.reply.Module}
		stated := Stated{Named: named, File: th.file, Clean: th.clean}
		if d := t.translated(); d != nil {
			if c, ok := lo.Find(d.claims, func(c claim) bool { return c.source == th }); ok {
				stated.Claim = &c.Theorem
			}
		}
		return stated
	})
}

// translated returns the draft whose values can be drawn, or nil.
func (t *Target) translated() *draft {
	if t.Spec == nil {
		return nil
	}
	if t.Spec.Sample != nil {
		return t.sample
	}
	return t.general
}

// Subject returns the target with those theorems. With shared, the hypotheses that all of them have are
// preconditions, as they always are under Options.AssumeHypotheses.
func (t *Target) Subject(theorems []Stated, shared bool) Subject {
	s := Subject{Theorems: lo.Map(theorems, func(th Stated, _ int) Named { return th.Named })}
	for _, f := range t.functions {
		s.Functions = append(s.Functions, Named{Name: f.Name, ID: f.Constant})
	}
	switch {
	case t.record != nil:
		s.Kind = "interface"
	case t.predicate:
		s.Kind = "predicate"
	}
	if len(t.functions) == 1 {
		s.Settings = sourceOf(t.unit.settings.Of(t.functions[0].Name))
	}
	if d := t.translated(); d != nil && (shared || t.unit.options.AssumeHypotheses) && len(d.shared()) > 0 {
		s.Assumed = core.Format(core.Fun(d.base.Only().Params, core.All(d.shared())))
	}
	return s
}

// InProject reports whether all the functions are declared in the files that were read. Lean takes
// a function out of a statement only if it is the user's, and one of a dependency would stay in.
func (t *Target) InProject() bool {
	return lo.EveryBy(t.functions, func(f *function) bool { return t.unit.pos(f.Place).File != "" })
}

// SpeaksForItself reports whether Lean can be asked about the target with no translation: it is one function,
// Lean can state all that the user says of it, and what counts as a gap does not depend on what was read.
func (t *Target) SpeaksForItself() bool {
	if t.unit == nil || len(t.functions) != 1 || t.record != nil || len(t.theorems) == 0 || !t.InProject() {
		return false
	}
	whole := t.Spec != nil && len(cmp.Or(t.Spec.Sample, t.Spec).Dropped) == 0
	stated := len(t.unit.lost(t.choice))+len(t.unit.obligations(t.choice)) == 0
	return stated && !t.unit.settings.Of(t.functions[0].Name).UpToObservers() &&
		(whole || !t.unit.options.AssumeHypotheses)
}

// MayCircle reports whether the theorems lean on another function whose own theorems lead back to the target.
// It goes by what Lean says they reach, so it also sees a circle that runs through what does not translate.
func (t *Target) MayCircle() bool {
	reached := lo.FlatMap(t.theorems, func(th *theorem, _ int) []string { return th.Reaches })
	isOther := func(id string) bool { return slices.Contains(reached, id) && !t.includes([]string{id}) }
	isAboutOther := func(th *theorem, _ int) bool { return slices.ContainsFunc(th.Subjects, isOther) }
	rest := t.unit.source.Theorems
	for {
		var next []*theorem
		next, rest = lo.FilterReject(rest, isAboutOther)
		if len(next) == 0 {
			return false
		}
		for _, th := range next {
			if t.includes(th.Reaches) {
				return true
			}
			reached = append(reached, th.Reaches...)
		}
	}
}

// Waivers returns those of a target that has no Spec to hold them.
func (t *Target) Waivers() []core.Waiver { return t.unit.waiversOf(t.name(), "") }
