package compare

import (
	"maps"

	"github.com/tightspec/tightspec/report"
)

// AddTo records in rep all that was found.
func (o Outcome) AddTo(rep *report.Report) {
	for _, e := range o.Edits {
		for _, s := range e.steps() {
			place := report.Place(e.Pos())
			rep.Edits = append(rep.Edits, report.Edit{Place: place, Name: e.latest().Name, Kind: s.kind, Text: s.text})
		}
	}
	for _, c := range o.Changes {
		entry := rep.Entry(c.Result)
		entry.Relation = string(c.Relation)
		if c.Forward != nil {
			entry.Directions = &report.Directions{Forward: c.Forward.reported(), Backward: c.Backward.reported()}
		}
		if entry.Witness != nil && c.Forward != nil {
			maps.Copy(entry.Witness.Input, c.Forward.printed)
		}
	}
	rep.Add(o.Findings...)
	rep.Reject(o.Errors...)
	rep.WarnAll(o.Warnings)
}

func (e *Entailment) reported() report.Direction {
	d := report.Direction{
		Verdict: report.VerdictOf(e.Absence()), Evidence: e.Basis().String(),
		Bound: e.Bound(), Reason: e.Reason(), Witness: report.WitnessOf(e.Witness),
	}
	if d.Witness != nil {
		maps.Copy(d.Witness.Input, e.printed)
	}
	return d
}
