package compare

import (
	"context"
	"slices"
	"sync"

	"github.com/tightspec/tightspec/check"
	"github.com/tightspec/tightspec/core"
	"github.com/tightspec/tightspec/decide"
	"github.com/tightspec/tightspec/verdict"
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

// A Change is the relation of one function's specs, or of one statement. Its verdict is Refuted if
// NEW allows something that OLD forbade, and otherwise that of the relation.
type Change struct {
	verdict.Result
	Relation Relation
	// Forward is whether NEW implies OLD, and Backward whether OLD implies NEW.
	// Both are nil for a function on one side only, and for a statement that only NEW has.
	Forward, Backward *Entailment
}

// An Outcome is all that comparing the specs of some functions came to.
type Outcome struct {
	Edits    []*Edit
	Changes  []Change
	Findings []verdict.Result // which leave the relation alone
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
	case m.unchanged():
		same := Entailment{Evidence: verdict.InText(false)}
		now := together(m.After)
		out.Changes = append(out.Changes, pair{before: now, after: now}.change(same, same))
		return out
	case len(m.Before) == 0:
		out.realizability(check.NewInquiry(ctx, m.After[0], d).Realizable(), nil)
	default:
		p, err := align(together(m.Before), together(m.After), m.sameConstant)
		if err != nil {
			return Outcome{Errors: []*core.Error{err}}
		}
		out.relate(ctx, d, p)
	}
	out.doubt(ctx, d, m)
	return out
}

// doubt withholds what was proved of a spec whose theorems may have changed unseen, or whose
// preconditions clash, and reports each of NEW's premises that is then shown to be impossible.
func (out *Outcome) doubt(ctx context.Context, d *decide.Decider, m Match) {
	shifts := m.shifts()
	for _, reason := range shifts {
		out.withhold(func(verdict.Draft) string { return reason }, reason)
	}
	for _, s := range m.Before {
		if len(m.After) > 0 {
			premises := check.NewInquiry(ctx, s, d).Premises()
			out.withhold(premises.Doubt, "no input was found that meets the preconditions of OLD")
		}
	}
	for _, s := range m.After {
		inquiry := check.NewInquiry(ctx, s, d)
		out.withhold(inquiry.Premises().Doubt, "no input was found that meets the preconditions of NEW")
		if len(shifts) == 0 && !inquiry.Premises().Vacuous() {
			continue
		}
		for _, r := range inquiry.Satisfiable() {
			if r.Verdict() == verdict.Refuted || r.Failed() {
				out.Findings = append(out.Findings, r)
			}
		}
	}
}

// withhold makes unknown each relation that would pass and is in doubt, and its directions that were found to hold.
func (out *Outcome) withhold(doubt func(verdict.Draft) string, reason string) {
	for i := range out.Changes {
		c := &out.Changes[i]
		if !c.Holds() || doubt(c.Draft()) == "" {
			continue
		}
		c.Relation, c.Result = Unknown, verdict.Alone(c.Draft().Withheld("the relation is unknown"))
		c.Details = []string{reason}
		for _, side := range []*Entailment{c.Forward, c.Backward} {
			if side != nil && side.Outcome() != verdict.Found {
				*side = Entailment{Evidence: verdict.Undecided(reason)}
			}
		}
	}
}

func together(specs []*core.Spec) *core.Spec {
	if len(specs) == 1 {
		return specs[0]
	}
	return over(functionsOf(specs), specs...)
}

func (out *Outcome) relate(ctx context.Context, d *decide.Decider, p pair) {
	forward, backward := Entails(ctx, d, p.after, p.before), Entails(ctx, d, p.before, p.after)
	if forward.Outcome() == verdict.None && backward.Outcome() == verdict.None {
		out.Changes = append(out.Changes, p.change(forward, backward))
		return
	}
	// A spec that no function meets implies every other, whatever it says of single inputs.
	now := check.NewInquiry(ctx, p.after, d).Realizable()
	then := sync.OnceValue(func() verdict.Result { return check.NewInquiry(ctx, p.before, d).Realizable() })
	mayHaveBeenEmpty := backward.Outcome() != verdict.None || now.Verdict() == verdict.Refuted
	wasEmpty := mayHaveBeenEmpty && then().Verdict() == verdict.Refuted
	switch {
	case now.Verdict() == verdict.Refuted && wasEmpty:
		forward = Entailment{Evidence: verdict.Undecided("no function meets either spec: `tightspec check` shows why")}
		backward = forward
	case now.Verdict() == verdict.Refuted:
		forward = Entailment{Evidence: verdict.Not(now.Evidence(), "")}
	case wasEmpty:
		backward = Entailment{Evidence: verdict.Not(then().Evidence(), "")}
	}
	change := p.change(forward, backward)
	if wasEmpty && now.Verdict() != verdict.Refuted {
		change.Details = append(change.Details, "no function met OLD")
	}
	out.Changes = append(out.Changes, change)
	if now.Verdict() == verdict.Refuted || now.Failed() || change.Holds() {
		out.realizability(now, then)
	}
}

// realizability reports whether NEW is still met by some function. A doubt
// counts in the exit code only if nothing is known, and something was of OLD.
func (out *Outcome) realizability(now verdict.Result, then func() verdict.Result) {
	switch {
	case now.Verdict() == verdict.Proved:
	case now.Verdict() == verdict.Refuted, now.Failed(),
		now.Verdict() == verdict.Unknown && then != nil && then().Verdict() != verdict.Unknown:
		out.Findings = append(out.Findings, now)
	default:
		const format = "%s is not proved realizable; what is known: %s"
		out.Warnings = append(out.Warnings, core.Errorf(now.Pos, format, now.Function, now.Message))
	}
}

func relation(forward, backward Entailment) Relation {
	switch {
	case forward.Holds() && backward.Holds():
		return Equivalent
	case forward.Holds() && backward.Outcome() == verdict.Found:
		return Stronger
	case forward.Outcome() == verdict.Found && backward.Holds():
		return Weaker
	case forward.Outcome() == verdict.Found && backward.Outcome() == verdict.Found:
		return Incomparable
	}
	return Unknown
}

func (p pair) change(forward, backward Entailment) Change {
	name := p.after.Name()
	c := Change{Relation: relation(forward, backward), Forward: &forward, Backward: &backward}
	d := verdict.Ask(p.after.Pos, name, verdict.NoWeaker, "")
	d.Details = slices.Concat(p.explain(forward, "NEW", "OLD"), p.explain(backward, "OLD", "NEW"))
	switch {
	case forward.Failed() || backward.Failed():
		d = d.On(verdict.All(forward.Evidence, backward.Evidence), "")
	case forward.Outcome() == verdict.Found:
		d = d.On(forward.Evidence, "%s %s", name, map[Relation]string{
			Weaker:       "is weaker",
			Incomparable: "is incomparable: weaker in one way, and stronger in another",
			Unknown:      "is weaker or incomparable",
		}[c.Relation])
		d.Witness, d.Question = forward.Witness, "is that meant to be allowed?"
		if now := namesake(p.after, forward.Broken); now != nil && now.Pos.Line > 0 {
			d.Pos = now.Pos
		}
	case c.Relation == Unknown:
		d = d.Unknown("the relation is unknown")
	case c.Relation == Equivalent:
		d = d.On(verdict.All(forward.Evidence, backward.Evidence), "%s", c.Relation)
		if d.Verdict() == verdict.Proved {
			d.Details = nil
		}
	default:
		d = d.On(forward.Evidence, "%s", c.Relation)
	}
	if d.Verdict() != verdict.Refuted {
		d.Details = append(d.Details, p.narrowing()...)
	}
	c.Result = verdict.Alone(d)
	return c
}
