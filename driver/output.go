package driver

import (
	"bytes"
	"cmp"
	"errors"
	"io"
	"os"
	"slices"
	"strings"

	"github.com/tightspec/tightspec/core"
	"github.com/tightspec/tightspec/report"
)

// A Document is a report, or a value that embeds one and has formats of its own.
type Document interface {
	Write(w io.Writer, format string) error
}

// An Output is a file that the report goes to.
type Output struct{ Path, Format string }

// Outputs are the files that a run's report goes to, and the baseline that it is held against.
type Outputs struct {
	Files []Output

	baseline     *report.Report // or nil
	baselinePath string
	missesPath   bool // an argument names nothing
}

// Prepare fails if an output cannot be written, or would replace the baseline or what a run on paths reads.
func (o *Outputs) Prepare(paths []string, baseline string) (err error) {
	o.missesPath = slices.ContainsFunc(paths, IsMissing)
	for _, out := range o.Files {
		err = cmp.Or(err, checkOutput(out.Path))
	}
	if err != nil || !slices.ContainsFunc(o.Files, Output.exists) {
		return err
	}
	return cmp.Or(o.Protect(sources(paths)...), o.ProtectReport(baseline))
}

// LoadBaseline reads the saved report whose findings Write lets pass.
func (o *Outputs) LoadBaseline(path string) (err error) {
	o.baselinePath = path
	o.baseline, _, err = report.Load(path)
	return err
}

// Write excuses the findings of the baseline, and writes doc, which is rep or embeds it, to each file.
// It then adds to rep which were written, and why the others were not.
func (o *Outputs) Write(rep *report.Report, doc Document) {
	if o.baseline != nil {
		rep.Excuse(o.baseline)
	}
	var written []string
	var faults []*core.Error
	for _, out := range o.Files {
		if o.spares(out, rep) {
			spared := fileError(out.Path, "left as it was: a run with errors would drop some of its results")
			faults = append(faults, spared)
		} else if err := out.write(rep, doc); err != nil {
			faults = append(faults, unwritable(out.Path, err))
		} else {
			written = append(written, out.Path)
		}
	}
	rep.Reject(faults...)
	rep.Written = append(rep.Written, written...)
}

func (o Output) write(rep *report.Report, doc Document) error {
	var content bytes.Buffer
	err := doc.Write(&content, o.Format)
	if err == nil && o.Format == "text" {
		err = report.Problems(&content, rep, report.Palette{})
	}
	if err != nil {
		return err
	}
	return replaceFile(o.Path, content.Bytes())
}

// spares reports whether out keeps its content. A saved JSON report may be a
// baseline, so it gives way neither to one that lacks a path or has no result,
// nor, where it is this run's baseline, to one with any error.
func (o *Outputs) spares(out Output, rep *report.Report) bool {
	if out.Format != "json" || len(rep.Errors) == 0 || !out.exists() {
		return false
	}
	if sameFile(out.Path, o.baselinePath) {
		return true
	}
	if !o.missesPath && len(rep.Results) > 0 {
		return false
	}
	earlier, _, err := report.Load(out.Path)
	return err == nil && len(earlier.Results) > 0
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
