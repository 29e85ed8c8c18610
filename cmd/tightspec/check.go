package main

import (
	"cmp"
	"fmt"
	"slices"
	"strings"
	"time"

	"github.com/spf13/cobra"

	"github.com/tightspec/tightspec/analyze/diverge"
	"github.com/tightspec/tightspec/driver"
	"github.com/tightspec/tightspec/verdict"
)

func newCheck(app *app) *cobra.Command {
	var flags checkFlags
	var code diverge.Options
	cmd := &cobra.Command{
		Use:   "check PATH...",
		Short: "Check that specs determine their functions",
		Long:  "Runs these checks on spec files, Lean files, and the folders that hold them:\n" + checkList(),
		Example: `  tightspec check .
  tightspec check . --spec 'spec_*'
  tightspec check refund.toml
  tightspec check specs --only determined --accept bounded --format json`,
		Args: somePaths,
		RunE: flags.run(app, func(j job, options driver.CheckOptions) error {
			j.report.Verbose = options.Certify.Snippets // text to paste must stay whole
			options.Certify.Audit = flags.lean.Audit
			flags.lean.NeedsSpec = true
			j.driver.ByFunction = true
			project := j.load(flags.lean)
			options, err := j.driver.WithCode(j.report, project, options, code)
			if err == nil {
				j.driver.Check(j.ctx, j.report, project, options)
			}
			return err
		}),
	}
	flags.add(app, cmd)
	implFlags(cmd, &code)
	certifyFlags(cmd, &flags.options.Certify)
	app.reportFlags(cmd)
	app.shardFlag(cmd)
	app.cacheFlag(cmd)
	return cmd
}

func checkList() string {
	var list strings.Builder
	for _, name := range verdict.CheckNames() {
		fmt.Fprintf(&list, "\n  %-15s %s", name, verdict.PropertyOf(name).Doc)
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
	solvers driver.Solvers
	lean    driver.LeanOptions
	options driver.CheckOptions
}

func (f *checkFlags) add(app *app, cmd *cobra.Command) {
	selectionFlags(cmd, &f.options, verdict.CheckNames())
	f.addLimits(app, cmd)
}

// addLimits adds the flags that do not choose among the checks.
func (f *checkFlags) addLimits(app *app, cmd *cobra.Command) {
	const usage = "time limit for one spec (default: %d times --timeout, and at least %v)"
	cmd.Flags().Var(duration(&f.options.Budget), "budget", fmt.Sprintf(usage, queriesInBudget, leastBudget))
	solverFlags(cmd, &f.solvers)
	app.readFlags(cmd, &f.lean)
	app.jobsFlag(cmd)
}

// run returns the body of a command that has work fill a report.
func (f *checkFlags) run(app *app, work func(job, driver.CheckOptions) error) func(*cobra.Command, []string) error {
	return func(_ *cobra.Command, paths []string) error {
		options := f.options
		for _, name := range slices.Concat(options.Only, options.Skip) {
			if err := oneOf(name, verdict.CheckNames()); err != nil {
				return fmt.Errorf("--only and --skip take the names of checks: %w", err)
			}
		}
		return app.solve(&f.solvers, paths, func(j job) error {
			options.Decide = j.solving
			options.Budget = cmp.Or(options.Budget, max(leastBudget, queriesInBudget*j.solving.Timeout))
			return work(j, options)
		})
	}
}
