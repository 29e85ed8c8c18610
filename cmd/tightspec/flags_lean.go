package main

import (
	"github.com/spf13/cobra"

	"github.com/tightspec/tightspec/driver"
)

// readFlags adds the flags that say how specs are read from Lean.
func (a *app) readFlags(cmd *cobra.Command, options *driver.LeanOptions) {
	flags := cmd.Flags()
	flags.StringSliceVar(&options.Functions, "function", nil, "in Lean files, check these `functions` instead of the ones found")
	flags.StringSliceVar(&options.Specs, "spec", nil, "in Lean files, check these `predicates` on functions as specs")
	flags.BoolVar(&options.AssumeHypotheses, "assume-hypotheses", false,
		"take the hypotheses that all theorems about a Lean function share as its preconditions")
	auditFlags(cmd, &options.Audit)
	a.leanFlags(cmd)
}
