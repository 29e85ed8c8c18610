package main

import (
	"fmt"

	"github.com/spf13/cobra"

	"github.com/tightspec/tightspec/core"
	"github.com/tightspec/tightspec/driver"
	"github.com/tightspec/tightspec/report"
	"github.com/tightspec/tightspec/sys/tools"
)

func newSetup(app *app) *cobra.Command {
	var setup driver.Setup
	cmd := &cobra.Command{
		Use:   "setup [z3] [lean]",
		Short: "Say which solvers and which Lean are here, and install what is missing",
		Long: `Says which solvers and which Lean it finds, and installs Z3 and Lean where they
are missing, or only those named. They come from conda-forge, through micromamba,
mamba or conda, and go into your cache folder. It needs no root.

It then compiles tightspec's Lean program for the Lean that this folder uses,
which takes minutes, so that the first check does not have to.`,
		ValidArgs: []string{"z3", "lean"},
		Args:      cobra.OnlyValidArgs,
		RunE: func(cmd *cobra.Command, names []string) error {
			rep := report.New()
			// A line is printed at once, since an installation may follow, or kept for the JSON.
			setup.Say = func(format string, args ...any) {
				if app.format == "json" {
					rep.Note(core.Pos{}, format, args...)
				} else {
					fmt.Fprintln(app.stdout, report.Plain(fmt.Sprintf(format, args...)))
				}
			}
			setup.Installing = func(tool tools.Tool) {
				fmt.Fprintf(app.stderr, "installing %s %s from conda-forge...\n", tool.Title, tool.Version)
			}
			app.leanOptions.Waiting = func(reason string) {
				if app.progress == nil {
					fmt.Fprintln(app.stderr, reason)
				}
				app.progress.Say(reason)
			}
			setup.Lean, setup.Progress = app.lean(), app.progress
			setup.Run(cmd.Context(), rep, names)
			return app.finish(rep)
		},
	}
	cmd.Flags().BoolVar(&setup.DryRun, "dry-run", false,
		"install and compile nothing, and exit 2 if something is missing")
	cmd.Flags().BoolVar(&setup.Pinned, "pinned", false,
		"also install the tested version of a tool that is here in another")
	return cmd
}
