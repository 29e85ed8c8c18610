package main

import (
	"context"

	"github.com/spf13/cobra"

	"github.com/tightspec/tightspec/decide"
	"github.com/tightspec/tightspec/driver"
	"github.com/tightspec/tightspec/report"
)

// solverFlags adds the flags of every command that decides formulas.
func solverFlags(cmd *cobra.Command, solvers *driver.Solvers) {
	flags, options := cmd.Flags(), &solvers.Options
	options.Timeout, options.Bound = decide.DefaultTimeout, decide.DefaultBound
	flags.StringVar(&solvers.First, "solver", "",
		"the `solver`: z3, cvc5, none or a path (default: Z3, else cvc5, else none)")
	flags.Var(duration(&options.Timeout), "timeout", "time limit for one solver query")
	flags.Var(count(&options.Bound, 1), "bound", "the largest size that a bounded search covers")
	flags.Uint64Var(&options.Seed, "seed", 0, "seed of the random search")
	flags.StringVar(&solvers.Second, "cross-check", "",
		"have the other of Z3 and cvc5 check each unsat answer, or the solver at --cross-check=`path`")
	flags.Lookup("cross-check").NoOptDefVal = driver.OtherSolver
	cmd.PostRun = func(*cobra.Command, []string) { solvers.Close() }
}

// A job is what a command that decides formulas works with.
type job struct {
	ctx     context.Context
	paths   []string
	driver  driver.Driver
	report  *report.Report
	solving decide.Options
}

func (j job) load(options driver.LeanOptions) driver.Project {
	options.WholeProject = true
	return j.driver.Load(j.ctx, j.report, j.paths, options)
}

// solve opens the solvers and the cache, has work fill a report, and delivers that.
func (a *app) solve(solvers *driver.Solvers, paths []string, work func(job) error) error {
	rep := report.New()
	solving, err := solvers.Open(a.ctx, rep)
	if err != nil {
		return err
	}
	if err := work(job{a.ctx, paths, a.cachingDriver(), rep, solving}); err != nil {
		return err
	}
	return a.finish(rep)
}
