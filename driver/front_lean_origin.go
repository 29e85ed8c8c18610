package driver

import (
	"context"
	"slices"
	"strings"
	"time"

	"github.com/tightspec/tightspec/analyze/diverge"
	"github.com/tightspec/tightspec/core"
	"github.com/tightspec/tightspec/decide"
	"github.com/tightspec/tightspec/lean/certify"
	"github.com/tightspec/tightspec/lean/read"
	"github.com/tightspec/tightspec/lean/settings"
	"github.com/tightspec/tightspec/report"
	"github.com/tightspec/tightspec/verdict"
)

// A leanTarget is the origin of a spec that theorems give to Lean functions.
type leanTarget struct{ target *read.Target }

func (o leanTarget) key() string                       { return "Lean " + o.target.Key() }
func (o leanTarget) annotate(results []verdict.Result) { o.target.Annotate(results) }
func (o leanTarget) concerns(name string) bool         { return o.target.Concerns(name) }

func (o leanTarget) enlist(r *roster) { r.Targets = append(r.Targets, o.target) }

func (o leanTarget) skipped() bool {
	spec := o.target.Spec
	file, errs := settings.Read(settings.Path(spec.Pos.File))
	skips := func(f *core.Function) bool { return file.Skips(f.Var.Name) }
	return len(errs) == 0 && slices.ContainsFunc(spec.Functions, skips)
}

// The limits on running a body in Lean.
const (
	runInputs = 2000
	runCall   = 500 * time.Millisecond
	runBudget = 4 * time.Second
)

// execute has Lean run a body that does not translate.
func (o leanTarget) execute(ctx context.Context, d Driver, results []verdict.Result,
	solving decide.Options) ([]verdict.Result, error) {
	at := slices.IndexFunc(results, func(r verdict.Result) bool { return r.Check == verdict.Conforms })
	settled := at >= 0 && (results[at].Verdict() != verdict.Unknown || results[at].Moot() || results[at].Failed())
	if settled || !o.target.NeedsRunning() {
		return results, nil
	}
	solving.Disturbed() // the outcome depends on code that is no part of the spec
	options := diverge.Options{Inputs: runInputs, Timeout: runCall, Budget: runBudget, Lean: d.Lean, Decide: solving}
	ran, err := diverge.Conform(ctx, o.target.Spec, options)
	switch {
	case err != nil:
		return results, err
	case at < 0:
		return append(results, ran), nil
	}
	results[at] = ran
	return results, nil
}

// confirm proves the results of the user's own definitions, at the end of the user's files.
func (o leanTarget) confirm(ctx context.Context, results []verdict.Result, options CertifyOptions,
	_ *report.Report) (confirmation, error) {
	c, err := certify.Target(ctx, o.target, results, options.Options)
	if err != nil {
		return confirmation{}, err
	}
	for i, snippets := range c.Snippets {
		r := &c.Results[i]
		if !options.Snippets || r.Verdict() != verdict.Refuted {
			continue
		}
		for _, s := range snippets {
			heading := "to see this in Lean, add to the end of " + s.Path + ":"
			r.Details = slices.Concat(r.Details, []string{heading}, strings.Split(strings.TrimSpace(s.Text), "\n"))
		}
	}
	return confirmation{c.Results, c.Certificates}, nil
}
