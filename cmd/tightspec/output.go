package main

import (
	"bytes"
	"cmp"
	"errors"
	"fmt"
	"io"
	"os"
	"path/filepath"
	"slices"
	"strings"

	"github.com/google/renameio/v2"
	"github.com/spf13/cobra"

	"github.com/tightspec/tightspec/core"
	"github.com/tightspec/tightspec/driver"
	"github.com/tightspec/tightspec/report"
)

// A document is a report, or a value that embeds one and has formats of its own.
type document interface {
	Write(w io.Writer, format string) error
}

// An output is a file that the report goes to.
type output struct{ path, format string }

// reportFlags adds the flags of every command that gives findings. They are
// checked before the command runs, so that a long run does not end with nowhere to go.
func (a *app) reportFlags(cmd *cobra.Command, moreFormats ...string) {
	var paths []string
	var baseline string
	flags, formats := cmd.Flags(), append(report.Formats(), moreFormats...)
	choiceVar(cmd, flags, &a.accept, "accept", "the weakest verdict that exits 0", report.Proved, report.Bounded, report.Unknown)
	choiceVar(cmd, flags, &a.format, "format", "how to write the report", formats...)
	flags.StringArrayVarP(&paths, "output", "o", nil, "write the report to this `file`, as --format or else its extension says; may be repeated")
	flags.StringVar(&baseline, "baseline", "", "let the findings in this saved JSON `report` pass")
	cmd.PreRunE = func(_ *cobra.Command, args []string) (err error) {
		a.shard.Flags = decisiveFlags(cmd)
		for _, path := range paths {
			if path == "-" {
				return errors.New("--output takes the name of a file: leave it out to write to standard output")
			}
			format := report.FormatOf(path)
			if flags.Changed("format") || !slices.Contains(formats, format) {
				format = a.format
			}
			a.outputs, err = append(a.outputs, output{path, format}), cmp.Or(err, checkOutput(path))
		}
		if paths != nil {
			a.format = "text"
		}
		if err == nil && a.replacesFile() {
			err = cmp.Or(a.protect(driver.Sources(args)...), a.protectReport(baseline))
		}
		if flags.Changed("baseline") && err == nil {
			a.baselinePath = baseline
			a.baseline, _, err = report.Load(baseline)
		}
		a.missesPath = slices.ContainsFunc(args, isMissing)
		return err
	}
}

// deliver writes doc, which is rep or embeds it, to each output and to standard
// output, and takes the exit code from rep.
func (a *app) deliver(rep *report.Report, doc document) error {
	if a.baseline != nil {
		rep.Excuse(a.baseline)
	}
	var written []string
	var faults []*core.Error
	for _, out := range a.outputs {
		if a.spares(out, rep) {
			faults = append(faults, &core.Error{Pos: core.Pos{File: out.path},
				Message: "left as it was: a run with errors would drop some of its results"})
			continue
		}
		var content bytes.Buffer
		err := doc.Write(&content, out.format)
		if err == nil && out.format == "text" {
			err = report.Problems(&content, rep, report.Palette{})
		}
		if err == nil {
			err = replaceFile(out.path, content.Bytes())
		}
		if err != nil {
			faults = append(faults, unwritable(out.path, err))
		} else {
			written = append(written, out.path)
		}
	}
	rep.Reject(faults...)
	rep.Written, a.exit = append(rep.Written, written...), report.Worst(a.exit, rep.Exit(a.accept))
	err := doc.Write(a.stdout, a.format)
	if err == nil && a.format != "json" {
		err = report.Problems(a.stderr, rep, report.PaletteFor(a.stderr))
	}
	return unreported(err)
}

// spares reports whether out keeps its content. A saved JSON report may be a
// baseline, so it gives way neither to one that lacks a path or has no result,
// nor, where it is this run's baseline, to one with any error.
func (a *app) spares(out output, rep *report.Report) bool {
	if out.format != "json" || len(rep.Errors) == 0 || !out.exists() {
		return false
	}
	if sameFile(out.path, a.baselinePath) {
		return true
	}
	if !a.missesPath && len(rep.Results) > 0 {
		return false
	}
	earlier, _, err := report.Load(out.path)
	return err == nil && len(earlier.Results) > 0
}

// unreported makes an error in writing to standard output the tool's failure.
func unreported(err error) error {
	if err != nil {
		return failure{fmt.Errorf("cannot write the report: %w", err)}
	}
	return nil
}

func checkOutput(path string) error {
	switch info, err := os.Stat(path); {
	case path == "":
		return errors.New("--output needs the name of a file")
	case isSource(path):
		return unwritable(path, errors.New("found the name of a spec or a program, want one for a report"))
	case err == nil && info.IsDir() || strings.HasSuffix(path, "/"):
		return unwritable(path, errors.New("found a folder, want a file"))
	case err == nil && !info.Mode().IsRegular():
		return nil
	}
	probe, err := pending(path)
	if err != nil {
		return unwritable(path, err)
	}
	return probe.Cleanup()
}

func unwritable(path string, err error) *core.Error {
	return &core.Error{Pos: core.Pos{File: path}, Message: fmt.Sprintf("cannot write the file: %v", cmp.Or(errors.Unwrap(err), err))}
}

// pending returns a file that will take the place of path, or of what that links to.
func pending(path string) (*renameio.PendingFile, error) {
	if target, err := filepath.EvalSymlinks(path); err == nil {
		path = target
	}
	if err := os.MkdirAll(filepath.Dir(path), 0o755); err != nil {
		return nil, err
	}
	return renameio.NewPendingFile(path, renameio.WithTempDir(filepath.Dir(path)), renameio.WithPermissions(0o666), renameio.WithExistingPermissions())
}

// replaceFile puts content at path whole, or leaves what was there. A device or a pipe is written to.
func replaceFile(path string, content []byte) error {
	if info, err := os.Stat(path); err == nil && !info.Mode().IsRegular() {
		return os.WriteFile(path, content, 0)
	}
	file, err := pending(path)
	if err != nil {
		return err
	}
	defer func() { _ = file.Cleanup() }() // it does nothing if all went well
	if _, err := file.Write(content); err != nil {
		return err
	}
	return file.CloseAtomicallyReplace()
}
