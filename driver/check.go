package driver

import (
	"context"
	"fmt"
	"slices"
	"strings"
	"time"

	"golang.org/x/sync/semaphore"

	"github.com/tightspec/tightspec/analyze/picture"
	"github.com/tightspec/tightspec/check"
	"github.com/tightspec/tightspec/core"
	"github.com/tightspec/tightspec/decide"
	"github.com/tightspec/tightspec/report"
	"github.com/tightspec/tightspec/verdict"
)

// CheckOptions say which checks run, and how hard they try.
type CheckOptions struct {
	Decide     decide.Options
	Only, Skip []string
	Budget     time.Duration // for all checks of one spec; 0 means no limit

	// Record, if set, receives each query that is put to the solver. Calls come in parallel.
	Record  func(*core.Spec, decide.Query)
	Confirm Confirm // or nil
}

// A Confirm revises the results of a spec before waivers apply, outside the
// budget. It may add to the spec's report. An error is the tool's failure, and
// keeps the results as they were.
type Confirm func(context.Context, *core.Spec, []verdict.Result, *report.Report) ([]verdict.Result, error)

func (o CheckOptions) selects(name string) bool {
	return (len(o.Only) == 0 || slices.Contains(o.Only, name)) && !slices.Contains(o.Skip, name)
}

// Check adds to rep the results of the checks on input.
func (d Driver) Check(ctx context.Context, rep *report.Report, input Input, options CheckOptions) {
	// A check keeps its slot while it waits for another's work. So where there are
	// specs enough for every job, the checks of each run in turn, and no job idles.
	var slots *semaphore.Weighted
	if len(input.Specs) < d.Jobs {
		slots = semaphore.NewWeighted(int64(d.Jobs))
	}
	if options.Confirm != nil || options.Record != nil {
		d.Cache = nil // they need the terms behind the results, and write files
	}
	flags := fmt.Sprintf("%q %q", options.Only, options.Skip)
	d.eachSpec(ctx, rep, input, task{"checking", options.Decide, options.Budget, flags, func(limited context.Context, spec *core.Spec, solving decide.Options, part *report.Report) (err error) {
		if options.Record != nil {
			solving.Record = func(q decide.Query) { options.Record(spec, q) }
		}
		results, errs := check.Run(limited, spec, check.Options{Decide: solving, Only: options.Only, Skip: options.Skip, Slots: slots})
		part.Reject(errs...)
		if target := input.Targets[spec]; target != nil {
			target.Annotate(results)
			if len(errs) == 0 && options.selects(verdict.Conforms) && options.Record == nil {
				if results, err = d.runBody(ctx, target, results, solving); err != nil {
					return err
				}
			}
		}
		if options.Confirm != nil && len(results) > 0 {
			var confirmed []verdict.Result
			if confirmed, err = options.Confirm(ctx, spec, results, part); err == nil {
				results = confirmed
			}
		}
		for _, w := range verdict.Waive(results, spec.Waivers) {
			if len(errs) == 0 && options.selects(w.Check) {
				warnOfIdleWaiver(part, w)
			}
		}
		picture.AddTo(part, spec, results)
		return err
	}})
	// No check can run on such a function, and it must not pass unseen.
	if slices.ContainsFunc(check.Checks(), func(c check.Check) bool { return options.selects(c.Name) }) {
		rep.Add(input.Unread...)
	}
	for _, r := range slices.Concat(input.Audits, input.Builds) {
		// An audit that was stopped stands for both of its checks.
		stopped := r.Check == verdict.AxiomClean && r.Subject == ""
		if options.selects(r.Check) || stopped && options.selects(verdict.RunsAsProved) {
			rep.Add(r)
		}
	}
	if len(options.Only)+len(options.Skip) > 0 {
		rep.Conclude("nothing to check: the checks that --only and --skip leave have no subject here")
	} else {
		rep.Conclude("nothing to check: found no spec and no theorem")
	}
}

func warnOfIdleWaiver(rep *report.Report, w core.Waiver) {
	rep.Warn(w.Pos, "the waiver of %s matches no finding: remove it", strings.TrimSpace(w.Check+" "+w.Subject))
}
