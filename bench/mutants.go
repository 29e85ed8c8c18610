package bench

import (
	"errors"
	"slices"

	"github.com/samber/lo"

	"github.com/tightspec/tightspec/analyze/mutate"
	"github.com/tightspec/tightspec/analyze/mutate/compiled"
	"github.com/tightspec/tightspec/core"
	"github.com/tightspec/tightspec/report"
	"github.com/tightspec/tightspec/report/cost"
)

// A fate is what the two sides made of one mutant.
type fate struct {
	class           report.Class
	byTests, bySpec bool
}

// mutants has both sides face the same mutants. A function that is already caught out has none.
func (m *meter) mutants() error {
	row := &m.Row
	caughtOut := m.vacuous || row.Outcome == cost.Refuted || row.Tests != nil && row.Tests.Failures > 0
	if caughtOut || row.Tests == nil && row.Proof == nil {
		return nil
	}
	if m.lean == nil {
		m.count(m.solveMutants())
		return nil
	}
	fates, err := m.leanMutants()
	m.count(fates)
	return err
}

// leanMutants chooses who judges the mutants of a Lean function.
//
// Only the solver shows that a mutant is equivalent, or that the spec misses it. But it needs all to translate, and
// on recursion it is slow and leaves much open. There Lean runs the mutants first, and that mostly settles them.
func (m *meter) leanMutants() ([]fate, error) {
	target := m.lean.target
	if target == nil || target.Result.Failed() {
		return nil, nil
	}
	translates := !compiled.Needed(target) && m.readAllTests()
	if translates && !m.recurs() {
		return m.solveMutants(), nil
	}
	run, err := m.runMutants()
	why, cannot := errors.AsType[*core.Error](err)
	switch {
	case err != nil && !cannot:
		return nil, err
	case translates && undecided(run) > mostUndecided:
		if solved := m.solveMutants(); undecided(solved) <= undecided(run) {
			return solved, nil
		}
	case cannot:
		m.Notes = append(m.Notes, why)
	}
	return run, nil
}

// mostUndecided is the share of a function's mutants that Lean may leave open before the solver is asked too.
const mostUndecided = 0.2

// undecided returns the share of mutants that are unknown, which is 1 if there are none.
func undecided(fates []fate) float64 {
	if len(fates) == 0 {
		return 1
	}
	return lo.MeanBy(fates, func(f fate) float64 { return lo.Ternary(f.class == report.MutantUnknown, 1.0, 0) })
}

// recurs reports whether the implementation calls a recursive definition, as each loop and each list function is.
func (m *meter) recurs() bool {
	return slices.ContainsFunc(m.spec.Implementations, func(impl core.Implementation) bool {
		return slices.ContainsFunc(core.Definitions(impl.Bodies), (*core.Def).Recursive)
	})
}

// readAllTests reports whether the spec has the very tests whose lines were counted.
func (m *meter) readAllTests() bool {
	return m.Row.Tests == nil || len(m.spec.Tests) == m.Row.Tests.Cases
}

func (m *meter) runMutants() (fates []fate, err error) {
	ctx, cancel := m.limited()
	defer cancel()
	all, err := compiled.Run(ctx, m.lean.Subject)
	for _, mutant := range all {
		fates = append(fates, fate{mutant.Class, mutant.Fails != nil, mutant.Breach != nil})
	}
	return fates, err
}

func (m *meter) solveMutants() (fates []fate) {
	ctx, cancel := m.limited()
	defer cancel()
	spec := *m.spec
	spec.Expect = nil // mutate would run some as tests, and their lines are not counted
	spec.Implementations = slices.Clone(spec.Implementations)
	if m.Row.Outcome.Proved() && len(spec.Implementations) > 0 {
		spec.Implementations[0].Proved = true
	}
	options := mutate.Options{Decide: m.options.Decide, ClassesOnly: true}
	if m.lean != nil {
		options.Idle = m.lean.all.Idle
	}
	outcome := mutate.Run(ctx, &spec, options)
	if outcome.Triages == nil {
		m.Notes = append(m.Notes, outcome.Errors...)
		return nil
	}
	for _, mutant := range outcome.Triages[0].Mutants {
		if mutant.Result.Failed() {
			m.Results = append(m.Results, mutant.Result)
		}
		fates = append(fates, fate{mutant.Class, len(mutant.Failing) > 0, mutant.Rejected})
	}
	return fates
}

// count fills in the row.
func (m *meter) count(fates []fate) {
	if fates == nil {
		return
	}
	row := &m.Row
	row.Mutants = &cost.Mutants{}
	var byTests, bySpec int
	for _, f := range fates {
		switch f.class {
		case report.MutantUnknown:
			row.Mutants.Undecided++
		case report.MutantEquivalent:
			row.Mutants.Equivalent++
		case report.MutantKilled, report.MutantMissingTest, report.MutantQuestion:
			row.Mutants.Faced++
			if f.byTests {
				byTests++
			}
			if f.bySpec {
				bySpec++
			}
		}
	}
	if row.Tests != nil {
		row.Tests.Caught = &byTests
	}
	if row.Proof != nil {
		row.Proof.Caught = &bySpec
	}
}
