package read

import (
	"cmp"
	"slices"

	"github.com/tightspec/tightspec/core"
	"github.com/tightspec/tightspec/lean/settings"
)

// sourceOf returns the part of an entry that Lean must elaborate.
func sourceOf(e *settings.Entry) (out SourceSettings) {
	for _, v := range e.Requires {
		out.Requires = append(out.Requires, settings.TextOf(v))
	}
	for _, v := range e.Implementations {
		out.Implementations = append(out.Implementations, settings.TextOf(v))
	}
	if e.UpTo != nil && !e.UpToObservers() {
		out.UpTo = settings.TextOf(e.UpTo)
	}
	return out
}

// checkSettings rejects each name that matches nothing, and gathers the waivers of the audit.
func (o *Outcome) checkSettings(files []*File, complete func(dir string) bool) {
	var order []*settings.File
	names, unread := map[*settings.File][]string{}, map[*settings.File]bool{}
	for _, f := range files {
		if !slices.Contains(order, f.settings) {
			order = append(order, f.settings)
		}
		if f.reply == nil {
			unread[f.settings] = true
		} else {
			names[f.settings] = append(names[f.settings], f.reply.Names...)
			for _, fn := range slices.Concat(f.reply.Parameters, f.reply.Functions) {
				names[f.settings] = append(names[f.settings], fn.Name)
			}
			for _, t := range f.reply.Theorems { // a proof field is no constant
				names[f.settings] = append(names[f.settings], t.Name)
			}
		}
		for _, r := range f.audits { // an example, or a replaced function, may not be among those
			if r.Subject != "" && !slices.Contains(names[f.settings], r.Subject) {
				names[f.settings] = append(names[f.settings], r.Subject)
			}
		}
	}
	for _, s := range order {
		// Where only some files were read, a name may belong to another.
		whole := len(s.Entries) > 0 && !unread[s] && complete(s.Dir)
		for _, e := range s.Entries {
			switch {
			case slices.Contains(names[s], e.Name):
				o.checkSetting(e, names[s], whole)
			case whole:
				o.reject(e.Pos, "`%s` matches nothing that the Lean files declare%s", e.Name, hint(e.Name, names[s]))
			default:
				like := hint(e.Name, names[s])
				o.note(e.Pos, "`%s` is not in the files that were read, so its settings were not used%s", e.Name, like)
			}
		}
	}
}

func (o *Outcome) checkSetting(e *settings.Entry, names []string, whole bool) {
	for _, v := range e.Theorems {
		if whole && !slices.Contains(names, settings.TextOf(v)) {
			o.reject(v.Pos, "`%s` matches no theorem%s", settings.TextOf(v), hint(settings.TextOf(v), names))
		}
	}
	isDeclared := slices.ContainsFunc(o.Declarations, func(d *core.Declaration) bool { return d.Name == e.Name })
	idle := len(e.Requires)+len(e.Implementations) > 0 || e.UpTo != nil || len(e.Waivers) > 0 && !isDeclared
	for _, w := range e.Audits {
		w.Subject = cmp.Or(w.Subject, e.Name)
		o.Waivers = append(o.Waivers, w)
	}
	if idle && !e.Skip && whole && !slices.ContainsFunc(o.Targets, func(t *Target) bool { return t.Concerns(e.Name) }) {
		o.warn(e.Pos, "%s is in no spec that was checked, so its settings had no effect", e.Name)
	}
}
