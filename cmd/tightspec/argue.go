package main

import (
	"context"
	"path/filepath"
	"strings"
	"time"

	"github.com/spf13/cobra"

	"github.com/tightspec/tightspec/analyze/argue"
	"github.com/tightspec/tightspec/core"
	"github.com/tightspec/tightspec/report"
)

// argumentBudget is long, as it has to cover Lean's work on every step.
const argumentBudget = 15 * time.Minute

// argumentSuffix ends the name of an argument's Lean file, apart from that of its spec.
const argumentSuffix = "_argument.lean"

func newArgue(app *app) *cobra.Command {
	var (
		solver       solverFlags
		options      argue.Options
		budget       = argumentBudget
		certificates string
		noLean       bool
	)
	cmd := &cobra.Command{
		Use:   "argue PATH...",
		Short: "Check a proof that is cut into small steps, and say where it breaks",
		Long: `Checks the argument in each spec file: its wiring by plain code, and each step
from its own premises, by the solver and then by Lean. A broken step is shown
with a counterexample, and the program is then searched for a failing input.

A step is checked again only when its obligation has changed.`,
		Example: `  tightspec argue specs/arguments/longest_window.toml
  tightspec argue specs/arguments/longest_window_strict.toml --output argument.html`,
		Args: somePaths,
		RunE: func(cmd *cobra.Command, paths []string) (err error) {
			rep := report.New()
			if options.Decide, err = solver.open(cmd.Context(), rep); err != nil {
				return err
			}
			if options.Certify = options.Certify || certificates != ""; !noLean {
				options.Lean.Lean = app.lean()
			}
			if options.Certify {
				if _, err := app.lean().Lean(cmd.Context(), ""); err != nil {
					return err
				}
			}
			if options.Decide.Second == nil { // a second solver is to see every query
				options.Memory = app.cache()
			}
			d := app.driver()
			input := d.LoadArguments(cmd.Context(), rep, paths)
			names := stems(input.Specs)
			d.Argue(cmd.Context(), rep, input, options, budget, func(spec *core.Spec, o *argue.Outcome, part *report.Report) error {
				if certificates == "" {
					return nil
				}
				return rejected(part, spec, writeLean(part, filepath.Join(certificates, names[spec]+argumentSuffix), o.Certificate()))
			})
			return app.finish(rep)
		},
	}
	flags := cmd.Flags()
	flags.BoolVar(&options.Certify, "certify", false, "have Lean's kernel check every step, and the theorem assembled from them")
	flags.StringVar(&certificates, "certificates", "", "keep the accepted proofs in this `folder`; implies --certify")
	flags.BoolVar(&noLean, "no-lean", false, "leave open what the solver cannot prove")
	flags.Var(duration(&budget), "budget", "time limit for one argument, after which its steps are unknown")
	cobra.CheckErr(cmd.MarkFlagDirname("certificates"))
	cmd.MarkFlagsMutuallyExclusive("no-lean", "certify")
	cmd.MarkFlagsMutuallyExclusive("no-lean", "certificates")
	heartbeatsFlag(cmd, &options.Lean)
	solver.add(cmd)
	app.leanFlags(cmd)
	app.cacheFlag(cmd)
	app.shardFlag(cmd)
	app.jobsFlag(cmd)
	app.reportFlags(cmd, "dot", "mermaid")
	return cmd
}

// writeArgument writes a spec's argument, if it has one, beside the file of its checks.
func (e *leanEmitter) writeArgument(ctx context.Context, spec *core.Spec, part *report.Report) error {
	if spec.Argument == nil {
		return nil
	}
	options := argue.Options{Decide: e.decide, Certify: !e.bare}
	if !e.bare {
		options.Lean = e.options
	}
	outcome, err := argue.Run(ctx, spec, options)
	if err != nil {
		return err
	}
	if part.Reject(outcome.Errors...); len(outcome.Errors) > 0 {
		return nil
	}
	source, open := outcome.Lean()
	path := filepath.Join(e.out, e.names[spec]+argumentSuffix)
	if err := writeLean(part, path, source); err != nil {
		return rejected(part, spec, err)
	}
	if len(open) > 0 {
		part.Note(core.Pos{File: path}, "left open, with sorry: %s", strings.Join(open, ", "))
	}
	return nil
}
