package driver

import (
	"context"
	"slices"
	"time"

	"github.com/tightspec/tightspec/analyze/diverge"
	"github.com/tightspec/tightspec/decide"
	"github.com/tightspec/tightspec/lean/read"
	"github.com/tightspec/tightspec/verdict"
)

// The limits on running a body in Lean.
const (
	runInputs = 2000
	runCall   = 500 * time.Millisecond
	runBudget = 4 * time.Second
)

// runBody has Lean run a body that does not translate, where the checks left conforms open.
func (d Driver) runBody(ctx context.Context, target *read.Target, results []verdict.Result, solving decide.Options) ([]verdict.Result, error) {
	at := slices.IndexFunc(results, func(r verdict.Result) bool { return r.Check == verdict.Conforms })
	if !target.NeedsRunning() || at >= 0 && (results[at].Verdict() != verdict.Unknown || results[at].Moot() || results[at].Failed()) {
		return results, nil
	}
	solving.Disturbed() // the outcome depends on code that is no part of the spec
	ran, err := diverge.Conform(ctx, target.Spec, diverge.Options{Inputs: runInputs, Timeout: runCall, Budget: runBudget, Lean: d.Lean, Decide: solving})
	switch {
	case err != nil:
		return results, err
	case at < 0:
		return append(results, ran), nil
	}
	results[at] = ran
	return results, nil
}
