package report

import (
	"github.com/tightspec/tightspec/analyze/suggest"
	"github.com/tightspec/tightspec/core"
	"github.com/tightspec/tightspec/core/words"
	"github.com/tightspec/tightspec/verdict"
)

// A Suggestion is the advice on one spec.
type Suggestion struct {
	Place
	Function   string       `json:"function"`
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
	Kind   string `json:"kind"`
	Status string `json:"status"`
	Grade
	Clause
	Clash string `json:"clash,omitempty"`
}

// A Closing is a clause that narrows the gap.
type Closing struct {
	Clause
	Realizable Grade `json:"realizable"`
	Determined Grade `json:"determined"`
}

// A Redundancy is a clause of the spec that others imply.
type Redundancy struct {
	Place
	Name string   `json:"name"`
	By   []string `json:"by"`
	Grade
}

// AddAdvice records what suggest found for a spec, but for its results.
func (r *Report) AddAdvice(spec *core.Spec, a *suggest.Advice) {
	for _, note := range a.Notes {
		r.Note(spec.Pos, "%s: %s", spec.Name(), note)
	}
	s := Suggestion{Place(spec.Pos), spec.Name(), []Region{}, a.Complete, []Property{}, []Closing{}, []Redundancy{}}
	for _, g := range a.Regions {
		status := map[verdict.Verdict]string{verdict.Proved: "determined", verdict.Bounded: "determined", verdict.Refuted: "somewhere-open", verdict.Unknown: "unknown"}[g.Verdict()]
		if g.Throughout {
			status = "open"
		}
		s.Regions = append(s.Regions, Region{core.Format(g.Where.Term()), core.Format(g.Allowed.Term()), status, grade(g.Grade),
			g.Exact, witness(g.Witness), g.Where.String(), g.Allowed.String()})
	}
	for _, p := range a.Properties {
		s.Properties = append(s.Properties, Property{string(p.Kind), string(p.Status), grade(p.Grade), clause(p.Trial), p.Clash.String()})
	}
	for _, c := range a.Closings {
		s.Closings = append(s.Closings, Closing{clause(c.Trial), grade(c.Realizable), grade(c.Determined)})
	}
	for _, c := range a.Redundant {
		s.Redundant = append(s.Redundant, Redundancy{Place(c.Clause.Pos), c.Clause.Name, c.By, grade(c.Grade)})
	}
	r.Suggestions = append(r.Suggestions, s)
}

func grade(g suggest.Grade) Grade { return Grade{Verdict(g.Verdict().String()), g.Bound(), g.Reason()} }

func clause(t suggest.Trial) Clause {
	c := Clause{t.Name, t.Text, t.Section, t.Paste, []RuledOut{}}
	for _, r := range t.RulesOut {
		c.RulesOut = append(c.RulesOut, RuledOut{r.Subject, r.Details[0], witness(r.Witness)})
	}
	return c
}

func (c Clause) ruledOut() string {
	var names []string
	for _, r := range c.RulesOut {
		names = append(names, r.Implementation)
	}
	return words.List(names)
}
