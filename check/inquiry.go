package check

import (
	"context"

	"github.com/tightspec/tightspec/core"
	"github.com/tightspec/tightspec/decide"
)

// An Inquiry puts single questions to one spec, and works out only once what
// they share. The spec must have passed Validate.
type Inquiry struct{ p *pass }

// NewInquiry returns an inquiry into spec that ends with ctx.
func NewInquiry(ctx context.Context, spec *core.Spec, d *decide.Decider) Inquiry {
	return Inquiry{newPass(ctx, spec, d, "")}
}

// one returns the result of work, which is about that subject of a check.
func (q Inquiry) one(check, subject string, pos core.Pos, work func() Result) Result {
	return q.p.judged(q.p.result(check, subject, pos), func() []Result { return []Result{work()} })[0]
}

// Conforms is the result of that check for the spec's ith implementation.
func (q Inquiry) Conforms(i int) Result {
	impl := q.p.Implementations[i]
	return q.p.qualified(q.p.conformity(q.p.result(Conforms, impl.Name, impl.Pos), q.p.given[i]))[0]
}

// Implied is the result that c would have as an expectation.
func (q Inquiry) Implied(c core.Clause) Result {
	return q.one(Implied, c.Name, c.Pos, func() Result { return q.p.follows(Implied, c) })
}

// Allowed returns what the spec demands of the first function's result on one
// input that meets the preconditions. Whole says that it demands nothing else.
func (q Inquiry) Allowed() (condition core.Term, whole bool) {
	return core.And(q.p.post, core.All(q.p.local)), q.p.allLocal
}

// Differ returns the condition on all functions' parameters under which fs and
// gs disagree: within the preconditions, and up to up_to.
func (q Inquiry) Differ(fs, gs []core.Term) core.Term { return q.p.differ(fs, gs) }

// Realizable gives the result of that check.
func (q Inquiry) Realizable() Result {
	return q.one(Realizable, "", q.p.Pos, q.p.realizable)
}

// Determined gives the result of that check, without the spec's variants.
func (q Inquiry) Determined() Result {
	return q.one(Determined, "", q.p.Pos, q.p.determined)
}

// Solution returns functions that are proved to meet the clauses that could be read, or nil.
func (q Inquiry) Solution() *Solution { return q.p.base() }

// A Counter is the search for functions that meet a spec and break a statement.
// If it is Found, Example has the values of the statement's variables.
type Counter struct {
	decide.Answer
	// Solution is nil where the functions are proved to exist, and cannot be written down.
	Solution *Solution
	Calls    []string // what they return where the statement applies them
}

// Counter searches against a statement about the spec's functions. It takes no
// account of Dropped and Sample.
func (q Inquiry) Counter(name string, s core.Statement) Counter {
	p := q.p
	found, a := p.escape(wish{Implied + "-" + name, "a function that meets the spec and not " + name, s.Vars, p.violates(core.Terms(p.Unknowns()), s)})
	c := Counter{Answer: a}
	if a.Outcome == decide.Found {
		c.Example = a.Example.Only(s.Vars)
		if c.Calls = p.calls(breach{Answer: c.Answer, statement: s}, found.Fns); !found.partial {
			c.Solution = &found.Solution
		}
	}
	return c
}

// Describe shows the functions of a solution, one a line.
func (q Inquiry) Describe(label string, s Solution) []string { return q.p.describe(label, s) }

// Satisfiable gives the results of that check.
func (q Inquiry) Satisfiable() []Result { return q.p.qualified(q.p.satisfiable()...) }

// Vacuous reports whether the search for an input that meets the preconditions showed that there is none, or none
// up to a bound. A proof about all valid inputs may then say nothing.
func (q Inquiry) Vacuous() bool {
	return len(q.p.Requires) > 0 && (q.p.input().Outcome == decide.None || q.p.input().Outcome == decide.NoneSmall)
}
