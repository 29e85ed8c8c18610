package driver

import (
	"context"
	"errors"
	"slices"

	"github.com/tightspec/tightspec/bench"
	"github.com/tightspec/tightspec/core"
	"github.com/tightspec/tightspec/lean/survey"
	"github.com/tightspec/tightspec/lean/toolchain"
	"github.com/tightspec/tightspec/report"
	"github.com/tightspec/tightspec/report/cost"
)

// BenchOptions say which functions are measured, and how.
type BenchOptions struct {
	bench.Options
	Sample int // how many, at a fixed stride; 0 means all
	// WholeFolders says that no spec beside an authoring record was left out, so that a stray entry is a mistake.
	WholeFolders bool
}

// Bench measures the functions of input. It adds the verdicts behind the rows to rep, and leaves the tools and settings of the basis to the caller.
func (d Driver) Bench(ctx context.Context, rep *report.Report, input Input, options BenchOptions) *cost.Run {
	selectImplementations(rep, input.Specs, options.Implementations)
	subjects := d.subjects(ctx, rep, input, options.Repeats)
	errs, strays := bench.ReadRecords(subjects)
	rep.Reject(errs...)
	for _, stray := range strays {
		if options.WholeFolders {
			rep.Warn(stray.Pos, "%s", stray.Message)
		}
	}
	found := len(subjects)
	subjects = bench.Stride(subjects, options.Sample)
	run := &cost.Run{Basis: cost.Basis{Machine: bench.Machine(), Inputs: bench.Hashes(subjects)}, Rows: make([]cost.Row, len(subjects))}
	if found > len(subjects) {
		run.Found = found
	}
	for _, unread := range input.Unread {
		if unread.Failed() {
			rep.Add(unread)
		}
	}
	places := make([]core.Pos, len(subjects))
	for i, s := range subjects {
		places[i], run.Rows[i] = s.Pos, cost.Row{File: s.Pos.File, Line: s.Pos.Line, Function: s.Function, Reason: "the tool failed"}
	}
	d.Each(ctx, rep, "measuring", places, func(i int, part *report.Report) error {
		m, err := bench.Measure(ctx, subjects[i], options.Options)
		run.Rows[i] = m.Row
		part.Add(m.Results...)
		part.Reject(m.Errors...)
		for _, n := range m.Notes {
			part.Note(n.Pos, "%s", n.Message)
		}
		return err
	})
	if run.Totals = cost.Sum(run.Rows); len(subjects) == 0 && len(rep.Errors) == 0 {
		rep.Reject(&core.Error{Message: "nothing to measure: found no spec, and no Lean function with a theorem or a test"})
	}
	return run
}

// survey describes the commands of Lean files, and times each so many times.
func (d Driver) survey(ctx context.Context, rep *report.Report, stage string, paths []string,
	repeats int) survey.Commands {
	files := make([]survey.Commands, len(paths))
	d.Each(ctx, rep, stage, filePlaces(paths), func(i int, part *report.Report) (err error) {
		files[i], err = survey.File(ctx, d.Lean, paths[i], repeats)
		if bad, ok := errors.AsType[*core.Error](err); ok {
			part.Reject(bad)
		} else if stopped, ok := errors.AsType[*toolchain.Stopped](err); ok {
			part.Reject(&core.Error{Pos: core.Pos{File: paths[i]}, Message: "its commands cannot be run: " + stopped.Error()})
		} else {
			return err
		}
		return nil
	})
	return slices.Concat(files...)
}

// subjects returns the functions of input, in the order of their files and their declarations.
func (d Driver) subjects(ctx context.Context, rep *report.Report, input Input, repeats int) (subjects []bench.Subject) {
	commands := d.survey(ctx, rep, "timing", input.LeanFiles, repeats)
	project := bench.Project{Commands: commands, Unread: input.Unread, Audits: input.Audits}
	for _, spec := range input.Specs {
		if target := input.Targets[spec]; target != nil {
			project.Targets = append(project.Targets, target)
		} else {
			subjects = append(subjects, bench.SpecSubject(spec))
		}
	}
	subjects = append(subjects, project.Subjects()...)
	rep.Add(project.OtherTests(subjects)...)
	bench.Order(subjects)
	return subjects
}
