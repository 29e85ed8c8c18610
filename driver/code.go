package driver

import (
	"context"
	"errors"
	"fmt"

	"github.com/tightspec/tightspec/analyze/diverge"
	"github.com/tightspec/tightspec/analyze/mutate/shipped"
	"github.com/tightspec/tightspec/core"
	"github.com/tightspec/tightspec/decide"
	"github.com/tightspec/tightspec/report"
	"github.com/tightspec/tightspec/verdict"
)

// onlySpec returns the spec that real code is held to. It is nil if rep already says why there is none.
func onlySpec(rep *report.Report, project Project) (*core.Spec, error) {
	switch {
	case len(project.Specs) == 1:
		return project.Specs[0], diverge.Check(project.Specs[0])
	case len(project.Specs) == 0 && len(rep.Errors) > 0:
		return nil, nil
	}
	return nil, fmt.Errorf("--impl needs one spec, and found %d: name its file, or choose with --function",
		len(project.Specs))
}

// WithCode returns options under which the checks also test real code against the one spec of project.
func (d Driver) WithCode(rep *report.Report, project Project, options CheckOptions,
	code diverge.Options) (CheckOptions, error) {
	if len(code.Files) == 0 {
		return options, nil
	}
	if !options.selects(verdict.Conforms) {
		return options, errors.New("--impl is for the check conforms, which --only and --skip leave out")
	}
	options.More = func(ctx context.Context, spec *core.Spec, solving decide.Options,
		part *report.Report) ([]verdict.Result, error) {
		code.Lean, code.Decide = d.Lean, solving
		tested, err := diverge.Test(ctx, spec, code)
		if err != nil {
			return nil, err
		}
		part.Diagnose(tested.Diagnostics)
		return tested.Results, nil
	}
	_, err := onlySpec(rep, project)
	return options, err
}

// MutateCode adds to rep the fate of each mutant of real code. The spec is under paths, if there are any.
func (d Driver) MutateCode(ctx context.Context, rep *report.Report, paths []string, lean LeanOptions,
	options shipped.Options) (err error) {
	if len(paths) > 0 {
		options.Spec, err = onlySpec(rep, d.Load(ctx, rep, paths, lean))
		if err != nil || options.Spec == nil {
			return err
		}
	}
	options.Progress = d.Progress
	err = shipped.Run(ctx, rep, options)
	if fault, ok := errors.AsType[*core.Error](err); ok {
		rep.Reject(fault)
	} else if err != nil {
		return Failure{err}
	}
	rep.Conclude("the function has nothing to mutate")
	return nil
}
