package check

import (
	"context"
	"slices"

	"github.com/tightspec/tightspec/core"
	"github.com/tightspec/tightspec/decide"
	"github.com/tightspec/tightspec/verdict"
)

// An Inquiry puts single questions to one spec, and works out only once what
// they share. The spec must have passed Validate.
type Inquiry struct{ p *pass }

// NewInquiry returns an inquiry into spec that ends with ctx. None of its answers assumes anything.
func NewInquiry(ctx context.Context, spec *core.Spec, d *decide.Decider) Inquiry {
	p := newPass(ctx, spec, d, "")
	p.certain = true
	return Inquiry{p}
}

// Premises are those under which any verdict about the spec is judged.
func (q Inquiry) Premises() verdict.Premises { return q.p.under }

// Conforms is the result of that check for the spec's ith implementation.
func (q Inquiry) Conforms(i int) verdict.Result {
	impl := q.p.Implementations[i]
	return q.p.under.Judge(q.p.conformity(q.p.result(verdict.Conforms, impl.Name, impl.Pos), q.p.given[i]))
}

// Implied is the result that c would have as an expectation.
func (q Inquiry) Implied(c core.Clause) verdict.Result {
	return q.p.one(verdict.Implied, c.Name, c.Pos, func() verdict.Draft { return q.p.follows(verdict.Implied, c) })
}

// Allowed returns what a spec of one function demands of its result on one
// input that meets the preconditions. Whole says that it demands nothing else.
// A spec of several functions has no one result, and the condition is True.
func (q Inquiry) Allowed() (condition core.Term, whole bool) {
	if len(q.p.Functions) > 1 {
		return core.True, false
	}
	return q.p.targetOf(q.p.Only()).allowed(), q.p.allLocal
}

// Differ returns the condition on all functions' parameters under which fs and
// gs disagree: within the preconditions, and up to up_to.
func (q Inquiry) Differ(fs, gs []core.Term) core.Term {
	return q.p.comparing(q.p.judgedTargets()).differ(fs, gs)
}

// Realizable gives the result of that check.
func (q Inquiry) Realizable() verdict.Result {
	return q.p.one(verdict.Realizable, "", q.p.Pos, q.p.realizable)
}

// Determined gives the result of that check, without the spec's variants.
func (q Inquiry) Determined() verdict.Result {
	return q.p.one(verdict.Determined, "", q.p.Pos, q.p.determined)
}

// DeterminedEach gives the main result of that check for each field of an interface, or else for the whole spec.
func (q Inquiry) DeterminedEach() []verdict.Result {
	all := q.p.judged(q.p.result(verdict.Determined, "", q.p.Pos), q.p.each)
	return slices.DeleteFunc(all, func(r verdict.Result) bool { return r.Subject != "" })
}

// DeterminedOn asks only whether all solutions agree on f, whatever they do in the other functions.
func (q Inquiry) DeterminedOn(f *core.Function) verdict.Result {
	question := q.p.comparing([]*target{q.p.targetOf(f)})
	return q.p.judged(question.blank(), func() []verdict.Draft { return []verdict.Draft{question.determined()} })[0]
}

// Solution returns functions that are proved to meet the clauses that could be read, or nil.
func (q Inquiry) Solution() *verdict.Solution { return q.p.base() }

// A Counter is the search for functions that meet a spec and break a statement.
// If it is Found, Example has the values of the statement's variables.
type Counter struct {
	verdict.Evidence
	// Solution is nil where the functions are proved to exist, and cannot be written down.
	Solution *verdict.Solution
	Calls    []string // what they return where the statement applies them
}

// Counter searches against a statement about the spec's functions. It takes no
// account of Dropped and Sample.
func (q Inquiry) Counter(name string, s core.Statement) Counter {
	p := q.p
	found, a := p.findCountermodel(p.against(verdict.Implied+"-"+name, name, s))
	c := Counter{Evidence: a}
	if a.Outcome() == verdict.Found {
		c.Evidence = a.Showing(a.Example().Only(s.Vars))
		c.Calls = p.calls(s, c.Example(), found.Fns)
		if !found.partial {
			c.Solution = &found.Solution
		}
	}
	return c
}

// Describe shows the functions of a solution, one a line.
func (q Inquiry) Describe(label string, s verdict.Solution) []string { return q.p.describe(label, s) }

// Satisfiable gives the results of that check.
func (q Inquiry) Satisfiable() []verdict.Result {
	return q.p.judged(q.p.result(verdict.Satisfiable, "", q.p.Pos), q.p.satisfiable)
}
