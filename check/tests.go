package check

import (
	"fmt"

	"github.com/tightspec/tightspec/core"
	"github.com/tightspec/tightspec/decide"
	"github.com/tightspec/tightspec/eval"
)

// Test is the name of the check of a spec's tests.
const Test = "test"

func (p *pass) tests() []Result {
	results := make([]Result, len(p.Tests))
	var passed []core.Clause
	for i, test := range p.Tests {
		results[i] = p.passes(fmt.Sprint(Test, "-", i+1, "-", test.Name), test)
		if len(p.given) > 0 || results[i].Verdict != core.Proved {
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
func (p *pass) rival(test core.Clause, earlier []core.Clause) *Result {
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
		a := p.find(Test+"-pair", "a function that passes two tests", p.mentioned(both), both, decide.Glance)
		if a.Outcome == decide.None {
			r := p.result(Test, test.Name, test.Pos)
			r = r.with(core.Refuted, a.Evidence, "the test %s contradicts the test %s", test.Name, other.Name)
			r.Details, r.Witness = Quote(other, test), &Witness{Clauses: []string{other.Name, test.Name}}
			return &r
		}
	}
	return nil
}

// passes runs a test on each implementation. With none, it asks whether any
// function that meets the spec could pass.
func (p *pass) passes(name string, test core.Clause) Result {
	r, moot := p.moot(p.result(Test, test.Name, test.Pos))
	if moot {
		return r
	}
	if len(p.given) == 0 {
		return p.passable(r, name, test)
	}
	all := nothingToFind()
	var passing []core.Term
	var failing []string
	for _, impl := range p.given {
		if impl.Fns == nil {
			all = Weakest(all, decide.Answer{Reason: "the body of " + impl.Name + " cannot be run"})
			continue
		}
		passed := p.about(impl.Fns, test.Term)
		passing = append(passing, passed)
		a := p.find(name, "a failure of the test "+test.Name, nil, core.Not(passed), decide.Full)
		if a.Outcome != decide.Found {
			all = Weakest(all, a)
			continue
		}
		failing = append(failing, impl.Name)
		r.Evidence = a.Evidence
		r.Details = append(r.Details, impl.Name+": "+p.actual(impl.Fns, test))
	}
	r.Claim = core.And(passing...)
	if failing == nil {
		return r.absent(all, "every implementation passes it")
	}
	r.Details = append(r.Details, Quote(test)...)
	r.Witness = &Witness{Clauses: failing}
	return r.with(core.Refuted, r.Evidence, "the test %s fails on %s", test.Name, List(failing))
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

func (p *pass) passable(r Result, name string, test core.Clause) Result {
	r, moot := p.mootWithoutFunction(r)
	if moot {
		return r
	}
	r.Claim = core.Exists(p.Unknowns(), core.And(core.All(p.Closed()), test.Term))
	goal := wish{name, "a function that meets the spec and passes the test " + test.Name, nil, test.Term}
	_, a := p.escape(goal)
	switch a.Outcome {
	case decide.Found:
		return r.with(core.Proved, core.ByReplay, "the spec allows its value")
	case decide.None:
		r.Details, r.Question = Quote(test), "which is wrong, the test or the spec?"
		return r.with(core.Refuted, a.Evidence, "the test %s contradicts the spec: no function can meet both", test.Name)
	case decide.NoneSmall, decide.Unknown:
	}
	return r.undecided(a, "function that meets the spec and passes it")
}
