package mutate

import (
	"context"
	"slices"

	"github.com/tightspec/tightspec/core"
	"github.com/tightspec/tightspec/core/eval"
	"github.com/tightspec/tightspec/decide"
	"github.com/tightspec/tightspec/verdict"
)

// A search asks the same of every mutant: are there values that show this of it?
// Most mutants fall to a pool of values that is drawn once. The rest go to a
// solver together where that is cheap, and one by one where it is not.
type search struct {
	ctx     context.Context // it finds nothing once this has ended
	meaning string
	vars    []*core.Var
	formula func(program) core.Term
	clauses []core.Clause // those that such values break
	law     core.Statement

	pool []core.Bindings
	fuel int // for one value of the pool: ample beside what the implementation takes
}

// Steps of the evaluator.
const (
	originalFuel = 60_000  // values that cost the implementation more are left out of a pool
	mutantFuel   = 800_000 // for one mutant on a whole pool
	leastFuel    = 4_000
	slack        = 8
)

const (
	smallValues  = 100
	poolSize     = 240
	draws        = 3000
	shrinkTries  = 1000
	largestSmall = 4
)

// fill draws the pool: the given values, the smallest, then some near the constants. All make guard true.
func (s *search) fill(original program, guard core.Term, given []core.Bindings, seed uint64) {
	formula, seen := s.formula(original), map[string]bool{}
	m := &eval.Machine{Fuel: 40 * originalFuel, PerRun: originalFuel, Done: s.ctx.Done()}
	s.fuel = leastFuel
	add := func(values core.Bindings, limit int) bool {
		if key := values.String(); !seen[key] && m.Is(true, guard, values) {
			seen[key] = true
			before := m.Fuel
			if _, err := m.Run(formula, values); err == nil {
				s.pool, s.fuel = append(s.pool, values), max(s.fuel, slack*(before-m.Fuel))
			}
		}
		return len(s.pool) < limit && m.Fuel > 0
	}
	for values := range eval.Take(draws, eval.Smallest(s.vars, eval.Growing(largestSmall, largestSmall+1))) {
		if !add(values, smallValues) {
			break
		}
	}
	for _, values := range given {
		add(values, poolSize)
	}
	if !slices.ContainsFunc(s.vars, func(v *core.Var) bool { return !v.T.Finite() }) {
		return
	}
	for values := range eval.Take(draws, eval.NewSampler(formula, seed).Inputs(s.vars, 2, 7)) {
		if !add(values, poolSize) {
			break
		}
	}
}

// among returns the first of values that makes formula true, as an answer.
func (s *search) among(values []core.Bindings, formula core.Term) verdict.Evidence {
	m := &eval.Machine{Fuel: max(mutantFuel, 4*s.fuel), PerRun: s.fuel, Done: s.ctx.Done()}
	return decide.Among(m, formula, values...)
}

// shrink returns smaller values that still make formula true.
func (s *search) shrink(values core.Bindings, formula core.Term) core.Bindings {
	m := &eval.Machine{Fuel: mutantFuel, PerRun: s.fuel, Done: s.ctx.Done()}
	return m.Shrink(s.ctx, formula, values, shrinkTries)
}

// settle answers s for each of mutants, which the pool did not answer.
func (t *trial) settle(s *search, mutants []*Mutant) []verdict.Evidence {
	answers, formulas := make([]verdict.Evidence, len(mutants)), make([]core.Term, len(mutants))
	var simple []int
	for i, m := range mutants {
		formulas[i] = s.formula(m.program)
		if m.total && isSimple(s.vars, formulas[i]) {
			simple = append(simple, i)
		}
	}
	known := len(s.pool)
	for batch := range slices.Chunk(simple, batchSize) {
		t.together(s, known, batch, formulas, answers)
	}
	effort := decide.Full
	if t.options.ClassesOnly {
		effort = decide.Proof
	}
	t.each(len(mutants), func(i int) {
		switch {
		case answers[i].Settled():
		case mutants[i].total:
			answers[i] = t.find(s.meaning, s.vars, formulas[i], effort)
		default:
			answers[i] = t.evaluate(s.vars, formulas[i])
		}
	})
	return answers
}

const batchSize = 48

// together asks for values that make any one formula of a batch true. Each
// example joins the pool and answers some of them; having none answers the rest.
func (t *trial) together(s *search, known int, batch []int, formulas []core.Term, answers []verdict.Evidence) {
	for {
		var open []core.Term
		batch = slices.DeleteFunc(batch, func(i int) bool {
			answers[i] = s.among(s.pool[known:], formulas[i])
			if !answers[i].Settled() {
				open = append(open, formulas[i])
			}
			return answers[i].Settled()
		})
		if len(batch) < 2 {
			return
		}
		some := core.Or(open...)
		a := t.find(s.meaning, s.vars, some, decide.Glance)
		if a.Outcome() == verdict.None {
			for _, i := range batch {
				answers[i] = a
			}
		}
		if a.Outcome() != verdict.Found || s.among([]core.Bindings{a.Example()}, some).Outcome() != verdict.Found {
			return
		}
		known, s.pool = len(s.pool), append(s.pool, a.Example())
	}
}

// isSimple reports whether a formula is free of recursion and quantifiers, so that one query decides it.
func isSimple(vars []*core.Var, formula core.Term) bool {
	recursive := func(v *core.Var) bool { return v.T.Has((*core.Type).Recursive) }
	simple := !decide.HasQuantifier(formula) && !slices.ContainsFunc(vars, recursive)
	core.WalkDeep(formula, func(*core.Def) bool { return simple }, func(t core.Term) {
		call, ok := t.(*core.Call)
		simple = simple && (!ok || !call.Def.Recursive())
	})
	return simple
}

const endless = "the mutant is not shown to terminate, so it was only evaluated"

// evaluate answers without a solver.
func (t *trial) evaluate(vars []*core.Var, formula core.Term) verdict.Evidence {
	found := t.decider.Evaluate(t.ctx, vars, formula, mutantFuel)
	if found.Reason() != "" {
		return found.Because(endless + ", and " + found.Reason())
	}
	return found.Because(endless)
}
