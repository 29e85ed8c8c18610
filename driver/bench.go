package driver

import (
	"context"
	"slices"

	"github.com/samber/lo"

	"github.com/tightspec/tightspec/bench"
	"github.com/tightspec/tightspec/core"
	"github.com/tightspec/tightspec/lean/read"
	"github.com/tightspec/tightspec/report"
	"github.com/tightspec/tightspec/report/cost"
)

// BenchOptions say which functions are measured, and how.
type BenchOptions struct {
	bench.Options
	Sample int // how many, at a fixed stride; 0 means all
}

// Bench measures the functions of project. It adds the verdicts behind the rows to rep,
// and leaves the tools and settings of the basis to the caller.
func (d Driver) Bench(ctx context.Context, rep *report.Report, project Project, options BenchOptions) *cost.Run {
	selectImplementations(rep, project.Specs, options.Implementations)
	subjects := d.subjects(ctx, rep, project, options.Options)
	errs, strays := bench.ReadRecords(subjects)
	rep.Reject(errs...)
	if project.wholeFolders { // no spec beside a record was left out, so a stray entry is a mistake
		rep.WarnAll(strays)
	}
	found := len(subjects)
	subjects = bench.Stride(subjects, options.Sample)
	basis := cost.Basis{Machine: bench.Machine(), Inputs: bench.Hashes(subjects)}
	run := &cost.Run{Basis: basis, Rows: make([]cost.Row, len(subjects))}
	if found > len(subjects) {
		run.Found = found
	}
	for _, unread := range project.Unread {
		if unread.Failed() {
			rep.Add(unread)
		}
	}
	places := make([]core.Pos, len(subjects))
	for i, s := range subjects {
		places[i] = s.Pos
		run.Rows[i] = cost.Row{File: s.Pos.File, Line: s.Pos.Line, Function: s.Function, Reason: "the tool failed"}
	}
	d.each(ctx, rep, "measuring", places, func(i int, part *report.Report) error {
		m, err := bench.Measure(ctx, subjects[i], options.Options)
		run.Rows[i] = m.Row
		part.Add(m.Results...)
		part.Reject(m.Errors...)
		part.NoteAll(m.Notes)
		return err
	})
	run.Totals = cost.Sum(run.Rows)
	if len(subjects) == 0 && len(rep.Errors) == 0 {
		const message = "nothing to measure: found no spec, and no Lean function with a theorem or a test"
		rep.Reject(&core.Error{Message: message})
	}
	return run
}

// Records returns the authoring records that Bench would read.
func (p Project) Records() (paths []string) {
	for _, pos := range slices.Concat(filePlaces(p.elaborated), p.places()) {
		paths = append(paths, bench.RecordOf(pos.File))
	}
	return paths
}

// A roster gathers what is to be measured: specs that are a subject as they are,
// and those of a project, whose proofs and tests are among its commands.
type roster struct {
	subjects []bench.Subject
	bench.Project
}

// subjects returns the functions of project, in the order of their files and their declarations.
func (d Driver) subjects(ctx context.Context, rep *report.Report, project Project, o bench.Options) []bench.Subject {
	r := roster{Project: bench.Project{Audits: project.Audits}}
	r.Files = project.leanFiles
	r.Commands = d.survey(ctx, rep, "timing", pathsOf(r.Files), o.Repeats)
	for _, f := range r.Files {
		if f.Elsewhere {
			r.Audits = slices.Concat(r.Audits, f.Audits())
		}
	}
	for _, spec := range project.Specs {
		project.origins[spec].enlist(&r)
	}
	r.Targets = append(r.Targets, project.unspecified...)
	subjects := append(r.subjects, r.Subjects(o.Implementations)...)
	rep.Add(r.OtherTests(subjects)...)
	bench.Order(subjects)
	return subjects
}

// pathsOf returns those of the files that Lean read to their end.
func pathsOf(files []*read.File) []string {
	return lo.FilterMap(files, func(f *read.File, _ int) (string, bool) { return f.Source().Path, f.Elaborated() })
}
