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

func (q Inquiry) ask(name string, judge func() Result) Result {
	return q.p.run(Check{Name: name, run: func(*pass) []Result { return []Result{judge()} }})[0]
}

// Conforms is the result of that check for the spec's ith implementation.
func (q Inquiry) Conforms(i int) Result {
	impl := q.p.Implementations[i]
	return q.ask(Conforms, func() Result { return q.p.conformity(q.p.result(Conforms, impl.Name, impl.Pos), q.p.given[i]) })
}

// Implied is the result that c would have as an expectation.
func (q Inquiry) Implied(c core.Clause) Result {
	return q.ask(Implied, func() Result { return q.p.follows(Implied, c) })
}

// Allowed returns what the spec demands of the first function's result on one
// input that meets the preconditions. Whole says that it demands nothing else.
func (q Inquiry) Allowed() (condition core.Term, whole bool) {
	return core.And(q.p.post, core.All(q.p.local)), q.p.allLocal
}

// Differ returns the condition on all functions' parameters under which fs and
// gs disagree: within the preconditions, and up to up_to.
func (q Inquiry) Differ(fs, gs []core.Term) core.Term { return q.p.differ(fs, gs) }
