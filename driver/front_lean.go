package driver

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"path/filepath"
	"slices"

	"github.com/samber/lo"

	"github.com/tightspec/tightspec/core"
	"github.com/tightspec/tightspec/lean/audit"
	"github.com/tightspec/tightspec/lean/read"
	"github.com/tightspec/tightspec/lean/settings"
	"github.com/tightspec/tightspec/lean/shape"
	"github.com/tightspec/tightspec/lean/survey"
	"github.com/tightspec/tightspec/lean/toolchain"
	"github.com/tightspec/tightspec/report"
	"github.com/tightspec/tightspec/specfile"
	"github.com/tightspec/tightspec/verdict"
)

// LeanOptions say how Lean files are read.
type LeanOptions = read.Options

// leanFiles is the reader of Lean files. Their theorems give their functions specs.
type leanFiles struct{}

func isLean(path string) bool { return hasExtension(path, ".lean") }

func (leanFiles) traits() traits {
	return traits{noun: "a Lean file", audited: true, choosesTargets: true, slow: true}
}

func (leanFiles) claims(path string) bool { return isLean(path) }
func (leanFiles) finds(string) bool       { return true }

// unit joins the files that share a project or settings.
func (leanFiles) unit(path string) string {
	return cmp.Or(toolchain.Root(path), settings.Path(path), path)
}

func (leanFiles) divisible(path string) bool { return toolchain.Root(path) != "" }

func (leanFiles) sources(path string) []string { return []string{settings.Path(path)} }

// lakeFiles returns what Lake needs of the project that a file lies in, if any.
func lakeFiles(path string) []string {
	root := toolchain.Root(path)
	if root == "" {
		return nil
	}
	return []string{filepath.Join(root, "lake-manifest.json"), filepath.Join(root, "lean-toolchain")}
}

// read elaborates each file once, and then makes the specs from all of them together.
func (leanFiles) read(ctx context.Context, d Driver, rep *report.Report, paths []string,
	options LeanOptions, project *Project) {
	paths, configured := withSettings(rep, paths)
	options.Audit = d.auditOptions(options.Audit)
	files := make([]*read.File, len(paths))
	shapes := make([]*shape.File, len(paths))
	lean := d.cachedLean()
	lean.SetUp(ctx, paths)
	order := importsFirst(ctx, lean, paths)
	places := filePlaces(lo.Map(order, func(i, _ int) string { return paths[i] }))
	d.each(ctx, rep, "elaborating", places, func(turn int, part *report.Report) (err error) {
		i := order[turn]
		files[i], err = read.Elaborate(ctx, lean, paths[i], configured[i], options)
		if err == nil {
			remark(part, files[i].Remarks)
		}
		if err == nil && options.Shapes {
			shapes[i], err = shapeOf(ctx, part, files[i])
		}
		return err
	})
	project.shapes = lo.AssociateI(paths, func(path string, i int) (string, *shape.File) { return path, shapes[i] })
	files = slices.DeleteFunc(files, func(f *read.File) bool { return f == nil })
	audited := lo.FilterMap(files, func(f *read.File, _ int) (audit.Audited, bool) { return f.Audited() })
	d.tryReplacements(ctx, rep, audited, options.Audit)
	all := files
	if options.WholeProject {
		all = d.withRestOfProjects(ctx, rep, files, options)
	}
	var outcome read.Outcome
	if err := guard(ctx, func() error { outcome = read.Specs(all, options, covers(paths)); return nil }); err != nil {
		rep.Fail(core.Pos{}, err)
	}
	remark(rep, outcome.Remarks)
	var audits []verdict.Result
	for _, f := range files {
		audits = append(audits, f.Audits()...)
	}
	audits = audit.Distinct(audits)
	for _, w := range verdict.Waive(audits, outcome.Waivers) {
		rep.WarnOfIdle(w)
	}
	project.Audits = append(project.Audits, audits...)
	project.Builds = append(project.Builds, outcome.Builds...)
	project.Declarations = append(project.Declarations, outcome.Declarations...)
	project.Callers = append(project.Callers, outcome.Callers...)
	project.Offered = append(project.Offered, outcome.Offered...)
	project.Library, project.leanFiles = specfile.Library(), all
	project.leanVersions = fmt.Sprint(d.Lean.Versions())
	project.elaborated = append(project.elaborated, paths...)
	for _, t := range outcome.Targets {
		if t.Spec == nil {
			project.Unread = append(project.Unread, t.Result)
			project.unspecified = append(project.unspecified, t)
		} else {
			project.add(t.Spec, leanTarget{t, project.leanVersions})
		}
	}
}

// importsFirst returns the indices of paths, with each built module before those that import it.
// What the kernel has accepted in the one is then not replayed for the others.
func importsFirst(ctx context.Context, lean *toolchain.Runner, paths []string) []int {
	depths := lo.Map(paths, func(path string, _ int) int {
		_, under, _ := lean.Imports(ctx, path)
		return len(under)
	})
	order := lo.Range(len(paths))
	slices.SortStableFunc(order, func(a, b int) int { return cmp.Compare(depths[a], depths[b]) })
	return order
}

// leanFile returns the file that holds a declaration, or nil if it is no Lean file.
func (p Project) leanFile(d *core.Declaration) *read.File {
	file, _ := lo.Find(p.leanFiles, func(f *read.File) bool { return f.Source().Path == d.Pos.File })
	return file
}

// withSettings returns the settings of each path. It leaves out a file whose
// settings are faulty, since its verdicts would not be those that were asked for.
func withSettings(rep *report.Report, paths []string) (kept []string, configured []*settings.File) {
	known := map[string]*settings.File{}
	for _, path := range paths {
		at := settings.Path(path)
		if _, ok := known[at]; !ok {
			s, errs := settings.Read(at)
			if len(errs) > 0 {
				rep.Reject(errs...)
				s = nil
			}
			known[at] = s
		}
		if known[at] != nil {
			kept, configured = append(kept, path), append(configured, known[at])
		}
	}
	return kept, configured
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
		rep.NoteOn(n.Topic, n.Pos, "%s", n.Message)
	}
}

// survey describes the commands of Lean files, and times each so many times.
func (d Driver) survey(ctx context.Context, rep *report.Report, stage string, paths []string,
	repeats int) survey.Commands {
	files := make([]survey.Commands, len(paths))
	d.each(ctx, rep, stage, filePlaces(paths), func(i int, part *report.Report) (err error) {
		files[i], err = survey.File(ctx, d.Lean, paths[i], repeats)
		if bad, ok := errors.AsType[*core.Error](err); ok {
			part.Reject(bad)
		} else if stopped, ok := errors.AsType[*toolchain.Stopped](err); ok {
			part.Reject(fileError(paths[i], "its commands cannot be run: %v", stopped))
		} else {
			return err
		}
		return nil
	})
	return slices.Concat(files...)
}
