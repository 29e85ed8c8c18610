package read

import (
	"slices"

	"github.com/samber/lo"

	"github.com/tightspec/tightspec/lean/audit"
	"github.com/tightspec/tightspec/lean/settings"
)

// Module returns the name of the file's module, or "" if Lean could not read it.
func (f *File) Module() string {
	if f.reply == nil {
		return ""
	}
	return f.reply.Module
}

// Settings returns those with which the file was read.
func (f *File) Settings() *settings.File { return f.settings }

// Concerned returns the modules that define what a spec of this file may have as an unknown.
// A file that says more of that is one of those modules, or imports one.
func (f *File) Concerned(options Options) []string {
	if f.reply == nil {
		return nil
	}
	var places []*place
	for _, c := range f.reply.Unknowns {
		places = append(places, c.Place)
	}
	for _, fn := range f.reply.Parameters {
		places = append(places, fn.Place)
	}
	for _, fn := range f.reply.Functions {
		isAbout := func(t *theorem) bool { return slices.Contains(t.Subjects, fn.ID) }
		isTarget := slices.Contains(options.Functions, fn.Name) || slices.ContainsFunc(f.reply.Theorems, isAbout)
		if isTarget && !f.Elsewhere {
			places = append(places, fn.Place)
		}
	}
	theorems := lo.CountBy(f.reply.Theorems, func(t *theorem) bool { return t.Kind == isTheorem })
	if defines := len(f.reply.Names) > theorems; defines && !f.Elsewhere {
		places = append(places, &place{Module: f.reply.Module})
	}
	return lo.Uniq(lo.Map(lo.Compact(places), func(p *place, _ int) string { return p.Module }))
}

// Replacing returns the modules that replace code on which the file's theorems rest.
func (f *File) Replacing() []string {
	if f.reply == nil {
		return nil
	}
	return lo.Map(f.reply.Audit.Replaced, func(r audit.Replacement, _ int) string { return r.Module })
}
