package decide

import (
	"cmp"
	"context"
	"fmt"
	"slices"
	"strings"
	"time"
	"unicode"

	"github.com/tightspec/tightspec/smt"
)

// NoSolver is the reason given for whatever needed a solver when there is none.
const NoSolver = "this needs an SMT solver, and none was found: run `tightspec setup`"

// A question is one query, with the share of the time-out that it may use.
type question struct {
	rung       string
	script     smt.Script
	share      float64
	triggers   int
	eager      bool
	unrolled   bool
	sat, unsat string // what they mean
}

// overrun is how many times longer than its steps a short try may take, on a machine under load.
const overrun = 20

func (c *climb) ask(ctx context.Context, q question) smt.Reply {
	c.queries++
	if c.Record != nil {
		c.Record(c.query(q))
	}
	if c.Solver == nil {
		c.broken = NoSolver
	}
	c.broken = cmp.Or(c.broken, c.knownTrouble())
	if c.broken != "" {
		return smt.Reply{}
	}
	work, reading := c.work(q.share), readingCost(q.script)
	if allowance, limited := c.allowance(); limited {
		c.cut = c.cut || reading > allowance
		if reading > allowance {
			c.reason = noCredit
			return smt.Reply{Reason: noCredit, Spent: 1}
		}
		work = min(work, allowance)
		if q.script.Nonlinear {
			work = min(work, c.work(nonlinearShare))
		}
	}
	budget := smt.Budget{Work: work, Clock: c.Timeout, Triggers: q.triggers, Eager: q.eager, Unrolled: q.unrolled}
	if c.credit != nil {
		budget.Clock = min(c.Timeout, overrun*work+2*time.Second)
		// What the solver gave up on is put to it just as before, so that it knows the answer.
		short := !c.long || slices.Contains(c.gaveUp, q.script.Text)
		budget.Light = short && !q.unrolled && !q.script.Nonlinear && q.script.Floats == 0
		budget.NoRoots = q.script.Nonlinear && q.triggers > 0
	}
	if q.script.Nonlinear {
		budget.Clock = min(c.Timeout, 4*work+time.Second)
	}
	c.consulted = true
	reply := c.Solver.Check(ctx, q.script, budget)
	if reply.Status == smt.Unknown {
		c.credit.spend(leastQuery + reading)
	}
	if budget.Light && q.triggers > 0 && reply.Status == smt.Unknown && reply.Spent < 1 {
		c.gaveUp = append(c.gaveUp, q.script.Text)
	}
	c.credit.spend(time.Duration(min(reply.Spent, 1) * float64(work)))
	if work < c.work(q.share) {
		c.cut = c.cut || reply.Spent >= 1
		if reply.Spent < 1 {
			reply.Spent *= float64(work) / float64(c.work(q.share))
		}
	}
	if (reply.Broken || reply.Late) && c.Disturbed != nil {
		c.Disturbed()
	}
	if reply.Status == smt.Unsat && c.disputed(ctx, q) {
		return smt.Reply{}
	}
	if reply.Status == smt.Unknown {
		c.reason = reply.Reason
		if reply.Spent >= 1 {
			c.reason += "; a larger --timeout may help"
		}
		if ctx.Err() == nil && (reply.Broken || reply.Late) {
			c.probe.Do(func() { c.examine(ctx) })
			c.broken = c.knownTrouble()
		}
		if reply.Broken {
			c.doubt = reply.Reason
		}
	}
	return reply
}

func (c *climb) work(share float64) time.Duration { return time.Duration(share * float64(c.Timeout)) }

func (c *climb) query(q question) Query {
	header := fmt.Sprintf("Sought: %s.\nsat: %s.\nunsat: %s.", c.Meaning, q.sat, q.unsat)
	return Query{Name: c.queryName(q.rung), Script: comment(header) + q.script.Text}
}

// recordIfNone writes down the queries that a goal would have needed without the evaluator.
func (c *climb) recordIfNone(ctx context.Context) {
	if c.queries == 0 && !c.NoExample && c.Effort == Full {
		dry := &climb{Decider: c.Decider, Goal: c.Goal, problem: c.problem, broken: "only recording"}
		dry.direct(ctx)
		if dry.abstract {
			dry.searchAt(ctx, c.Bound, 0)
		}
	}
}

// examine tells a solver that does not work from a query that is hard, so that
// the one is not waited for again.
func (d *Decider) examine(ctx context.Context) {
	b := smt.NewBuilder()
	reply := d.Solver.Check(ctx, b.Script(b.True), smt.Budget{Work: time.Second, Clock: d.Timeout})
	if reply.Status != smt.Sat {
		d.mu.Lock()
		defer d.mu.Unlock()
		d.trouble = cmp.Or(reply.Reason, d.Solver.Name+" says that true has no model")
	}
}

func (d *Decider) knownTrouble() string {
	d.mu.Lock()
	defer d.mu.Unlock()
	return d.trouble
}

func (c *climb) queryName(rung string) string {
	name := strings.Map(func(r rune) rune {
		if r < unicode.MaxASCII && (unicode.IsLetter(r) || unicode.IsDigit(r) || r == '-') {
			return unicode.ToLower(r)
		}
		return '_'
	}, c.Name[:min(len(c.Name), 120)])
	c.mu.Lock()
	defer c.mu.Unlock()
	c.asked[name]++
	return fmt.Sprintf("%s.%02d-%s", name, c.asked[name], rung)
}

// comment keeps text, which may hold a user's names, inside SMT-LIB comments.
func comment(text string) string {
	plain := strings.Map(func(r rune) rune {
		if r != '\n' && !unicode.IsPrint(r) {
			return ' '
		}
		return r
	}, text)
	return "; " + strings.ReplaceAll(plain, "\n", "\n; ") + "\n"
}
