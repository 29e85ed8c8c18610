package check

import (
	"slices"

	"github.com/samber/lo"

	"github.com/tightspec/tightspec/core"
	"github.com/tightspec/tightspec/core/eval"
	"github.com/tightspec/tightspec/core/site"
	"github.com/tightspec/tightspec/decide"
	"github.com/tightspec/tightspec/verdict"
)

// A solver drowns in many laws, and needs only a few of their instances: those that speak of the call in
// question, and then of the calls in those. At a call on variables they give a proof. At calls on small values,
// taken in order so that each may rest on those before it, they give a bound.

// Limits on the instances for one query: their number, their distance from the first call, and
// the values that are tried and taken for the variables that a call leaves open.
const maxNear, maxDistance, maxTried, maxTaken = 160, 3, 300, 2

// maxForced limits the inputs of one function that are asked about.
const maxForced = 130

// An instantiator finds the instances of the spec around calls.
type instantiator struct {
	comparison
	laws    []core.Statement // with the functions of known meaning written out
	from    []*part          // of each law
	machine *eval.Machine
	second  []*core.Var
	agreed  []core.Term // calls on which any two solutions are shown to agree
}

func (q comparison) newInstantiator() *instantiator {
	in := &instantiator{comparison: q, second: q.secondCopy(q.shared)}
	in.machine = &eval.Machine{Fuel: patchFuel, PerRun: patchRun, Done: q.ctx.Done()}
	for _, each := range q.parts() {
		for _, law := range core.Statements(q.meant(each.Term())) {
			in.laws, in.from = append(in.laws, law), append(in.from, each)
		}
	}
	return in
}

func (in *instantiator) isAgreed(call core.Term) bool {
	return slices.ContainsFunc(in.agreed, func(old core.Term) bool { return core.Same(old, call) })
}

// callsIn returns the calls in t of functions that two solutions may not share.
func (in *instantiator) callsIn(t core.Term) []site.Site {
	return site.Find(t, func(t core.Term) bool {
		call, ok := t.(*core.Apply)
		if !ok {
			return false
		}
		v, named := call.Fn.(*core.Var)
		return named && slices.Contains(in.Unknowns(), v) && !in.shared(v)
	})
}

// at returns instances of a law in whose conclusion a call stands.
func (in *instantiator) at(law core.Statement, call *core.Apply) (all []core.Term) {
	for _, use := range in.callsIn(law.Body) {
		pattern := use.Term.(*core.Apply)
		if pattern.Fn != call.Fn || core.Mentions(pattern, use.Vars...) {
			continue
		}
		if system, ok := matched(law, pattern.Args, call.Args); ok {
			all = append(all, in.completed(system.Solved(in.Library))...)
		}
	}
	return all
}

// matched returns the instances of a law at which the patterns are the arguments.
func matched(law core.Statement, patterns, args []core.Term) (_ site.System, ok bool) {
	functions := map[*core.Var]core.Term{}
	var equations []core.Term
	for i, pattern := range patterns {
		v, isVar := pattern.(*core.Var)
		switch {
		case !pattern.Type().HasFunc():
			equations = append(equations, core.Eq(pattern, args[i]))
		case isVar && slices.Contains(law.Vars, v):
			functions[v] = args[i]
		default:
			return site.System{}, false
		}
	}
	return site.System{
		Vars:       lo.Without(law.Vars, lo.Keys(functions)...),
		Conditions: []core.Term{core.Subst(core.And(slices.Concat(equations, law.Guards)...), functions)},
		Terms:      []core.Term{core.Subst(law.Body, functions)},
	}, true
}

// completed returns the instances of a system at the least values of its variables that its conditions allow.
func (in *instantiator) completed(system site.System) (all []core.Term) {
	instance := core.Implies(core.And(system.Conditions...), system.Terms[0])
	vars := lo.Filter(system.Vars, func(v *core.Var, _ int) bool { return core.Mentions(instance, v) })
	// A variable that does not occur may still be of a type with no value.
	if slices.ContainsFunc(system.Vars, func(v *core.Var) bool { return v.T.HasParam() || !core.Inhabited(v.T) }) {
		return nil
	}
	if len(vars) == 0 {
		return []core.Term{site.Fold(instance, in.machine)}
	}
	if !eval.Enumerable(vars) {
		return nil
	}
	known := lo.Filter(system.Conditions, func(t core.Term, _ int) bool { return core.Over(t, vars...) })
	small := eval.Take(maxTried, eval.Smallest(vars, eval.Growing(in.decider.Bound, 3)))
	for values := range eval.Take(maxTaken, in.machine.Satisfying(core.And(known...), small)) {
		all = append(all, site.Fold(values.Apply(instance), in.machine))
	}
	return all
}

// differs is None if no two solutions differ on the arguments.
func (in *instantiator) differs(t *target, args []core.Term) (a verdict.Evidence, used []*part) {
	first, ok := core.App(t.f.Var, args...).(*core.Apply)
	if !ok {
		return a, nil
	}
	var instances []core.Term
	calls, next := []core.Term{first}, 0
	for range maxDistance {
		had := len(instances)
		for end := len(calls); next < end && len(instances) < maxNear; next++ {
			call := calls[next].(*core.Apply)
			if in.isAgreed(call) {
				continue
			}
			for i, law := range in.laws {
				for _, instance := range in.at(law, call) {
					if !core.IsBool(instance, true) {
						instances, used = core.AppendNew(instances, instance), append(used, in.from[i])
					}
				}
			}
		}
		for _, use := range in.callsIn(core.And(instances[had:]...)) {
			inputs := use.Term.(*core.Apply).Args
			if !slices.ContainsFunc(inputs, func(arg core.Term) bool { return !core.Over(arg, t.f.Params...) }) {
				calls = core.AppendNew(calls, use.Term)
			}
		}
		a = in.twoThatMeet(t, args, calls, core.And(instances...))
		if a.Settled() || len(instances) == had || len(instances) >= maxNear || in.machine.Fuel <= 0 {
			break
		}
	}
	return a, lo.Uniq(used)
}

// twoThatMeet looks for a proof that no two functions meet the instances, and differ on the arguments.
func (in *instantiator) twoThatMeet(t *target, args, calls []core.Term, instances core.Term) verdict.Evidence {
	first, second := core.Terms(in.Unknowns()), core.Terms(in.second)
	two := []core.Term{instances, in.about(second, instances), core.Replace(t.differ(first, second), t.f.Params, args)}
	for _, call := range calls {
		if in.isAgreed(call) {
			two = append(two, core.Eq(call, in.about(second, call)))
		}
	}
	hidden, _ := decide.Uninterpreted(core.And(two...), true)
	const meaning = "two functions that meet some instances of the clauses, and differ"
	return in.proof(verdict.Determined+"-instances", meaning, core.FreeVars(hidden), hidden, decide.Glance)
}

// byInstances looks for a proof from the instances around a call on any input.
func (q comparison) byInstances(t *target) verdict.Evidence {
	a, used := q.newInstantiator().differs(t, core.Terms(t.f.Params))
	if a.Outcome() == verdict.None {
		return q.pinned(t, a, used, nil)
	}
	return a
}

// onSmallInputs is NoneSmall if any two solutions agree on the inputs up to some size, whatever their results.
func (q comparison) onSmallInputs(t *target) (covered verdict.Evidence) {
	plain := lo.Reject(t.f.Params, func(v *core.Var, _ int) bool { return v.T.HasFunc() })
	if len(plain) == 0 || !eval.Enumerable(plain) || !core.Over(t.pre, plain...) {
		return covered
	}
	in, valid, done := q.newInstantiator(), false, map[string]verdict.Evidence{}
	forced := func(input core.Bindings) verdict.Evidence {
		if in.machine.Is(false, t.pre, input) {
			return verdict.All()
		}
		if a, asked := done[input.String()]; asked || len(done) == maxForced {
			return a
		}
		args := lo.Map(t.f.Params, func(v *core.Var, _ int) core.Term { return input.Apply(v) })
		a, _ := in.differs(t, args)
		done[input.String()] = a
		isValid := in.machine.Is(true, t.pre, input)
		valid = valid || isValid
		if a.Outcome() == verdict.None && isValid && t.f.UpTo == nil {
			in.agreed = append(in.agreed, core.App(t.f.Var, args...))
		}
		return a
	}
	scope := eval.ScopeOf(plain, t.pre)
	for size := range eval.Growing(q.decider.Bound, 3) {
		_, a := decide.Each(scope, plain, size, forced)
		switch {
		case a.Failed() || a.Outcome() == verdict.None:
			return a
		case a.Outcome() != verdict.NoneSmall:
			return covered
		case valid && size > 0:
			covered = a
		}
	}
	return covered
}
