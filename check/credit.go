package check

import (
	"context"
	"time"

	"github.com/tightspec/tightspec/decide"
)

// A project has many functions and theorems, and on some of them no effort would settle anything. So under
// Options.Sparing each question has a credit for its long tries (see decide.WithCredit).

// The credits, as shares of the time-out.
const (
	determinedCredit = 0.4
	conformsCredit   = 0.03 // for each implementation
	otherCredit      = 0.1  // for all else about a spec
	readingCredit    = 0.1  // for each other reading of it
	theoremCredit    = 0.02
	edgeCredit       = 0.06 // for a proof that a statement reaches no edge, such as a division by zero
	searchCredit     = 0.08 // for an input that meets a theorem's hypotheses, and for holds where it has no bound
)

func withCredit(ctx context.Context, d *decide.Decider, share float64) context.Context {
	return decide.WithCredit(ctx, time.Duration(share*float64(d.Timeout)))
}

func (o Options) credited(ctx context.Context, d *decide.Decider, share float64) context.Context {
	if !o.Sparing {
		return ctx
	}
	return withCredit(ctx, d, share)
}

// briefly returns p for a question that gets short tries alone, if there is a credit to mind.
func (p *pass) briefly() *pass { return p.until(decide.Briefly(p.ctx)) }

// credited returns p for a question that has a credit of its own.
func (p *pass) credited(share float64) *pass {
	if !p.sparing {
		return p
	}
	return p.until(withCredit(p.ctx, p.decider, share))
}
