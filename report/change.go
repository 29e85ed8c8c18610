package report

import (
	"strings"

	"github.com/tightspec/tightspec/analyze/compare"
)

// Directions are the two implications that make up a relation.
type Directions struct {
	Forward  Direction `json:"new_implies_old"`
	Backward Direction `json:"old_implies_new"`
}

// A Direction is whether one spec implies the other.
type Direction struct {
	Verdict  Verdict  `json:"verdict"`
	Evidence string   `json:"evidence"`
	Bound    string   `json:"bound,omitempty"`
	Reason   string   `json:"reason,omitempty"`
	Witness  *Witness `json:"witness,omitempty"`
}

// AddChanges records all that compare found.
func (r *Report) AddChanges(o compare.Outcome) {
	for _, c := range o.Changes {
		r.Add(c.Result)
		added := &r.Results[len(r.Results)-1]
		if added.Relation = string(c.Relation); c.Forward != nil {
			added.Directions = &Directions{direction(c.Forward), direction(c.Backward)}
		}
	}
	r.Add(o.Findings...)
	r.Reject(o.Errors...)
	for _, w := range o.Warnings {
		r.Warn(w.Pos, "%s", w.Message)
	}
}

func direction(c *compare.Entailment) Direction {
	return Direction{Verdict(c.Absence().String()), c.Basis().String(), c.Bound(), c.Reason(), witness(c.Witness)}
}

// Relabel writes label wherever the report names the temporary folder dir.
func (r *Report) Relabel(dir, label string) {
	relabel := func(texts ...*string) {
		for _, text := range texts {
			*text = strings.ReplaceAll(*text, dir, label)
		}
	}
	for i := range r.Results {
		result := &r.Results[i]
		relabel(&result.File, &result.Message)
		for k := range result.Details {
			relabel(&result.Details[k])
		}
		if d := result.Directions; d != nil {
			relabel(&d.Forward.Reason, &d.Backward.Reason)
		}
	}
	for i := range r.Errors {
		relabel(&r.Errors[i].File, &r.Errors[i].Message)
	}
}
