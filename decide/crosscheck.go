package decide

import (
	"context"
	"fmt"

	"github.com/tightspec/tightspec/smt"
)

// A Second is a solver that is given every query which the first finds unsat.
type Second struct {
	Solver *smt.Solver
	// Heard is told each of its replies. It may be called from several goroutines.
	Heard func(query Query, reply smt.Reply)
}

// secondShare is the least share of the time-out that the second solver gets.
const secondShare = 0.2

// disputed asks the second solver, and reports whether it found a model. The
// goal has then failed.
func (c *climb) disputed(ctx context.Context, q question) bool {
	if c.Second == nil {
		return false
	}
	budget := smt.Budget{Work: c.work(max(q.share, secondShare)), Clock: c.Timeout, Unrolled: q.unrolled}
	reply := c.Second.Solver.Check(ctx, q.script, budget)
	c.Second.Heard(c.query(q), reply)
	if reply.Status == smt.Sat {
		const format = "the solvers disagree: %s says unsat and %s says sat"
		c.dispute = fmt.Sprintf(format, c.Solver.Name, c.Second.Solver.Name)
		c.broken = c.dispute
	}
	return reply.Status == smt.Sat
}
