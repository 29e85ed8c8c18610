package driver

import (
	"cmp"
	"context"
	"fmt"
	"slices"
	"time"

	"github.com/samber/lo"
	"golang.org/x/sync/semaphore"

	"github.com/tightspec/tightspec/analyze/picture"
	"github.com/tightspec/tightspec/check"
	"github.com/tightspec/tightspec/core"
	"github.com/tightspec/tightspec/decide"
	"github.com/tightspec/tightspec/lean"
	"github.com/tightspec/tightspec/report"
	"github.com/tightspec/tightspec/verdict"
)

// CheckOptions say which checks run, and how hard they try.
type CheckOptions struct {
	Decide     decide.Options
	Only, Skip []string
	Budget     time.Duration // for all checks of one spec; 0 means no limit
	Certify    CertifyOptions
	// More, if set, gives further results of conforms for a spec, such as those of real code. They are never cached.
	More func(context.Context, *core.Spec, decide.Options, *report.Report) ([]verdict.Result, error)

	// record, if set, receives each query that is put to the solver. Calls come in parallel.
	record func(*core.Spec, decide.Query)
	revise revision // or nil
}

// A revision changes the results of a spec before waivers apply, outside the
// budget. It may add to the spec's report. An error is the tool's failure, and
// keeps the results as they were.
type revision func(context.Context, *core.Spec, []verdict.Result, *report.Report) ([]verdict.Result, error)

func (o CheckOptions) selects(name string) bool {
	return (len(o.Only) == 0 || slices.Contains(o.Only, name)) && !slices.Contains(o.Skip, name)
}

// Check adds to rep the results of the checks on project.
func (d Driver) Check(ctx context.Context, rep *report.Report, project Project, options CheckOptions) {
	for _, spec := range project.Specs {
		if spec.Argument != nil {
			rep.Note(spec.Argument.Pos, "the [steps] were not checked: `tightspec argue` does that")
		}
	}
	for _, spec := range project.Specs {
		if len(spec.Proofs) > 0 && !options.Certify.Wanted() {
			rep.Note(spec.Proofs[0].Pos, "the scripts under [proofs] run only with --certify")
		}
	}
	if options.Certify.Wanted() {
		options.revise = d.certifier(project, options.Certify)
	}
	d.runChecks(ctx, rep, project, options)
}

func (d Driver) runChecks(ctx context.Context, rep *report.Report, project Project, options CheckOptions) {
	// A check keeps its slot while it waits for another's work. So where there are
	// specs enough for every job, the checks of each run in turn, and no job idles.
	var slots *semaphore.Weighted
	if len(project.Specs) < d.Jobs {
		slots = semaphore.NewWeighted(int64(d.Jobs))
	}
	t := task{stage: "checking", decide: options.Decide, budget: options.Budget}
	t.flags = fmt.Sprintf("%q %q", options.Only, options.Skip)
	t.sideEffects = options.revise != nil || options.record != nil || options.More != nil
	t.work = func(limited context.Context, spec *core.Spec, solving decide.Options, part *report.Report) (err error) {
		if options.record != nil {
			solving.Record = func(q decide.Query) { options.record(spec, q) }
		}
		from := project.origins[spec]
		checks := check.Options{Decide: solving, Only: options.Only, Skip: options.Skip, Slots: slots}
		checks.Sparing = from.found() && options.record == nil
		results, errs := check.Run(limited, spec, checks)
		part.Reject(errs...)
		if len(errs) == 0 && options.record == nil {
			results, err = from.execute(lean.WithTrail(ctx, lean.TrailOf(limited)), results, options.selects)
			if err != nil {
				return err
			}
		}
		from.annotate(results)
		if options.revise != nil && len(results) > 0 {
			var revised []verdict.Result
			revised, err = options.revise(ctx, spec, results, part)
			if err == nil {
				results = revised
			}
		}
		if options.More != nil && len(errs) == 0 && options.selects(verdict.Conforms) {
			more, failure := options.More(ctx, spec, solving, part)
			results, err = append(results, more...), cmp.Or(err, failure)
		}
		for _, w := range verdict.Waive(results, spec.Waivers) {
			if len(errs) == 0 && options.selects(w.Check) && check.OfSpecs(w.Check) {
				part.WarnOfIdle(w)
			}
		}
		picture.AddTo(part, spec, results)
		return err
	}
	d.eachSpec(ctx, rep, project, t)
	if options.record == nil {
		d.checkTheorems(ctx, rep, project, options)
	}
	// No check can run on such a function, and it must not pass unseen.
	if slices.ContainsFunc(check.Checks(), func(c check.Check) bool { return options.selects(c.Name) }) {
		d.checkUnread(ctx, rep, project, options)
	}
	audits := lo.Filter(slices.Concat(project.Audits, project.Builds), func(r verdict.Result, _ int) bool {
		// An audit that was stopped stands for both of its checks.
		stopped := r.Check == verdict.AxiomClean && r.Subject == ""
		return options.selects(r.Check) || stopped && options.selects(verdict.RunsAsProved)
	})
	for _, r := range deal(project.dealer, audits, func(r verdict.Result) (core.Pos, string) { return r.Pos, "" }) {
		rep.Entry(r.job).Turn = r.turn
	}
	if len(options.Only)+len(options.Skip) > 0 {
		rep.Conclude("nothing to check: the checks that --only and --skip leave have no subject here")
	} else {
		rep.Conclude("nothing to check: found no spec and no theorem")
	}
}
