package main

import (
	"errors"
	"fmt"
	"slices"

	"github.com/spf13/cobra"

	"github.com/tightspec/tightspec/driver"
	"github.com/tightspec/tightspec/report"
)

// reportFlags adds the flags of every command that gives findings. They are
// checked before the command runs, so that a long run does not end with nowhere to go.
func (a *app) reportFlags(cmd *cobra.Command, moreFormats ...string) {
	var paths []string
	var baseline string
	flags, formats := cmd.Flags(), append(report.Formats(), moreFormats...)
	acceptable := []report.Verdict{report.Proved, report.Bounded, report.Unknown}
	choiceVar(cmd, flags, &a.accept, "accept", "the weakest verdict that exits 0", acceptable...)
	flags.BoolVar(&a.strict, "strict", false, "let advisory results change the exit code too")
	flags.BoolVarP(&a.verbose, "verbose", "v", false, "give the text a line for every result, and every note")
	choiceVar(cmd, flags, &a.format, "format", "how to write the report", formats...)
	flags.StringArrayVarP(&paths, "output", "o", nil,
		"write the report to this `file`, as --format or else its extension says; may be repeated")
	flags.StringVar(&baseline, "baseline", "", "let the findings in this saved JSON `report` pass")
	cmd.PreRunE = func(_ *cobra.Command, args []string) error {
		a.shard.Flags = decisiveFlags(cmd)
		if slices.Contains(paths, "-") {
			return errors.New("--output takes the name of a file: leave it out to write to standard output")
		}
		for _, path := range paths {
			format := report.FormatOf(path)
			if flags.Changed("format") || !slices.Contains(formats, format) {
				format = a.format
			}
			a.outputs.Files = append(a.outputs.Files, driver.Output{Path: path, Format: format})
		}
		if paths != nil {
			a.format = "text"
		}
		if err := a.outputs.Prepare(args, baseline); err != nil || !flags.Changed("baseline") {
			return err
		}
		return a.outputs.LoadBaseline(baseline)
	}
}

// deliver writes doc, which is rep or embeds it, to each output and to standard
// output, and takes the exit code from rep.
func (a *app) deliver(rep *report.Report, doc driver.Document) error {
	rep.Strict = rep.Strict || a.strict
	rep.Verbose = rep.Verbose || a.verbose
	a.outputs.Write(rep, doc)
	a.exit = report.Worst(a.exit, rep.Exit(a.accept))
	err := doc.Write(a.stdout, a.format)
	if err == nil && a.format != "json" {
		err = report.Problems(a.stderr, rep, report.PaletteFor(a.stderr))
	}
	return unreported(err)
}

// unreported makes an error in writing to standard output the tool's failure.
func unreported(err error) error {
	if err != nil {
		return driver.Failure{Err: fmt.Errorf("cannot write the report: %w", err)}
	}
	return nil
}
