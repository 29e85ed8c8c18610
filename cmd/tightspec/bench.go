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

	"github.com/spf13/cobra"

	"github.com/tightspec/tightspec/bench"
	"github.com/tightspec/tightspec/core"
	"github.com/tightspec/tightspec/driver"
	"github.com/tightspec/tightspec/report"
)

const defaultRepeats = 3

type benchFlags struct {
	solver  solverFlags
	lean    driver.LeanOptions
	options driver.BenchOptions
	against string
	out     []string
}

func newBench(app *app) *cobra.Command {
	var f benchFlags
	cmd := &cobra.Command{
		Use:   "bench PATH...",
		Short: "Measure what proofs cost against what tests cost, function by function",
		Long: `Gives a row for each function in spec files and Lean files: what its tests and
its proof take in lines and time, how many mutants each side catches, what became
of the proof, and whether the spec determines the function.`,
		Example: `  tightspec bench specs/cost
  tightspec bench specs/cost --sample 5 --format csv
  tightspec bench specs/cost --out new.json --out new.html --against old.json`,
		Args: somePaths,
		RunE: func(cmd *cobra.Command, paths []string) error { return f.run(app, cmd, paths) },
	}
	flags := cmd.Flags()
	f.options.Repeats, f.options.Budget = defaultRepeats, leastBudget
	choiceVar(cmd, flags, &app.format, "format", "how to write the report", "text", "json", "csv", "markdown", "html")
	flags.StringArrayVarP(&f.out, "out", "o", nil, "write the report to this `file`, as --format or else its extension says; may be repeated")
	flags.StringVar(&f.against, "against", "", "compare with the run in this JSON `file`")
	flags.Var(count(&f.options.Sample, 1), "sample", "measure only so many functions, at a fixed stride")
	flags.Var(count(&f.options.Repeats, 1), "repeat", "how often each time is taken")
	flags.Var(duration(&f.options.Budget), "budget", "time limit for one check of a function, and for its mutants")
	flags.StringSliceVar(&f.options.Implementations, "implementation", nil, "where a spec has several, measure the one with one of these `names`")
	heartbeatsFlag(cmd, &f.options.Certify)
	f.solver.add(cmd)
	app.readFlags(cmd, &f.lean)
	app.jobsFlag(cmd)
	app.acceptFlag(cmd)
	return cmd
}

func (f *benchFlags) run(app *app, cmd *cobra.Command, paths []string) (err error) {
	ctx, rep := cmd.Context(), report.New()
	formats, err := f.formats(app, cmd)
	if err != nil {
		return err
	}
	var old *bench.Run
	if f.against != "" {
		if old, err = bench.Load(f.against); err != nil {
			return err
		}
	}
	if f.options.Decide, err = f.solver.open(ctx, rep); err != nil {
		return err
	}
	f.options.Certify.Lean, f.lean.Certify, f.lean.Tests = app.lean(), true, true
	f.options.WholeFolders = !slices.ContainsFunc(paths, func(path string) bool {
		info, err := os.Stat(path)
		return err != nil || !info.IsDir()
	})
	d := app.driver()
	run := d.Bench(ctx, rep, d.Load(ctx, rep, paths, f.lean), f.options)
	if len(run.Rows) == 0 || ctx.Err() != nil {
		return app.finish(rep) // which leaves any older report as it is
	}
	app.conclude(rep)
	run.Basis.Tools, run.Basis.Settings = rep.Tools, f.settings(app)
	if old != nil {
		run.Against = bench.Compare(old, run, f.against)
	}
	measured := report.Bench{Report: rep, Run: run}
	var written []string
	for i, path := range f.out {
		var content bytes.Buffer
		if err = writeBench(&content, measured, formats[i]); err == nil {
			err = replaceFile(path, content.Bytes())
		}
		if err != nil {
			rep.Reject(unwritable(path, err))
		} else {
			written = append(written, path)
		}
	}
	app.exit, rep.Written = rep.Exit(app.accept), written
	if err = writeBench(app.stdout, measured, app.format); err == nil && app.format != "json" {
		err = report.Problems(app.stderr, rep, report.PaletteFor(app.stderr))
	}
	if err != nil {
		return failure{fmt.Errorf("cannot write the report: %w", err)}
	}
	return nil
}

// formats returns that of each --out, having made sure that a long run will not end with nowhere to go.
func (f *benchFlags) formats(app *app, cmd *cobra.Command) (formats []string, err error) {
	byExtension := map[string]string{".json": "json", ".csv": "csv", ".md": "markdown", ".html": "html", ".htm": "html"}
	for _, path := range f.out {
		if formats = append(formats, cmp.Or(byExtension[strings.ToLower(filepath.Ext(path))], "text")); cmd.Flags().Changed("format") {
			formats[len(formats)-1] = app.format
		}
		if info, err := os.Stat(path); err == nil && !info.Mode().IsRegular() {
			return nil, unwritable(path, errors.New("found a folder or a device, want a file"))
		}
		probe, err := createBeside(path)
		if err != nil {
			return nil, unwritable(path, err)
		}
		_, _ = probe.Close(), os.Remove(probe.Name())
	}
	if f.out != nil {
		app.format = "text"
	}
	return formats, nil
}

func (f *benchFlags) settings(app *app) map[string]string {
	o := f.options
	settings := map[string]string{"seed": fmt.Sprint(o.Decide.Seed), "repeat": fmt.Sprint(o.Repeats), "jobs": fmt.Sprint(app.jobs),
		"timeout": o.Decide.Timeout.String(), "bound": fmt.Sprint(o.Decide.Bound), "budget": o.Budget.String(), "heartbeats": fmt.Sprint(o.Certify.Budget)}
	if o.Sample > 0 {
		settings["sample"] = fmt.Sprint(o.Sample)
	}
	if o.Implementations != nil {
		settings["implementation"] = strings.Join(o.Implementations, ",")
	}
	return settings
}

func writeBench(w io.Writer, b report.Bench, format string) error {
	switch format {
	case "json":
		return report.JSON(w, b)
	case "csv":
		return b.CSV(w)
	case "markdown":
		return b.Markdown(w)
	case "html":
		return b.HTML(w)
	}
	return b.Text(w, report.PaletteFor(w))
}

func unwritable(path string, err error) *core.Error {
	return &core.Error{Pos: core.Pos{File: path}, Message: fmt.Sprintf("cannot write the file: %v", cmp.Or(errors.Unwrap(err), err))}
}

func createBeside(path string) (*os.File, error) {
	if err := os.MkdirAll(filepath.Dir(path), 0o755); err != nil {
		return nil, err
	}
	return os.CreateTemp(filepath.Dir(path), ".tightspec-*")
}

// replaceFile puts content at path whole, or leaves what was there.
func replaceFile(path string, content []byte) error {
	if target, err := filepath.EvalSymlinks(path); err == nil {
		path = target
	}
	file, err := createBeside(path)
	if err != nil {
		return err
	}
	defer func() { _ = os.Remove(file.Name()) }() // it is gone if all went well
	_, err = file.Write(content)
	if err = cmp.Or(err, file.Chmod(0o644), file.Sync(), file.Close()); err != nil {
		return err
	}
	return os.Rename(file.Name(), path)
}
