package check

import (
	"fmt"
	"slices"

	"github.com/tightspec/tightspec/core"
	"github.com/tightspec/tightspec/core/words"
	"github.com/tightspec/tightspec/decide"
	"github.com/tightspec/tightspec/verdict"
)

func (p *pass) reachable() []verdict.Draft {
	var results []verdict.Draft
	judge := func(ask asker, c core.Clause, vars []*core.Var, given core.Term) {
		guarded := slices.DeleteFunc(core.Statements(c.Term), func(s core.Statement) bool {
			return len(s.Guards) == 0 || core.IsBool(s.Body, false)
		})
		if len(guarded) > 0 && !c.Typing {
			name := fmt.Sprint(verdict.Reachable, "-", len(results)+1, "-", c.Name)
			r := ask(verdict.Reachable, c.Name, c.Pos)
			results = append(results, p.seeking(r).live(r, name, c, guarded, vars, given))
		}
	}
	for _, t := range p.targets {
		for i, c := range t.f.Requires {
			judge(t.result, c, t.f.Params, core.All(without(t.f.Requires, i)))
		}
		for _, c := range t.f.Ensures {
			judge(t.result, c, t.f.Point(), core.And(t.pre, core.All(typing(t.f.Ensures))))
		}
	}
	for _, c := range slices.Concat(p.Laws, p.Expect) {
		judge(p.result, c, nil, core.True)
	}
	return results
}

// live judges whether the guards of each statement of a clause can hold together.
func (p *pass) live(
	r verdict.Draft, name string, c core.Clause, statements []core.Statement, vars []*core.Var, given core.Term,
) verdict.Draft {
	r, moot := p.under.Moot(r)
	if moot {
		return r
	}
	var faults []verdict.Evidence
	var claims []core.Term
	for _, s := range statements {
		reach := func(guards []core.Term, effort decide.Effort) (verdict.Evidence, core.Term) {
			meaning := "values for which a condition of " + c.Name + " holds"
			return p.reach(name, meaning, slices.Concat(vars, s.Vars), core.And(given, core.And(guards...)), effort)
		}
		a, claim := reach(s.Guards, decide.Full)
		fault := verdict.Not(a, "case in which "+core.Format(core.And(s.Guards...)))
		if fault.Outcome() == verdict.Found {
			dead := len(s.Guards)
			for ; dead > 1; dead-- {
				if shorter, _ := reach(s.Guards[:dead-1], decide.Glance); shorter.Outcome() != verdict.None {
					break
				}
			}
			condition := core.Format(s.Guards[dead-1])
			r = r.On(fault, "part of %s never applies: %s cannot hold", c.Name, condition)
			if dead > 1 {
				r.Message += " once " + core.Format(core.And(s.Guards[:dead-1]...))
			}
			r.Details, r.Claim = words.Quote(c), claim
			r.Witness = &verdict.Witness{Clauses: []string{c.Name}, Site: s.Guards[dead-1]}
			r.Question = "which case was " + condition + " meant to describe?"
			return r
		}
		faults, claims = append(faults, fault), append(claims, claim)
	}
	for _, of := range p.premises() {
		// Some function meets these hypotheses, but perhaps not the one that they are about.
		namesFunction := of.subject == c.Name && len(p.mentioned(core.All(of.clauses))) > 0
		if namesFunction && p.example(verdict.Reachable, of).Outcome() == verdict.None {
			return r.Withheld("not judged: no input meets " + of.noun)
		}
	}
	r.Claim = core.And(claims...)
	return r.Absent(verdict.All(faults...), "each condition can hold")
}

// reach looks for values that make formula true, with any functions of the right types. It also returns that claim.
func (p *pass) reach(
	name, meaning string, vars []*core.Var, formula core.Term, effort decide.Effort,
) (verdict.Evidence, core.Term) {
	find := func(formula core.Term, effort decide.Effort) (verdict.Evidence, core.Term) {
		unused := func(v *core.Var) bool { return !core.Mentions(formula, v) }
		free := slices.DeleteFunc(slices.Concat(vars, p.Unknowns()), unused)
		return p.find(name, meaning, free, formula, effort), core.Exists(free, formula)
	}
	if len(p.mentioned(formula)) > 0 {
		if a := p.metByRecord(name, meaning, vars, formula); a.Settled() {
			return a, core.Exists(slices.Concat(vars, p.mentioned(formula)), formula)
		}
	}
	typed := core.All(typing(p.Closed()))
	if core.IsBool(typed, true) || len(p.mentioned(formula)) == 0 {
		return find(formula, effort)
	}
	// A function's own body has its type, and is easier to try than one that must be shown to have it.
	if owned := p.owned(formula); len(p.mentioned(owned)) == 0 {
		if a, claim := find(owned, decide.Glance); a.Outcome() == verdict.Found {
			return a, claim
		}
	}
	return find(core.And(typed, formula), effort)
}
