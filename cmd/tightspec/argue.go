package main

import (
	"errors"
	"slices"
	"time"

	"github.com/spf13/cobra"

	"github.com/tightspec/tightspec/analyze/argue"
	"github.com/tightspec/tightspec/analyze/code/shell"
	"github.com/tightspec/tightspec/driver"
)

// argumentBudget is long, as it has to cover Lean's work on every step.
const argumentBudget = 15 * time.Minute

func newArgue(app *app) *cobra.Command {
	var solvers driver.Solvers
	var judge string
	options := driver.ArgueOptions{Budget: argumentBudget}
	options.Judge.Timeout = argue.DefaultJudgeTimeout
	cmd := &cobra.Command{
		Use:   "argue PATH...",
		Short: "Check a proof that is cut into small steps, and say where it breaks",
		Long: `Checks the argument in each spec file: its wiring by plain code, and each step
from its own premises, by the solver and then by Lean. A broken step is shown
with a counterexample, and the program is then searched for a failing input.

A design has no program: only variables, assumptions and a goal. Its steps may
be prose, on which --judge asks a program of yours for an opinion.

A step is checked again only when its obligation has changed.`,
		Example: `  tightspec argue specs/arguments/longest_window.toml
  tightspec argue specs/arguments/longest_window_strict.toml --output argument.html`,
		Args: somePaths,
		RunE: func(cmd *cobra.Command, paths []string) error {
			if judge == "" && (cmd.Flags().Changed("judge") || cmd.Flags().Changed("judge-timeout")) {
				return errors.New("--judge needs a command, and --judge-timeout needs --judge")
			}
			stray := func(path string) bool { return mayBeKey(path) && !driver.IsSpecFile(path) }
			if judge != "" && slices.ContainsFunc(paths, stray) {
				return errKeyInArguments
			}
			options.Judge.Command = shell.Parse(judge)
			return app.solve(&solvers, paths, func(j job) error {
				options.Decide = j.solving
				return j.driver.Argue(j.ctx, j.report, paths, options)
			})
		},
	}
	flags := cmd.Flags()
	flags.BoolVar(&options.Certify, "certify", false,
		"have Lean's kernel check every step, and the theorem assembled from them")
	flags.BoolVar(&options.NoLean, "no-lean", false, "leave open what the solver cannot prove")
	flags.Var(duration(&options.Budget), "budget", "time limit for one argument, after which its steps are unknown")
	flags.StringVar(&judge, "judge", "",
		"a shell `command` that reads one prose step and its premises, and prints FOLLOWS or its doubt")
	flags.Var(duration(&options.Judge.Timeout), "judge-timeout", "time limit for one opinion")
	certificatesFlag(cmd, &options.Certificates)
	cmd.MarkFlagsMutuallyExclusive("no-lean", "certify")
	cmd.MarkFlagsMutuallyExclusive("no-lean", "certificates")
	heartbeatsFlag(cmd, &options.Lean)
	solverFlags(cmd, &solvers)
	app.leanFlags(cmd)
	app.cacheFlag(cmd)
	app.shardFlag(cmd)
	app.jobsFlag(cmd)
	app.reportFlags(cmd, "dot", "mermaid")
	return cmd
}
