package main

import (
	"context"
	"io"
	"runtime"
	"strings"

	"github.com/tightspec/tightspec/core"
	"github.com/tightspec/tightspec/driver"
	"github.com/tightspec/tightspec/lean/toolchain"
	"github.com/tightspec/tightspec/report"
)

// An app is the state of one invocation: the flags that commands share, and its outcome.
type app struct {
	ctx            context.Context
	stdout, stderr io.Writer
	progress       *report.Progress // or nil
	exit           report.Exit

	format  string
	accept  report.Verdict
	strict  bool
	verbose bool
	jobs    int
	noCache bool

	outputs driver.Outputs
	shard   report.Shard

	leanOptions toolchain.Options
	leanRunner  *toolchain.Runner // see lean
}

func newApp(ctx context.Context, stdout, stderr io.Writer) *app {
	progress := report.NewProgress(stderr)
	return &app{
		ctx: ctx, stdout: stdout, stderr: stderr, progress: progress,
		leanOptions: toolchain.Options{Waiting: progress.Say},
		format:      "text", accept: report.Proved, jobs: runtime.GOMAXPROCS(0),
	}
}

// lean returns the run's one Runner. Its first call must follow the parsing of
// flags, and precede parallel work.
func (a *app) lean() *toolchain.Runner {
	if a.leanRunner == nil {
		a.leanRunner = toolchain.New(a.leanOptions)
	}
	return a.leanRunner
}

// close removes the run's temporary files.
func (a *app) close() {
	if a.leanRunner != nil {
		a.leanRunner.Close()
	}
}

func (a *app) driver() driver.Driver {
	return driver.Driver{Jobs: a.jobs, Lean: a.lean(), Progress: a.progress, Shard: a.shard}
}

// finish writes a command's report, and takes the exit code from it.
func (a *app) finish(rep *report.Report) error {
	if err := a.ctx.Err(); err != nil {
		return err // half a report could be taken for a whole one
	}
	a.conclude(rep)
	return a.deliver(rep, rep)
}

// conclude adds to a report the versions of the tools, and the source around its findings.
func (a *app) conclude(rep *report.Report) {
	rep.Tools["tightspec"] = version()
	if versions := a.lean().Versions(); versions != nil {
		rep.Tools["lean"] = strings.Join(versions, ", ")
	}
	for _, warning := range a.lean().Warnings() {
		rep.Warn(core.Pos{}, "%s", warning)
	}
	rep.Quote()
}
