// Package verdicttest makes up results, for tests of what reads them. The linter keeps it out of all other code.
package verdicttest

import (
	"github.com/tightspec/tightspec/core"
	"github.com/tightspec/tightspec/verdict"
)

// Made describes a result that no search has backed.
type Made struct {
	Pos                      core.Pos
	Function, Check, Subject string
	Verdict                  verdict.Verdict
	Evidence                 verdict.Basis
	Message, Question        string
	Details                  []string
	Bound, Waived            string
	Witness                  *verdict.Witness
	Claim                    core.Term
	Failed, Moot             bool
}

// Result returns m, as judged under a spec that has nothing wrong with it.
func (m Made) Result() verdict.Result {
	d := verdict.Ask(m.Pos, m.Function, m.Check, m.Subject).On(m.evidence(), "%s", m.Message)
	if m.Moot {
		d = d.Withheld(m.Message)
	}
	d.Details, d.Question, d.Witness, d.Claim = m.Details, m.Question, m.Witness, m.Claim
	r := Under(&core.Spec{}).Judge(d)
	r.Waived = m.Waived
	return r
}

func (m Made) evidence() verdict.Evidence {
	switch {
	case m.Failed:
		return verdict.Failure(m.Message)
	case m.Verdict == verdict.Proved:
		return verdict.Excluded(m.Evidence)
	case m.Verdict == verdict.Refuted:
		return verdict.Witnessed(m.Evidence, nil)
	case m.Verdict == verdict.Bounded:
		return verdict.ExcludedUpTo(m.Evidence, m.Bound)
	}
	return verdict.Undecided(m.Message)
}

// Under returns the premises of a spec that some input and some function are taken to meet.
func Under(spec *core.Spec) verdict.Premises {
	input := func() verdict.Evidence { return verdict.Witnessed(verdict.ByReplay, nil) }
	unrealized := func() verdict.Evidence { return verdict.Excluded(verdict.BySolver) }
	return verdict.Of(spec, input, unrealized, func() string { return "" })
}
