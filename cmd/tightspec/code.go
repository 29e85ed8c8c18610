package main

import (
	"errors"
	"slices"
	"strings"

	"github.com/samber/lo"
	"github.com/spf13/cobra"

	"github.com/tightspec/tightspec/analyze/code/runner"
	"github.com/tightspec/tightspec/analyze/diverge"
)

const implUsage = "real code, as `PATH[:NAME]`: a Python, JavaScript, Go or Lean file, " +
	"and the function, method or export in it"

// callFlags adds the limits on running real code.
func callFlags(cmd *cobra.Command, o *diverge.Options) {
	o.Inputs, o.Timeout, o.Budget = diverge.DefaultInputs, runner.DefaultTimeout, diverge.DefaultBudget
	flags := cmd.Flags()
	flags.Var(count(&o.Inputs, 0), "inputs", "how many inputs to generate for real code")
	flags.Var(duration(&o.Timeout), "call-timeout", "time limit for one call of real code")
	flags.Var(duration(&o.Budget), "time-limit", "time limit for running generated inputs")
}

// implFlags adds --impl to a command that reads specs. After it, an argument that is code is one more implementation.
func implFlags(cmd *cobra.Command, o *diverge.Options) {
	cmd.Flags().StringArrayVar(&o.Files, "impl", nil, implUsage+"; may be repeated")
	callFlags(cmd, o)
	run := cmd.RunE
	cmd.RunE = func(cmd *cobra.Command, args []string) error {
		if o.Files == nil {
			if slices.ContainsFunc([]string{"inputs", "call-timeout", "time-limit"}, cmd.Flags().Changed) {
				return errors.New("--inputs, --call-timeout and --time-limit need --impl")
			}
			return run(cmd, args)
		}
		code, paths := lo.FilterReject(args, func(arg string, _ int) bool {
			return runner.ParseTarget(arg).IsCode() && !strings.HasSuffix(arg, ".lean")
		})
		o.Files = append(o.Files, code...)
		if err := somePaths(cmd, paths); err != nil {
			return err
		}
		return run(cmd, paths)
	}
}
