package mutate

import (
	"fmt"
	"slices"
	"strings"

	"github.com/tightspec/tightspec/core"
	"github.com/tightspec/tightspec/core/eval"
	"github.com/tightspec/tightspec/core/words"
	"github.com/tightspec/tightspec/decide"
	"github.com/tightspec/tightspec/report"
	"github.com/tightspec/tightspec/verdict"
)

// A Fault is what is wrong with a test.
type Fault string

// The faults.
const (
	Contradicts  Fault = "contradicts-spec" // no function that meets the spec passes it
	PassesOnStub Fault = "passes-on-stub"   // a function that does nothing passes it, and all the others
	Unfounded    Fault = "unfounded"        // its value follows from neither the spec nor a source
)

// A Test is one of the spec's tests, judged.
type Test struct {
	core.Clause
	Faults []Fault
	Stubs  []string // the stubs that it passes on
	Result verdict.Result
}

func (t *Test) fault(fault Fault, found verdict.Evidence, format string, args ...any) {
	message := fmt.Sprintf(format, args...)
	t.Faults = append(t.Faults, fault)
	if len(t.Faults) > 1 {
		t.Result.Details = append(t.Result.Details, message)
		return
	}
	t.Result = t.Result.Revised(t.Result.Draft().On(found, "%s", message))
	t.Result.Details = []string{t.Name + ": " + words.Text(t.Clause)}
}

// judgeTests asks of each test where its value comes from, and returns those that do not contradict the spec.
func (r *run) judgeTests() (usable []core.Clause) {
	r.Outcome.Tests = make([]Test, len(r.Spec.Tests))
	r.each(len(r.Spec.Tests), func(i int) { r.Outcome.Tests[i] = r.judge(r.Spec.Tests[i]) })
	for _, test := range r.Outcome.Tests {
		if !slices.Contains(test.Faults, Contradicts) {
			usable = append(usable, test.Clause)
		}
	}
	return usable
}

func (r *run) judge(c core.Clause) Test {
	asked := verdict.Ask(c.Pos, r.Name(), verdict.Test, c.Name)
	test := Test{Clause: c, Result: r.inquiry.Premises().Judge(asked)}
	if r.options.ClassesOnly {
		return test
	}
	if against := r.contradiction(c); against.Verdict() == verdict.Refuted {
		const format = "the test %s contradicts the spec: no function can meet both, so it is set aside"
		test.fault(Contradicts, against.Evidence(), format, c.Name)
		test.Result.Details = append(test.Result.Details, against.Details...)
		test.Result.Witness, test.Result.Question = against.Witness, "which is wrong, the test or the spec?"
		return test
	}
	implied := r.inquiry.Implied(c)
	switch {
	case implied.Verdict() == verdict.Refuted && c.Source == "":
		const format = "the value that the test %s expects follows from neither the spec nor a source"
		test.fault(Unfounded, implied.Evidence(), format, c.Name)
		test.Result.Details = append(test.Result.Details, r.otherwise(c, implied)...)
		test.Result.Question = "who decided this? Write the decision into the spec, or give the test a source"
	case !implied.Failed() && r.options.idle(c) != "":
		test.Result.Message = "it kills no mutant: " + r.options.idle(c)
	case implied.Verdict() == verdict.Refuted:
		test.Result = test.Result.Revised(asked.On(verdict.Not(implied.Evidence(), ""),
			"a decision of %s that the spec does not make: move it into the spec", c.Source))
	default:
		test.Result = test.Result.Revised(asked.On(implied.Evidence(), "%s", implied.Message))
	}
	return test
}

// otherwise says how a function can meet the spec and fail a test.
func (r *run) otherwise(c core.Clause, implied verdict.Result) []string {
	for _, f := range r.Functions {
		for _, input := range inputsOf(f, c.Term) {
			if v, _ := eval.Run(core.All(f.Requires), input); v == core.Bool(false) {
				return []string{input.String() + " is outside the preconditions"}
			}
		}
	}
	for _, line := range implied.Details {
		if _, gives, ok := strings.Cut(line, "it gives "); ok {
			return []string{"the spec also allows " + gives}
		}
	}
	return nil
}

// contradiction is refuted if no function meets both the spec and a test.
func (r *run) contradiction(c core.Clause) (d verdict.Draft) {
	for i, impl := range r.Implementations {
		if impl.Bodies == nil {
			continue
		}
		passes, _ := eval.Run(r.about(program{fns: r.Lambdas(impl.Bodies)}, c.Term), nil)
		if passes == core.Bool(true) && r.inquiry.Conforms(i).Verdict() != verdict.Refuted {
			return d
		}
	}
	sides, equation := core.Operands(c.Term, core.OpEq)
	for _, f := range r.Functions {
		if !equation || !isCallOf(sides[0], f) || len(inputsOf(f, sides[0])) != 1 || r.callsUnknown(sides[1]) {
			continue
		}
		input := inputsOf(f, sides[0])[0]
		for _, clause := range f.Ensures {
			ofValue := &core.Let{Var: f.Result, Value: sides[1], Body: core.Not(clause.Term)}
			breaks := core.And(core.All(f.Requires), ofValue)
			if found := decide.Replay(breaks, input); found.Settled() {
				d.Details = []string{clause.Name + ": " + words.Text(clause)}
				d.Witness = &verdict.Witness{Input: input, Clauses: []string{clause.Name}}
				return d.On(found, "")
			}
		}
	}
	opposite := r.inquiry.Implied(core.Clause{Name: c.Name, Pos: c.Pos, Term: core.Not(c.Term)})
	return d.On(verdict.Not(opposite.Evidence(), ""), "")
}

func isCallOf(t core.Term, f *core.Function) bool {
	call, ok := t.(*core.Apply)
	return ok && call.Fn == core.Term(f.Var)
}

// inputsOf returns the inputs that t gives f, as far as they are fixed.
func inputsOf(f *core.Function, t core.Term) (inputs []core.Bindings) {
	core.Walk(t, func(t core.Term) bool {
		if !isCallOf(t, f) {
			return true
		}
		var input core.Bindings
		for i, arg := range t.(*core.Apply).Args {
			v, err := eval.Run(arg, nil)
			if err != nil {
				return true
			}
			input = append(input, core.Binding{Var: f.Params[i], Value: v})
		}
		inputs = append(inputs, input)
		return true
	})
	return inputs
}

// judgeStubs finds the tests that pass on a function that does nothing. Every
// test passes on some constant, and an edge case often on an argument, so that
// is a fault only where no other test catches the stub.
func (r *run) judgeStubs() {
	for _, triage := range r.Triages {
		for _, m := range triage.Mutants {
			differs := m.Rejected || m.Class == report.MutantQuestion
			if m.Operator != Stub && m.Operator != Argument || !differs || m.undecided != "" {
				continue
			}
			stub := core.Format(m.fns[m.function])
			for i := range r.Outcome.Tests {
				test := &r.Outcome.Tests[i]
				failed := slices.ContainsFunc(m.Failing, func(c core.Clause) bool { return c.Name == test.Name })
				setAside := slices.Contains(test.Faults, Contradicts) || r.options.idle(test.Clause) != ""
				if failed || setAside || slices.Contains(test.Stubs, stub) {
					continue
				}
				test.Stubs = append(test.Stubs, stub)
				if len(m.Failing) == 0 && !slices.Contains(test.Faults, PassesOnStub) {
					test.fault(PassesOnStub, verdict.Exhibit(verdict.All(m.breach.Evidence, m.difference)),
						"the test %s also passes on the stub %s, and no other test catches that", test.Name, stub)
				}
			}
		}
	}
}
