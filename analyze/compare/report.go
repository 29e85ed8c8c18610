package compare

import "github.com/tightspec/tightspec/report"

// AddTo records in rep all that was found.
func (o Outcome) AddTo(rep *report.Report) {
	for _, c := range o.Changes {
		entry := rep.Entry(c.Result)
		entry.Relation = string(c.Relation)
		if c.Forward != nil {
			entry.Directions = &report.Directions{Forward: c.Forward.reported(), Backward: c.Backward.reported()}
		}
	}
	rep.Add(o.Findings...)
	rep.Reject(o.Errors...)
	rep.WarnAll(o.Warnings)
}

func (e *Entailment) reported() report.Direction {
	return report.Direction{
		Verdict: report.VerdictOf(e.Absence()), Evidence: e.Basis().String(),
		Bound: e.Bound(), Reason: e.Reason(), Witness: report.WitnessOf(e.Witness),
	}
}
