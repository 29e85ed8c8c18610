package main

import (
	"github.com/spf13/cobra"

	"github.com/tightspec/tightspec/driver"
)

func newEmitSMT(app *app) *cobra.Command {
	var flags checkFlags
	var out string
	cmd := &cobra.Command{
		Use:   "smt PATH... --out DIR",
		Short: "Write each solver query as an SMT-LIB 2 file",
		Long: `Runs the checks, and writes each of their queries as a file that a solver runs
as it is. A file's first lines say what sat and unsat would mean.`,
		Example: "  tightspec emit smt refund.toml --out queries",
		Args:    somePaths,
		RunE: flags.run(app, func(j job, options driver.CheckOptions) error {
			return j.driver.EmitSMT(j.ctx, j.report, j.load(flags.lean), options, out)
		}),
	}
	flags.add(app, cmd)
	outFlag(cmd, &out)
	app.cacheFlag(cmd)
	return cmd
}
