package check

import (
	"slices"
	"sync"

	"github.com/tightspec/tightspec/core"
)

// A polymorphic spec has a sample: itself with Int for each type variable. An
// input found there is an input of the spec, so it refutes what must hold of all
// inputs, and shows that a condition can be met. Nothing else carries over: not
// a proof, and not a function, which must meet the spec at every type.

// sampled returns the results of a check, with those that the sample can settle replaced.
func (p *pass) sampled(c Check) []Result {
	results := c.run(p)
	// The other checks ask the sample themselves, or have no use for it.
	if p.sample == nil || !slices.Contains([]string{Satisfiable, Nondegenerate, Reachable, WellDefined, Conforms}, c.Name) {
		return results
	}
	atInt := sync.OnceValue(func() []Result { return c.run(p.sample) })
	for i, r := range results {
		results[i] = p.orSample(r, func(*pass) Result {
			if at := slices.IndexFunc(atInt(), func(s Result) bool { return s.Subject == r.Subject }); at >= 0 {
				return atInt()[at]
			}
			return r
		})
	}
	return results
}

// orSample returns r if it is settled, and else the sample's result if that carries over.
func (p *pass) orSample(r Result, ask func(*pass) Result) Result {
	if p.sample == nil || r.Moot || r.Failed || r.Verdict == core.Proved || r.Verdict == core.Refuted {
		return r
	}
	s := ask(p.sample)
	switch {
	case s.Failed:
		return s
	case !hasExample(s), len(p.sample.Dropped) > 0 && !survivesOmission(s):
	case p.sample.restsOnFunction(s):
	case s.Verdict == core.Refuted:
		return s
	case s.Verdict == core.Proved && (s.Check == Satisfiable || s.Check == Nondegenerate || s.Check == Reachable):
		s.Message += ", with Int for each type variable"
		return s
	}
	return r
}

// hasExample reports whether a result shows that there are values of some kind. Where
// the sample's instances meet all the conditions by themselves, any values will do.
func hasExample(r Result) bool {
	return r.Evidence == core.ByReplay || r.Check == Satisfiable && r.Verdict == core.Proved
}

// restsOnFunction reports whether a finding needs a function that meets the spec.
func (p *pass) restsOnFunction(r Result) bool {
	w := r.Witness
	return w != nil && (len(w.Functions) > 0 || w.Under != nil ||
		slices.ContainsFunc(p.Unknowns(), func(f *core.Var) bool { return w.Example.Of(f) != nil }))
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
			bodies[i], constants, bare = constant, append(constants, constant), core.And(bare, withoutMembers(constant, bodies[i].Type(), nil))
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
