package check

import (
	"strings"

	"github.com/tightspec/tightspec/core"
	"github.com/tightspec/tightspec/verdict"
)

// An Evaluation is a search that a front end made on a statement as its own language has it, with no translation.
type Evaluation struct {
	verdict.Evidence
	Values string            // if Found, as in `n = 0, xs = []`
	Input  map[string]string // the same, by variable
	Clash  []string          // if None, the hypotheses that clash
}

// Evaluable reports whether such a search might settle a result: for satisfiable one for
// values that meet the hypotheses of its subject, and otherwise one for a counterexample.
func Evaluable(r verdict.Result, d *core.Declaration) bool {
	if r.Verdict() != verdict.Unknown || r.Failed() {
		return false
	}
	// Our own evaluator has tried far more values on such a statement.
	if r.Check == verdict.Holds && d.Conclusion != nil && d.Sample == nil && core.OpaqueUnder(d.Formula()) == "" {
		return false
	}
	return r.Check == verdict.Satisfiable || (r.Check == verdict.Holds || r.Check == verdict.Consistent) && !r.Moot()
}

// Evaluated returns an open result as such a search has settled it, or else as it is.
func Evaluated(r verdict.Result, d *core.Declaration, e Evaluation) verdict.Result {
	draft, on := r.Draft().Blank(), ""
	if e.Values != "" {
		on = "on " + e.Values
	}
	noun := hypothesesOf(d.Name)
	switch found := e.Outcome() == verdict.Found; {
	case e.Failed():
		draft = draft.On(e.Evidence, "")
	case found && r.Check == verdict.Satisfiable:
		draft = draft.On(verdict.Not(e.Evidence, ""), "%s", sentence(noun, "hold", on))
	case found:
		draft = falsehood(draft, e.Evidence, d, sentence(on, failure(written(d.Hypotheses))))
		draft.Advisory = false
	case e.Outcome() == verdict.None && r.Check == verdict.Satisfiable:
		draft = vacuous(draft, verdict.Not(e.Evidence, ""), noun, clausesNamed(e.Clash))
		// The invariant of an empty container is vacuous too, and here that cannot be told from a fault.
		draft.Details, draft.Advisory = quote(d), d.Kind == core.KindProofField
	default:
		if reason := e.Reason(); reason != "" && obstacleOf(d) != "" {
			r.Details = append(r.Details, "in Lean: "+reason)
		}
		return r
	}
	if e.Outcome() == verdict.Found {
		draft.Witness = &verdict.Witness{Written: verdict.Written{Input: e.Input}}
	}
	return r.Revised(draft)
}

func clausesNamed(names []string) (clauses []core.Clause) {
	for _, name := range names {
		clauses = append(clauses, core.Clause{Name: name, Text: name})
	}
	return clauses
}

func sentence(parts ...string) string { return strings.TrimSpace(strings.Join(parts, " ")) }
