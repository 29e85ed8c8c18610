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
	return &cobra.Command{
		Use:     "init NAME",
		Short:   "Write a commented starter spec to NAME.toml",
		Long:    "Writes a commented starter spec to NAME.toml. It never overwrites a file.",
		Example: "  tightspec init discount\n  tightspec init specs/discount.toml",
		Args: func(_ *cobra.Command, args []string) error {
			if len(args) != 1 {
				return fmt.Errorf("want one name, got %d: run `tightspec init NAME`", len(args))
			}
			return nil
		},
		RunE: func(_ *cobra.Command, args []string) error {
			path := strings.TrimSuffix(args[0], ".toml") + ".toml"
			if err := driver.WriteStarter(path); err != nil {
				return &core.Error{Pos: core.Pos{File: path}, Message: err.Error()}
			}
			rep := report.New()
			rep.Written = []string{path}
			return app.finish(rep)
		},
	}
}
