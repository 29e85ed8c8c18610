package check

import (
	"context"
	"slices"

	"golang.org/x/sync/semaphore"

	"github.com/tightspec/tightspec/core"
	"github.com/tightspec/tightspec/decide"
	"github.com/tightspec/tightspec/sys/parallel"
	"github.com/tightspec/tightspec/verdict"
)

// A Check asks one question about a spec. verdict.PropertyOf says what it is.
type Check struct {
	Name string
	run  func(*pass) []verdict.Draft
	// byClause says that it judges each clause by itself, so a clause that was dropped gets an unknown.
	byClause bool
	// sampled says that what it leaves open is asked again of a polymorphic spec's sample.
	// The other checks ask the sample themselves, or have no use for it.
	sampled bool
}

// Checks returns the checks that Run knows, in the order of their results.
func Checks() []Check {
	return []Check{
		{Name: verdict.Satisfiable, run: (*pass).satisfiable, byClause: true, sampled: true},
		{Name: verdict.Nondegenerate, run: (*pass).nondegenerate, byClause: true, sampled: true},
		{Name: verdict.Reachable, run: (*pass).reachable, byClause: true, sampled: true},
		{Name: verdict.WellDefined, run: (*pass).wellDefined, byClause: true, sampled: true},
		{Name: verdict.Realizable, run: func(p *pass) []verdict.Draft { return []verdict.Draft{p.realizable()} }},
		{Name: verdict.RejectsStubs, run: (*pass).rejectsStubs},
		{Name: verdict.Determined, run: func(p *pass) []verdict.Draft { return p.each() }},
		{Name: verdict.Conforms, run: (*pass).conforms, sampled: true},
		{Name: verdict.Implied, run: (*pass).implied},
		{Name: verdict.Test, run: (*pass).tests},
	}
}

// Options say which checks to run, and with what.
type Options struct {
	Decide     decide.Options
	Only, Skip []string
	// Slots, if not nil, lets checks run in parallel, each holding one.
	Slots *semaphore.Weighted
	// Sparing gives the questions only so much work for their long tries: see credit.go. Checks then run in turn.
	Sparing bool
}

func (o Options) wants(name string) bool {
	return (len(o.Only) == 0 || slices.Contains(o.Only, name)) && !slices.Contains(o.Skip, name)
}

// Run runs the checks on a spec. If Validate finds errors, there are no results.
func Run(ctx context.Context, spec *core.Spec, options Options) ([]verdict.Result, []*core.Error) {
	d := decide.New(options.Decide)
	p := newPass(options.credited(ctx, d, otherCredit), spec, d, "")
	if options.Sparing {
		p.sparing, options.Slots = true, nil
	}
	return p.runAll(Checks(), options)
}

func (p *pass) runAll(checks []Check, options Options) ([]verdict.Result, []*core.Error) {
	if errs := p.validateHolding(options.Slots); len(errs) > 0 {
		return nil, errs
	}
	checks = slices.DeleteFunc(checks, func(c Check) bool { return !options.wants(c.Name) })
	results := make([][]verdict.Result, len(checks))
	// A panic becomes the result of its check, so there is no error.
	_ = parallel.Each(options.Slots, len(checks), func(i int) {
		defer func() {
			if cause := recover(); cause != nil {
				results[i] = []verdict.Result{verdict.Alone(p.result(checks[i].Name, "", p.Pos).Panicked(cause))}
			}
		}()
		results[i] = p.run(checks[i])
	})
	return slices.Concat(results...), nil
}

// validateHolding waits for its slot even past the deadline, as the checks do.
func (p *pass) validateHolding(slots *semaphore.Weighted) []*core.Error {
	if slots != nil {
		_ = slots.Acquire(context.WithoutCancel(p.ctx), 1)
		defer slots.Release(1)
	}
	return p.validate()
}
