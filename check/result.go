// Package check asks the questions about a spec, one file a question. It
// returns results, and never prints.
package check

import "github.com/tightspec/tightspec/core"

// The names of the checks.
const (
	Satisfiable   = "satisfiable"
	Nondegenerate = "nondegenerate"
	Reachable     = "reachable"
	WellDefined   = "well-defined"
	Realizable    = "realizable"
	RejectsStubs  = "rejects-stubs"
	Determined    = "determined"
	Conforms      = "conforms"
	Implied       = "implied"
	AxiomClean    = "axiom-clean"
	RunsAsProved  = "runs-as-proved"
)

// A Result is one check's answer about one subject.
type Result struct {
	Pos      core.Pos
	Function string
	Check    string
	Subject  string
	Verdict  core.Verdict
	Evidence core.Evidence

	Message  string   // one line: the finding, what was shown, or why nothing was
	Details  []string // further lines: the witness in words, sources, what to try next
	Question string   // the decision that the finding asks for
	Bound    string   // set exactly when the verdict is Bounded
	Waived   string   // the waiver's reason
	Witness  *Witness
	Axioms   []Axiom // those that the theorem rests on; nil but for axiom-clean
	Basis    []Part  // the declarations under a theorem's statement, for compare; not reported

	// Failed says that the tool contradicted itself. The verdict is Unknown.
	Failed bool
	// Inexcusable says that the subject is, or rests on, a declaration that the kernel
	// rejects. No waiver and no baseline entry covers the result.
	Inexcusable bool
	// Moot says that a prerequisite was refuted, so that the verdict stays
	// Unknown whatever can be proved of the claim.
	Moot bool
	// Claim is the property as a closed formula, or nil where there is none.
	// For a refuted result it may be the part of the property that fails.
	Claim core.Term
}

// A Witness is the replayed example behind a verdict.
type Witness struct {
	Input      core.Bindings
	Results    []core.Value // allowed or given on Input
	ResultType *core.Type
	Functions  []Solution
	Clauses    []string

	// The rest is not reported; it lets Lean replay the finding.
	Site    core.Term     // the equation that is forced, or the operation that is ill-defined
	Example core.Bindings // all the values on which Site is ill-defined, the result among them
	Under   *Solution     // the functions with which it is, where laws are assumed
}

// A Solution gives each function of a spec a meaning.
type Solution struct {
	Name string      // of the given implementation, if it is one
	Fns  []core.Term // closed, in the order of Spec.Functions
}

// An Axiom is one that a Lean theorem rests on.
type Axiom struct {
	Name    string
	Digest  string // of what it says, with the definitions under that
	Allowed bool
	Chain   []string // the declarations from the theorem to it, where it is not allowed
}

// A Part is a type of the user's, or a constant of a dependency, that a Lean statement rests on.
type Part struct {
	Name   string
	Digest string // of its declaration, with all under that
	Plain  bool   // it is a type that is nothing but its constructors and their data
}
