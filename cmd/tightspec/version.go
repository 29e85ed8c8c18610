package main

import (
	"fmt"
	"runtime/debug"
	"strings"

	"github.com/spf13/cobra"

	"github.com/tightspec/tightspec/report"
)

// release is the version of a build whose commit has no tag.
const release = "0.1.0"

func version() string {
	if build, ok := debug.ReadBuildInfo(); ok {
		if tag, ok := strings.CutPrefix(build.Main.Version, "v"); ok && !strings.HasPrefix(tag, "0.0.0-") {
			return tag
		}
	}
	return release
}

func newVersion(app *app) *cobra.Command {
	return &cobra.Command{
		Use:   "version",
		Short: "Print the version",
		Args:  cobra.NoArgs,
		RunE: func(*cobra.Command, []string) error {
			if app.format == "json" {
				return app.finish(report.New())
			}
			_, err := fmt.Fprintln(app.stdout, "tightspec", version())
			return unreported(err)
		},
	}
}
