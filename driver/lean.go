package driver

import (
	"context"
	"path/filepath"
	"slices"

	"github.com/tightspec/tightspec/core"
	"github.com/tightspec/tightspec/lean/audit"
	"github.com/tightspec/tightspec/lean/read"
	"github.com/tightspec/tightspec/report"
	"github.com/tightspec/tightspec/verdict"
)

// LeanOptions say how Lean files are read.
type LeanOptions = read.Options

// loadLean reads Lean files, each in one elaboration.
func (d Driver) loadLean(ctx context.Context, rep *report.Report, paths []string, options LeanOptions) Input {
	paths, settings := withSettings(rep, paths)
	options.Audit = d.AuditOptions(options.Audit)
	files := make([]*read.File, len(paths))
	lean, stop := d.Lean.Caching(d.Cache).Sharing()
	defer stop()
	d.Each(ctx, rep, "elaborating", filePlaces(paths), func(i int, part *report.Report) (err error) {
		if files[i], err = read.Elaborate(ctx, lean, paths[i], settings[i], options); err == nil {
			remark(part, files[i].Remarks)
		}
		return err
	})
	files = slices.DeleteFunc(files, func(f *read.File) bool { return f == nil })
	var outcome read.Outcome
	if err := guard(ctx, func() error { outcome = read.Specs(files, options, covers(paths)); return nil }); err != nil {
		rep.Fail(core.Pos{}, err)
	}
	remark(rep, outcome.Remarks)
	input := Input{Targets: map[*core.Spec]*read.Target{}, LeanFiles: paths, Builds: outcome.Builds}
	for _, f := range files {
		input.Audits = append(input.Audits, f.Audits...)
	}
	input.Audits = audit.Distinct(input.Audits)
	for _, w := range verdict.Waive(input.Audits, outcome.Waivers) {
		warnOfIdleWaiver(rep, w)
	}
	for _, t := range outcome.Targets {
		if t.Spec == nil {
			input.Unread = append(input.Unread, t.Result)
			continue
		}
		input.Specs, input.Targets[t.Spec] = append(input.Specs, t.Spec), t
	}
	return input
}

// withSettings returns the settings of each path. It leaves out a file whose
// settings are faulty, since its verdicts would not be those that were asked for.
func withSettings(rep *report.Report, paths []string) (kept []string, settings []*read.Settings) {
	known := map[string]*read.Settings{}
	for _, path := range paths {
		at := read.SettingsPath(path)
		if _, ok := known[at]; !ok {
			s, errs := read.ReadSettings(at)
			if rep.Reject(errs...); len(errs) > 0 {
				s = nil
			}
			known[at] = s
		}
		if known[at] != nil {
			kept, settings = append(kept, path), append(settings, known[at])
		}
	}
	return kept, settings
}

// covers returns a test of whether paths has every Lean file under a folder.
func covers(paths []string) func(dir string) bool {
	given := map[string]bool{}
	for _, path := range paths {
		absolute, _ := filepath.Abs(path) // it has been read
		given[absolute] = true
	}
	return func(dir string) bool {
		absolute, _ := filepath.Abs(dir)
		all, _ := walk([]string{absolute}, "", isLean)
		return !slices.ContainsFunc(all, func(path string) bool { return !given[path] })
	}
}

func remark(rep *report.Report, remarks read.Remarks) {
	rep.Reject(remarks.Errors...)
	for _, w := range remarks.Warnings {
		rep.Warn(w.Pos, "%s", w.Message)
	}
	for _, n := range remarks.Notes {
		rep.Note(n.Pos, "%s", n.Message)
	}
}
