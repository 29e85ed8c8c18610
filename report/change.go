package report

import "strings"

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
	for i := range r.Edits {
		relabel(&r.Edits[i].File)
	}
	for i := range r.Errors {
		relabel(&r.Errors[i].File, &r.Errors[i].Message)
	}
}
