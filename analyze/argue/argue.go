package argue

import (
	"context"
	"slices"
	"strings"

	"golang.org/x/sync/semaphore"

	"github.com/tightspec/tightspec/check"
	"github.com/tightspec/tightspec/core"
	"github.com/tightspec/tightspec/decide"
	"github.com/tightspec/tightspec/lean/certify"
	"github.com/tightspec/tightspec/report"
	"github.com/tightspec/tightspec/sys/parallel"
	"github.com/tightspec/tightspec/verdict"
)

// Options are the means of a run.
type Options struct {
	Decide decide.Options
	Lean   certify.Options // with no runner, what the solver leaves stays open
	// Certify has Lean prove every obligation, and the theorem assembled from them.
	Certify bool
	Memory  Memory // nil remembers nothing
	Judge   Judge
	// Slots, if not nil, lets obligations be settled in parallel, each holding one.
	Slots *semaphore.Weighted
}

// An Outcome is all that was found about an argument. With Errors, there is nothing else.
type Outcome struct {
	report.Diagnostics

	Steps    []Step // in the order of the file, and then one for the spec
	Whole    verdict.Result
	Conforms verdict.Result // about the program, whatever became of the argument; a design has none
	// Unmet is the result of the check satisfiable, if no input is known to meet
	// the preconditions. Anything would follow from them, so no step is then proved.
	Unmet *verdict.Result
	// Unheard has an error for each step on which the judge gave no opinion. The verdicts stand.
	Unheard []*core.Error

	run *run
}

// A Step is a step with its verdict.
type Step struct {
	*core.Step
	Result verdict.Result
	State  report.State
	Was    report.State // in the last run on this file; empty if it was in none
	Reused bool         // all of its obligations were settled in earlier runs
	Unused bool
}

// A run is the state of the check of one argument.
type run struct {
	*graph
	Options
	decider     *decide.Decider
	inquiry     check.Inquiry
	unmet       *verdict.Result // see Outcome
	spec        *node           // see graph.goal
	of          map[*node][]*obligation
	obligations []*obligation // each after those that it rests on
	theory      *theory       // see lean
	report.Diagnostics
}

// Run checks the argument of a spec that has one. Past ctx's deadline, what is
// left is unknown. An error is a failure of the tool.
func Run(ctx context.Context, spec *core.Spec, options Options) (*Outcome, error) {
	r, errs := start(ctx, spec, options)
	if errs != nil {
		return &Outcome{Diagnostics: report.Diagnostics{Errors: errs}}, nil
	}
	r.inquiry = check.NewInquiry(ctx, r.Spec, r.decider)
	for _, result := range r.inquiry.Satisfiable() {
		if result.Verdict() != verdict.Proved {
			result.Message = strings.ReplaceAll(result.Message, "preconditions", r.term("preconditions", "assumptions"))
			r.unmet = &result
		}
	}
	if err := parallel.Each(r.Slots, len(r.obligations), func(i int) { r.settle(ctx, r.obligations[i]) }); err != nil {
		return nil, err
	}
	if err := r.consultLean(ctx); err != nil {
		return nil, err
	}
	o := &Outcome{Steps: r.judge(), Unmet: r.unmet, run: r}
	if err := r.review(ctx, o.Steps); err != nil {
		return nil, err
	}
	o.Whole, o.Conforms = r.conclude(o.Steps)
	o.Diagnostics, o.Unheard = r.Diagnostics, r.hear(ctx, o.Steps)
	if ctx.Err() == nil {
		r.recall(o.Steps)
	}
	return o, nil
}

// start checks the input, and states the obligations.
func start(ctx context.Context, spec *core.Spec, options Options) (*run, []*core.Error) {
	g, errs := wire(spec)
	if errs != nil {
		return nil, errs
	}
	r := &run{graph: g, Options: options, decider: decide.New(options.Decide), spec: g.goal()}
	r.of = map[*node][]*obligation{}
	for _, n := range g.order {
		r.of[n] = g.obligations(n)
		r.obligations = append(r.obligations, r.of[n]...)
	}
	r.of[r.spec] = g.conclusion(r.spec)
	r.obligations = append(r.obligations, r.of[r.spec]...)
	return r, slices.Concat(placeScripts(spec, r.obligations), check.Validate(ctx, spec, r.decider))
}
