package report

import (
	"github.com/samber/lo"

	"github.com/tightspec/tightspec/core/words"
)

// A Suggestion is the advice on one spec.
type Suggestion struct {
	Place
	Function string `json:"function"`
	// PasteInto is the Lean file at whose end the clauses compile.
	PasteInto  string       `json:"paste_into,omitempty"`
	Regions    []Region     `json:"regions"`
	Complete   bool         `json:"regions_complete"`
	Properties []Property   `json:"properties"`
	Closings   []Closing    `json:"closing_clauses"`
	Redundant  []Redundancy `json:"implied_clauses"`
}

// A Grade is a verdict on part of a suggestion. It does not count in the exit code.
type Grade struct {
	Verdict Verdict `json:"verdict"`
	Bound   string  `json:"bound,omitempty"`
	Reason  string  `json:"reason,omitempty"`
}

// A Region is a set of inputs. Its grade is that of "determined there".
type Region struct {
	Where   string `json:"where"`
	Allowed string `json:"allowed"`
	Status  string `json:"status"`
	Grade
	Exact   bool     `json:"exact"`
	Witness *Witness `json:"witness,omitempty"`

	// The same two conditions, as a person would write them.
	WhereText   string `json:"where_text"`
	AllowedText string `json:"allowed_text"`
}

// A Clause is one that the spec could have.
type Clause struct {
	Name     string     `json:"name"`
	Expr     string     `json:"expr"`
	Section  string     `json:"section,omitempty"`
	Paste    string     `json:"paste,omitempty"`
	RulesOut []RuledOut `json:"rules_out"`
}

// A RuledOut is an implementation that breaks a clause.
type RuledOut struct {
	Implementation string   `json:"implementation"`
	Message        string   `json:"message"`
	Witness        *Witness `json:"witness"`
}

// A Property is a general property, and how it stands to the spec.
type Property struct {
	Kind   string   `json:"kind"`
	Status Standing `json:"status"`
	Grade
	Clause
	Clash string `json:"clash,omitempty"`
}

// A Standing is how a property stands to the spec.
type Standing string

// The standings.
const (
	PropertyNew         Standing = "new" // it does not follow, and some function has it and meets the spec
	PropertyImplied     Standing = "implied"
	PropertyContradicts Standing = "contradicts"
	PropertyUnknown     Standing = "unknown"
)

// A Closing is a clause that narrows the gap.
type Closing struct {
	Clause
	// Role is frame, converse, missing-case or choice. It is empty in a report of an earlier release.
	Role       string `json:"role,omitempty"`
	Function   string `json:"function,omitempty"`
	Realizable Grade  `json:"realizable"`
	Determined Grade  `json:"determined"`
}

// A Redundancy is a clause of the spec that others imply.
type Redundancy struct {
	Place
	Name string   `json:"name"`
	By   []string `json:"by"`
	Grade
}

func (c Clause) ruledOut() string {
	return words.List(lo.Map(c.RulesOut, func(r RuledOut, _ int) string { return r.Implementation }))
}
