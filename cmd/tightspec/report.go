package main

import (
	"errors"
	"fmt"

	"github.com/spf13/cobra"

	"github.com/tightspec/tightspec/driver"
	"github.com/tightspec/tightspec/report"
)

func newReport(app *app) *cobra.Command {
	cmd := &cobra.Command{
		Use:   "report FILE",
		Short: "Write a saved JSON report in another format",
		Long: `Reads a report that --format json saved, and writes it in any format. It checks
nothing again and needs none of the specs. The exit code is that of the report.`,
		Example: "  tightspec report run.json --output run.html",
		Args: func(_ *cobra.Command, args []string) error {
			if len(args) != 1 {
				const usage = "want one JSON report, got %d: `tightspec report merge` joins those of shards"
				return fmt.Errorf(usage, len(args))
			}
			return nil
		},
		RunE: func(_ *cobra.Command, args []string) error {
			rep, run, err := report.Load(args[0])
			if err != nil {
				return err
			}
			if run != nil {
				return app.replay(rep, report.Bench{Report: rep, Run: run})
			}
			return app.replay(rep, rep)
		},
	}
	app.reportFlags(cmd, "csv", "dot", "mermaid")
	cmd.AddCommand(newMerge(app))
	return cmd
}

func newMerge(app *app) *cobra.Command {
	cmd := &cobra.Command{
		Use:   "merge FILE...",
		Short: "Join the JSON reports of all shards of a run",
		Long: `Gives the report, and the exit code, that the run would have had without --shard.
A shard that is missing, given twice or from other inputs is an error.`,
		Example: "  tightspec report merge shard-*.json --output tightspec.sarif",
		RunE: func(_ *cobra.Command, paths []string) error {
			if len(paths) == 0 {
				return errors.New("no report was given: run `tightspec report merge FILE...`")
			}
			rep, err := report.Merge(paths)
			if err != nil {
				return err
			}
			return app.replay(rep, rep)
		},
	}
	app.reportFlags(cmd, "dot", "mermaid")
	return cmd
}

// replay is deliver for a saved report, which may lack what a format shows.
func (a *app) replay(rep *report.Report, doc driver.Document) error {
	_, measured := doc.(report.Bench)
	for _, out := range append([]driver.Output{{Format: a.format}}, a.outputs.Files...) {
		if out.Format == "csv" && !measured {
			return errors.New("only a report of bench can be written as csv")
		} else if (out.Format == "dot" || out.Format == "mermaid") && rep.Arguments == nil {
			return fmt.Errorf("only a report with an argument can be written as %s", out.Format)
		}
	}
	return a.deliver(rep, doc)
}
