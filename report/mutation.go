package report

import (
	"slices"

	"github.com/tightspec/tightspec/analyze/mutate"
	"github.com/tightspec/tightspec/core"
)

// A Mutant holds the fields that the result about a mutant has beside the common ones.
type Mutant struct {
	Class          mutate.Class    `json:"class"`
	Implementation string          `json:"implementation"`
	Operator       mutate.Operator `json:"operator"`
	In             string          `json:"in,omitempty"`
	From           string          `json:"from"`
	To             string          `json:"to"`
	Body           string          `json:"body"`
	FailingTests   []string        `json:"failing_tests,omitempty"`

	Group     int    `json:"group,omitempty"` // shared, within an implementation, by survivors with one cause
	Region    string `json:"region,omitempty"`
	Test      string `json:"test,omitempty"` // the one to add
	TestBasis string `json:"test_basis,omitempty"`
}

// A JudgedTest holds the fields that the result about a test has beside the common ones.
type JudgedTest struct {
	Faults []mutate.Fault `json:"faults"`
	Stubs  []string       `json:"stubs,omitempty"`
	Source string         `json:"source,omitempty"`
}

func (r Result) fromMutate() bool { return r.Mutant != nil || r.JudgedTest != nil }

// AddMutation records all that mutate found about a spec.
func (r *Report) AddMutation(o mutate.Outcome) {
	r.Reject(o.Errors...)
	for _, n := range o.Notes {
		r.Note(n.Pos, "%s", n.Message)
	}
	for _, triage := range o.Triages {
		var groups []*mutate.Group
		for _, m := range triage.Mutants {
			r.Add(m.Result)
			result := &r.Results[len(r.Results)-1]
			result.Mutant = &Mutant{Class: m.Class, Implementation: triage.Implementation.Name, Operator: m.Operator,
				In: m.In, From: core.Format(m.From), To: core.Format(m.To), Body: core.Format(m.Body)}
			for _, test := range m.Failing {
				if result.FailingTests = append(result.FailingTests, test.Name); m.Class == mutate.Question {
					result.Details = append(result.Details, defends(test))
				}
			}
			if m.Group == nil {
				continue
			}
			groups = appendNew(groups, m.Group)
			result.Group, result.Region, result.TestBasis = slices.Index(groups, m.Group)+1, m.Group.Region, m.Group.Basis
			result.Test = m.Group.Source
		}
	}
	for _, test := range o.Tests {
		r.Add(test.Result)
		r.Results[len(r.Results)-1].JudgedTest = &JudgedTest{append([]mutate.Fault{}, test.Faults...), test.Stubs, test.Source}
	}
}

// defends says whose decision a test makes, when it kills a mutant that the spec allows.
func defends(test core.Clause) string {
	if test.Source != "" {
		return "the test " + test.Name + " decides this, as " + test.Source + " did: move that decision into the spec"
	}
	return "the test " + test.Name + " decides this: it defends a decision that nobody made"
}
