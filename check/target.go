package check

import (
	"slices"
	"sync"

	"github.com/tightspec/tightspec/core"
	"github.com/tightspec/tightspec/core/eval"
	"github.com/tightspec/tightspec/decide"
	"github.com/tightspec/tightspec/verdict"
)

// A target is one function of a spec, with what the spec asks of it one input at a time.
type target struct {
	*pass
	f         *core.Function
	index     int // of f among the spec's functions
	pre, post core.Term
	// local holds the laws that speak of one input at a time, as conditions on the parameters and the result.
	local []core.Clause
	// input is the search for an input that meets the preconditions.
	input func() verdict.Evidence
}

func (p *pass) newTarget(index int) *target {
	f := p.Functions[index]
	t := &target{pass: p, f: f, index: index, pre: core.All(f.Requires), post: core.All(f.Ensures)}
	t.input = sync.OnceValue(func() verdict.Evidence {
		const meaning = "an input that meets the preconditions"
		return p.findGiven(core.True, verdict.Satisfiable, meaning, f.Params, t.pre, decide.Full)
	})
	// Among several functions, a law may tie one to another at a single input.
	if len(p.Functions) > 1 {
		return t
	}
	for _, law := range p.Laws {
		if condition, ok := core.Pointwise(f, law.Term); ok {
			law.Term = condition
			t.local = append(t.local, law)
		}
	}
	return t
}

// targetOf returns the target of f, which may be a function of another reading of the same spec.
func (p *pass) targetOf(f *core.Function) *target {
	return p.targets[slices.IndexFunc(p.targets, func(t *target) bool { return t.f.Var.Name == f.Var.Name })]
}

// result returns the open draft of a question about this function alone.
func (t *target) result(check, subject string, pos core.Pos) verdict.Draft {
	return verdict.Ask(pos, t.f.Var.Name, check, subject)
}

// allowed returns what is demanded of the result on an input that meets the preconditions.
func (t *target) allowed() core.Term { return core.And(t.post, core.All(t.local)) }

// call returns this function of fns, applied to the parameters.
func (t *target) call(fns []core.Term) core.Term { return t.f.Of(fns[t.index]) }

// differ returns the condition on the parameters under which fs and gs disagree in this function.
func (t *target) differ(fs, gs []core.Term) core.Term {
	a, b := &core.Var{Name: "a", T: t.f.Result.T}, &core.Var{Name: "b", T: t.f.Result.T}
	// An observer may be one of the spec's functions.
	agree := core.Replace(t.f.Agree(a, b), append(t.Unknowns(), a, b), append(slices.Clone(fs), t.call(fs), t.call(gs)))
	return core.And(t.pre, core.Not(agree))
}

// valueOf returns what this function of fns gives on input, or nil.
func (t *target) valueOf(fns []core.Term, input core.Bindings) core.Value {
	v, _ := eval.Run(t.call(fns), input)
	return v
}

// validInputs is Found if each function has an input that meets its preconditions.
// Otherwise it is the search that speaks most against that.
func (p *pass) validInputs() verdict.Evidence {
	worst := verdict.Not(verdict.All(), "")
	order := []verdict.Outcome{verdict.Found, verdict.Open, verdict.NoneSmall, verdict.None}
	for _, t := range p.targets {
		if len(t.f.Requires) > 0 && slices.Index(order, t.input().Outcome()) >= slices.Index(order, worst.Outcome()) {
			worst = t.input()
		}
	}
	return worst
}
