package main

import (
	"github.com/spf13/cobra"

	"github.com/tightspec/tightspec/driver"
)

func newEmitLean(app *app) *cobra.Command {
	var flags checkFlags
	var emit driver.EmitLeanOptions
	cmd := &cobra.Command{
		Use:   "lean PATH... --out DIR",
		Short: "Write each spec and its obligations as a Lean file",
		Long: `Runs the checks, and writes a Lean file for each spec file: its definitions, the
spec as a predicate on functions, and a theorem for each obligation. One that
Lean's tactics do not prove ends in sorry, for you to fill. A spec with an
argument gets a second file, with a lemma for each step.`,
		Example: "  tightspec emit lean refund.toml --out proofs\n  lean proofs/refund.lean",
		Args:    somePaths,
		RunE: flags.run(app, func(j job, options driver.CheckOptions) error {
			j.driver.EmitLean(j.ctx, j.report, j.load(flags.lean), options, emit)
			return nil
		}),
	}
	flags.add(app, cmd)
	outFlag(cmd, &emit.Out)
	app.cacheFlag(cmd)
	heartbeatsFlag(cmd, &emit.Options)
	cmd.Flags().BoolVar(&emit.NoProofs, "no-proofs", false, "do not run Lean: every theorem ends in sorry")
	return cmd
}
