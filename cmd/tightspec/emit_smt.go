package main

import (
	"maps"
	"path/filepath"
	"slices"
	"sync"

	"github.com/spf13/cobra"

	"github.com/tightspec/tightspec/core"
	"github.com/tightspec/tightspec/decide"
	"github.com/tightspec/tightspec/driver"
	"github.com/tightspec/tightspec/report"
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
		RunE: flags.run(app, func(cmd *cobra.Command, paths []string, d driver.Driver, rep *report.Report, options driver.CheckOptions) error {
			input := d.Load(cmd.Context(), rep, paths, flags.lean)
			var mu sync.Mutex
			scripts, names := map[string]string{}, stems(input.Specs)
			options.Record = func(spec *core.Spec, q decide.Query) {
				mu.Lock()
				defer mu.Unlock()
				scripts[names[spec]+"."+q.Name+".smt2"] = q.Script
			}
			d.Check(cmd.Context(), rep, input, options)
			if err := cmd.Context().Err(); err != nil {
				return err
			}
			dropVerdicts(rep)
			for _, name := range slices.Sorted(maps.Keys(scripts)) {
				if err := writeOut(rep, filepath.Join(out, name), scripts[name]); err != nil {
					return err
				}
			}
			if len(scripts) == 0 && len(rep.Errors) == 0 {
				rep.Reject(&core.Error{Message: "nothing was written: no check had a query for a solver"})
			}
			return nil
		}),
	}
	flags.add(app, cmd)
	outFlag(cmd, &out)
	app.cacheFlag(cmd)
	return cmd
}
