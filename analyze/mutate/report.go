package mutate

import (
	"github.com/samber/lo"

	"github.com/tightspec/tightspec/core"
	"github.com/tightspec/tightspec/report"
)

// AddTo records in rep all that was found about a spec.
func (o Outcome) AddTo(rep *report.Report) {
	rep.Diagnose(o.Diagnostics)
	for _, triage := range o.Triages {
		triage.addTo(rep)
	}
	for _, test := range o.Tests {
		faults := lo.Map(test.Faults, func(f Fault, _ int) string { return string(f) })
		rep.Entry(test.Result).JudgedTest = &report.JudgedTest{Faults: faults, Stubs: test.Stubs, Source: test.Source}
	}
}

func (t Triage) addTo(rep *report.Report) {
	numbers := map[*Group]int{}
	for _, m := range t.Mutants {
		entry := rep.Entry(m.Result)
		entry.Mutant = &report.Mutant{
			Class: m.Class, Implementation: t.Implementation.Name, Operator: string(m.Operator),
			In: m.In, From: core.Format(m.From), To: core.Format(m.To), Body: core.Format(m.Body),
		}
		for _, test := range m.Failing {
			entry.FailingTests = append(entry.FailingTests, test.Name)
			if m.Class == report.MutantQuestion {
				entry.Details = append(entry.Details, defends(test))
			}
		}
		if m.Group == nil {
			continue
		}
		if numbers[m.Group] == 0 {
			numbers[m.Group] = len(numbers) + 1
		}
		entry.Group, entry.Region = numbers[m.Group], m.Group.Region
		entry.Test, entry.TestBasis = m.Group.Source, m.Group.Basis
	}
}

// defends says whose decision a test makes, when it kills a mutant that the spec allows.
func defends(test core.Clause) string {
	if test.Source != "" {
		return "the test " + test.Name + " decides this, as " + test.Source + " did: move that decision into the spec"
	}
	return "the test " + test.Name + " decides this: it defends a decision that nobody made"
}
