package main

import (
	"github.com/spf13/cobra"

	"github.com/tightspec/tightspec/lean/audit"
	"github.com/tightspec/tightspec/report"
)

func newAudit(app *app) *cobra.Command {
	var options audit.Options
	cmd := &cobra.Command{
		Use:   "audit PATH...",
		Short: "Show what each Lean theorem rests on",
		Long: `Lists the axioms under each theorem in Lean files and Lake projects, and the
chain of declarations to each one that is not allowed. Every declaration goes
through the kernel again. Allowed by default: propext, Classical.choice, Quot.sound.

Elaborating a Lean file runs its code: audit only files that you would build.`,
		Example: "  tightspec audit Proofs.lean\n  tightspec audit . --allow native_decide --allow 'Model.*'",
		Args:    somePaths,
		RunE: func(cmd *cobra.Command, paths []string) error {
			rep := report.New()
			d := app.driver()
			d.Cache = app.cache()
			d.Audit(cmd.Context(), rep, paths, options)
			return app.finish(rep)
		},
	}
	auditFlags(cmd, &options)
	app.reportFlags(cmd)
	app.jobsFlag(cmd)
	app.leanFlags(cmd)
	app.cacheFlag(cmd)
	return cmd
}

func auditFlags(cmd *cobra.Command, options *audit.Options) {
	cmd.Flags().StringSliceVar(&options.Allow, "allow", nil, "also allow these `axioms`: full names, patterns with *, or native_decide")
	cmd.Flags().BoolVar(&options.ReplayPackages, "replay-dependencies", false, "also replay what is used of the packages that Lake fetched")
}
