package verdict

import "github.com/tightspec/tightspec/core"

// An Outcome is what became of a search.
type Outcome int

// The outcomes.
const (
	Open      Outcome = iota // nothing is known
	Found                    // there are such values, and they were replayed
	None                     // there are none, of any size
	NoneSmall                // there are none within a bound
)

// Evidence is the outcome of a search, with its grounds. The zero value is Open.
type Evidence struct {
	outcome Outcome
	basis   Basis
	example core.Bindings
	bound   string
	reason  string
	trouble bool
	failed  bool
}

// Witnessed says that values were found, and replayed outside whatever found them. It is for deciders only.
func Witnessed(basis Basis, example core.Bindings) Evidence {
	return Evidence{outcome: Found, basis: basis, example: example}
}

// Excluded says that there are no such values, of any size. It is for deciders only.
func Excluded(basis Basis) Evidence { return Evidence{outcome: None, basis: basis} }

// ExcludedUpTo says that there are no such values within a bound that holds a valid input. It is for deciders only.
func ExcludedUpTo(basis Basis, bound string) Evidence {
	return Evidence{outcome: NoneSmall, basis: basis, bound: bound}
}

// Undecided says why nothing is known.
func Undecided(reason string) Evidence { return Evidence{reason: reason} }

// NoSolver says that nothing is known for want of a solver that works.
func NoSolver(reason string) Evidence { return Evidence{reason: reason, trouble: true} }

// Failure says that the tool contradicted itself.
func Failure(reason string) Evidence { return Evidence{reason: reason, failed: true} }

// Outcome returns what became of the search.
func (e Evidence) Outcome() Outcome { return e.outcome }

// Basis returns what the outcome rests on.
func (e Evidence) Basis() Basis { return e.basis }

// Example returns the values that were Found.
func (e Evidence) Example() core.Bindings { return e.example }

// Bound returns, in words, the size behind NoneSmall.
func (e Evidence) Bound() string { return e.bound }

// Reason returns why the search is Open.
func (e Evidence) Reason() string { return e.reason }

// SolverTrouble reports whether the search is Open for want of a solver that works.
func (e Evidence) SolverTrouble() bool { return e.trouble }

// Failed reports whether the search is Open because the tool contradicted itself.
func (e Evidence) Failed() bool { return e.failed }

// Settled reports whether more effort would be wasted: the outcome is Found or None, or the tool has failed.
func (e Evidence) Settled() bool { return e.outcome == Found || e.outcome == None || e.failed }

// Holds reports whether nothing is to be found, at all or up to a bound.
func (e Evidence) Holds() bool { return e.outcome == None || e.outcome == NoneSmall }

// Absence returns the verdict on the claim that there are no such values, before any premises apply.
func (e Evidence) Absence() Verdict {
	return [...]Verdict{Open: Unknown, Found: Refuted, None: Proved, NoneSmall: Bounded}[e.outcome]
}
