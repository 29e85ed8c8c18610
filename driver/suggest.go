package driver

import (
	"context"

	"golang.org/x/sync/semaphore"

	"github.com/tightspec/tightspec/analyze/picture"
	"github.com/tightspec/tightspec/analyze/suggest"
	"github.com/tightspec/tightspec/core"
	"github.com/tightspec/tightspec/decide"
	"github.com/tightspec/tightspec/report"
	"github.com/tightspec/tightspec/verdict"
)

// Suggest adds to rep the advice on each spec of project, and whether it is realizable and determined.
func (d Driver) Suggest(ctx context.Context, rep *report.Report, project Project, options CheckOptions) {
	slots := semaphore.NewWeighted(int64(d.Jobs))
	t := task{stage: "suggesting", decide: options.Decide, budget: options.Budget}
	t.work = func(ctx context.Context, spec *core.Spec, solving decide.Options, part *report.Report) error {
		advice, errs := suggest.Run(ctx, spec, suggest.Options{Decide: solving, Slots: slots})
		part.Reject(errs...)
		if advice != nil {
			verdict.Waive(advice.Results, spec.Waivers)
			picture.AddTo(part, spec, advice.Results)
			advice.AddTo(part, spec)
		}
		return nil
	}
	d.eachSpec(ctx, rep, project, t)
	rep.Add(project.Unread...)
	rep.Conclude("nothing to suggest: found no spec")
}
