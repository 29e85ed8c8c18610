package read

import (
	"cmp"
	"fmt"
	"maps"
	"slices"
	"strings"

	"github.com/tightspec/tightspec/core"
	"github.com/tightspec/tightspec/core/words"
	"github.com/tightspec/tightspec/report"
)

// terms returns all that a spec says; with bodies, its implementations too.
func terms(spec *core.Spec, bodies bool) (all []core.Term) {
	for _, c := range append(spec.Clauses(), spec.UpTo()...) {
		all = append(all, c.Term)
	}
	for _, impl := range spec.Implementations {
		if bodies {
			all = append(all, impl.Bodies...)
		}
	}
	return all
}

// gather lists in the spec the user's definitions and types that it uses.
func (u *unit) gather(spec *core.Spec) {
	all := terms(spec, true)
	spec.Defs = slices.DeleteFunc(core.Definitions(all), func(d *core.Def) bool { return d.Library })
	used := map[*core.Data]bool{}
	var note func(*core.Type)
	note = func(t *core.Type) {
		for _, arg := range t.Args {
			note(arg)
		}
		if t.Kind == core.KindData && !used[t.Data] {
			used[t.Data] = true
			for _, part := range t.Parts() {
				note(part)
			}
		}
	}
	for _, t := range append(all, core.Terms(spec.Unknowns())...) {
		core.WalkDeep(t, core.AnyCode, func(t core.Term) { note(t.Type()) })
	}
	for _, name := range u.dataOrder {
		if used[u.datas[name]] {
			spec.Datas = append(spec.Datas, u.datas[name])
		}
	}
}

// describe notes what a target's spec was made of, and what it lacks.
func (u *unit) describe(t *Target) {
	pos, name := t.Spec.Pos, t.name()
	var theorems []string
	fixed := map[string]bool{}
	for _, th := range t.theorems {
		theorems = append(theorems, th.Name)
		for _, id := range th.Mentions {
			if f := u.function(id); f != nil && !t.includes([]string{id}) {
				fixed[f.Name] = true
			}
		}
	}
	summary := "is a target, and no theorem says anything of it"
	if len(theorems) > 0 {
		summary = "is a target; its spec is " + strings.Join(theorems, ", ")
	}
	if t.record != nil {
		name = t.record.Name
		summary = fmt.Sprintf("is an interface; its fields are %s; its spec is %s",
			strings.Join(namesOf(t.judged()), ", "), strings.Join(theorems, ", "))
	} else if len(t.judged()) > 1 {
		last := strings.LastIndex(name, ", ")
		name = name[:last] + " and " + name[last+2:]
		summary = "are targets together; their spec is " + strings.Join(theorems, ", ")
	}
	if len(fixed) > 0 {
		summary += "; these keep their bodies: " + strings.Join(slices.Sorted(maps.Keys(fixed)), ", ")
	}
	if len(t.auxiliary) > 0 {
		summary += "; these are further unknowns: " + strings.Join(namesOf(t.auxiliary), ", ")
	}
	if t.caller != "" {
		summary += "; it is advisory, since " + t.caller + " calls it"
	}
	u.noteOn(report.Routine, pos, "%s %s", name, summary)
	for _, o := range t.Spec.Dropped {
		u.noteOn(report.Unread, o.Pos, "%s is left out of the spec of %s: %s", o.Name, name, o.Reason)
	}
	for _, o := range t.Spec.Obligations {
		u.noteOn(report.Routine, o.Pos, "%s", o.Reason)
	}
	for _, d := range core.Definitions(terms(t.Spec, false)) {
		if reason, ok := u.opaque[d]; ok {
			if d.Library {
				reason = "its definition in Lean's library, or in a dependency, does not translate"
			}
			u.noteOn(report.Routine, cmp.Or(d.Pos, pos),
				"%s is opaque in the spec of %s: %s", d.Name, name, words.FirstLine(reason))
		}
	}
	if len(t.Spec.Implementations) == 0 && !t.predicate && !t.unread {
		u.noteOn(report.Routine, pos,
			"the body of %s was not checked against its spec: %s", name, words.FirstLine(t.general.whyNoBody()))
	}
}
