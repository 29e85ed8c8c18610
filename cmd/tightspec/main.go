// Tightspec asks whether a spec determines its function. See docs/commands.md.
//
// This package holds flags and exit codes, one file a command. The work is package driver's.
package main

import (
	"context"
	"errors"
	"fmt"
	"os"
	"os/signal"
	"runtime"
	"runtime/debug"
	"syscall"
	"time"

	"github.com/tightspec/tightspec/core"
	"github.com/tightspec/tightspec/driver"
	"github.com/tightspec/tightspec/report"
)

// exitInterrupted is what shells give a command that Ctrl-C ended.
const exitInterrupted report.Exit = 130

// interruptGrace is how long an interrupted run has to clean up.
const interruptGrace = 3 * time.Second

func main() { os.Exit(int(run(os.Args[1:]))) }

// ballast is counted as live and never touched. The checks make much garbage and keep little, so without it
// the collector would run all the time.
const ballast = 96 << 20

// softLimit is the memory near which the collector runs more often, unless GOMEMLIMIT sets another.
const softLimit = ballast + 360<<20

func run(args []string) (exit report.Exit) {
	defer runtime.KeepAlive(make([]byte, ballast))
	if os.Getenv("GOMEMLIMIT") == "" {
		debug.SetMemoryLimit(softLimit)
	}
	// Solvers have process groups of their own, which the terminal's signals
	// miss. Cancelling the context kills them before this process ends.
	ctx, stop := signal.NotifyContext(context.Background(), os.Interrupt, syscall.SIGTERM, syscall.SIGHUP)
	defer stop()
	// Work that is slow to notice, such as reading a pipe, must not hold up Ctrl-C.
	defer context.AfterFunc(ctx, func() {
		time.Sleep(interruptGrace)
		os.Exit(int(exitInterrupted))
	})()
	app := newApp(ctx, os.Stdout, os.Stderr)
	defer app.close()
	defer func() {
		if cause := recover(); cause != nil {
			exit = app.abort(driver.Failure{Err: fmt.Errorf("%v\n%s", cause, debug.Stack())})
		}
	}()
	root := newRoot(app)
	root.SetArgs(args)
	err := root.ExecuteContext(ctx)
	switch {
	case ctx.Err() != nil:
		fmt.Fprintln(app.stderr, "interrupted")
		return exitInterrupted
	case err != nil:
		return app.abort(err)
	}
	return app.exit
}

// abort reports the error that ended a command.
func (a *app) abort(err error) report.Exit {
	rep := report.New()
	a.outputs.Files = nil // an earlier report is worth more than this one
	if _, ok := errors.AsType[driver.Failure](err); ok {
		rep.Fail(core.Pos{}, err)
	} else if input, ok := errors.AsType[*core.Error](err); ok {
		rep.Reject(input)
	} else {
		rep.Reject(&core.Error{Message: err.Error()})
	}
	if a.finish(rep) != nil {
		_ = report.Problems(a.stderr, rep, report.Palette{}) // standard output is what failed
	}
	return a.exit
}
