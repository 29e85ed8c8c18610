package main

import (
	"context"
	"fmt"
	"slices"
	"strings"
	"time"

	"github.com/spf13/cobra"

	"github.com/tightspec/tightspec/driver"
	"github.com/tightspec/tightspec/report"
	"github.com/tightspec/tightspec/verdict"
)

func newCheck(app *app) *cobra.Command {
	var flags checkFlags
	var kernel certifyFlags
	cmd := &cobra.Command{
		Use:   "check PATH...",
		Short: "Check that specs determine their functions",
		Long:  "Runs these checks on spec files, Lean files, and the folders that hold them:\n" + checkList(),
		Example: `  tightspec check refund.toml
  tightspec check specs --only determined --accept bounded --format json`,
		Args: somePaths,
		RunE: flags.run(app, func(cmd *cobra.Command, paths []string, d driver.Driver, rep *report.Report, options driver.CheckOptions) error {
			flags.lean.Certify = kernel.wanted()
			input := d.Load(cmd.Context(), rep, paths, flags.lean)
			for _, spec := range input.Specs {
				if spec.Argument != nil {
					rep.Note(spec.Argument.Pos, "the [steps] were not checked: `tightspec argue` does that")
				}
			}
			kernel.options.Audit = d.AuditOptions(flags.lean.Audit)
			options.Confirm = kernel.confirm(app, rep, input)
			d.Check(cmd.Context(), rep, input, options)
			return nil
		}),
	}
	flags.add(app, cmd)
	kernel.add(cmd)
	app.reportFlags(cmd)
	app.shardFlag(cmd)
	app.cacheFlag(cmd)
	return cmd
}

func checkList() string {
	var list strings.Builder
	for _, name := range verdict.CheckNames() {
		fmt.Fprintf(&list, "\n  %-14s %s", name, verdict.PropertyOf(name).Doc)
	}
	return list.String()
}

// Without --budget, a spec gets the time of so many queries, and at least leastBudget.
const (
	queriesInBudget = 9
	leastBudget     = 90 * time.Second
)

// checkFlags are the flags of every command that runs the checks.
type checkFlags struct {
	solver  solverFlags
	lean    driver.LeanOptions
	options driver.CheckOptions
}

func (f *checkFlags) add(app *app, cmd *cobra.Command) {
	flags := cmd.Flags()
	flags.StringSliceVar(&f.options.Only, "only", nil, "run only these `checks`")
	flags.StringSliceVar(&f.options.Skip, "skip", nil, "leave out these `checks`")
	complete(cmd, "only", verdict.CheckNames())
	complete(cmd, "skip", verdict.CheckNames())
	f.addLimits(app, cmd)
}

// addLimits adds the flags that do not choose among the checks.
func (f *checkFlags) addLimits(app *app, cmd *cobra.Command) {
	cmd.Flags().Var(duration(&f.options.Budget), "budget",
		fmt.Sprintf("time limit for one spec (default: %d times --timeout, and at least %v)", queriesInBudget, leastBudget))
	f.solver.add(cmd)
	app.readFlags(cmd, &f.lean)
	app.jobsFlag(cmd)
}

func (f *checkFlags) open(ctx context.Context, rep *report.Report) (options driver.CheckOptions, err error) {
	options = f.options
	for _, name := range slices.Concat(options.Only, options.Skip) {
		if err := oneOf(name, verdict.CheckNames()); err != nil {
			return options, fmt.Errorf("--only and --skip take the names of checks: %w", err)
		}
	}
	options.Decide, err = f.solver.open(ctx, rep)
	if options.Budget == 0 {
		options.Budget = max(leastBudget, queriesInBudget*options.Decide.Timeout)
	}
	return options, err
}

// run returns the body of a command that has work fill a report, with the solver and the cache open.
func (f *checkFlags) run(app *app, work func(*cobra.Command, []string, driver.Driver, *report.Report, driver.CheckOptions) error) func(*cobra.Command, []string) error {
	return func(cmd *cobra.Command, paths []string) error {
		rep := report.New()
		options, err := f.open(cmd.Context(), rep)
		if err != nil {
			return err
		}
		d := app.driver()
		d.Cache = app.cache()
		if err := work(cmd, paths, d, rep, options); err != nil {
			return err
		}
		return app.finish(rep)
	}
}
