package check

import (
	"fmt"
	"slices"

	"github.com/samber/lo"

	"github.com/tightspec/tightspec/core"
	"github.com/tightspec/tightspec/core/rewrite"
	"github.com/tightspec/tightspec/decide"
	"github.com/tightspec/tightspec/verdict"
)

// Each solution chooses an abstract type for itself, so its values, the states, cannot be compared. An operation
// is determined if it gives the same plain values in all solutions, after any sequence of operations.
//
// That is proved by induction on the sequence. Call two states alike if some operations see no difference between
// them. If every operation takes alike states to alike states, then any sequence ends in alike states. Where that
// fails, short sequences are proved one by one. A second solution is sought in a model of the laws (model.go).

// A state is the abstract type that operations build. Any other, such as that of a queue's items, is a setting.
type state struct{ *core.Type }

// stateOf returns the state of a spec, or why its operations cannot be put in sequence.
func stateOf(spec *core.Spec) (state, string) {
	built := lo.Filter(spec.Abstract, func(t *core.Type, _ int) bool {
		return slices.ContainsFunc(spec.Functions, func(f *core.Function) bool {
			return f.Result.T.Equal(t) && !slices.ContainsFunc(core.TypesOf(f.Params), state{t}.within)
		})
	})
	if len(built) != 1 {
		return state{}, "two solutions are compared by sequences of operations, which need exactly one abstract " +
			"type that an operation makes from plain values"
	}
	s := state{built[0]}
	// Any other type must be that of items, which the caller puts into a state.
	for _, other := range typeVariables(spec) {
		stored := slices.ContainsFunc(spec.Functions, func(f *core.Function) bool {
			return s.within(f.Result.T) && slices.ContainsFunc(core.TypesOf(f.Params), state{other}.within)
		})
		made := slices.ContainsFunc(spec.Functions, func(f *core.Function) bool { return f.Result.T.Equal(other) })
		if !s.Equal(other) && (!stored || made || slices.ContainsFunc(spec.Abstract, other.Equal)) {
			return state{}, fmt.Sprintf("values of %s may be as abstract as those of %s", other, s)
		}
	}
	for _, f := range spec.Functions {
		held := func(v *core.Var) bool {
			return s.within(v.T) && (!s.Equal(v.T) || core.Mentions(core.All(f.Requires), v))
		}
		if slices.ContainsFunc(f.Params, held) || !s.reachable(f.Result.T) || f.UpTo != nil || f.Auxiliary {
			return state{}, fmt.Sprintf("%s cannot be put in a sequence of operations on %s", f.Var.Name, s)
		}
	}
	return s, ""
}

func (s state) within(t *core.Type) bool { return t.Involves(s.Equal) }

// reachable reports whether matches alone get at the states in a value of t.
func (s state) reachable(t *core.Type) bool {
	return s.Equal(t) || !s.within(t) || t.Kind == core.KindData && !t.Recursive() && lo.EveryBy(t.Parts(), s.reachable)
}

// related returns the formula that a and b, of which t is the type, hold equal plain values and related states.
func (s state) related(t *core.Type, a, b core.Term, states func(a, b core.Term) core.Term) core.Term {
	if s.Equal(t) {
		return states(a, b)
	} else if !s.within(t) {
		return core.Eq(a, b)
	}
	return matching(a, func(ctor int, left []*core.Var) core.Term {
		return matching(b, func(other int, right []*core.Var) core.Term {
			if other != ctor {
				return core.False
			}
			return core.And(lo.Map(t.Fields(ctor), func(field *core.Type, i int) core.Term {
				return s.related(field, left[i], right[i], states)
			})...)
		})
	})
}

// alike is related, whatever the states are.
func (s state) alike(t *core.Type, a, b core.Term) core.Term {
	return s.related(t, a, b, func(core.Term, core.Term) core.Term { return core.True })
}

func matching(on core.Term, body func(ctor int, fields []*core.Var) core.Term) core.Term {
	split := &core.Match{On: on}
	for ctor := range on.Type().Ctors() {
		fields := core.VarsOf("x", on.Type().Fields(ctor))
		split.Cases = append(split.Cases, core.Case{Vars: fields, Body: body(ctor, fields)})
	}
	return split
}

// held returns the states in a value of type t. Each is otherwise where the value has another constructor.
func (s state) held(t *core.Type, value, otherwise core.Term) (states []core.Term) {
	if s.Equal(t) {
		return []core.Term{value}
	}
	for ctor := 0; s.within(t) && ctor < len(t.Ctors()); ctor++ {
		for i, field := range t.Fields(ctor) {
			part := &core.Var{Name: "part", T: value.Type().Fields(ctor)[i]}
			for _, inner := range s.held(field, part, otherwise) {
				states = append(states, matching(value, func(other int, fields []*core.Var) core.Term {
					if other != ctor {
						return otherwise
					}
					return core.Replace(inner, []*core.Var{part}, []core.Term{fields[i]})
				}))
			}
		}
	}
	return states
}

// A twin is two solutions of a spec, each with a state of its own.
type twin struct {
	*pass
	state state
	other *core.Spec
}

// apply returns the ith operation of both solutions on the same plain arguments, and on a pair for each state.
// It also returns the new variables, and the preconditions on them.
func (w twin) apply(i int, pair func() (a, b core.Term)) (a, b core.Term, vars []*core.Var, valid core.Term) {
	f := w.Functions[i]
	left, right := make([]core.Term, len(f.Params)), make([]core.Term, len(f.Params))
	for k, param := range core.Fresh(f.Params) {
		if w.state.Equal(param.T) {
			left[k], right[k] = pair()
		} else {
			left[k], right[k], vars = param, param, append(vars, param)
		}
	}
	valid = core.Replace(core.All(f.Requires), f.Params, left)
	return core.App(f.Var, left...), core.App(w.other.Functions[i].Var, right...), vars, valid
}

// never looks for a proof that no two solutions make a formula true.
func (w twin) never(formula core.Term) verdict.Evidence {
	formula = core.And(core.All(w.Closed()), core.All(w.other.Closed()), formula)
	return w.proof(verdict.Determined+"-sequence", "two solutions that a sequence of operations tells apart",
		core.FreeVars(formula), formula, decide.Glance)
}

// step is None if the ith operation takes states that are alike to some observers to results that are as wanted.
func (w twin) step(i int, observers, wanted []int) verdict.Evidence {
	alikeTo := func(observers []int) func(a, b core.Term) core.Term {
		return func(a, b core.Term) core.Term {
			return core.And(lo.Map(observers, func(o, _ int) core.Term {
				x, y, vars, valid := w.apply(o, func() (core.Term, core.Term) { return a, b })
				return core.Forall(vars, core.Implies(valid, w.state.alike(w.Functions[o].Result.T, x, y)))
			})...)
		}
	}
	given := core.True
	a, b, _, valid := w.apply(i, func() (core.Term, core.Term) {
		x, y := &core.Var{Name: "state", T: w.state.Type}, &core.Var{Name: "state", T: w.other.Abstract[0]}
		given = core.And(given, alikeTo(observers)(x, y))
		return x, y
	})
	return w.never(core.And(given, valid, core.Not(w.state.related(w.Functions[i].Result.T, a, b, alikeTo(wanted)))))
}

// invariant returns the most observers such that every operation keeps states alike to them, with the proof.
func (w twin) invariant() ([]int, verdict.Evidence) {
	all := lo.Range(len(w.Functions))
	makers := lo.Filter(all, func(i, _ int) bool { return w.state.within(w.Functions[i].Result.T) })
	observers := lo.Filter(all, func(i, _ int) bool { return !w.state.Equal(w.Functions[i].Result.T) })
	for {
		proof := verdict.All()
		kept := lo.Filter(observers, func(o, _ int) bool {
			return lo.EveryBy(makers, func(m int) bool {
				a := w.step(m, observers, []int{o})
				proof = verdict.All(proof, a)
				return a.Outcome() == verdict.None
			})
		})
		if len(kept) == len(observers) || proof.Failed() {
			return kept, proof
		}
		observers = kept
	}
}

// A run is the same sequence of operations in two solutions, with variables for the plain arguments.
type run struct {
	a, b  core.Term
	valid core.Term
}

// Limits on the sequences that are proved one by one.
const longestRun, maxRuns = 4, 60

// after returns the ith operation at each choice among runs for its states, or nil if there are too many.
func (w twin) after(i int, runs []run) (results []run) {
	places := lo.CountBy(w.Functions[i].Params, func(v *core.Var) bool { return w.state.Equal(v.T) })
	choices := [][]run{nil}
	for range places {
		choices = lo.CrossJoinBy2(choices, runs, func(chosen []run, r run) []run {
			return append(slices.Clip(chosen), r)
		})
		if len(choices) > maxRuns {
			panic(core.TooLarge)
		}
	}
	for _, chosen := range choices {
		before := core.True
		a, b, _, valid := w.apply(i, func() (core.Term, core.Term) {
			r := chosen[0].renewed(w.Spec, w.other)
			chosen, before = chosen[1:], core.And(before, r.valid)
			return r.a, r.b
		})
		results = append(results, run{a, b, core.And(before, valid)})
	}
	return results
}

// renewed returns r with new variables for its plain arguments.
func (r run) renewed(one, other *core.Spec) run {
	free := lo.Union(core.FreeVars(r.a), core.FreeVars(r.valid))
	old := lo.Without(free, slices.Concat(one.Unknowns(), other.Unknowns())...)
	fresh := core.Terms(core.Fresh(old))
	return run{core.Replace(r.a, old, fresh), core.Replace(r.b, old, fresh), core.Replace(r.valid, old, fresh)}
}

// longer returns the runs that end in a state, and have at most one operation more than some of runs.
func (w twin) longer(runs []run) (all []run) {
	for i, f := range w.Functions {
		if !w.state.within(f.Result.T) || len(runs) == 0 && !w.state.Equal(f.Result.T) {
			continue
		}
		for _, r := range w.after(i, runs) {
			otherwise := r
			if len(runs) > 0 {
				otherwise = runs[0].renewed(w.Spec, w.other)
			}
			left, right := w.state.held(f.Result.T, r.a, otherwise.a), w.state.held(f.Result.T, r.b, otherwise.b)
			for k := range left {
				all = append(all, run{left[k], right[k], core.And(r.valid, otherwise.valid)})
			}
		}
	}
	return all
}

// onShortRuns proves that the ith operation agrees after each short sequence, for as long as it can.
func (w twin) onShortRuns(i int) (covered verdict.Evidence) {
	// A state may be held in the result of a first operation, where longer would miss it.
	if slices.ContainsFunc(w.Functions, func(f *core.Function) bool {
		first := !slices.ContainsFunc(core.TypesOf(f.Params), w.state.within)
		return first && w.state.within(f.Result.T) && !w.state.Equal(f.Result.T)
	}) {
		return covered
	}
	var runs []run
	for length := 1; length <= longestRun; length++ {
		var ends []run
		if core.Attempt(func() { runs = w.longer(runs); ends = w.after(i, runs) }) != nil {
			break
		}
		a := w.never(core.Or(lo.Map(ends, func(r run, _ int) core.Term {
			return core.And(r.valid, core.Not(w.state.alike(w.Functions[i].Result.T, r.a, r.b)))
		})...))
		if a.Outcome() != verdict.None {
			// That the laws leave a short sequence open is the likelier reason, and no bound should hide it.
			return a
		}
		covered = a.UpTo(fmt.Sprintf("sequences of up to %d operations before it", length))
	}
	return covered
}

// bySequences judges each operation of a spec with an abstract type.
func (p *pass) bySequences() []verdict.Draft {
	drafts := lo.Map(p.targets, func(t *target, _ int) verdict.Draft {
		return t.result(verdict.Determined, "", t.f.Pos)
	})
	s, obstacle := stateOf(p.Spec)
	w := twin{pass: p, state: s}
	if obstacle == "" {
		own := []*core.Type{core.TypeParam(s.Name + "′")}
		if other, ok := rewrite.AtTypes(p.Spec, []*core.Type{s.Type}, own); ok {
			other.Abstract, w.other = own, other
		} else {
			obstacle = "a definition under the laws is about " + s.String() + " alone"
		}
	}
	if moot, is := p.under.Moot(drafts[0]); is {
		obstacle = moot.Message
	}
	if obstacle == "" && w.never(core.True).Outcome() == verdict.None {
		obstacle = "not judged: the laws clash, at least where every type has a value"
	}
	if obstacle != "" {
		return lo.Map(drafts, func(d verdict.Draft, _ int) verdict.Draft { return d.Withheld(obstacle) })
	}
	const claim = "any two solutions give the same plain values"
	observers, invariant := w.invariant()
	var seen []verdict.Evidence
	for i, f := range p.Functions {
		if s.Equal(f.Result.T) {
			continue
		}
		a := verdict.All(invariant, w.step(i, observers, nil))
		if !a.Settled() {
			drafts[i] = p.model().tellApart(drafts[i], i)
			a = drafts[i].Evidence()
		}
		if !a.Settled() {
			a = w.onShortRuns(i).Because("no sequence of operations was found that tells two solutions apart, " +
				"and no proof that none does")
		}
		if a.Outcome() != verdict.Found {
			drafts[i] = drafts[i].Absent(a, claim)
		}
		seen = append(seen, a)
	}
	// An operation that gives only a state shows in what the others see of that.
	const hidden = "it gives an abstract value, which shows only in operations that are not determined"
	all := verdict.All(seen...).OnlyAbsence(hidden).Because(hidden)
	if len(seen) == 0 {
		all = verdict.Undecided("no operation gives a plain value, so nothing can tell two solutions apart")
	}
	for i, f := range p.Functions {
		if !s.Equal(f.Result.T) {
			continue
		}
		drafts[i] = drafts[i].Absent(all, claim)
		if !all.Settled() {
			drafts[i] = p.model().tellApart(drafts[i], i)
		}
	}
	return drafts
}
