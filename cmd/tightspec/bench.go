package main

import (
	"fmt"
	"strings"

	"github.com/spf13/cobra"
	"github.com/spf13/pflag"

	"github.com/tightspec/tightspec/bench"
	"github.com/tightspec/tightspec/driver"
	"github.com/tightspec/tightspec/report"
	"github.com/tightspec/tightspec/report/cost"
)

const defaultRepeats = 3

type benchFlags struct {
	solvers driver.Solvers
	lean    driver.LeanOptions
	options driver.BenchOptions
	against string
}

func newBench(app *app) *cobra.Command {
	var f benchFlags
	cmd := &cobra.Command{
		Use:   "bench PATH...",
		Short: "Measure what proofs cost against what tests cost, function by function",
		Long: `Gives a row for each function in spec files and Lean files: what its tests and
its proof take in lines and time, how many mutants each side catches, what became
of the proof, and whether the spec determines the function.`,
		Example: `  tightspec bench specs/cost
  tightspec bench specs/cost --sample 5 --format csv
  tightspec bench specs/cost --output new.json --output new.html --against old.json`,
		Args: somePaths,
		RunE: func(cmd *cobra.Command, paths []string) error { return f.run(app, cmd, paths) },
	}
	flags := cmd.Flags()
	f.options.Repeats, f.options.Budget = defaultRepeats, leastBudget
	flags.StringVar(&f.against, "against", "", "compare with the run in this JSON `file`")
	flags.Var(count(&f.options.Sample, 1), "sample", "measure only so many functions, at a fixed stride")
	flags.Var(count(&f.options.Repeats, 1), "repeat", "how often each time is taken")
	flags.Var(duration(&f.options.Budget), "budget", "time limit for one check of a function, and for its mutants")
	flags.StringSliceVar(&f.options.Implementations, "implementation", nil,
		"where a spec has several, measure the one with one of these `names`")
	heartbeatsFlag(cmd, &f.options.Certify)
	solverFlags(cmd, &f.solvers)
	app.readFlags(cmd, &f.lean)
	app.jobsFlag(cmd)
	app.reportFlags(cmd, "csv")
	refuseShard(cmd, "its times and totals are those of one machine; --sample makes a run shorter")
	flags.SetNormalizeFunc(func(_ *pflag.FlagSet, name string) pflag.NormalizedName {
		if name == "out" { // as emit spells it
			return "output"
		}
		return pflag.NormalizedName(name)
	})
	return cmd
}

func (f *benchFlags) run(app *app, cmd *cobra.Command, paths []string) (err error) {
	ctx, rep := cmd.Context(), report.New()
	var old *cost.Run
	if f.against != "" {
		if err := app.outputs.ProtectReport(f.against); err != nil {
			return err
		}
		old, err = bench.Load(f.against)
		if err != nil {
			return err
		}
	}
	f.options.Decide, err = f.solvers.Open(ctx, rep)
	if err != nil {
		return err
	}
	f.options.Certify.Lean = app.lean()
	f.lean.Tests, f.lean.WholeProject = true, true
	d := app.driver()
	project := d.Load(ctx, rep, paths, f.lean)
	if err := app.outputs.Protect(project.Records()...); err != nil {
		return err
	}
	run := d.Bench(ctx, rep, project, f.options)
	if len(run.Rows) == 0 || ctx.Err() != nil {
		app.outputs.Files = nil // an earlier measurement is worth more than none
		return app.finish(rep)
	}
	app.conclude(rep)
	run.Basis.Tools, run.Basis.Settings = rep.Tools, f.settings(app)
	if old != nil {
		run.Against = bench.Compare(old, run, f.against)
	}
	return app.deliver(rep, report.Bench{Report: rep, Run: run})
}

func (f *benchFlags) settings(app *app) map[string]string {
	o := f.options
	settings := map[string]string{
		"seed":       fmt.Sprint(o.Decide.Seed),
		"repeat":     fmt.Sprint(o.Repeats),
		"jobs":       fmt.Sprint(app.jobs),
		"timeout":    o.Decide.Timeout.String(),
		"bound":      fmt.Sprint(o.Decide.Bound),
		"budget":     o.Budget.String(),
		"heartbeats": fmt.Sprint(o.Certify.Budget),
	}
	if o.Sample > 0 {
		settings["sample"] = fmt.Sprint(o.Sample)
	}
	if o.Implementations != nil {
		settings["implementation"] = strings.Join(o.Implementations, ",")
	}
	return settings
}
