package main

import (
	"fmt"

	"github.com/spf13/cobra"

	"github.com/tightspec/tightspec/driver"
)

func newCompare(app *app) *cobra.Command {
	var flags checkFlags
	var base string
	cmd := &cobra.Command{
		Use:   "compare {OLD NEW | --base GIT_REF PATH...}",
		Short: "Find out whether a change weakened a spec or a theorem",
		Long: `Compares what two versions of a spec allow, by meaning. NEW is equivalent, stronger,
weaker or incomparable. OLD and NEW are spec files, Lean files or folders. Every
theorem and proof field that was added, removed or changed is listed and compared.

Exits 1 if NEW allows something that OLD forbade, has weakened or removed a public
theorem, has become unrealizable, or has a new waiver, sorry or axiom.`,
		Example: `  tightspec compare old/refund.toml refund.toml
  tightspec compare --base origin/main specs`,
		Args: func(cmd *cobra.Command, args []string) error {
			if cmd.Flags().Changed("base") {
				return somePaths(cmd, args)
			} else if len(args) != 2 {
				const usage = "want two paths, got %d: run `%s OLD NEW`, or `%[2]s --base GIT_REF PATH...`"
				return fmt.Errorf(usage, len(args), cmd.CommandPath())
			}
			return nil
		},
	}
	cmd.RunE = flags.run(app, func(j job, options driver.CheckOptions) error {
		if cmd.Flags().Changed("base") {
			j.driver.CompareBase(j.ctx, j.report, base, j.paths, flags.lean, options)
		} else {
			j.driver.Compare(j.ctx, j.report, j.paths[0], j.paths[1], flags.lean, options)
		}
		return nil
	})
	cmd.Flags().StringVar(&base, "base", "", "take OLD from this git `ref`, and NEW from the working tree")
	flags.addLimits(app, cmd)
	app.reportFlags(cmd)
	app.cacheFlag(cmd)
	refuseShard(cmd, "a function may have moved to any file, so each shard would read them all; "+
		"give each job a folder of its own instead")
	return cmd
}
