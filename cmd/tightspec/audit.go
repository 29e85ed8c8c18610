package main

import (
	"fmt"
	"slices"
	"strconv"
	"strings"

	"github.com/spf13/cobra"

	"github.com/tightspec/tightspec/driver"
	"github.com/tightspec/tightspec/lean/audit"
	"github.com/tightspec/tightspec/report"
	"github.com/tightspec/tightspec/verdict"
)

func newAudit(app *app) *cobra.Command {
	var options audit.Options
	var checks driver.CheckOptions
	names := []string{verdict.AxiomClean, verdict.RunsAsProved}
	cmd := &cobra.Command{
		Use:   "audit PATH...",
		Short: "Show what each Lean theorem rests on",
		Long: `Lists the axioms under each proof in Lean files and Lake projects, and the
chain of declarations to each one that is not allowed. Every declaration goes
through the kernel again. Allowed by default: propext, Classical.choice, Quot.sound.
Also checks that the code which runs for a function is the code that was proved.

Elaborating a Lean file runs its code: audit only files that you would build.`,
		Example: "  tightspec audit Proofs.lean\n  tightspec audit . --allow native_decide --allow 'Model.*'",
		Args:    somePaths,
		RunE: func(cmd *cobra.Command, paths []string) error {
			for _, name := range slices.Concat(checks.Only, checks.Skip) {
				if !slices.Contains(names, name) {
					want := strings.Join(names, " or ")
					return fmt.Errorf("--only and --skip take the names of checks: got %q, want %s", name, want)
				}
			}
			rep := report.New()
			rep.Verbose = true // what each proof rests on is the answer
			app.cachingDriver().Audit(cmd.Context(), rep, paths, options, checks)
			return app.finish(rep)
		},
	}
	auditFlags(cmd, &options)
	selectionFlags(cmd, &checks, names)
	app.reportFlags(cmd)
	app.jobsFlag(cmd)
	app.leanFlags(cmd)
	app.cacheFlag(cmd)
	return cmd
}

func auditFlags(cmd *cobra.Command, options *audit.Options) {
	cmd.Flags().StringSliceVar(&options.Allow, "allow", nil,
		"also allow these `axioms`: full names, patterns with *, or native_decide")
	const usage = "replay what is used of the packages that Lake fetched"
	cmd.Flags().VarPF(negation(&options.TrustPackages), "replay-dependencies", "", usage).NoOptDefVal = "true"
}

// negation is a Boolean flag that stores its opposite, so that an option's zero value is the safe one.
func negation(opposite *bool) parsed[bool] {
	return parsed[bool]{opposite, "bool", func(text string) (bool, error) {
		value, err := strconv.ParseBool(text)
		return !value, err
	}, func(v bool) string { return strconv.FormatBool(!v) }}
}
