package main

import (
	"context"
	"errors"
	"fmt"
	"io"
	"runtime"
	"strings"

	"github.com/tightspec/tightspec/driver"
	"github.com/tightspec/tightspec/lean/toolchain"
	"github.com/tightspec/tightspec/report"
)

// An app is the state of one invocation: the flags that commands share, and its outcome.
type app struct {
	ctx            context.Context
	stdout, stderr io.Writer
	exit           report.Exit

	format string
	accept report.Verdict
	jobs   int

	leanOptions toolchain.Options
	leanRunner  *toolchain.Runner // see lean
}

func newApp(ctx context.Context, stdout, stderr io.Writer) *app {
	return &app{ctx: ctx, stdout: stdout, stderr: stderr, format: "text", accept: report.Proved, jobs: runtime.GOMAXPROCS(0)}
}

// lean returns the run's one Runner. Its first call must follow the parsing of
// flags, and precede parallel work.
func (a *app) lean() *toolchain.Runner {
	if a.leanRunner == nil {
		a.leanRunner = toolchain.New(a.leanOptions)
	}
	return a.leanRunner
}

func (a *app) driver() driver.Driver {
	return driver.Driver{Jobs: a.jobs, Lean: a.lean(), Progress: report.NewProgress(a.stderr)}
}

// finish writes a command's report, and takes the exit code from it.
func (a *app) finish(rep *report.Report) error {
	if err := a.ctx.Err(); err != nil {
		return err // half a report could be taken for a whole one
	}
	a.conclude(rep)
	return a.write(rep, func() error {
		return errors.Join(
			report.Text(a.stdout, rep, report.PaletteFor(a.stdout)),
			report.Problems(a.stderr, rep, report.PaletteFor(a.stderr)))
	})
}

// conclude notes the versions of the tools in a report, and takes the exit code from it.
func (a *app) conclude(rep *report.Report) {
	rep.Tools["tightspec"] = version()
	if versions := a.lean().Versions(); versions != nil {
		rep.Tools["lean"] = strings.Join(versions, ", ")
	}
	a.exit = report.Worst(a.exit, rep.Exit(a.accept))
}

// write writes value as JSON, or calls text, as --format says.
func (a *app) write(value any, text func() error) (err error) {
	if a.format == "json" {
		err = report.JSON(a.stdout, value)
	} else {
		err = text()
	}
	if err != nil {
		return failure{fmt.Errorf("cannot write the report: %w", err)}
	}
	return nil
}
