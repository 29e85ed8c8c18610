package bench

import (
	"context"
	"errors"
	"slices"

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
	ctx, cancel := m.limited()
	defer cancel()
	if m.needsLean() {
		fates, err := m.runMutants(ctx)
		if why, cannot := errors.AsType[*core.Error](err); cannot {
			m.Notes = append(m.Notes, why)
			return nil
		}
		m.count(fates, true)
		return err
	}
	if m.spec != nil {
		m.count(m.solveMutants(ctx), m.readAllTests())
	}
	return nil
}

// readAllTests reports whether the spec has the very tests whose lines were counted.
func (m *meter) readAllTests() bool {
	return m.Row.Tests == nil || len(m.spec.Tests) == m.Row.Tests.Cases
}

// needsLean reports whether only Lean can put all the theorems and all the tests to a mutant.
func (m *meter) needsLean() bool {
	if m.lean == nil || m.lean.target == nil || len(m.lean.Definitions) == 0 {
		return false
	}
	return compiled.Needed(m.lean.target) || m.spec != nil && !m.readAllTests()
}

func (m *meter) runMutants(ctx context.Context) (fates []fate, err error) {
	all, err := compiled.Run(ctx, m.lean.Subject)
	for _, mutant := range all {
		fates = append(fates, fate{mutant.Class, mutant.Fails != nil, mutant.Breach != nil})
	}
	return fates, err
}

func (m *meter) solveMutants(ctx context.Context) (fates []fate) {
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

// count fills in the row. What the tests catch is given only if they all faced the mutants.
func (m *meter) count(fates []fate, allTests bool) {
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
	if row.Tests != nil && allTests {
		row.Tests.Caught = &byTests
	}
	if row.Proof != nil {
		row.Proof.Caught = &bySpec
	}
}
