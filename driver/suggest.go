package driver

import (
	"context"

	"golang.org/x/sync/semaphore"

	"github.com/tightspec/tightspec/check"
	"github.com/tightspec/tightspec/report"
	"github.com/tightspec/tightspec/suggest"
)

// Suggest adds to rep the advice on each spec of input, and whether it is realizable and determined.
func (d Driver) Suggest(ctx context.Context, rep *report.Report, input Input, options CheckOptions) {
	slots := semaphore.NewWeighted(int64(d.Jobs))
	d.Each(ctx, rep, "suggesting", input.Places(), func(i int, part *report.Report) error {
		ctx, cancel := options.limit(ctx)
		defer cancel()
		spec := input.Specs[i]
		advice, errs := suggest.Run(ctx, spec, suggest.Options{Decide: options.Decide, Lean: input.Targets[spec] != nil, Slots: slots})
		if part.Reject(errs...); advice != nil {
			check.Waive(advice.Results, spec.Waivers)
			part.AddOf(spec, advice.Results)
			part.AddAdvice(spec, advice)
		}
		return nil
	})
	rep.Add(input.Unread...)
	rep.Conclude("nothing to suggest: found no spec")
}
