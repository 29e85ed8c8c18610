package diverge

import (
	"context"
	"slices"

	"github.com/tightspec/tightspec/analyze/code/runner"
	"github.com/tightspec/tightspec/analyze/code/wire"
	"github.com/tightspec/tightspec/analyze/diverge/inputs"
	"github.com/tightspec/tightspec/core"
	"github.com/tightspec/tightspec/core/eval"
)

// A trial is part of a law that relates several calls, with the calls lifted
// out, so that code which the evaluator cannot enter can be put to it.
type trial struct {
	vars    []*core.Var
	guard   core.Term  // needs no call
	calls   []core.Let // each names a call's result; its arguments may use earlier ones
	formula core.Term
}

// lift fails if a call's arguments depend on a variable that is bound deeper in the statement.
func lift(f *core.Function, s core.Statement) (t trial, ok bool) {
	t.vars, ok = s.Vars, wire.Crosses(&core.Function{Params: s.Vars, Result: f.Result}) == nil
	known := append(slices.Clone(s.Vars), f.Var)
	var visit func(core.Term) core.Term
	visit = func(term core.Term) core.Term {
		term = core.Map(term, visit)
		call, isCall := term.(*core.Apply)
		if !isCall || call.Fn != core.Term(f.Var) {
			return term
		}
		ok = ok && core.Over(call, known...)
		result := &core.Var{Name: "result", T: f.Result.T}
		t.calls, known = append(t.calls, core.Let{Var: result, Value: call}), append(known, result)
		return result
	}
	t.formula = visit(core.Implies(core.And(s.Guards...), s.Body))
	calls := func(g core.Term) bool { return core.Mentions(g, f.Var) }
	t.guard = core.And(slices.DeleteFunc(slices.Clone(s.Guards), calls)...)
	return t, ok && !core.Mentions(t.formula, f.Var)
}

// A violation is values for a law's variables under which an implementation breaks it.
type violation struct {
	impl   int
	law    core.Clause
	values core.Bindings
	calls  []Row
}

const lawInputs = 1000

// testLaws returns a violation for each implementation and law that has one among some generated values.
func (s *search) testLaws(ctx context.Context) (all []violation) {
	clock, stop := context.WithTimeout(ctx, s.Budget/4)
	defer stop()
	for _, law := range s.judge.laws {
		for _, statement := range core.Statements(law.Term) {
			t, ok := lift(s.Function, statement)
			if !ok {
				const format = "the law %s was not checked in full: it calls %s under an inner quantifier or function"
				s.Note(law.Pos, format, law.Name, s.Function.Var.Name)
				continue
			}
			generator := inputs.New(t.vars, t.guard, s.hints, s.Decide.Seed)
			candidates := slices.Collect(generator.Generate(clock, min(s.Inputs, s.affordable(lawInputs))))
			for i, impl := range s.impls {
				if impl.vetted {
					continue
				}
				found := s.violations(ctx, i, t, candidates)
				known := func(v violation) bool { return v.impl == i && v.law.Name == law.Name }
				if found == nil || slices.ContainsFunc(all, known) {
					continue
				}
				v := s.leastViolation(ctx, clock, t, found)
				v.law = law
				all = append(all, v)
			}
		}
	}
	return all
}

// leastViolation shrinks the lightest of found, which are of one implementation, until clock ends.
func (s *search) leastViolation(ctx, clock context.Context, t trial, found []violation) violation {
	v := slices.MinFunc(found, func(a, b violation) int { return inputs.Weight(a.values) - inputs.Weight(b.values) })
	eval.Shrink(clock, v.values, shrinkTries, func(values core.Bindings) bool {
		if clock.Err() != nil {
			return false
		}
		smaller := s.violations(ctx, v.impl, t, []core.Bindings{values})
		if smaller != nil {
			v = smaller[0]
		}
		return smaller != nil
	})
	return v
}

// violations puts one implementation to a trial. Values that lead to a call
// outside the preconditions, or to no result, or to a set that could be listed in several orders, are passed over.
func (s *search) violations(ctx context.Context, impl int, t trial, candidates []core.Bindings) (found []violation) {
	for _, values := range candidates {
		found = append(found, violation{impl: impl, values: slices.Clip(values)})
	}
	for _, call := range t.calls {
		var batch []core.Bindings
		found = slices.DeleteFunc(found, func(v violation) bool {
			input, meets := s.inputOf(call, v.values)
			if meets {
				batch = append(batch, input)
			}
			return !meets
		})
		for k, outcome := range s.impls[impl].call(ctx, batch, s.exploring()) {
			row := Row{Input: batch[k], Cells: make([]Cell, len(s.impls))}
			row.Cells[impl].Outcome = outcome
			found[k].calls = append(found[k].calls, row)
			found[k].values = append(found[k].values, core.Binding{Var: call.Var, Value: outcome.Value})
		}
		noResult := func(v violation) bool {
			last := v.calls[len(v.calls)-1].Cells[impl]
			return last.Kind != runner.Returned || len(s.judge.orders(last.Outcome)) != 1
		}
		found = slices.DeleteFunc(found, noResult)
	}
	var broken []violation
	for _, v := range found {
		if holds, known := s.judge.truth(t.formula, v.values); known && !holds {
			v.values = v.values[:len(t.vars)]
			broken = append(broken, v)
		}
	}
	return broken
}

// inputOf returns the input of one of a trial's calls, and whether that meets the preconditions.
func (s *search) inputOf(call core.Let, values core.Bindings) (input core.Bindings, meets bool) {
	for i, arg := range call.Value.(*core.Apply).Args {
		value, err := eval.Run(arg, values)
		if err != nil {
			return nil, false
		}
		input = append(input, core.Binding{Var: s.Function.Params[i], Value: value})
	}
	return input, s.generator.Meets(input)
}
