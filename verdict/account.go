package verdict

import (
	"strings"

	"github.com/tightspec/tightspec/core"
)

// An Account is all of an answer but its verdict: what was asked, and what a person reads.
type Account struct {
	Pos      core.Pos
	Function string
	Check    string
	Subject  string

	Message  string   // one line: the finding, what was shown, or why nothing was
	Details  []string // further lines: the witness in words, sources, what to try next
	Question string   // the decision that the finding asks for
	Witness  *Witness
	Axioms   []Axiom // those that the theorem rests on; nil but for axiom-clean

	// Candidate is what passed every test for a witness, and was not proved to be one. The verdict is then Unknown.
	Candidate *Candidate
	// Assumes names the checks that a refutation takes to hold: either it stands, or one of those is refuted.
	Assumes []string

	// Advisory says that the answer is only a reason to look, since healthy code gives it too.
	Advisory bool
	// Inexcusable says that the subject is, or rests on, a declaration that the kernel
	// rejects. No waiver and no baseline entry covers the result.
	Inexcusable bool
	// Claim is the property as a closed formula, or nil where there is none.
	// For a refuted result it may be the part of the property that fails.
	Claim core.Term
}

// Title names what was asked, as a waiver does.
func (a Account) Title() string { return strings.TrimSpace(a.Check + " " + a.Subject) }

// A Witness is the replayed example behind a verdict.
type Witness struct {
	Input      core.Bindings
	Results    []core.Value // allowed or given on Input
	ResultType *core.Type
	Functions  []Solution
	Clauses    []string
	Site       core.Term // the equation that is forced, or the operation that is ill-defined
	Written    Written   // what has no value or term in core

	// The rest is not reported; it lets Lean replay the finding.
	Example core.Bindings // all the values on which Site is ill-defined, the result among them
	Under   *Solution     // the functions with which it is, where laws are assumed
}

// Written is the parts of a witness that only Lean has evaluated, as it prints them.
type Written struct {
	Input              map[string]string
	Results, Functions []string
}

// A Candidate is a witness that is not proved.
type Candidate struct {
	Witness
	Tests  int      // those that it passed, which met their hypotheses and reached what it changes
	Unread []string // the clauses that it was not held to, as they could not be read
}

// holdsFunction reports whether w needs a function that meets the spec, of which unknowns are the variables.
func (w *Witness) holdsFunction(unknowns []*core.Var) bool {
	if w == nil {
		return false
	}
	for _, f := range unknowns {
		if w.Example.Of(f) != nil {
			return true
		}
	}
	return len(w.Functions) > 0 || w.Under != nil
}

// A Solution gives each function of a spec a meaning.
type Solution struct {
	Name string      // of the given implementation, if it is one
	Fns  []core.Term // closed, in the order of Spec.Functions
	// Breach is the search for values on which they break the spec. They are a solution because it is None.
	// In a result that assumes conforms, the second solution's is None given that the first is a solution.
	Breach Evidence
	// Change, if not nil, is Fns as a change to the witness's first solution, for which
	// the spec's function variables stand in it. A function that is unchanged is its variable.
	Change []core.Term
}

// An Axiom is one that a Lean theorem rests on.
type Axiom struct {
	Name    string
	Digest  string // of what it says, with the definitions under that
	Allowed bool
	Chain   []string // the declarations from the theorem to it, where it is not allowed
}
