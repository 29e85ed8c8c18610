// Package compare says how a change to a spec changed what it allows.
//
// A spec stands for the set of functions that meet it, so a relation is two
// inclusions, and each is decided on its own by Entails. Text plays no part,
// except that a clause which both sides state word for word needs no query.
package compare

import (
	"cmp"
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
		out.relate(ctx, d, p, m.Unchanged)
	}
	return out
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

// explain words the search for what one side allows and the other forbids.
func (p pair) explain(e Entailment, allows, forbids string) []string {
	switch e.Outcome {
	case decide.None:
		return []string{fmt.Sprintf("%s allows nothing that %s forbids", allows, forbids)}
	case decide.NoneSmall:
		return []string{fmt.Sprintf("%s allows nothing that %s forbids, for %s (bounded)", allows, forbids, e.Bound)}
	case decide.Unknown:
		return []string{fmt.Sprintf("whether %s allows something that %s forbids is unknown: %s", allows, forbids, e.Reason)}
	case decide.Found:
	}
	lines := append(slices.Clone(e.Shown), fmt.Sprintf("that breaks %s's %s", forbids, check.Quote(e.Broken)[0]))
	if e.Part != nil && len(core.Statements(e.Broken.Term)) > 1 {
		lines = append(lines, "the part that fails: "+core.Format(e.Part))
	}
	if allows == "NEW" {
		lines = append(lines, p.fate(e.Broken)...)
	}
	if len(e.Others) > 0 {
		lines = append(lines, fmt.Sprintf("nor does %s imply %s", allows, check.List(e.Others)))
	}
	text := fmt.Sprintf("%s allows something that %s forbids:", allows, forbids)
	for _, line := range lines {
		text += "\n" + line
	}
	return []string{text}
}

// namesake returns the ensures, the law or the up_to of s that has c's name, or nil.
func namesake(s *core.Spec, c core.Clause) *core.Clause {
	all := clausesOf(s)[len(s.Requires):]
	if i := slices.IndexFunc(all, func(own core.Clause) bool { return own.Name == c.Name }); i >= 0 {
		return &all[i]
	}
	return nil
}

// fate says what became of a clause of OLD.
func (p pair) fate(c core.Clause) []string {
	now := namesake(p.after, c)
	switch {
	case now == nil:
		return []string{"NEW has no " + c.Name}
	case c.Term != nil && core.Same(now.Term, c.Term):
		return nil
	case check.Quote(*now)[0] != check.Quote(c)[0]:
		return []string{"NEW has " + check.Quote(*now)[0]}
	}
	under := defsUnder(now.Term)
	changed := slices.DeleteFunc(slices.Clone(p.changed), func(d *core.Def) bool { return !slices.Contains(under, d) })
	places := each(changed, func(d *core.Def) string { return fmt.Sprintf("%s (%s)", d.Name, d.Pos) })
	lines := []string{fmt.Sprintf("%s reads as it did, but rests on a change to %s", c.Name, cmp.Or(check.List(places), "a definition"))}
	for _, part := range core.Statements(now.Term) {
		same := func(old core.Statement) bool { return core.Same(old.Term(), part.Term()) }
		if len(changed) == 0 && c.Term != nil && !slices.ContainsFunc(core.Statements(c.Term), same) {
			lines = append(lines, "it now says: "+core.Format(part.Term()))
		}
	}
	return lines
}

// narrowing points out new preconditions. One may leave the allowed functions as they were, and still hide a gap from check.
func (p pair) narrowing() []string {
	added := slices.DeleteFunc(slices.Clone(p.after.Requires), func(c core.Clause) bool { return includes(core.All(p.before.Requires), c.Term) })
	if len(added) == 0 {
		return nil
	}
	return []string{"the inputs that `tightspec check` judges may have changed, with the precondition " + check.Quote(added...)[0]}
}
