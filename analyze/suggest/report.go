package suggest

import (
	"github.com/samber/lo"

	"github.com/tightspec/tightspec/core"
	"github.com/tightspec/tightspec/report"
	"github.com/tightspec/tightspec/verdict"
)

// AddTo records the advice on a spec in rep, but for its results.
func (a *Advice) AddTo(rep *report.Report, spec *core.Spec) {
	for _, note := range a.Notes {
		rep.Note(spec.Pos, "%s: %s", spec.Name(), note)
	}
	s := report.Suggestion{
		Place: report.Place(spec.Pos), Function: spec.Name(), Complete: a.Complete, PasteInto: a.PasteInto,
		Regions: lo.Map(a.Regions, func(r Region, _ int) report.Region { return r.folded(spec).reported() }),
	}
	s.Properties = lo.Map(a.Properties, func(p Property, _ int) report.Property {
		return report.Property{
			Kind: string(p.Kind), Status: p.Status,
			Grade: p.Grade.reported(), Clause: p.Trial.reported(), Clash: p.Clash.String(),
		}
	})
	s.Closings = lo.Map(a.Closings, func(c Closing, _ int) report.Closing {
		return report.Closing{
			Clause: c.reported(), Role: string(c.Role), Function: c.Function,
			Realizable: c.Realizable.reported(), Determined: c.Determined.reported(),
		}
	})
	s.Redundant = lo.Map(a.Redundant, func(r Redundancy, _ int) report.Redundancy {
		return report.Redundancy{Place: report.Place(r.Clause.Pos), Name: r.Clause.Name, By: r.By, Grade: r.reported()}
	})
	rep.Suggestions = append(rep.Suggestions, s)
}

// folded returns the region in the user's own predicates.
func (r Region) folded(spec *core.Spec) Region {
	if len(spec.WrittenOut) > 0 {
		r.Where, r.Allowed = core.Conjuncts(spec.Fold(r.Where.Term())), core.Conjuncts(spec.Fold(r.Allowed.Term()))
	}
	return r
}

// Trials returns all the clauses that are offered, so that the caller can take back a text which does not compile.
func (a *Advice) Trials() (all []*Trial) {
	for i := range a.Closings {
		all = append(all, &a.Closings[i].Trial)
	}
	for i := range a.Properties {
		all = append(all, &a.Properties[i].Trial)
	}
	return all
}

func (r Region) reported() report.Region {
	status := "determined"
	switch {
	case r.Throughout:
		status = "open"
	case r.Verdict() == verdict.Refuted:
		status = "somewhere-open"
	case r.Verdict() == verdict.Unknown:
		status = "unknown"
	}
	return report.Region{
		Where: core.Format(r.Where.Term()), WhereText: r.Where.String(),
		Allowed: core.Format(r.Allowed.Term()), AllowedText: r.Allowed.String(),
		Status: status, Grade: r.Grade.reported(), Exact: r.Exact, Witness: report.WitnessOf(r.Witness),
	}
}

func (g Grade) reported() report.Grade {
	return report.Grade{Verdict: report.VerdictOf(g.Verdict()), Bound: g.Bound(), Reason: g.Reason()}
}

func (t Trial) reported() report.Clause {
	c := report.Clause{Name: t.Name, Expr: t.Text, Section: t.Section, Paste: t.Paste, RulesOut: []report.RuledOut{}}
	for _, r := range t.RulesOut {
		c.RulesOut = append(c.RulesOut, report.RuledOut{
			Implementation: r.Subject, Message: r.Details[0], Witness: report.WitnessOf(r.Witness),
		})
	}
	return c
}
