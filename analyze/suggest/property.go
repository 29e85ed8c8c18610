package suggest

import (
	"slices"

	"github.com/tightspec/tightspec/analyze/compare"
	"github.com/tightspec/tightspec/core"
	"github.com/tightspec/tightspec/core/region"
	"github.com/tightspec/tightspec/core/words"
	"github.com/tightspec/tightspec/decide"
	"github.com/tightspec/tightspec/report"
	"github.com/tightspec/tightspec/verdict"
)

// A Status is how a property stands to the spec.
type Status = report.Standing

// The statuses.
const (
	Implied     = report.PropertyImplied
	Contradicts = report.PropertyContradicts
	New         = report.PropertyNew
	Unknown     = report.PropertyUnknown
)

// A Property is an instance of a general one. Its grade is that of its status.
type Property struct {
	Trial
	Grade
	Kind   Kind
	Status Status
	// Clash, for one that contradicts, has the values on which it does, if there are such.
	Clash core.Bindings

	f *core.Function
}

func (a *adviser) properties(functions []*core.Function) []Property {
	var all []Property
	var forms []form
	var taken []string
	for _, f := range functions {
		for _, each := range formsOf(a.Spec, f) {
			if len(a.Functions) > 1 || a.Interface {
				each = each.asLaw()
			}
			if g, ok := a.word(each.name, each.term(), each.calls != nil, &taken); ok {
				all = append(all, Property{Trial: Trial{guess: g}, Kind: each.kind, Status: Unknown, f: f})
				forms = append(forms, each)
			}
		}
	}
	a.each(len(all), func(i int) { a.place(&all[i], forms[i]) })
	return all
}

// place finds the status of a property.
func (a *adviser) place(p *Property, f form) {
	p.Trial = a.describe(p.guess)
	if p.Realizable.Verdict() != verdict.Proved {
		if clash := a.clash(f); clash.Outcome() == verdict.Found {
			p.Status, p.Grade, p.Clash = Contradicts, Grade{verdict.Not(clash, "")}, clash.Example()
			return
		}
	}
	follows := compare.Entails(a.ctx, a.decider, a.Spec, a.alone(p.guess))
	a.note(follows.Failed(), follows.Reason())
	p.Grade = Grade{follows.Evidence}
	if p.Holds() {
		p.Status = Implied
		return
	}
	realizable := a.realize(&p.Trial)
	switch {
	case p.Realizable.Verdict() == verdict.Refuted:
		p.Status, p.Grade = Contradicts, Grade{verdict.Not(p.Realizable.Evidence, "")}
		if realizable.Witness != nil {
			p.Clash = realizable.Witness.Input
		}
	case p.Verdict() == verdict.Unknown:
	case p.Realizable.Holds():
		p.Status, p.Grade = New, p.Realizable
	default:
		p.Grade = undecided("it does not follow, and " + p.Realizable.Reason())
	}
}

// clash looks for values at which no allowed results of a law's few calls make it true.
func (a *adviser) clash(f form) verdict.Evidence {
	if f.calls == nil || len(a.Functions) > 1 {
		return verdict.Evidence{}
	}
	var results []*core.Var
	var outer, inner, allowed []core.Term
	for _, c := range f.calls {
		results = append(results, c.result)
		point := append(slices.Clone(c.args), c.result)
		allowed = append(allowed, core.Replace(core.Implies(a.pre, a.allowed), a.f.Point(), point))
	}
	for _, guard := range f.guards {
		if core.Mentions(guard, results...) {
			inner = append(inner, guard)
		} else {
			outer = append(outer, guard)
		}
	}
	met := core.Exists(results, core.And(core.And(allowed...), core.Implies(core.And(inner...), f.body)))
	meaning := "values at which " + f.name + " leaves no allowed results"
	return a.find(meaning, f.vars, core.And(core.And(outer...), core.Not(met)), decide.Glance)
}

// A Redundancy is a clause that others imply.
type Redundancy struct {
	Grade
	Clause core.Clause
	By     []string // empty for a clause that is always true
}

// redundancies lists clauses that can all be left out at once, the later of two alike.
func (a *adviser) redundancies() []Redundancy {
	var preconditions []Redundancy
	for _, f := range a.Functions {
		preconditions = append(preconditions, implied(f.Requires, func(rest []core.Clause, c core.Clause) Grade {
			onlyThis := core.And(core.All(rest), core.Not(c.Term))
			return Grade{a.find("an input that only "+c.Name+" leaves out", f.Params, onlyThis, decide.Proof)}
		})...)
	}
	others := implied(slices.Concat(a.Ensures(), a.Laws), func(rest []core.Clause, c core.Clause) Grade {
		follows := compare.Entails(a.ctx, a.decider, a.keeping(rest...), a.keeping(c))
		a.note(follows.Failed(), follows.Reason())
		return Grade{follows.Evidence}
	})
	return append(preconditions, others...)
}

func implied(clauses []core.Clause, follows func(rest []core.Clause, c core.Clause) Grade) (found []Redundancy) {
	for i := len(clauses) - 1; i >= 0; i-- {
		c, rest := clauses[i], slices.Delete(slices.Clone(clauses), i, i+1)
		if c.Typing {
			continue
		}
		if grade := follows(rest, c); grade.Holds() {
			found = slices.Insert(found, 0, Redundancy{Grade: grade, Clause: c})
			// One that is implied only up to a bound may yet be needed.
			if grade.Verdict() == verdict.Proved {
				clauses = rest
			}
		}
	}
	for i, r := range found {
		others := slices.DeleteFunc(slices.Clone(clauses), func(c core.Clause) bool { return c == r.Clause })
		needed := region.Widen(others, func(fewer []core.Clause) bool {
			grade := follows(fewer, r.Clause)
			return grade.Verdict() == verdict.Proved || grade.Holds() && grade.Bound() == r.Bound()
		})
		found[i].By = words.Names(needed)
	}
	return found
}
