package main

import (
	"github.com/spf13/cobra"

	"github.com/tightspec/tightspec/driver"
	"github.com/tightspec/tightspec/lean/certify"
	"github.com/tightspec/tightspec/lean/prove"
)

// certifyFlags adds the flags with which check goes on to Lean's kernel.
func certifyFlags(cmd *cobra.Command, options *driver.CertifyOptions) {
	flags := cmd.Flags()
	flags.BoolVar(&options.On, "certify", false,
		"have Lean's kernel confirm each verdict, and prove what is still open")
	flags.BoolVar(&options.Snippets, "snippets", false,
		"show the Lean text that confirms each finding in a Lean file; implies --certify")
	certificatesFlag(cmd, &options.Certificates)
	heartbeatsFlag(cmd, &options.Options)
}

func certificatesFlag(cmd *cobra.Command, dir *string) {
	cmd.Flags().StringVar(dir, "certificates", "", "keep the accepted proofs in this `folder`; implies --certify")
	cobra.CheckErr(cmd.MarkFlagDirname("certificates"))
}

func heartbeatsFlag(cmd *cobra.Command, options *certify.Options) {
	cmd.Flags().UintVar(&options.Budget, "heartbeats", prove.DefaultBudget,
		"what Lean may spend on the search for one proof")
}
