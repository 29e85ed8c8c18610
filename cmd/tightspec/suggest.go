package main

import (
	"github.com/spf13/cobra"

	"github.com/tightspec/tightspec/driver"
)

func newSuggest(app *app) *cobra.Command {
	var flags checkFlags
	cmd := &cobra.Command{
		Use:   "suggest PATH...",
		Short: "Map the gap in a spec, and offer clauses that close it",
		Long: `Shows where a spec is open, and offers what an author would add: what the function leaves
alone, the converse of a theorem, or the missing case. It also tries general properties, and
lists clauses that the others imply. It never offers a body, and never edits a file.
The exit code is that of the checks realizable and determined.`,
		Example: `  tightspec suggest Bank.lean
  tightspec suggest . --spec 'spec_*'
  tightspec suggest refund.toml --format json`,
		Args: somePaths,
		RunE: flags.run(app, func(j job, options driver.CheckOptions) error {
			j.driver.Suggest(j.ctx, j.report, j.load(flags.lean), options)
			return nil
		}),
	}
	flags.addLimits(app, cmd)
	app.reportFlags(cmd)
	app.shardFlag(cmd)
	app.cacheFlag(cmd)
	return cmd
}
