package main

import (
	"context"
	"errors"
	"path/filepath"
	"slices"
	"strings"

	"github.com/spf13/cobra"

	"github.com/tightspec/tightspec/core"
	"github.com/tightspec/tightspec/decide"
	"github.com/tightspec/tightspec/driver"
	"github.com/tightspec/tightspec/lean/certify"
	"github.com/tightspec/tightspec/report"
	"github.com/tightspec/tightspec/verdict"
)

func newEmitLean(app *app) *cobra.Command {
	var flags checkFlags
	var emitter leanEmitter
	cmd := &cobra.Command{
		Use:   "lean PATH... --out DIR",
		Short: "Write each spec and its obligations as a Lean file",
		Long: `Runs the checks, and writes a Lean file for each spec file: its definitions, the
spec as a predicate on functions, and a theorem for each obligation. One that
Lean's tactics do not prove ends in sorry, for you to fill. A spec with an
argument gets a second file, with a lemma for each step.`,
		Example: "  tightspec emit lean refund.toml --out proofs\n  lean proofs/refund.lean",
		Args:    somePaths,
		RunE: flags.run(app, func(cmd *cobra.Command, paths []string, d driver.Driver, rep *report.Report, options driver.CheckOptions) error {
			input := d.Load(cmd.Context(), rep, paths, flags.lean)
			input.Specs = slices.DeleteFunc(input.Specs, func(spec *core.Spec) bool { return filepath.Ext(spec.Pos.File) == ".lean" })
			emitter.names, emitter.options.Lean, options.Confirm = stems(input.Specs), app.lean().Caching(d.Cache), emitter.write
			emitter.decide = options.Decide
			d.Check(cmd.Context(), rep, input, options)
			dropVerdicts(rep)
			if len(rep.Written) == 0 && len(rep.Errors) == 0 {
				rep.Reject(&core.Error{Message: "nothing was written: emit lean takes spec files (.toml)"})
			}
			return nil
		}),
	}
	flags.add(app, cmd)
	outFlag(cmd, &emitter.out)
	app.cacheFlag(cmd)
	heartbeatsFlag(cmd, &emitter.options)
	cmd.Flags().BoolVar(&emitter.bare, "no-proofs", false, "do not run Lean: every theorem ends in sorry")
	return cmd
}

type leanEmitter struct {
	out     string
	bare    bool
	options certify.Options
	decide  decide.Options
	names   map[*core.Spec]string
}

func (e *leanEmitter) write(ctx context.Context, spec *core.Spec, results []verdict.Result, part *report.Report) ([]verdict.Result, error) {
	var c *certify.Certification
	if !e.bare {
		var err error
		c, err = certify.Spec(ctx, spec, results, e.options)
		if missing, ok := errors.AsType[*core.Error](err); ok {
			part.Warn(core.Pos{File: spec.Pos.File}, "no proof was tried: %s", missing.Message)
		} else if err != nil {
			return results, err
		}
	}
	if c == nil {
		c = certify.State(spec, results, e.options)
	}
	part.Reject(c.Errors...)
	source, open := c.Obligations()
	path := filepath.Join(e.out, e.names[spec]+".lean")
	if err := writeLean(part, path, source); err != nil {
		return c.Results, rejected(part, spec, err)
	}
	for _, problem := range c.Problems {
		part.Warn(problem.Pos, "%s", problem.Message)
	}
	if len(open) > 0 {
		part.Note(core.Pos{File: path}, "left open, with sorry: %s", strings.Join(open, ", "))
	}
	return c.Results, e.writeArgument(ctx, spec, part)
}
