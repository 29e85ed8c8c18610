package mutate

import (
	"cmp"
	"fmt"
	"slices"
	"strings"

	"github.com/tightspec/tightspec/check"
	"github.com/tightspec/tightspec/core"
	"github.com/tightspec/tightspec/decide"
	"github.com/tightspec/tightspec/eval"
)

func (m *Mutant) is(class Class, verdict core.Verdict, evidence core.Evidence, format string, args ...any) {
	m.Class, m.Result.Verdict, m.Result.Evidence, m.Result.Message = class, verdict, evidence, fmt.Sprintf(format, args...)
}

func (m *Mutant) unknown(reason string) {
	m.is(Unknown, core.Unknown, core.NoEvidence, "%s", cmp.Or(reason, outOfTime))
}

const noValidInput = "not judged: no input was found that meets the preconditions"

func (t *trial) classify(m *Mutant) {
	switch {
	case m.breach.Failed || m.difference.Failed:
		m.unknown(cmp.Or(m.breach.Reason, m.difference.Reason))
		m.Result.Failed = true
	case m.breach.Outcome == decide.Found:
		t.rejected(m)
	case m.difference.Outcome == decide.Found:
		t.different(m)
	case t.vacuous:
		m.unknown(noValidInput)
	case m.difference.Outcome == decide.None && t.sampled:
		m.unknown("it behaves the same at the types that were tried, which proves nothing of the others")
	case m.difference.Outcome == decide.None:
		m.is(Equivalent, core.Proved, m.difference.Evidence, "it behaves as %s does", t.impl.Name)
	case m.difference.Outcome == decide.NoneSmall:
		m.Result.Bound = m.difference.Bound
		m.is(Unknown, core.Bounded, m.difference.Evidence, "it behaves as %s does, for %s", t.impl.Name, m.Result.Bound)
	default:
		m.unknown(m.difference.Reason)
	}
}

func (t *trial) rejected(m *Mutant) {
	m.Rejected = true
	s, input := m.breach.search, m.breach.Example
	fault := "it never returns"
	m.Result.Witness = &check.Witness{Input: input, ResultType: t.Functions[0].Result.T}
	if s != nil {
		input = s.shrink(input, s.formula(m.program))
		clause := t.broken(m, s, input)
		fault, m.breach.Example = "it breaks "+clause.Name, input
		m.Result.Witness.Input, m.Result.Witness.Clauses = input, []string{clause.Name}
	}
	if s != nil && s.law.Body == nil {
		if v, err := eval.Run(t.call(m.program, 0), input); err == nil {
			m.Result.Witness.Results = []core.Value{v}
			fault = "it returns " + core.FormatValue(v, t.Functions[0].Result.T) + " and breaks " + m.Result.Witness.Clauses[0]
		}
	}
	fault = check.On(input) + fault
	switch {
	case len(t.Spec.Tests) == 0:
		m.is(Killed, core.Proved, core.ByReplay, "%s", fault)
	case len(m.Failing) > 0:
		m.is(Killed, core.Proved, core.ByReplay, "%s, and it fails the test %s", fault, m.Failing[0].Name)
	case m.undecided != "":
		m.unknown(fault + ", but " + m.undecided)
	default:
		m.is(MissingTest, core.Refuted, core.ByReplay, "%s, and every test passes", fault)
	}
}

// broken returns the first clause of s that is false of m on input, or else the first that is not true.
func (t *trial) broken(m *Mutant, s *search, input core.Bindings) core.Clause {
	machine := &eval.Machine{Fuel: eval.Fuel, PerRun: s.fuel}
	for _, want := range []bool{false, true} {
		for _, c := range s.clauses {
			if len(s.clauses) > 1 && machine.Is(want, t.ofResult(m.program, c.Term), input) != want {
				return c
			}
		}
	}
	return s.clauses[0]
}

// different classifies a mutant that differs from the implementation, and that the spec is not seen to reject.
func (t *trial) different(m *Mutant) {
	example := t.differs.shrink(m.difference.Example, t.differs.formula(m.program))
	witness := t.contrast(m, example)
	m.Result.Witness = witness
	differs := check.On(witness.Input) + "it differs from " + t.impl.Name
	if len(witness.Results) == 2 {
		differs = fmt.Sprintf("%s%s returns %s and the mutant %s", check.On(witness.Input), t.impl.Name,
			core.FormatValue(witness.Results[0], witness.ResultType), core.FormatValue(witness.Results[1], witness.ResultType))
	}
	proved := m.total && m.breach.Outcome == decide.None && t.conforms.Verdict == core.Proved && !t.sampled
	switch {
	case len(t.Dropped) > 0:
		m.unknown(differs + ", but " + t.Dropped[0].Name + " could not be read, and may reject it")
	case proved:
		m.is(Question, core.Refuted, core.ByReplay, "%s: the spec allows both", differs)
	case m.total && m.breach.Outcome != decide.Unknown && t.bothAllowed(m, example):
		// The question stands on this input alone, whatever either function does on larger ones.
		m.is(Question, core.Refuted, core.ByReplay, "%s: the spec allows both", differs)
		if m.breach.Outcome == decide.NoneSmall {
			m.Result.Details = []string{"that the spec allows the mutant on other inputs too is shown only for " + m.breach.Bound}
		}
	case m.breach.Outcome == decide.NoneSmall:
		m.Result.Bound = m.breach.Bound
		m.is(Unknown, core.Bounded, m.breach.Evidence, "%s; it meets the spec, for %s", differs, m.breach.Bound)
	case m.breach.Outcome == decide.None:
		m.unknown(differs + "; the mutant meets the spec, but there is no proof that both do")
	default:
		m.unknown(differs + "; whether the spec allows the mutant is not known: " + cmp.Or(m.breach.Reason, outOfTime))
	}
}

// bothAllowed reports whether the spec speaks of one input at a time, and allows on this one what either function gives.
func (t *trial) bothAllowed(m *Mutant, input core.Bindings) bool {
	allowed, whole := t.inquiry.Allowed()
	both := input.Apply(core.And(t.ofResult(t.original, allowed), t.ofResult(m.program, allowed)))
	return whole && t.find("a fault in a result on one input", nil, core.Not(both), decide.Proof).Outcome == decide.None
}

// differing returns the number of the first function on which a mutant differs from the implementation.
func (t *trial) differing(m *Mutant, example core.Bindings) int {
	for i := range t.Functions {
		alone := program{fns: with(t.original.fns, i, m.fns[i])}
		if v, _ := eval.Run(t.differs.formula(alone), example); v == core.Bool(true) {
			return i
		}
	}
	return 0
}

// contrast returns the input on which they differ, with what the implementation and the mutant give there.
func (t *trial) contrast(m *Mutant, example core.Bindings) *check.Witness {
	i := t.differing(m, example)
	w := &check.Witness{Input: example.Only(t.Functions[i].Params), ResultType: t.Functions[i].Result.T}
	m.function = i
	a, errA := eval.Run(t.call(t.original, i), example)
	b, errB := eval.Run(t.call(m.program, i), example)
	if errA == nil && errB == nil {
		w.Results = []core.Value{a, b}
	}
	return w
}

// text returns a clause as it was written, on one line.
func text(c core.Clause) string {
	return cmp.Or(strings.Join(strings.Fields(c.Text), " "), core.Format(c.Term))
}

func ofClass(mutants []*Mutant, class Class) []*Mutant {
	return slices.DeleteFunc(slices.Clone(mutants), func(m *Mutant) bool { return m.Class != class })
}
