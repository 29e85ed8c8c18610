package driver

import (
	"context"
	"slices"
	"time"

	"golang.org/x/sync/semaphore"

	"github.com/tightspec/tightspec/analyze/argue"
	"github.com/tightspec/tightspec/core"
	"github.com/tightspec/tightspec/report"
)

// LoadArguments reads the spec files under paths, and returns those that hold an argument.
func (d Driver) LoadArguments(ctx context.Context, rep *report.Report, paths []string) Input {
	const want = "want [steps.NAME] tables in a spec file"
	files, errs := walk(paths, "spec (a .toml file with a `function` key)", func(path string) bool { return !isLean(path) && isInput(path) })
	rep.Reject(errs...)
	files = slices.DeleteFunc(d.share(rep, files), func(path string) bool {
		if isLean(path) {
			rep.Reject(&core.Error{Pos: core.Pos{File: path}, Message: "a Lean file has no argument: " + want})
		}
		return isLean(path)
	})
	return Input{Specs: slices.DeleteFunc(d.readSpecs(ctx, rep, files), func(spec *core.Spec) bool {
		if spec.Argument == nil && slices.Contains(paths, spec.Pos.File) {
			rep.Reject(&core.Error{Pos: core.Pos{File: spec.Pos.File}, Message: "this spec has no argument: " + want})
		}
		return spec.Argument == nil
	})}
}

// Argue adds to rep the verdicts on the argument of each spec of input. Budget
// is the time for one. Keep sees each outcome that is no error.
func (d Driver) Argue(ctx context.Context, rep *report.Report, input Input, options argue.Options, budget time.Duration,
	keep func(*core.Spec, *argue.Outcome, *report.Report) error) {
	options.Slots = semaphore.NewWeighted(int64(d.Jobs))
	d.Each(ctx, rep, "arguing", input.Places(), func(i int, part *report.Report) error {
		ctx, cancel := context.WithTimeout(ctx, budget)
		defer cancel()
		outcome, err := argue.Run(ctx, input.Specs[i], options)
		if err != nil {
			return err
		}
		outcome.AddTo(part)
		if len(outcome.Errors) > 0 {
			return nil
		}
		return keep(input.Specs[i], outcome, part)
	})
	rep.Conclude("nothing to check: found no spec file with an argument")
}
