package check

import (
	"context"
	"slices"
	"sync"

	"golang.org/x/sync/semaphore"

	"github.com/tightspec/tightspec/core"
	"github.com/tightspec/tightspec/decide"
	"github.com/tightspec/tightspec/verdict"
)

// A Check asks one question about a spec. verdict.PropertyOf says what it is.
type Check struct {
	Name string
	run  func(*pass) []verdict.Draft
}

// Checks returns the checks that Run knows, in the order of their results.
func Checks() []Check {
	return []Check{
		{verdict.Satisfiable, (*pass).satisfiable},
		{verdict.Nondegenerate, (*pass).nondegenerate},
		{verdict.Reachable, (*pass).reachable},
		{verdict.WellDefined, (*pass).wellDefined},
		{verdict.Realizable, func(p *pass) []verdict.Draft { return []verdict.Draft{p.realizable()} }},
		{verdict.RejectsStubs, (*pass).rejectsStubs},
		{verdict.Determined, func(p *pass) []verdict.Draft { return []verdict.Draft{p.determined()} }},
		{verdict.Conforms, (*pass).conforms},
		{verdict.Implied, (*pass).implied},
		{verdict.Test, (*pass).tests},
	}
}

// Options say which checks to run, and with what.
type Options struct {
	Decide     decide.Options
	Only, Skip []string
	// Slots, if not nil, lets checks run in parallel, each holding one.
	Slots *semaphore.Weighted
}

func (o Options) wants(name string) bool {
	return (len(o.Only) == 0 || slices.Contains(o.Only, name)) && !slices.Contains(o.Skip, name)
}

// Run runs the checks on a spec. If Validate finds errors, there are no results.
func Run(ctx context.Context, spec *core.Spec, options Options) ([]verdict.Result, []*core.Error) {
	if options.Slots == nil {
		options.Slots = semaphore.NewWeighted(1)
	}
	// A slot is waited for even past the deadline, so that every check gives its results.
	hold := func() (release func()) {
		_ = options.Slots.Acquire(context.WithoutCancel(ctx), 1)
		return func() { options.Slots.Release(1) }
	}
	p := newPass(ctx, spec, decide.New(options.Decide), "")
	if errs := func() []*core.Error { defer hold()(); return p.validate() }(); len(errs) > 0 {
		return nil, errs
	}
	checks := slices.DeleteFunc(Checks(), func(c Check) bool { return !options.wants(c.Name) })
	results := make([][]verdict.Result, len(checks))
	var group sync.WaitGroup
	for i, c := range checks {
		release := hold()
		group.Go(func() {
			defer release()
			defer func() {
				if cause := recover(); cause != nil {
					results[i] = []verdict.Result{verdict.Alone(p.result(c.Name, "", spec.Pos).Panicked(cause))}
				}
			}()
			results[i] = p.run(c)
		})
	}
	group.Wait()
	return slices.Concat(results...), nil
}
