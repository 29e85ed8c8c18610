package main

import (
	"github.com/spf13/cobra"

	"github.com/tightspec/tightspec/analyze/mutate"
	"github.com/tightspec/tightspec/driver"
)

func newMutate(app *app) *cobra.Command {
	var (
		solvers driver.Solvers
		lean    = driver.LeanOptions{Tests: true}
		options mutate.Options
		budget  = leastBudget
	)
	cmd := &cobra.Command{
		Use:   "mutate PATH...",
		Short: "Break implementations on purpose, and see whether the spec and the tests notice",
		Long: `Changes each implementation in many small ways, and sorts every mutant:

  killed        the spec rejects it, and so does a test where there are tests
  missing-test  the spec rejects it and every test passes; shows a test to add
  question      it behaves differently and the spec allows both
  equivalent    proved to behave the same under the preconditions, up to up_to
  unknown       none of these was established

Tests are judged too. Exits 1 on a missing-test, a question or a faulty test.`,
		Example: `  tightspec mutate specs/free_shipping.toml
  tightspec mutate Shop.lean --format json`,
		Args: somePaths,
		RunE: func(_ *cobra.Command, paths []string) error {
			return app.solve(&solvers, paths, func(j job) error {
				options.Decide = j.solving
				j.driver.Mutate(j.ctx, j.report, j.load(lean), options, budget)
				return nil
			})
		},
	}
	cmd.Flags().StringSliceVar(&options.Implementations, "implementation", nil,
		"mutate only the implementations of these `names`")
	cmd.Flags().Var(duration(&budget), "budget", "time limit for one spec, after which its mutants are unknown")
	solverFlags(cmd, &solvers)
	app.readFlags(cmd, &lean)
	app.jobsFlag(cmd)
	app.reportFlags(cmd)
	app.shardFlag(cmd)
	app.cacheFlag(cmd)
	return cmd
}
