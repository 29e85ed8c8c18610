package decide

import (
	"context"
	"fmt"
	"slices"
	"strings"

	"github.com/tightspec/tightspec/core"
	"github.com/tightspec/tightspec/core/eval"
	"github.com/tightspec/tightspec/smt"
	"github.com/tightspec/tightspec/verdict"
)

const (
	briefSize = 3
	// Each size costs several times the last, so past this share of the budget the next is not tried.
	lastAffordable = 0.2
	// Under this share, sizes are skipped.
	cheap   = 0.003
	longest = 130
)

// search has the solver look among values of growing size.
func (c *climb) search(ctx context.Context, upTo int) {
	next := min(max(c.size+1, 2), upTo)
	for c.size < upTo && !c.exhausted && !c.hasModel && !c.answer.Settled() {
		c.size = next
		spent := c.searchAt(ctx, c.size, searchShare)
		c.exhausted = c.exhausted || spent > lastAffordable && c.Bound <= DefaultBound
		next++
		if spent < cheap {
			next = min(2*c.size, upTo)
		}
	}
}

// searchAll searches every size up to the bound.
func (c *climb) searchAll(ctx context.Context) { c.search(ctx, c.Bound) }

// searchBriefly searches the smallest sizes, and all where an example is expected.
func (c *climb) searchBriefly(ctx context.Context) {
	c.search(ctx, min(briefSize, c.Bound))
	if c.Expected && c.Effort == Full {
		c.searchAll(ctx)
	}
}

// searchFirst starts a long climb with the search, where an example is expected.
func (c *climb) searchFirst(ctx context.Context) {
	if c.Expected && c.long {
		c.searchAll(ctx)
	}
}

// searchLong looks at lists just longer than the formula's own constants, and as long as its own lists and strings.
func (c *climb) searchLong(ctx context.Context) {
	isList := func(t *core.Type) bool { return t.Is(core.ListData) }
	if c.narrow || !slices.ContainsFunc(c.vars, func(v *core.Var) bool { return v.T.Has(isList) }) {
		return
	}
	var sizes []int
	core.WalkDeep(c.formula, core.UserCode, func(t core.Term) {
		if lit, ok := t.(*core.Lit); ok {
			if size := lengthFor(lit); c.Bound < size && size <= longest {
				sizes = append(sizes, size)
			}
		}
	})
	slices.Sort(sizes)
	sizes = slices.Compact(sizes)
	if len(sizes) > 3 {
		sizes = []int{sizes[0], sizes[len(sizes)/2], sizes[len(sizes)-1]}
	}
	for _, size := range sizes {
		if !c.exhausted && !c.answer.Settled() {
			c.exhausted = c.searchAt(ctx, size, proofShare) > lastAffordable || c.exhausted
		}
	}
}

// lengthFor returns the length of list that a literal calls for, or 0.
func lengthFor(lit *core.Lit) int {
	if _, ok := lit.T.Sequence(); ok {
		return len(core.Elements(lit.T, lit.Value))
	}
	if lit.T.Numeric() {
		if k, small := lit.Value.(core.Int).Small(); small && k < longest {
			return int(k) + 1
		}
	}
	return 0
}

// searchAt returns the share of its budget that it spent.
func (c *climb) searchAt(ctx context.Context, size int, share float64) float64 {
	enc, err := c.encodeBounded(ctx, size, c.narrow)
	if err != nil {
		return c.narrowed(ctx, size, share, err.Error())
	}
	if c.Effort != Full || enc.Quantified() {
		share /= 3
	}
	words := describe(enc.Sized, size, c.narrow)
	q := question{rung: fmt.Sprintf("size-%d", size), script: enc.Covering(), share: share, unrolled: true,
		sat: "the model may be one; it counts once replayed", unsat: "there is none with " + words}
	if enc.Vacuous {
		q.unsat = "nothing"
	} else if words == "" {
		q.unsat = noneAtAll
	}
	reply := smt.Reply{Status: smt.Unsat}
	if !enc.Empty() || c.Solver == nil || c.broken != "" {
		reply = c.ask(ctx, q)
	}
	switch {
	case reply.Status == smt.Unsat && enc.Vacuous:
	case reply.Status == smt.Unsat && words == "":
		c.answer = verdict.Excluded(verdict.BySolver)
	case reply.Status == smt.Unsat:
		if !c.narrow || size > c.covered.size {
			c.covered, c.answer = bound{size, c.narrow}, verdict.ExcludedUpTo(verdict.BySolver, words)
		}
	case reply.Status == smt.Sat && enc.Cut:
		c.reserve = 0 // an example is near
		q.rung, q.script, q.unsat = q.rung+"-unrolled", enc.Examples(), "nothing, as recursion was cut short"
		c.read(ctx, enc, c.ask(ctx, q))
		if !c.answer.Settled() {
			return c.narrowed(ctx, size, share, "recursion goes deeper than the bound")
		}
	case reply.Status == smt.Sat:
		c.read(ctx, enc, reply)
	case c.broken != "":
	default:
		c.read(ctx, enc, reply)
		if c.answer.Outcome() == verdict.Open && size <= briefSize {
			return c.narrowed(ctx, size, share, c.reason)
		}
		c.exhausted = true
	}
	if c.credit != nil {
		return max(reply.Spent, float64(readingCost(q.script))/float64(c.work(share)))
	}
	return reply.Spent
}

// narrowed tries a size again with numbers bounded too, or else ends the search.
func (c *climb) narrowed(ctx context.Context, size int, share float64, reason string) float64 {
	c.reason = reason
	if c.narrow || c.answer.Basis() == verdict.BySolver {
		c.exhausted = true
		return 1
	}
	c.narrow = true
	return c.searchAt(ctx, size, share)
}

func describe(sized []*core.Var, size int, numbers bool) string {
	parts := eval.Sizes(sized, size)
	if numbers && slices.ContainsFunc(sized, func(v *core.Var) bool { return v.T.Numeric() }) {
		parts = append(parts, fmt.Sprintf("numbers of magnitude up to %d", size))
	}
	return strings.Join(parts, ", ")
}
