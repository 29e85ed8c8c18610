// Package compare says how a change to a spec changed what it allows.
//
// A spec stands for the set of functions that meet it, so a relation is two
// inclusions, and each is decided on its own by Entails. Text plays no part,
// except that a clause which both sides state word for word needs no query.
package compare

import (
	"context"
	"fmt"
	"slices"
	"sync"

	"github.com/tightspec/tightspec/check"
	"github.com/tightspec/tightspec/core"
	"github.com/tightspec/tightspec/decide"
)

// The names under which results are reported, besides those of package check.
const (
	// NoWeaker is the property that NEW allows nothing that OLD forbade.
	NoWeaker = "compare"
	// NoNewWaiver is the property that NEW waives nothing that OLD did not.
	NoNewWaiver = "no-new-waiver"
)

// A Relation describes NEW.
type Relation string

// The relations.
const (
	Equivalent   Relation = "equivalent"
	Stronger     Relation = "stronger"
	Weaker       Relation = "weaker"
	Incomparable Relation = "incomparable"
	Unknown      Relation = "unknown"
)

// A Change is the relation of one function's specs. Its verdict is Refuted if
// NEW allows something that OLD forbade, and otherwise that of the relation.
type Change struct {
	check.Result
	Relation Relation
	// Forward is whether NEW implies OLD, and Backward whether OLD implies NEW.
	// Both are nil unless the function is on both sides.
	Forward, Backward *check.Result
}

// An Outcome is all that comparing the specs of some functions came to.
type Outcome struct {
	Changes  []Change
	Findings []check.Result // which leave the relation alone
	Errors   []*core.Error
	Warnings []*core.Error
}

// Run compares the two sides of a match.
func Run(ctx context.Context, d *decide.Decider, m Match) (out Outcome) {
	for _, s := range slices.Concat(m.Before, m.After) {
		out.Errors = append(out.Errors, check.Validate(ctx, s, d)...)
	}
	if len(out.Errors) > 0 {
		return out
	}
	out.Changes, out.Findings = m.oneSided(), newWaivers(m)
	switch {
	case len(m.After) == 0:
	case len(m.Before) == 0:
		out.realizability(check.NewInquiry(ctx, m.After[0], d).Realizable(), nil)
	default:
		p, err := align(together(m.Before), together(m.After))
		if err != nil {
			return Outcome{Errors: []*core.Error{err}}
		}
		out.relate(ctx, d, p, m.unchanged())
	}
	out.doubt(ctx, d, m)
	return out
}

// doubt withholds what was proved of a spec whose theorems may have changed unseen, or whose
// preconditions clash, and reports each of NEW's premises that is then shown to be impossible.
func (out *Outcome) doubt(ctx context.Context, d *decide.Decider, m Match) {
	for _, s := range m.Shifts {
		out.withhold(s.reason())
	}
	for _, s := range m.Before {
		if len(m.After) > 0 && check.NewInquiry(ctx, s, d).Vacuous() {
			out.withhold("no input was found that meets the preconditions of OLD")
		}
	}
	for _, s := range m.After {
		inquiry := check.NewInquiry(ctx, s, d)
		if inquiry.Vacuous() {
			out.withhold("no input was found that meets the preconditions of NEW")
		} else if len(m.Shifts) == 0 {
			continue
		}
		for _, r := range inquiry.Satisfiable() {
			if r.Verdict == core.Refuted || r.Failed {
				out.Findings = append(out.Findings, r)
			}
		}
	}
}

// withhold makes unknown each relation that would pass, and each direction that was found to hold.
func (out *Outcome) withhold(reason string) {
	for i := range out.Changes {
		c := &out.Changes[i]
		if c.Verdict != core.Proved && c.Verdict != core.Bounded {
			continue
		}
		c.Relation = Unknown
		c.Result = check.Result{Pos: c.Pos, Function: c.Function, Check: c.Check, Subject: c.Subject, Failed: c.Failed,
			Message: "the relation is unknown", Details: []string{reason}}
		for _, side := range []*check.Result{c.Forward, c.Backward} {
			if side != nil && side.Verdict != core.Refuted {
				*side = check.Result{Message: reason}
			}
		}
	}
}

func together(specs []*core.Spec) *core.Spec {
	if len(specs) == 1 {
		return specs[0]
	}
	var functions []*core.Function
	for _, s := range specs {
		functions = append(functions, s.Functions...)
	}
	return over(functions, specs...)
}

func (out *Outcome) relate(ctx context.Context, d *decide.Decider, p pair, unchanged bool) {
	forward := Entailment{Answer: decide.Answer{Outcome: decide.None, Evidence: core.ByEnumeration}}
	backward := forward
	if !unchanged {
		forward, backward = Entails(ctx, d, p.after, p.before), Entails(ctx, d, p.before, p.after)
	}
	if forward.Outcome == decide.None && backward.Outcome == decide.None {
		out.Changes = append(out.Changes, p.change(forward, backward))
		return
	}
	// A spec that no function meets implies every other, whatever it says of single inputs.
	now := check.NewInquiry(ctx, p.after, d).Realizable()
	then := sync.OnceValue(func() check.Result { return check.NewInquiry(ctx, p.before, d).Realizable() })
	empty := Entailment{Answer: decide.Answer{Outcome: decide.None, Evidence: core.BySolver}}
	wasEmpty := (backward.Outcome != decide.None || now.Verdict == core.Refuted) && then().Verdict == core.Refuted
	switch {
	case now.Verdict == core.Refuted && wasEmpty:
		forward = Entailment{Answer: decide.Answer{Reason: "no function meets either spec: `tightspec check` shows why"}}
		backward = forward
	case now.Verdict == core.Refuted:
		forward = empty
	case wasEmpty:
		backward = empty
	}
	change := p.change(forward, backward)
	if wasEmpty && now.Verdict != core.Refuted {
		change.Details = append(change.Details, "no function met OLD")
	}
	out.Changes = append(out.Changes, change)
	if now.Verdict == core.Refuted || now.Failed || change.Verdict == core.Proved || change.Verdict == core.Bounded {
		out.realizability(now, then)
	}
}

// realizability reports whether NEW is still met by some function. A doubt
// counts in the exit code only if nothing is known, and something was of OLD.
func (out *Outcome) realizability(now check.Result, then func() check.Result) {
	switch {
	case now.Verdict == core.Proved:
	case now.Verdict == core.Refuted || now.Failed || now.Verdict == core.Unknown && then != nil && then().Verdict != core.Unknown:
		out.Findings = append(out.Findings, now)
	default:
		out.Warnings = append(out.Warnings, &core.Error{Pos: now.Pos, Message: fmt.Sprintf("%s is not proved realizable; what is known: %s", now.Function, now.Message)})
	}
}

func holds(e Entailment) bool { return e.Outcome == decide.None || e.Outcome == decide.NoneSmall }

func relation(forward, backward Entailment) Relation {
	switch {
	case holds(forward) && holds(backward):
		return Equivalent
	case holds(forward) && backward.Outcome == decide.Found:
		return Stronger
	case forward.Outcome == decide.Found && holds(backward):
		return Weaker
	case forward.Outcome == decide.Found && backward.Outcome == decide.Found:
		return Incomparable
	}
	return Unknown
}

func (p pair) change(forward, backward Entailment) Change {
	name := p.after.Name()
	c := Change{Relation: relation(forward, backward), Forward: direction(forward), Backward: direction(backward)}
	c.Result = check.Result{Pos: p.after.Pos, Function: name, Check: NoWeaker, Failed: forward.Failed || backward.Failed,
		Details: slices.Concat(p.explain(forward, "NEW", "OLD"), p.explain(backward, "OLD", "NEW"))}
	switch {
	case forward.Outcome == decide.Found:
		c.Verdict, c.Evidence, c.Witness = core.Refuted, core.ByReplay, forward.Witness
		c.Message = name + " " + map[Relation]string{Weaker: "is weaker", Incomparable: "is incomparable: weaker in one way, and stronger in another",
			Unknown: "is weaker or incomparable"}[c.Relation]
		if now := namesake(p.after, forward.Broken); now != nil && now.Pos.Line > 0 {
			c.Pos = now.Pos
		}
		c.Question = "is that meant to be allowed?"
	case c.Relation == Unknown:
		c.Message = "the relation is unknown"
	default:
		both := forward.Answer
		if c.Relation == Equivalent {
			both = check.Weakest(both, backward.Answer)
		}
		settled := direction(Entailment{Answer: both})
		c.Verdict, c.Evidence, c.Bound = settled.Verdict, settled.Evidence, settled.Bound
		if c.Message = string(c.Relation); c.Relation == Equivalent && c.Verdict == core.Proved {
			c.Details = nil
		}
	}
	if c.Verdict != core.Refuted {
		c.Details = append(c.Details, p.narrowing()...)
	}
	return c
}

func direction(e Entailment) *check.Result {
	return &check.Result{Verdict: e.Absence(), Evidence: e.Evidence, Bound: e.Bound, Message: e.Reason, Witness: e.Witness}
}
