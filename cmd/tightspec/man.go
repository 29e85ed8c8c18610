package main

import (
	"bytes"
	"path/filepath"
	"strings"

	"github.com/spf13/cobra"
	"github.com/spf13/cobra/doc"

	"github.com/tightspec/tightspec/driver"
	"github.com/tightspec/tightspec/report"
)

func newMan(app *app) *cobra.Command {
	var out string
	cmd := &cobra.Command{
		Use:     "man --out DIR",
		Short:   "Write a manual page for each command",
		Example: "  tightspec man --out ~/.local/share/man/man1",
		Args:    cobra.NoArgs,
		RunE: func(cmd *cobra.Command, _ []string) error {
			rep := report.New()
			if err := writeManual(rep, cmd.Root(), out); err != nil {
				return err
			}
			return app.finish(rep)
		},
	}
	outFlag(cmd, &out)
	return cmd
}

func writeManual(rep *report.Report, cmd *cobra.Command, dir string) error {
	// The help is read as Markdown, where a table keeps its lines if it is indented by four.
	cmd.Long, cmd.DisableAutoGenTag = strings.ReplaceAll(cmd.Long, "\n  ", "\n    "), true
	var page bytes.Buffer
	if err := doc.GenMan(cmd, &doc.GenManHeader{Source: "tightspec " + version()}, &page); err != nil {
		return err
	}
	name := strings.ReplaceAll(cmd.CommandPath(), " ", "-") + ".1"
	if err := driver.WriteFile(rep, filepath.Join(dir, name), page.String()); err != nil {
		return err
	}
	for _, sub := range cmd.Commands() {
		if !sub.IsAvailableCommand() {
			continue
		}
		if err := writeManual(rep, sub, dir); err != nil {
			return err
		}
	}
	return nil
}
