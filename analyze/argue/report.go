package argue

import (
	"github.com/tightspec/tightspec/core"
	"github.com/tightspec/tightspec/report"
)

// AddTo records in rep all that was found about an argument.
func (o *Outcome) AddTo(rep *report.Report) {
	rep.Diagnose(o.Diagnostics)
	if len(o.Errors) > 0 {
		return
	}
	a := report.Argument{
		Place: report.Place(o.Whole.Pos), Function: o.Whole.Function, Implementation: o.Whole.Subject,
		Verdict: report.VerdictOf(o.Whole.Verdict()),
	}
	if o.Unmet != nil {
		rep.Add(*o.Unmet)
	}
	for _, s := range o.Steps {
		rep.Add(s.Result)
		a.Steps = append(a.Steps, s.reported())
	}
	rep.Add(o.Whole)
	if !o.run.design {
		rep.Add(o.Conforms)
	}
	rep.Reject(o.Unheard...)
	rep.AddArgument(a)
}

func (s Step) reported() report.Step {
	out := report.Step{
		Name: s.Name, Line: s.Pos.Line, Why: s.Why, Edges: []report.Edge{},
		Verdict: report.VerdictOf(s.Result.Verdict()), State: s.State, Was: s.Was,
		Reused: s.Reused, Unused: s.Unused,
	}
	if s.When != nil {
		out.When = s.When.Text
	}
	if s.Claim != nil {
		out.Claim = s.Claim.Text
	}
	if on := s.Induction; on != nil {
		out.Induction = on.Var.Name + " := " + core.Format(on.Value)
	}
	for _, e := range s.Edges {
		edge := report.Edge{Kind: e.Kind, To: e.Name, Target: "definition"}
		if e.Step != nil {
			edge.Target = report.ToStep
		} else if e.Requires != nil {
			edge.Target = "precondition"
		}
		if e.With != nil {
			edge.With = map[string]string{}
		}
		for _, a := range e.With {
			edge.With[a.Var.Name] = core.Format(a.Value)
		}
		out.Edges = append(out.Edges, edge)
	}
	return out
}
