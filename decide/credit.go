package decide

import (
	"context"
	"time"

	"github.com/tightspec/tightspec/core"
	"github.com/tightspec/tightspec/smt"
)

// Nearly every query that is answered at all is answered at once, and nearly all the time goes into the others.
// So a goal that has a credit first climbs the ladder with a short try at each rung. It climbs again, with long
// tries, only if a short one was cut off and some credit is left. All work draws on the credit, so a question on
// which many short tries have failed gets no long one, and at last its short ones shrink too.
//
// Work is counted in steps, and written as the time that those take on an idle machine. So it does not depend on load.

// A credit is the work that some goals have left between them. They must not run side by side.
type credit struct {
	given, left time.Duration
	examples    []core.Bindings // the latest that those goals have found, last first
}

type creditKey struct{}

// WithCredit returns a context in which goals share that much work for their long tries. In any other, all are long.
func WithCredit(ctx context.Context, work time.Duration) context.Context {
	return context.WithValue(ctx, creditKey{}, &credit{given: work, left: work})
}

type briefKey struct{}

// Briefly returns a context in which goals that have a credit get their short tries alone.
func Briefly(ctx context.Context) context.Context { return context.WithValue(ctx, briefKey{}, true) }

func creditOf(ctx context.Context) *credit {
	c, _ := ctx.Value(creditKey{}).(*credit)
	return c
}

func (c *credit) spend(work time.Duration) {
	if c != nil {
		c.left -= work
	}
}

// What a step of each kind costs.
const (
	evaluationStep = 50 * time.Nanosecond
	encodingStep   = 120 * time.Nanosecond
	scriptByte     = 500 * time.Nanosecond
	floatOperation = 5 * time.Millisecond
	// leastQuery is the cost of a query that the solver gives up on at once.
	leastQuery = 3 * time.Millisecond
)

// readingCost is the work on a script that a solver does before it counts steps.
func readingCost(script smt.Script) time.Duration {
	return time.Duration(len(script.Text))*scriptByte + time.Duration(script.Floats)*floatOperation
}

const noCredit = "the query is too large for its share of the work; a larger --timeout may help"

// The shares of the time-out for a short try, and for one by a question that has spent its credit twice over.
const (
	shortShare     = 0.003
	overdrawnShare = 0.0006
)

// nonlinearShare is the most for a nonlinear query, which is answered early or never.
const nonlinearShare = 0.07

// Fuel returns the steps that the evaluator may take for a long search that wants so many, and charges for them.
func Fuel(ctx context.Context, wanted int) int {
	c := creditOf(ctx)
	if c == nil {
		return wanted
	}
	fuel := min(wanted, max(testFuel, int(c.left/evaluationStep/2)))
	c.spend(time.Duration(fuel) * evaluationStep)
	return fuel
}

// allowance returns the most work for the next try. It reports false if there is no such limit.
func (c *climb) allowance() (time.Duration, bool) {
	switch {
	case c.credit == nil:
		return 0, false
	case c.credit.left < -c.credit.given:
		return c.work(overdrawnShare), true
	case c.long:
		return max(c.work(shortShare), c.credit.left-c.reserve), true
	}
	return c.work(shortShare), true
}

// affordsMore reports whether long tries may follow the short ones.
func (c *climb) affordsMore(ctx context.Context) bool {
	return c.credit != nil && c.credit.left > 0 && ctx.Value(briefKey{}) == nil
}

// spent reports whether a long climb can no longer afford more than the short tries, which it would only repeat.
func (c *climb) spent() bool { return c.long && c.credit.left-c.reserve <= c.work(shortShare) }
