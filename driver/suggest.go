package driver

import (
	"context"
	"errors"
	"slices"

	"github.com/samber/lo"
	"golang.org/x/sync/semaphore"

	"github.com/tightspec/tightspec/analyze/picture"
	"github.com/tightspec/tightspec/analyze/suggest"
	"github.com/tightspec/tightspec/core"
	"github.com/tightspec/tightspec/decide"
	"github.com/tightspec/tightspec/lean/toolchain"
	"github.com/tightspec/tightspec/report"
	"github.com/tightspec/tightspec/verdict"
)

// Suggest adds to rep the advice on each spec of project, and whether it is realizable and determined.
func (d Driver) Suggest(ctx context.Context, rep *report.Report, project Project, options CheckOptions) {
	slots := semaphore.NewWeighted(int64(d.Jobs))
	t := task{stage: "suggesting", decide: options.Decide, budget: options.Budget}
	t.work = func(limited context.Context, spec *core.Spec, solving decide.Options, part *report.Report) error {
		advice, errs := suggest.Run(limited, spec, suggest.Options{Decide: solving, Slots: slots})
		part.Reject(errs...)
		if advice == nil {
			return nil
		}
		// What was found in time is not lost when the budget has run out.
		err := keepPastable(ctx, project.origins[spec], advice)
		if stopped, ok := errors.AsType[*toolchain.Stopped](err); ok {
			solving.Disturbed()
			advice.Notes, err = append(advice.Notes, "no theorem is offered for pasting, since "+stopped.Error()), nil
		}
		verdict.Waive(advice.Results, spec.Waivers)
		picture.AddTo(part, spec, advice.Results)
		advice.AddTo(part, spec)
		return err
	}
	d.eachSpec(ctx, rep, project, t)
	rep.Add(project.Unread...)
	rep.Conclude("nothing to suggest: found no spec")
}

// keepPastable takes back each text that the source of the spec does not accept.
func keepPastable(ctx context.Context, from origin, advice *suggest.Advice) error {
	trials := advice.Trials()
	texts := lo.Uniq(lo.Compact(lo.Map(trials, func(t *suggest.Trial, _ int) string { return t.Paste })))
	accepted, file, err := from.accepts(ctx, texts)
	advice.PasteInto = file
	for _, t := range trials {
		if t.Paste != "" && !accepted[slices.Index(texts, t.Paste)] {
			t.Paste = ""
		}
	}
	return err
}
