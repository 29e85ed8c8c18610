package check

import (
	"slices"
	"sync"

	"github.com/samber/lo"

	"github.com/tightspec/tightspec/core"
	"github.com/tightspec/tightspec/decide"
	"github.com/tightspec/tightspec/verdict"
)

// A polymorphic spec has a sample: itself with Int for each type variable. An
// input found there is an input of the spec, so it refutes what must hold of all
// inputs, and shows that a condition can be met. The gate lets nothing else carry over.

func (p *pass) setSample(sample *pass) {
	sample.under, sample.instance = sample.under.Instantiated(), true
	p.sample = sample
}

// sampled returns the results of a check, with those that the sample can settle replaced.
func (p *pass) sampled(c Check) []verdict.Draft {
	if p.sample == nil || !c.sampled {
		return c.run(p)
	}
	atInt := sync.OnceValue(func() []verdict.Draft { return c.run(p.sample) })
	general := *p
	general.atInt = atInt
	results := c.run(&general)
	for i, r := range results {
		results[i] = p.orSample(r, func(*pass) verdict.Draft {
			if s, ok := sameQuestion(atInt(), r); ok {
				return s
			}
			return r
		})
	}
	return results
}

func sameQuestion(drafts []verdict.Draft, r verdict.Draft) (verdict.Draft, bool) {
	return lo.Find(drafts, func(s verdict.Draft) bool { return s.Function == r.Function && s.Subject == r.Subject })
}

// seeking returns p for a question that an example settles. Where the sample has one, a solver could add nothing.
func (p *pass) seeking(r verdict.Draft) *pass {
	if p.atInt == nil || !p.sparing {
		return p
	}
	s, ok := sameQuestion(p.atInt(), r)
	if !ok || s.Verdict() != verdict.Proved || p.sample.under.Doubt(s) != "" {
		return p
	}
	testing := *p
	testing.most = decide.Test
	return &testing
}

// orSample returns r if it is settled, and else the sample's result if that carries over.
func (p *pass) orSample(r verdict.Draft, ask func(*pass) verdict.Draft) verdict.Draft {
	if p.sample == nil || r.Moot() || r.Failed() || r.Verdict() == verdict.Proved || r.Verdict() == verdict.Refuted {
		return r
	}
	s := ask(p.sample)
	switch {
	case s.Failed():
		return s
	case s.Verdict() == verdict.Unknown, p.sample.under.Doubt(s) != "":
		if s.Check == verdict.Determined && s.Verdict() == verdict.Refuted && !r.Holds() && r.Candidate == nil {
			r.Candidate = &verdict.Candidate{Witness: *s.Witness}
			r.Details = append([]string{"a candidate is known only with Int for each type variable:"}, s.Details...)
		}
		return r
	case s.Verdict() == verdict.Proved:
		s.Message += ", with " + p.sample.Types.String()
	}
	return s
}

// sameStub returns the bodies of a stub of the generic pass at this pass's
// types, or nil. Each constant becomes a new variable, which is also returned,
// with the condition that it could be one at every type.
func (p *pass) sameStub(generic *pass, bodies []core.Term) (fns []core.Term, constants []*core.Var, bare core.Term) {
	bare, bodies = core.True, slices.Clone(bodies)
	for i, f := range p.Functions {
		params := generic.Functions[i].Params
		if len(f.Params) != len(params) {
			return nil, nil, nil
		}
		if lit, ok := bodies[i].(*core.Lit); ok {
			bodies[i] = core.Literal(lit.Value, f.Result.T)
		} else if core.Over(bodies[i], params...) {
			bodies[i] = core.Replace(bodies[i], params, core.Terms(f.Params))
		} else {
			constant := &core.Var{Name: "constant", T: f.Result.T}
			bare = core.And(bare, withoutMembers(constant, bodies[i].Type(), nil))
			bodies[i], constants = constant, append(constants, constant)
		}
	}
	return p.Lambdas(bodies), constants, bare
}

// withoutMembers returns a condition that holds wherever t, read at the generic
// type, has no member of a type variable in it. It does not look inside
// functions, nor more than one level into a tree.
func withoutMembers(t core.Term, generic *core.Type, open []*core.Type) core.Term {
	switch {
	case generic.Kind == core.KindParam:
		return core.False
	case generic.Kind != core.KindData || !generic.HasParam() || slices.ContainsFunc(open, generic.Equal),
		len(t.Type().Parts()) != len(generic.Parts()):
		return core.True
	}
	split := &core.Match{On: t}
	for ctor := range generic.Ctors() {
		each := core.Case{Vars: core.VarsOf("part", t.Type().Fields(ctor)), Body: core.True}
		for i, field := range generic.Fields(ctor) {
			each.Body = core.And(each.Body, withoutMembers(each.Vars[i], field, append(open, generic)))
		}
		split.Cases = append(split.Cases, each)
	}
	return split
}
