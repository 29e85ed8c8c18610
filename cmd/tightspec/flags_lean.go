package main

import (
	"github.com/spf13/cobra"

	"github.com/tightspec/tightspec/driver"
)

// readFlags adds the flags that say how specs are read from Lean.
func (a *app) readFlags(cmd *cobra.Command, options *driver.LeanOptions) {
	auditFlags(cmd, &options.Audit)
	a.leanFlags(cmd)
}
