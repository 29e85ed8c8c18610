package check

import (
	"fmt"
	"slices"

	"github.com/tightspec/tightspec/core"
	"github.com/tightspec/tightspec/decide"
)

// Premises are the preconditions of a spec, or the hypotheses of a theorem.
type premises struct {
	subject, noun string
	pos           core.Pos
	key           string // names their queries
	vars          []*core.Var
	clauses       []core.Clause
	conclusion    core.Term
}

func (p *pass) premises() []premises {
	var all []premises
	if len(p.Theorems) == 0 || slices.ContainsFunc(p.Requires, func(c core.Clause) bool { return !c.Typing }) {
		all = append(all, premises{noun: "the preconditions", pos: p.Pos, vars: p.f.Params, clauses: p.Requires, conclusion: core.True})
	}
	for i, t := range p.Theorems {
		// A theorem that concludes False is there to say that its hypotheses clash.
		if !core.IsBool(t.Conclusion, false) {
			all = append(all, premises{t.Name, "the hypotheses of " + t.Name, t.Pos, fmt.Sprint("-", i+1), t.Vars, t.Hypotheses, t.Conclusion})
		}
	}
	return all
}

// meeting looks for values that meet clauses and also, with the spec's functions free.
func (p *pass) meeting(name string, of premises, clauses []core.Clause, also core.Term, effort decide.Effort) decide.Answer {
	formula := core.And(core.All(clauses), also)
	return p.find(name+of.key, "an input that meets "+of.noun, slices.Concat(of.vars, p.mentioned(formula)), formula, effort)
}

func (p *pass) example(check string, of premises) decide.Answer {
	if of.subject == "" {
		return p.input()
	}
	return p.meeting(check, of, of.clauses, core.True, decide.Full)
}

func (p *pass) satisfiable() []Result {
	var results []Result
	for _, of := range p.premises() {
		r := p.result(Satisfiable, of.subject, of.pos)
		formula := core.All(of.clauses)
		r.Claim = core.Exists(slices.Concat(of.vars, p.mentioned(formula)), formula)
		if len(of.clauses) == 0 {
			results = append(results, r.with(core.Proved, core.ByEnumeration, "there is no condition to meet"))
			continue
		}
		switch a := p.example(Satisfiable, of); a.Outcome {
		case decide.Found:
			r = r.with(core.Proved, a.Evidence, "%s hold %s", of.noun, On(a.Example.Only(of.vars)))
			r.Message, r.Witness = r.Message[:len(r.Message)-1], &Witness{Input: a.Example.Only(of.vars)}
		case decide.None:
			clashing := clash(of.clauses, func(rest []core.Clause) bool {
				return p.meeting("clash", of, rest, core.True, decide.Glance).Outcome == decide.None
			})
			r = r.with(core.Refuted, a.Evidence, "no input meets %s, so whatever follows from them is empty", of.noun)
			r.Details, r.Witness = Quote(clashing...), &Witness{Clauses: Names(clashing)}
			if r.Question = "which of " + List(Names(clashing)) + " says more than was meant?"; len(clashing) == 1 {
				r.Question = "what was " + clashing[0].Name + " meant to say?"
			}
			if of.subject == "" && len(clashing) > 0 {
				r.Pos = clashing[0].Pos
			}
		case decide.NoneSmall, decide.Unknown:
			r = r.undecided(a, "input that meets "+of.noun)
		}
		results = append(results, r)
	}
	return results
}
