package main

import (
	"fmt"
	"strings"

	"github.com/spf13/cobra"

	"github.com/tightspec/tightspec/core"
	"github.com/tightspec/tightspec/driver"
	"github.com/tightspec/tightspec/report"
)

func newInit(app *app) *cobra.Command {
	cmd := &cobra.Command{
		Use:   "init [NAME]",
		Short: "Write the settings of a Lake project, or a starter spec",
		Long: `In a built Lake project, writes a tightspec.toml for the functions and interfaces that it finds there.
With a name, writes a commented starter spec to NAME.toml. It never overwrites a file.`,
		Example: "  tightspec init\n  tightspec init discount\n  tightspec init specs/discount.toml",
		Args: func(_ *cobra.Command, args []string) error {
			if len(args) > 1 {
				return fmt.Errorf("want one name, got %d: run `tightspec init NAME`", len(args))
			}
			return nil
		},
		RunE: func(cmd *cobra.Command, args []string) error {
			rep := report.New()
			if len(args) == 0 {
				if err := app.cachingDriver().WriteSettings(cmd.Context(), rep); err != nil {
					return err
				}
				return app.finish(rep)
			}
			path := strings.TrimSuffix(args[0], ".toml") + ".toml"
			if err := driver.WriteStarter(path); err != nil {
				return &core.Error{Pos: core.Pos{File: path}, Message: err.Error()}
			}
			rep.Written = []string{path}
			return app.finish(rep)
		},
	}
	app.leanFlags(cmd)
	return cmd
}
