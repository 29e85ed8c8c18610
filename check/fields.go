package check

import (
	"context"
	"slices"
	"time"

	"github.com/samber/lo"

	"github.com/tightspec/tightspec/core"
	"github.com/tightspec/tightspec/verdict"
)

// judgedTargets returns the functions that are not auxiliary.
func (p *pass) judgedTargets() []*target {
	return lo.Filter(p.targets, func(t *target, _ int) bool { return !t.f.Auxiliary })
}

// decideEach returns all the determined drafts: one for each field of an interface, or else one for the whole spec.
func (p *pass) decideEach() []verdict.Draft {
	switch {
	case len(p.Abstract) > 0:
		return p.bySequences()
	case p.Interface:
		return p.fieldByField()
	}
	q := p.comparing(p.judgedTargets())
	return q.withObserved(q.determined())
}

// worst returns the draft without a subject that speaks most against the spec's being determined.
func worst(drafts []verdict.Draft) verdict.Draft {
	main := lo.Filter(drafts, func(d verdict.Draft, _ int) bool { return d.Subject == "" })
	all := verdict.All(lo.Map(main, func(d verdict.Draft, _ int) verdict.Evidence { return d.Evidence() })...)
	// Of two refutations, one that assumes nothing is the better.
	slices.SortStableFunc(main, func(a, b verdict.Draft) int { return len(a.Assumes) - len(b.Assumes) })
	d, _ := lo.Find(main, func(d verdict.Draft) bool {
		return d.Verdict() == all.Absence() && d.Failed() == all.Failed()
	})
	if d.Holds() && len(main) > 1 {
		d = d.Absent(all, allAgree)
	}
	return d
}

// fieldByField judges each function by itself, with a share of the time, and with all that is known of the others.
func (p *pass) fieldByField() []verdict.Draft {
	fields, known := p.judgedTargets(), newKnowledge()
	drafts := make([]verdict.Draft, len(fields))
	// turn gives one field its share of the time that is left.
	turn := func(i int, work func(comparison)) {
		waiting := lo.CountBy(fields[i:], func(t *target) bool { return known.pins[t.f.Var] == nil })
		ctx, cancel := share(p.ctx, waiting+1)
		defer cancel()
		limited := p.until(ctx)
		q := limited.comparing([]*target{limited.targetOf(fields[i].f)})
		q.known = known
		if err := core.Attempt(func() { work(q) }); err != nil && drafts[i].Check == "" {
			drafts[i] = q.blank().Unknown("%v", err)
		}
	}
	// What all the fields need is not charged to the first.
	all := p.comparing(fields)
	all.known = known
	if _, moot := p.under.Moot(all.blank()); !moot {
		_ = core.Attempt(all.pinEasily)
	}
	learnt := make([]int, len(fields))
	news := func(i int) int { return len(all.helpers(fields[i])) + len(known.findings) }
	for i := range fields {
		turn(i, func(q comparison) { drafts[i] = q.determined() })
		learnt[i] = news(i)
	}
	for progress := true; progress; {
		progress = false
		for i, d := range drafts {
			begun := known.studies[fields[i].f.Var]
			if begun == nil || d.Evidence().Settled() || d.Moot() || learnt[i] == news(i) {
				continue
			}
			turn(i, func(q comparison) {
				if again := begun.resume(q); again.Evidence().Settled() || again.Holds() {
					drafts[i] = again
				}
			})
			learnt[i], progress = news(i), true
		}
	}
	var results []verdict.Draft
	for i, d := range drafts {
		both := []verdict.Draft{d}
		turn(i, func(q comparison) { both = q.withObserved(d) })
		results = append(results, both...)
	}
	return results
}

// share returns a context that ends after one of n equal parts of the time that ctx has left.
func share(ctx context.Context, n int) (context.Context, context.CancelFunc) {
	deadline, ok := ctx.Deadline()
	if !ok {
		return context.WithCancel(ctx)
	}
	return context.WithTimeout(ctx, time.Until(deadline)/time.Duration(n))
}

// until returns p with an earlier end. What p works out only once is not held to that.
func (p *pass) until(ctx context.Context) *pass {
	limited := *p
	limited.ctx = ctx
	limited.targets = lo.Map(p.targets, func(t *target, _ int) *target {
		copied := *t
		copied.pass = &limited
		return &copied
	})
	return &limited
}
