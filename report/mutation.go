package report

// A Class is what became of a mutant.
type Class string

// The classes.
const (
	MutantKilled      Class = "killed"       // the spec rejects it, and so does a test where there are tests
	MutantMissingTest Class = "missing-test" // the spec rejects it, and every test passes
	MutantQuestion    Class = "question"     // it behaves differently, and the spec allows both
	MutantEquivalent  Class = "equivalent"   // it is proved to behave the same
	MutantUnknown     Class = "unknown"
)

// A Mutant holds the fields that the result about a mutant has beside the common ones.
type Mutant struct {
	Class          Class    `json:"class"`
	Implementation string   `json:"implementation"`
	Operator       string   `json:"operator"`
	In             string   `json:"in,omitempty"`
	From           string   `json:"from"`
	To             string   `json:"to"`
	Body           string   `json:"body"`
	FailingTests   []string `json:"failing_tests,omitempty"`
	NoSpec         bool     `json:"no_spec,omitempty"` // it is of real code that was given no spec

	Group     int    `json:"group,omitempty"` // shared, within an implementation, by survivors with one cause
	Region    string `json:"region,omitempty"`
	Test      string `json:"test,omitempty"` // the one to add
	TestBasis string `json:"test_basis,omitempty"`
}

// A JudgedTest holds the fields that the result about a test has beside the common ones.
type JudgedTest struct {
	Faults []string `json:"faults"`
	Stubs  []string `json:"stubs,omitempty"`
	Source string   `json:"source,omitempty"`
}

func (r Result) fromMutate() bool { return r.Mutant != nil || r.JudgedTest != nil }
