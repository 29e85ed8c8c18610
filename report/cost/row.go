// Package cost holds the figures that bench reports, and the sums of their columns.
// A Run is a plain value that reads back from its JSON whole.
//
// What was not measured is nil, never zero: a side that does not exist has no cost to compare.
package cost

import "github.com/samber/lo"

// An Outcome is what became of the proof that a function meets its spec.
type Outcome string

// The outcomes. A function with no spec has none.
const (
	Automatic     Outcome = "automatic"     // the ladder found a proof, and the kernel accepted it
	Written       Outcome = "written"       // the kernel accepted a proof that came with it
	Refuted       Outcome = "refuted"       // the function breaks its spec
	Open          Outcome = "open"          // no proof counts, and no input refutes it
	Inexpressible Outcome = "inexpressible" // the statement could not be made in Lean
)

// Outcomes returns the outcomes in the order in which they are counted.
func Outcomes() []Outcome { return []Outcome{Automatic, Written, Refuted, Open, Inexpressible} }

// Proved reports whether the outcome is a proof that counts.
func (o Outcome) Proved() bool { return o == Automatic || o == Written }

// A Run is one whole measurement.
type Run struct {
	Basis  Basis  `json:"basis"`
	Rows   []Row  `json:"rows"`
	Totals Totals `json:"totals"`
	// Found is how many functions there were, where the rows are a sample of them.
	Found   int      `json:"functions_found,omitempty"`
	Against *Against `json:"against,omitempty"`
}

// A Row is the measurement of one function.
type Row struct {
	File           string  `json:"file"`
	Line           int     `json:"line"`
	Function       string  `json:"function"`
	Implementation string  `json:"implementation,omitempty"`
	Outcome        Outcome `json:"outcome"`
	Reason         string  `json:"reason,omitempty"` // why it is not proved
	// Determined is that check's verdict, and DeterminedBy its evidence, or Written.
	Determined   string `json:"determined"`
	DeterminedBy string `json:"determined_by,omitempty"`

	Tests        *Tests   `json:"tests"`
	Proof        *Proof   `json:"proof"`
	Mutants      *Mutants `json:"mutants"`
	SelfReported *Record  `json:"self_reported"`
}

// Tests are what the tests of a function cost and caught.
type Tests struct {
	Lines    int     `json:"lines"`
	Cases    int     `json:"cases"`
	Failures int     `json:"failures"`
	NotRun   int     `json:"not_run"` // cases that gave no answer
	Time     *Timing `json:"time"`
	Caught   *int    `json:"mutants_caught"`
}

// A Proof is what the spec of a function and its proof cost and caught.
type Proof struct {
	StatementLines int  `json:"statement_lines"`
	ProofLines     *int `json:"proof_lines"` // nil where there is no proof, good or bad
	HelperLines    int  `json:"helper_lines"`
	// DeterminedLines are those of a written proof of determinacy, which is no part of the cost.
	DeterminedLines int `json:"determined_lines,omitempty"`

	SolverTime *Timing  `json:"solver_time"`
	LeanTime   *Timing  `json:"lean_time"`
	Attempts   *int     `json:"attempts"` // tactics that the search ran
	Axioms     []string `json:"axioms"`
	Caught     *int     `json:"mutants_caught"`
}

// Lines returns all the lines that were written for the proof.
func (p *Proof) Lines() int { return p.StatementLines + lo.FromPtr(p.ProofLines) + p.HelperLines }

// Mutants counts those that were decided for both sides, those that behave as the function does, and the rest.
type Mutants struct {
	Faced      int `json:"faced"`
	Equivalent int `json:"equivalent"`
	Undecided  int `json:"undecided"`
}

// Total is the denominator of a count of caught mutants: all but those proved equivalent, which nothing can catch.
func (m Mutants) Total() int { return m.Faced + m.Undecided }

// A Timing sums up repeated runs, in milliseconds of the clock.
type Timing struct {
	Median float64 `json:"median_ms"`
	Min    float64 `json:"min_ms"`
	Max    float64 `json:"max_ms"`
	Runs   int     `json:"runs"`
}

// A Record is what the authors of a function say of their own work. The tool cannot check it.
type Record struct {
	Authorship    string `json:"authorship,omitempty"`
	TestMinutes   *int   `json:"test_minutes"`
	TestAttempts  *int   `json:"test_attempts"`
	ProofMinutes  *int   `json:"proof_minutes"`
	ProofAttempts *int   `json:"proof_attempts"`
	// Inexpressible is why no spec could be written.
	Inexpressible string `json:"inexpressible,omitempty"`
}
