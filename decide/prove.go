package decide

import (
	"context"
	"fmt"
	"slices"

	"github.com/tightspec/tightspec/core"
	"github.com/tightspec/tightspec/encode"
	"github.com/tightspec/tightspec/smt"
	"github.com/tightspec/tightspec/verdict"
)

// The shares of the time-out that the rungs get.
const (
	exactShare  = 0.2
	proofShare  = 0.02
	searchShare = 0.08
	// saturationShare is for one length of chain.
	saturationShare = 0.12
	// briefShare is for a query that is unlikely to be answered.
	briefShare = 0.008
)

// How far recursive calls are unfolded.
const (
	shallow   = 1
	inductive = 2
	deep      = 3
)

// An attempt is one way to put a problem to the solver for a proof.
type attempt struct {
	rung  string
	depth int
	// plainly leaves out the library's facts.
	plainly bool
	// byModels has the solver take instances of quantifiers from its models, not from triggers.
	byModels bool
	// tame says that the problem has lost the laws that may have used up the budget.
	tame bool
}

// How many uses of quantifiers may build on each other. A recurrence feeds itself
// for ever, while each step along a list takes an axiom or two.
const (
	arithmeticChain = 4
	listChain       = 8
)

// What the answers to a query over all values mean.
const (
	noneAtAll = "there is none, of any size"
	saysLess  = "nothing, as the query says less than the spec"
)

// direct puts the whole question to the solver. Where the formula needs no list,
// tree or recursion, a model is an example too.
func (c *climb) direct(ctx context.Context) {
	enc, err := c.encodeUnbounded(ctx, c.problem, encode.Unfolding{Depth: shallow})
	if err != nil {
		c.reason = err.Error()
		return
	}
	c.abstract = enc.Abstract()
	c.recursive = enc.Recursive() || slices.ContainsFunc(c.vars, isFunction)
	if c.abstract || c.recursive && enc.Quantified() {
		c.prove(ctx, c.problem, attempt{rung: "all-sizes", depth: shallow})
		return
	}
	share := exactShare
	if c.Effort != Full {
		share /= 4
	}
	reply := c.ask(ctx, question{rung: "exact", script: enc.Examples(), share: share,
		sat: "the model is one, once replayed", unsat: noneAtAll})
	if reply.Status == smt.Unsat {
		c.answer = verdict.Excluded(verdict.BySolver)
		return
	}
	c.narrow, c.exhausted = true, reply.Status == smt.Sat
	c.read(ctx, enc, reply)
}

func isFunction(v *core.Var) bool { return v.T.Kind == core.KindFunc }

// read replays the model of a reply, if it has one.
func (c *climb) read(ctx context.Context, enc *encode.Encoding, reply smt.Reply) {
	if reply.Model == nil || c.NoExample {
		return
	}
	c.hasModel = c.hasModel || reply.Status == smt.Sat && enc.Faithful && !enc.Exact
	candidate, ok := enc.Read(reply.Model)
	switch {
	case !ok && reply.Status == smt.Sat:
		c.doubt = "a possible example holds values of a type about which nothing is known"
	case ok && reply.Status == smt.Sat:
		c.replay(ctx, candidate, enc.Exact)
	case ok:
		doubt := c.doubt
		c.replay(ctx, candidate, false)
		c.doubt = doubt
	}
}

// prove asks whether p has values of any size, and can only conclude that it has not.
func (c *climb) prove(ctx context.Context, p problem, how attempt) {
	p = c.forProof(p)
	enc, err := c.encodeUnbounded(ctx, p, encode.Unfolding{Depth: how.depth, NoFacts: how.plainly})
	if err != nil {
		c.reason = err.Error()
		return
	}
	c.knowing = c.knowing || enc.Facts()
	q := question{rung: how.rung, script: enc.Bare(), share: proofShare, sat: saysLess, unsat: noneAtAll}
	if !how.byModels {
		q.triggers = arithmeticChain
		if enc.Abstract() {
			q.triggers = listChain
		}
	}
	first := c.queries == 0
	if (c.budgetExhausted && c.abstract || c.long && how.depth > shallow) && !how.tame || how.byModels || how.plainly {
		q.share = briefShare
	}
	var reply smt.Reply
	// Often only equal factors need give equal products, and a solver that knows more loses its way.
	if linear := q; !how.byModels && q.script.Nonlinear {
		linear.rung, linear.script, linear.share = how.rung+"-linear", q.script.Linear(), briefShare
		reply = c.ask(ctx, linear)
	}
	if reply.Status != smt.Unsat {
		reply = c.ask(ctx, q)
	}
	if first && reply.Spent >= 1 {
		c.budgetExhausted = true
	}
	if reply.Status == smt.Unsat {
		c.answer = verdict.Excluded(verdict.BySolver)
	}
}

// unfold unfolds definitions further, and gives quantifiers more terms to match.
func (c *climb) unfold(ctx context.Context) {
	p := c.mentioning(slices.Concat(listEnds(c.problem), atConstants(c.problem)))
	if !c.budgetExhausted && (c.abstract && c.recursive || len(p.vars) > len(c.vars) && (c.abstract || c.recursive)) {
		c.prove(ctx, p, attempt{rung: "unfolded", depth: deep})
	}
}

// saturate takes every instance of the quantifiers, in ever longer chains. A solver that is left to choose
// may follow one chain for ever. It is dear, so it has no short try,
// and is for a goal that small sizes have made likely.
func (c *climb) saturate(ctx context.Context) {
	if !c.abstract || c.answer.Outcome() != verdict.NoneSmall || c.credit != nil && !c.long {
		return
	}
	enc, err := c.encodeUnbounded(ctx, c.forProof(c.problem), encode.Unfolding{Depth: shallow})
	if err != nil {
		return
	}
	q := question{script: enc.Bare(), share: saturationShare, eager: true, sat: saysLess, unsat: noneAtAll}
	if q.script.Nonlinear && c.credit != nil {
		q.share /= 4
	}
	for _, q.triggers = range []int{2, 3} {
		q.rung = fmt.Sprint("saturated-", q.triggers)
		reply := c.ask(ctx, q)
		if reply.Status == smt.Unsat {
			c.answer = verdict.Excluded(verdict.BySolver)
		}
		if reply.Status == smt.Unsat || reply.Spent >= 1 {
			return
		}
	}
}

// instantiate lets the solver choose instances of quantifiers from its own models.
func (c *climb) instantiate(ctx context.Context) {
	if (c.abstract || c.recursive) && !c.budgetExhausted {
		c.prove(ctx, c.problem, attempt{rung: "instantiated", depth: shallow, byModels: true})
	}
}

// induct tries inductions. One about an unknown function gains from a long try. Another does only without
// the library's facts, and only where small sizes have made it likely.
func (c *climb) induct(ctx context.Context) {
	plainOnly := c.long && !slices.ContainsFunc(c.vars, isFunction)
	if !c.recursive || plainOnly && c.answer.Outcome() != verdict.NoneSmall {
		return
	}
	// A solver that drowns in the formula does so with a hypothesis beside it too, until laws or facts are taken out.
	drowned := c.credit != nil && c.budgetExhausted || plainOnly
	for _, step := range inductions(c.problem, c.Library) {
		if !drowned {
			c.prove(ctx, step.mentioning(atConstants(c.problem)), attempt{rung: "induction", depth: inductive})
		}
		if c.answer.Settled() {
			return
		}
		if few, ok := step.instantiated(); ok {
			c.prove(ctx, few, attempt{rung: "induction-instances", depth: shallow, tame: true})
		} else if c.knowing && (!c.long || plainOnly) {
			c.prove(ctx, step.problem, attempt{rung: "induction-equations", depth: inductive, plainly: true})
		}
		if c.answer.Settled() {
			return
		}
	}
	if along, ok := alongDefinition(c.problem); ok && !drowned {
		c.prove(ctx, along, attempt{rung: "induction-definition", depth: inductive})
	}
}
