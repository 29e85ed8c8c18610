package mutate

import (
	"cmp"
	"slices"

	"github.com/tightspec/tightspec/core"
	"github.com/tightspec/tightspec/core/eval"
	"github.com/tightspec/tightspec/core/words"
	"github.com/tightspec/tightspec/decide"
	"github.com/tightspec/tightspec/report"
	"github.com/tightspec/tightspec/verdict"
)

// is gives m a class, on evidence of a fault or of its absence. If that cannot stand, the class is unknown.
func (t *trial) is(m *Mutant, class report.Class, e verdict.Evidence, format string, args ...any) {
	m.Class, m.Result = class, t.under.Judge(m.Result.Draft().On(e, format, args...))
	if m.Result.Verdict() == verdict.Unknown {
		m.Class = report.MutantUnknown
	}
}

func (t *trial) unknown(m *Mutant, reason string) {
	t.is(m, report.MutantUnknown, verdict.Undecided(cmp.Or(reason, outOfTime)), "")
}

func (t *trial) classify(m *Mutant) {
	switch {
	case m.breach.Failed() || m.difference.Failed():
		t.is(m, report.MutantUnknown, verdict.All(m.breach.Evidence, m.difference), "")
	case m.breach.Outcome() == verdict.Found:
		t.rejected(m)
	case m.difference.Outcome() == verdict.Found:
		t.different(m)
	case m.difference.Outcome() == verdict.None:
		t.is(m, report.MutantEquivalent, m.difference, "it behaves as %s does", t.impl.Name)
	case m.difference.Outcome() == verdict.NoneSmall:
		t.is(m, report.MutantUnknown, m.difference, "it behaves as %s does, for %s", t.impl.Name, m.difference.Bound())
	default:
		t.unknown(m, m.difference.Reason())
	}
}

func (t *trial) rejected(m *Mutant) {
	m.Rejected = true
	s, input := m.breach.search, m.breach.Example()
	fault := "it never returns"
	m.Result.Witness = &verdict.Witness{Input: input}
	if s != nil {
		input = s.shrink(input, s.formula(m.program))
		clause := t.broken(m, s, input)
		fault, m.breach.Evidence = "it breaks "+clause.Name, m.breach.Showing(input)
		m.Result.Witness.Input, m.Result.Witness.Clauses = input, []string{clause.Name}
	}
	if s != nil && s.law.Body == nil {
		if v, err := eval.Run(t.call(m.program, 0), input); err == nil {
			resultType := t.Only().Result.T
			m.Result.Witness.Results, m.Result.Witness.ResultType = []core.Value{v}, resultType
			result := core.FormatValue(v, resultType)
			fault = "it returns " + result + " and breaks " + m.Result.Witness.Clauses[0]
		}
	}
	fault = words.On(input) + fault
	noticed := verdict.Not(m.breach.Evidence, "")
	switch {
	case len(t.Spec.Tests) == 0:
		t.is(m, report.MutantKilled, noticed, "%s", fault)
	case len(m.Failing) > 0:
		t.is(m, report.MutantKilled, noticed, "%s, and it fails the test %s", fault, m.Failing[0].Name)
	case m.undecided != "":
		t.unknown(m, fault+", but "+m.undecided)
	default:
		t.is(m, report.MutantMissingTest, m.breach.Evidence, "%s, and every test passes", fault)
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
	example := t.plainest(m)
	witness := t.contrast(m, example)
	m.Result.Witness = witness
	differs := words.On(witness.Input) + "it differs from " + t.impl.Name
	if len(witness.Results) == 2 {
		original := core.FormatValue(witness.Results[0], witness.ResultType)
		changed := core.FormatValue(witness.Results[1], witness.ResultType)
		differs = words.On(witness.Input) + t.impl.Name + " returns " + original + " and the mutant " + changed
	}
	unread := func(dropped []core.Omission) string {
		return differs + ", but " + dropped[0].Name + " could not be read, and may reject it"
	}
	found := t.under.Assuming(m.difference, unread)
	proved := m.total && m.breach.Outcome() == verdict.None && t.conforms.Verdict() == verdict.Proved && !t.sampled
	switch {
	case found.Outcome() != verdict.Found:
		t.unknown(m, found.Reason())
	case proved:
		both := verdict.Exhibit(found, m.breach.Evidence, t.conforms.Evidence())
		t.is(m, report.MutantQuestion, both, "%s: the spec allows both", differs)
	case m.total && m.breach.Outcome() != verdict.Open && t.bothAllowed(m, example):
		// The question stands on this input alone, whatever either function does on larger ones.
		t.is(m, report.MutantQuestion, found, "%s: the spec allows both", differs)
		if m.breach.Outcome() == verdict.NoneSmall {
			const note = "that the spec allows the mutant on other inputs too is shown only for "
			m.Result.Details = []string{note + m.breach.Bound()}
		}
	case m.breach.Outcome() == verdict.NoneSmall:
		t.is(m, report.MutantUnknown, m.breach.Evidence, "%s; it meets the spec, for %s", differs, m.breach.Bound())
	case m.breach.Outcome() == verdict.None:
		t.unknown(m, differs+"; the mutant meets the spec, but there is no proof that both do")
	default:
		t.unknown(m, differs+"; whether the spec allows the mutant is not known: "+cmp.Or(m.breach.Reason(), outOfTime))
	}
}

// bothAllowed reports whether the spec speaks of one input at a time,
// and allows on this one what either function gives.
func (t *trial) bothAllowed(m *Mutant, input core.Bindings) bool {
	allowed, whole := t.inquiry.Allowed()
	both := input.Apply(core.And(t.ofResult(t.original, allowed), t.ofResult(m.program, allowed)))
	const meaning = "a fault in a result on one input"
	return whole && t.find(meaning, nil, core.Not(both), decide.Proof).Outcome() == verdict.None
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
func (t *trial) contrast(m *Mutant, example core.Bindings) *verdict.Witness {
	i := t.differing(m, example)
	w := &verdict.Witness{Input: example.Only(t.Functions[i].Params), ResultType: t.Functions[i].Result.T}
	m.function = i
	a, errA := eval.Run(t.call(t.original, i), example)
	b, errB := eval.Run(t.call(m.program, i), example)
	if errA == nil && errB == nil {
		w.Results = []core.Value{a, b}
	}
	return w
}

func ofClass(mutants []*Mutant, class report.Class) []*Mutant {
	return slices.DeleteFunc(slices.Clone(mutants), func(m *Mutant) bool { return m.Class != class })
}
