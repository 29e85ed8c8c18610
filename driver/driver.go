package driver

import (
	"context"
	"fmt"
	"runtime/debug"

	"golang.org/x/sync/errgroup"

	"github.com/tightspec/tightspec/core"
	"github.com/tightspec/tightspec/lean/toolchain"
	"github.com/tightspec/tightspec/report"
	"github.com/tightspec/tightspec/sys/cache"
)

// A Driver holds what the work of one command shares.
type Driver struct {
	Jobs     int // at least 1
	Lean     *toolchain.Runner
	Progress *report.Progress // or nil
	Cache    *cache.Cache     // or nil
	Shard    report.Shard     // the part of the files that Load takes; with no Count, all
	// ByFunction says that the command is Check, which can split one project among shards.
	ByFunction bool

	earlier bool // Load reads the old side of a comparison, whose slips are past mending
}

// each calls work for every place in parallel, with its index and a report of
// its own, and appends those reports to rep in order. An error or a panic of
// work is recorded as the tool's failure at that place. Stage labels the progress.
func (d Driver) each(ctx context.Context, rep *report.Report, stage string, places []core.Pos,
	work func(int, *report.Report) error) {
	defer d.Progress.Start(stage, len(places))()
	parts := make([]report.Report, len(places))
	var group errgroup.Group
	group.SetLimit(d.Jobs)
	for i, pos := range places {
		group.Go(func() error {
			defer d.Progress.Step()
			if err := guard(ctx, func() error { return work(i, &parts[i]) }); err != nil {
				parts[i].Fail(pos, err)
			}
			return nil
		})
	}
	_ = group.Wait() // failures are in the parts
	for i := range parts {
		rep.Append(&parts[i])
	}
}

// guard runs work unless the run was interrupted, and returns its panic as an error.
func guard(ctx context.Context, work func() error) (err error) {
	defer func() {
		if cause := recover(); cause != nil {
			err = fmt.Errorf("%v\n%s", cause, debug.Stack())
		}
	}()
	if err := ctx.Err(); err != nil {
		return err
	}
	return work()
}

func filePlaces(paths []string) []core.Pos {
	places := make([]core.Pos, len(paths))
	for i, path := range paths {
		places[i].File = path
	}
	return places
}

// fileError returns an error about a file as a whole.
func fileError(path, format string, args ...any) *core.Error {
	return core.Errorf(core.Pos{File: path}, format, args...)
}

// A Failure is an error that is not the user's doing. Any other error that a
// command returns is bad input or usage.
type Failure struct{ Err error }

func (f Failure) Error() string { return f.Err.Error() }
