package check

import (
	"fmt"

	"github.com/tightspec/tightspec/core"
	"github.com/tightspec/tightspec/core/eval"
	"github.com/tightspec/tightspec/core/words"
	"github.com/tightspec/tightspec/decide"
	"github.com/tightspec/tightspec/verdict"
)

func (p *pass) tests() []verdict.Draft {
	results := make([]verdict.Draft, len(p.Tests))
	var passed []core.Clause
	for i, test := range p.Tests {
		results[i] = p.passes(fmt.Sprint(verdict.Test, "-", i+1, "-", test.Name), test)
		if len(p.given) > 0 || results[i].Verdict() != verdict.Proved {
			continue
		}
		if rival := p.rival(test, passed); rival != nil {
			results[i] = *rival
		} else {
			passed = append(passed, test)
		}
	}
	return results
}

// rival returns the finding that a test wants another value of the same call than an earlier one, or nil.
func (p *pass) rival(test core.Clause, earlier []core.Clause) *verdict.Draft {
	call := func(c core.Clause) core.Term {
		if sides, ok := core.Operands(c.Term, core.OpEq); ok {
			return sides[0]
		}
		return c.Term
	}
	for _, other := range earlier {
		if !core.Same(call(other), call(test)) {
			continue
		}
		both := core.And(other.Term, test.Term)
		a := p.find(verdict.Test+"-pair", "a function that passes two tests", p.mentioned(both), both, decide.Glance)
		if a.Outcome() == verdict.None {
			r := p.result(verdict.Test, test.Name, test.Pos)
			r = r.On(verdict.Not(a, ""), "the test %s contradicts the test %s", test.Name, other.Name)
			r.Details, r.Witness = words.Quote(other, test), &verdict.Witness{Clauses: []string{other.Name, test.Name}}
			return &r
		}
	}
	return nil
}

// passes runs a test on each implementation. With none, it asks whether any
// function that meets the spec could pass.
func (p *pass) passes(name string, test core.Clause) verdict.Draft {
	r, moot := p.under.Moot(p.result(verdict.Test, test.Name, test.Pos))
	if moot {
		return r
	}
	if len(p.given) == 0 {
		return p.passable(r, name, test)
	}
	all := verdict.All()
	var passing []core.Term
	var failing []string
	for _, impl := range p.given {
		if impl.Fns == nil {
			all = verdict.All(all, verdict.Undecided("the body of "+impl.Name+" cannot be run"))
			continue
		}
		passed := p.about(impl.Fns, test.Term)
		passing = append(passing, passed)
		a := p.find(name, "a failure of the test "+test.Name, nil, core.Not(passed), decide.Full)
		all = verdict.All(all, a)
		if a.Outcome() != verdict.Found {
			continue
		}
		failing = append(failing, impl.Name)
		r.Details = append(r.Details, impl.Name+": "+p.actual(impl.Fns, test))
	}
	r.Claim = core.And(passing...)
	if failing == nil {
		return r.Absent(all, "every implementation passes it")
	}
	r.Details = append(r.Details, words.Quote(test)...)
	r.Witness = &verdict.Witness{Clauses: failing}
	return r.On(all, "the test %s fails on %s", test.Name, words.List(failing))
}

// actual says what fns return where a test calls them.
func (p *pass) actual(fns []core.Term, test core.Clause) string {
	if sides, ok := core.Operands(test.Term, core.OpEq); ok {
		if v, err := eval.Run(p.about(fns, sides[0]), nil); err == nil {
			return core.Format(sides[0]) + " = " + core.FormatValue(v, sides[0].Type())
		}
	}
	return "the test is false"
}

func (p *pass) passable(r verdict.Draft, name string, test core.Clause) verdict.Draft {
	// Any test contradicts a spec that no function meets.
	if as, moot := p.under.Moot(p.result(verdict.Implied, "", p.Pos)); moot {
		return r.Withheld(as.Message)
	}
	r.Claim = core.Exists(p.Unknowns(), core.And(core.All(p.Closed()), test.Term))
	goal := synthesisGoal{name, "a function that meets the spec and passes the test " + test.Name, nil, test.Term}
	_, a := p.findCountermodel(goal)
	a = verdict.Not(p.under.Assuming(a, verdict.Omitted), "function that meets the spec and passes it")
	if a.Outcome() != verdict.Found {
		return r.Absent(a, "the spec allows its value")
	}
	r.Details, r.Question = words.Quote(test), "which is wrong, the test or the spec?"
	return r.On(a, "the test %s contradicts the spec: no function can meet both", test.Name)
}
