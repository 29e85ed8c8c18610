package check

import (
	"slices"

	"github.com/tightspec/tightspec/core"
	"github.com/tightspec/tightspec/core/eval"
	"github.com/tightspec/tightspec/decide"
	"github.com/tightspec/tightspec/verdict"
)

// This file puts satisfiable and nondegenerate to the hypotheses of a statement that is judged by itself.

// seekExample looks for values that meet the hypotheses, and then for a proof that there are none.
func (t *theorem) seekExample() (verdict.Evidence, *reading) {
	// A type that does not translate is a type variable in the sample too, and may be empty.
	for _, r := range t.readings() {
		if len(r.Hypotheses) == 0 && !r.mayLackValues(r.of) {
			return decide.Replay(core.True, core.Bindings{}), r
		}
	}
	effort := decide.Full
	// Lean is the better judge of what does not translate, and a spec has made every effort for its own theorems.
	if t.unjudged() != "" || len(t.Targets) > 0 {
		effort = decide.Glance
	}
	meeting := func(r *reading, effort decide.Effort) verdict.Evidence {
		p := r.free
		if effort == decide.Full {
			p = p.credited(searchCredit)
		}
		return p.meeting(verdict.Satisfiable, r.of, r.of.clauses, core.True, effort)
	}
	if t.sample != nil {
		if a := meeting(t.sample, decide.Glance); a.Outcome() == verdict.Found || a.Failed() {
			return a, t.sample
		}
	}
	general := verdict.Undecided(t.obstacle())
	if t.general != nil {
		general = meeting(t.general, effort)
	}
	if t.sample != nil && !general.Settled() && effort == decide.Full {
		if a := meeting(t.sample, effort); a.Outcome() == verdict.Found || a.Failed() {
			return a, t.sample
		}
	}
	return t.open(general), t.general
}

// met is the search for values that meet the hypotheses.
func (t *theorem) met() verdict.Evidence {
	a, _ := t.example()
	return a
}

// vacuous reports whether the hypotheses are known to clash.
func (t *theorem) vacuous() bool { return t.met().Outcome() == verdict.None }

// moot is the draft of a check that clashing hypotheses leave nothing to judge.
func (t *theorem) moot(check string) verdict.Draft {
	return t.ask(check).Withheld("not judged: no input meets " + hypothesesOf(t.Name))
}

func (t *theorem) satisfiable() []verdict.Draft {
	if t.absurd() {
		return nil
	}
	a, r := t.example()
	if r == nil {
		return []verdict.Draft{t.ask(verdict.Satisfiable).Absent(a, "")}
	}
	of := r.of
	of.input = t.met
	d := r.free.met(of)
	if d.Verdict() == verdict.Proved && (t.general == nil || len(t.general.Hypotheses) > 0) {
		d.Message += t.atSample(r)
	}
	if d.Verdict() == verdict.Proved && t.Form.Named {
		if hidden, ok := t.hiddenClash(); ok {
			return []verdict.Draft{hidden}
		}
	}
	// An empty container meets its invariant vacuously, and that is as it should be.
	d.Advisory = t.Kind == core.KindProofField && slices.ContainsFunc(r.Hypotheses, falseOutright)
	return []verdict.Draft{d}
}

// hiddenClash returns the finding that the hypotheses clash once those inside the conclusion are among them.
func (t *theorem) hiddenClash() (verdict.Draft, bool) {
	if t.general == nil {
		return verdict.Draft{}, false
	}
	s, whole := t.Statement, *t.Declaration
	s.Declaration, whole.Theorem, whole.Form = &whole, exposed(t.Theorem), core.Form{}
	if len(whole.Hypotheses) == len(t.Hypotheses) || isAbsurd(whole.Theorem) {
		return verdict.Draft{}, false
	}
	if t.sample != nil {
		sample := exposed(t.sample.Theorem)
		whole.Sample = &sample
	}
	d := newTheorem(t.ctx, s, t.decider, t.sparing).satisfiable()[0]
	d.Details = slices.Concat(d.Details, quote(t.Declaration))
	return d, d.Verdict() == verdict.Refuted || d.Failed()
}

// exposed returns a theorem with the variables and the conditions at the head of its conclusion as its own.
func exposed(t core.Theorem) core.Theorem {
	for {
		q, quantified := t.Conclusion.(*core.Quant)
		sides, conditional := core.Operands(t.Conclusion, core.OpImplies)
		inlined, named := core.Inline(t.Conclusion)
		switch {
		case quantified && !q.Exists:
			t.Vars, t.Conclusion = append(slices.Clip(t.Vars), q.Var), q.Body
		case conditional:
			text := core.Format(sides[0])
			condition := core.Clause{Name: text, Text: text, Pos: t.Pos, Term: sides[0]}
			t.Hypotheses, t.Conclusion = append(slices.Clip(t.Hypotheses), condition), sides[1]
		case named:
			t.Conclusion = inlined
		default:
			return t
		}
	}
}

// isAbsurd reports whether a theorem concludes False, or a proposition of which it assumes nothing.
func isAbsurd(t core.Theorem) bool {
	v, isVar := t.Conclusion.(*core.Var)
	return core.IsBool(t.Conclusion, false) || isVar && !core.Mentions(core.All(t.Hypotheses), v)
}

// falseOutright reports whether a hypothesis is false on its face, as x ∈ [] and i < 0 are.
func falseOutright(h core.Clause) bool {
	return slices.ContainsFunc(core.Conjuncts(h.Term), func(part core.Term) bool {
		if sides, ok := core.Operands(part, core.OpLt); ok && sides[1].Type().Kind == core.KindNat {
			part = core.Not(core.Eq(sides[1], core.Number(0, core.NatType)))
		}
		value, _ := eval.Run(part, nil)
		return value == core.Bool(false)
	})
}

func (t *theorem) nondegenerate() []verdict.Draft {
	if t.absurd() {
		return nil
	}
	a, r := t.example()
	if t.vacuous() {
		return t.finding(t.moot(verdict.Nondegenerate))
	}
	blank, unmet := t.ask(verdict.Nondegenerate), verdict.Not(a, "input that meets "+hypothesesOf(t.Name))
	if a.Outcome() != verdict.Found {
		return t.finding(blank.Absent(unmet, ""))
	}
	// A lemma that concludes which value is forced is about that case.
	if t.lemma() && len(outright(r.Conclusion)) > 0 {
		return t.finding(blank.On(unmet, "its conclusion says which value is forced"))
	}
	of := r.of
	of.input = t.met
	d := r.free.unforced(of)
	if r == t.sample && d.Verdict() == verdict.Refuted {
		d = d.Blank().Unknown("%s%s", d.Message, t.atSample(r))
		if t.general != nil {
			d = t.general.free.unforced(t.general.of)
		}
	}
	return t.finding(d)
}
