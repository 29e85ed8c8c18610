package main

import (
	"errors"
	"fmt"
	"strings"

	"github.com/samber/lo"
	"github.com/spf13/cobra"

	"github.com/tightspec/tightspec/analyze/code/runner"
	"github.com/tightspec/tightspec/analyze/code/shell"
	"github.com/tightspec/tightspec/analyze/mutate"
	"github.com/tightspec/tightspec/analyze/mutate/shipped"
	"github.com/tightspec/tightspec/decide"
	"github.com/tightspec/tightspec/driver"
)

func newMutate(app *app) *cobra.Command {
	var (
		solvers driver.Solvers
		lean    = driver.LeanOptions{Tests: true}
		options mutate.Options
		budget  = leastBudget
		code    mutateCodeFlags
	)
	cmd := &cobra.Command{
		Use:   "mutate [PATH...] [--impl FILE:NAME --test COMMAND]",
		Short: "Break implementations on purpose, and see whether the spec and the tests notice",
		Long: `Changes each implementation in many small ways, and sorts every mutant:

  killed        the spec rejects it, and so does a test where there are tests
  missing-test  the spec rejects it and every test passes; shows a test to add
  question      it behaves differently and the spec allows both
  equivalent    proved to behave the same under the preconditions, up to up_to
  unknown       none of these was established

Tests are judged too. Exits 1 on a missing-test, a question or a faulty test.

With --impl, it mutates Python, JavaScript or Go in a copy of its project, runs
the command of --test on each mutant, and sorts the survivors. A spec is then
optional. This runs your code with your rights and no sandbox.`,
		Example: `  tightspec mutate specs/free_shipping.toml
  tightspec mutate Shop.lean --format json
  tightspec mutate fee.toml --impl shop/fees.py:fee --test 'python3 -m pytest -x'`,
		Args: code.checkArguments,
		RunE: func(cmd *cobra.Command, paths []string) error {
			return app.solve(&solvers, paths, func(j job) error {
				if code.impls != nil {
					code.Budget = lo.Ternary(cmd.Flags().Changed("budget"), budget, 0)
					return j.driver.MutateCode(j.ctx, j.report, paths, lean, code.options(j.solving))
				}
				options.Decide = j.solving
				j.driver.Mutate(j.ctx, j.report, j.load(lean), options, budget)
				return nil
			})
		},
	}
	cmd.Flags().StringSliceVar(&options.Implementations, "implementation", nil,
		"mutate only the implementations of these `names`")
	cmd.Flags().Var(duration(&budget), "budget",
		"time limit for one spec, after which its mutants are unknown; with --impl there is none by default")
	code.add(cmd)
	solverFlags(cmd, &solvers)
	app.readFlags(cmd, &lean)
	app.jobsFlag(cmd)
	app.reportFlags(cmd)
	app.shardFlag(cmd)
	app.cacheFlag(cmd)
	return cmd
}

// mutateCodeFlags are those for real code.
type mutateCodeFlags struct {
	shipped.Options
	impls []string
	test  string
}

func (f *mutateCodeFlags) add(cmd *cobra.Command) {
	f.Inputs = shipped.DefaultInputs
	flags := cmd.Flags()
	flags.StringArrayVar(&f.impls, "impl", nil,
		"real code to mutate, as `FILE[:NAME]`: a function, a method or an export in Python, JavaScript or Go")
	flags.StringVar(&f.test, "test", "", "the shell `command` that runs the project's tests, and exits 0 if they pass")
	flags.Var(duration(&f.TestTimeout), "test-timeout",
		"time limit for one run of the tests (default: 3 times that on the original, and 1s)")
	flags.Var(count(&f.Inputs, 1), "inputs", "how many inputs to generate for the survivors of real code")
}

func (f *mutateCodeFlags) checkArguments(cmd *cobra.Command, paths []string) error {
	if f.impls == nil {
		if flag, found := lo.Find([]string{"test", "test-timeout", "inputs"}, cmd.Flags().Changed); found {
			return fmt.Errorf("--%s needs --impl FILE:NAME", flag)
		}
		return somePaths(cmd, paths)
	}
	switch flag, found := lo.Find([]string{"implementation", "shard"}, cmd.Flags().Changed); {
	case found:
		return fmt.Errorf("--%s is not for real code, which --impl names", flag)
	case len(f.impls) > 1:
		return errors.New("mutate takes one --impl: run it once for each function")
	case strings.TrimSpace(f.test) == "":
		return errors.New("--impl needs --test COMMAND, which runs the project's own tests")
	case len(paths) > 1 || len(paths) == 1 && mayBeKey(paths[0]) && !driver.IsSpecFile(paths[0]):
		return errors.New("want at most one spec beside --impl; the other arguments are not shown, " +
			"since one may be a key: put the whole command of --test in quotes")
	}
	return nil
}

func (f *mutateCodeFlags) options(solving decide.Options) shipped.Options {
	o := f.Options
	o.Target, o.Command, o.Decide = runner.ParseTarget(f.impls[0]), shell.Parse(f.test), solving
	return o
}
