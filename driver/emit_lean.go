package driver

import (
	"context"
	"errors"
	"path/filepath"
	"slices"
	"strings"

	"github.com/tightspec/tightspec/analyze/argue"
	"github.com/tightspec/tightspec/core"
	"github.com/tightspec/tightspec/decide"
	"github.com/tightspec/tightspec/lean/certify"
	"github.com/tightspec/tightspec/report"
	"github.com/tightspec/tightspec/verdict"
)

// EmitLeanOptions say where the Lean files go, and how hard their theorems are tried.
type EmitLeanOptions struct {
	certify.Options
	Out      string // a folder
	NoProofs bool   // every theorem ends in sorry, and Lean is not run
}

// EmitLean runs the checks on the self-contained specs of project, and writes each as Lean with its obligations.
func (d Driver) EmitLean(ctx context.Context, rep *report.Report, project Project,
	checks CheckOptions, options EmitLeanOptions) {
	project.Specs = slices.DeleteFunc(slices.Clone(project.Specs), func(spec *core.Spec) bool {
		return !traitsOf(spec.Pos.File).selfContained
	})
	options.Lean = d.cachedLean()
	checks.revise = leanEmitter{options, checks.Decide, stems(project.Specs)}.write
	d.runChecks(ctx, rep, project, checks)
	dropVerdicts(rep)
	if len(rep.Written) == 0 && len(rep.Errors) == 0 {
		rep.Reject(&core.Error{Message: "nothing was written: emit lean takes spec files (.toml)"})
	}
}

type leanEmitter struct {
	EmitLeanOptions
	decide decide.Options
	names  map[*core.Spec]string
}

func (e leanEmitter) write(ctx context.Context, spec *core.Spec, results []verdict.Result,
	part *report.Report) ([]verdict.Result, error) {
	var c *certify.Certification
	if !e.NoProofs {
		var err error
		c, err = certify.Spec(ctx, spec, results, e.Options)
		if missing, ok := errors.AsType[*core.Error](err); ok {
			part.Warn(core.Pos{File: spec.Pos.File}, "no proof was tried: %s", missing.Message)
		} else if err != nil {
			return results, err
		}
	}
	if c == nil {
		c = certify.State(spec, results, e.Options)
	}
	part.Reject(c.Errors...)
	source, open := c.Obligations()
	if err := writeObligations(part, filepath.Join(e.Out, e.names[spec]+".lean"), source, open); err != nil {
		return c.Results, rejected(part, spec, err)
	}
	part.WarnAll(c.Problems)
	return c.Results, e.writeArgument(ctx, spec, part)
}

// writeArgument writes a spec's argument, if it has one, beside the file of its checks.
func (e leanEmitter) writeArgument(ctx context.Context, spec *core.Spec, part *report.Report) error {
	if spec.Argument == nil {
		return nil
	}
	options := argue.Options{Decide: e.decide, Certify: !e.NoProofs}
	if !e.NoProofs {
		options.Lean = e.Options
	}
	outcome, err := argue.Run(ctx, spec, options)
	if err != nil {
		return err
	}
	if len(outcome.Errors) > 0 {
		part.Reject(outcome.Errors...)
		return nil
	}
	source, open := outcome.Lean()
	path := filepath.Join(e.Out, e.names[spec]+argumentSuffix)
	return rejected(part, spec, writeObligations(part, path, source, open))
}

// writeObligations writes a Lean file, and notes which of its theorems are open.
func writeObligations(rep *report.Report, path, source string, open []string) error {
	err := writeLean(rep, path, source)
	if err == nil && len(open) > 0 {
		rep.Note(core.Pos{File: path}, "left open, with sorry: %s", strings.Join(open, ", "))
	}
	return err
}
