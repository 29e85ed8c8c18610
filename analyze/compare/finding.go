package compare

import (
	"cmp"
	"slices"

	"github.com/samber/lo"

	"github.com/tightspec/tightspec/core/words"
	"github.com/tightspec/tightspec/lean/shape"
	"github.com/tightspec/tightspec/verdict"
)

// change returns the result for one statement.
func (e *Edit) change() Change {
	s := e.latest()
	d := verdict.Ask(s.Pos, e.function(), verdict.NoWeaker, s.Name)
	if e.Then == nil {
		d = d.On(verdict.InText(false), "stronger: only NEW has it")
		return Change{Relation: Stronger, Result: verdict.Alone(d)}
	}
	forward, backward := e.forward, e.backward
	if forward.Outcome() == verdict.Open && !forward.Failed() && e.takesAway() && e.Doubt == "" {
		forward = loss{Evidence: verdict.InText(true)}
	}
	c := Change{Forward: e.entailment(forward), Backward: e.entailment(backward)}
	c.Relation = relation(*c.Forward, *c.Backward)
	switch {
	case forward.Failed() || backward.Failed():
		d = d.On(verdict.All(forward.Evidence, backward.Evidence), "")
	case forward.Outcome() == verdict.Found:
		c.Relation = lo.Ternary(c.Relation == Incomparable, Incomparable, Weaker)
		d = e.weaker(d, c.Relation, forward)
		d.Witness, d.Advisory = c.Forward.Witness, e.Then.IsPrivate
	case forward.Holds():
		d = passing(d, c.Relation, forward.Evidence, backward.Evidence)
		d.Details = e.madeUpFor()
		d.Advisory = d.Function == ""
	case e.Doubt != "":
		d = d.Unknown("it seems to be removed, but %s", e.Doubt)
	default:
		d = d.Unknown("the relation is unknown")
		d.Details = append(each(e.rewritings(), step.String), lo.Compact([]string{forward.Reason()})...)
		// A reviewer sees a new statement in the diff. A change beneath an old one can be anywhere.
		isLemma := d.Function == "" && s.asserts() && !e.changesType()
		d.Advisory = e.Then.IsPrivate || isLemma && !slices.ContainsFunc(e.beneath, (*shape.Constant).Hidden)
	}
	c.Result = verdict.Alone(d)
	return c
}

func (s step) String() string { return s.text }

// takesAway reports whether NEW no longer states the theorem, or some part of its conclusion.
// That counts until the rest is shown to imply it.
func (e *Edit) takesAway() bool {
	if e.Now == nil || e.Then.Name != e.Now.Name {
		return true
	}
	l := e.lineup
	return len(l.Conclusion.Lost) > 0 && l.Conclusion.Known() && len(l.Hypotheses.Lost) == 0
}

func (e *Edit) madeUpFor() []string {
	switch {
	case len(e.forward.by) > 0:
		return []string{"what OLD said follows from " + words.List(lo.Uniq(e.forward.by))}
	case e.forward.together:
		return []string{"what OLD said follows from the theorems of NEW"}
	}
	return nil
}

func (e *Edit) weaker(d verdict.Draft, relation Relation, l loss) verdict.Draft {
	steps := e.steps()
	d.Details, d.Question = each(steps, step.String), "is that meant to be given up?"
	var how string
	switch {
	case e.Now == nil:
		how = "it was removed"
		d.Details = []string{"OLD has: " + e.Then.Text}
	case len(e.beneath) > 0:
		how = "it rests on a change to " + words.List(each(e.beneath, func(c *shape.Constant) string { return c.Name }))
	case e.swapsQuantifiers():
		how = "its quantifiers were swapped"
	case l.Basis() == verdict.ByText && e.Then.Name != e.Now.Name:
		how = "it takes the place of " + e.Then.Name
	case l.narrowed:
		how = "its hypotheses admit fewer values"
	default:
		how = "its conclusion was loosened"
	}
	switch {
	case l.Basis() == verdict.ByText:
		d.Details = append(d.Details, "the rest of NEW was not shown to imply what is gone")
	case l.narrowed:
		d.Details = append(d.Details, l.shown+"the hypotheses of OLD hold, and this one of NEW fails: "+e.textOf(l))
	default:
		d.Details = append(d.Details, l.shown+"the conclusion of NEW holds, and this part of OLD's fails: "+e.textOf(l))
	}
	if relation == Incomparable {
		return d.On(l.Evidence, "%s is incomparable: stronger in one way, and weaker in that %s", d.Subject, how)
	}
	return d.On(l.Evidence, "%s is weaker: %s", d.Subject, how)
}

// textOf returns the part that a witness fails as it was written, if only one can be meant.
func (e *Edit) textOf(l loss) string {
	h, c := e.lineup.Hypotheses, e.lineup.Conclusion
	switch {
	case len(e.beneath) > 0 || !e.lineup.Variables.Kept():
	case l.narrowed && len(h.Gained) == 1:
		return e.Now.Hypotheses[h.Gained[0]].Text
	case !l.narrowed && len(c.Lost) == 1:
		return e.Then.Conclusion[c.Lost[0]].Text
	}
	return l.part
}

// entailment returns a loss as a direction. Its witness lists the steps, so a baseline does not cover a further one.
func (e *Edit) entailment(l loss) *Entailment {
	out := &Entailment{Evidence: l.Because(cmp.Or(l.Reason(), "it was not settled"))}
	if l.Outcome() != verdict.Found {
		return out
	}
	out.Witness, out.printed = &verdict.Witness{Input: l.input, Clauses: each(e.steps(), step.String)}, l.printed
	return out
}
