package mutate

import (
	"fmt"
	"slices"

	"github.com/tightspec/tightspec/core"
	"github.com/tightspec/tightspec/core/eval"
	"github.com/tightspec/tightspec/decide"
	"github.com/tightspec/tightspec/verdict"
)

// A preparedTest has the fuel after which a mutant counts as not finishing it.
type preparedTest struct {
	core.Clause
	fuel int
	// patient says that the fuel is all that patience allows. Otherwise running out shows nothing.
	patient bool
}

const (
	patience = 100 // a mutant may take so many times the steps of the implementation
	mostFuel = 2 * eval.Fuel
)

// prepareTests makes the trial's suite, and returns the tests that the implementation fails.
// An expectation about fixed inputs is a test too, since a test must be an equation.
func (t *trial) prepareTests(tests []core.Clause) (failing []core.Clause) {
	candidates := slices.Clone(tests)
	for _, c := range t.Expect {
		fixed := slices.ContainsFunc(t.Functions, func(f *core.Function) bool { return len(inputsOf(f, c.Term)) > 0 })
		if len(t.Spec.Tests) > 0 && fixed && len(core.Statements(c.Term)[0].Vars) == 0 {
			candidates = append(candidates, c)
		}
	}
	for i, c := range candidates {
		m := &eval.Machine{Fuel: eval.Fuel, Done: t.ctx.Done()}
		_, _ = m.Run(t.about(t.original, c.Term), nil)
		allowed := max(patience*(eval.Fuel-m.Fuel), originalFuel)
		test := preparedTest{c, min(allowed, mostFuel), allowed <= mostFuel}
		fails, _ := t.fails(test, &Mutant{program: t.original, total: true})
		if fails && i < len(tests) {
			failing = append(failing, c)
		} else if !fails && t.options.idle(c) == "" {
			t.suite = append(t.suite, test)
		}
	}
	return failing
}

// gives says what the implementation gives where a test is an equation.
func (t *trial) gives(test core.Clause) string {
	if sides, ok := core.Operands(test.Term, core.OpEq); ok {
		if v, err := eval.Run(t.about(t.original, sides[0]), nil); err == nil {
			return fmt.Sprintf(": got %s, want %s", core.FormatValue(v, sides[0].Type()), core.Format(sides[1]))
		}
	}
	return ""
}

func (t *trial) runTests(m *Mutant) {
	for _, test := range t.suite {
		if fails, undecided := t.fails(test, m); fails {
			m.Failing = append(m.Failing, test.Clause)
		} else if undecided != "" {
			m.undecided = "the test " + test.Name + " cannot be run on it: " + undecided
		}
	}
}

// fails reports whether a test does not pass on m, or else why that is not known.
// As in any test run, a mutant that may loop and does not finish in time fails.
func (t *trial) fails(test preparedTest, m *Mutant) (fails bool, undecided string) {
	formula := t.about(m.program, test.Term)
	v, err := (&eval.Machine{Fuel: test.fuel, Done: t.ctx.Done()}).Run(formula, nil)
	switch {
	case err == nil:
		return v == core.Bool(false), ""
	case t.ctx.Err() != nil: // the fuel was taken away, so running out shows nothing
		return false, outOfTime
	case !m.total && test.patient && eval.OutOfFuel(err):
		return true, ""
	case m.total:
		a := t.find("a failure of a test", nil, core.Not(formula), decide.Full)
		if a.Outcome() == verdict.Found || a.Outcome() == verdict.None {
			return a.Outcome() == verdict.Found, ""
		}
	}
	return false, err.Error()
}
