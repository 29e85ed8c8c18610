package core

import (
	"slices"
	"strings"
)

// A Spec constrains one or more unknown functions. With several functions it
// has laws only. Requires, Ensures and UpTo speak of the first function.
type Spec struct {
	Pos         Pos
	Requirement string
	Functions   []*Function

	Requires []Clause // over the parameters
	Ensures  []Clause // over the parameters and the result, where Requires holds
	Laws     []Clause // closed but for the function variables
	Expect   []Clause // as Laws; they should follow from the spec
	Tests    []Clause // as Laws, of the form f args = value
	UpTo     *Clause  // a function of two results, over the parameters; nil for equality

	Implementations []Implementation
	Argument        *Argument // or nil
	Proofs          []Proof
	Waivers         []Waiver

	Datas   []*Data // the user's own, each after those that it uses
	Defs    []*Def  // likewise, generic
	Library Library
	// Notation is how the source of the spec is written.
	Notation Notation

	// Theorems are the statements of a Lean spec as people wrote them. With
	// any, satisfiable and nondegenerate judge each one's hypotheses.
	Theorems []Theorem
	// Dropped names the ensures and laws that could not be translated.
	Dropped []Omission
	// Sample is the spec with Int for each type variable, or nil. It can
	// supply an input as a witness, and nothing else.
	Sample *Spec
	// Variants are other readings of the spec, judged by determined alone.
	Variants []Variant
	// Circle is set where the clauses lean on the bodies of functions whose own specs lean on this one's.
	Circle *Circle
}

// A Circle holds the two readings of a spec by which determined can be proved without circular reasoning.
type Circle struct {
	Others []string // the names of the other functions
	Apart  *Spec    // without the clauses that lead round the circle
	// Together has all the functions as unknowns, the spec's own first. It is nil if it cannot be read.
	Together *Spec
}

// A Function is one of the unknowns of a spec.
type Function struct {
	Var    *Var // of function type, or of the result's type when there are no parameters
	Pos    Pos
	Params []*Var
	Result *Var
	// Own is the function that a Lean definition gives, as a closed term that is
	// opaque where it does not translate. It is nil where there is no body.
	Own Term
}

// NewFunction returns the unknown function of that signature.
func NewFunction(name string, pos Pos, params []*Var, result *Type) *Function {
	f := &Function{Pos: pos, Params: params, Result: &Var{"result", result}}
	f.Var = &Var{name, Fun(params, f.Result).Type()}
	return f
}

// A Clause is a named formula with its origin.
type Clause struct {
	Name   string
	Pos    Pos
	Term   Term
	Text   string // as the user wrote it
	Source string // who decided it
	// Typing marks an invariant of a type, such as the bound of a Fin. It
	// binds like any clause, and is never the subject of a finding.
	Typing bool
}

// An Implementation gives each function of a spec a body over its parameters.
type Implementation struct {
	Name   string
	Pos    Pos
	Bodies []Term
	// Proved says that Lean's kernel has it meeting the whole spec. Bodies may then be nil.
	Proved bool
	Text   string
}

// A Proof is a Lean tactic script for the obligation of that name.
type Proof struct {
	Name   string
	Pos    Pos
	Script string
	Lines  []Pos // where each line of the script starts
}

// A Waiver keeps a check's findings out of the exit code. An empty Subject
// covers them all.
type Waiver struct {
	Check, Subject, Reason string
	Pos                    Pos
}

// A Theorem is ∀ Vars, Hypotheses → Conclusion, with the function variables free.
type Theorem struct {
	Name       string
	Pos        Pos
	Vars       []*Var
	Hypotheses []Clause
	Conclusion Term
}

// An Omission is something left out, and why.
type Omission struct {
	Name, Reason string
	Pos          Pos
}

// A Variant is a spec reported under a subject of another.
type Variant struct {
	Subject string
	Spec    *Spec
}

// Name returns the names of the spec's functions.
func (s *Spec) Name() string {
	names := make([]string, len(s.Functions))
	for i, f := range s.Functions {
		names[i] = f.Var.Name
	}
	return strings.Join(names, ", ")
}

// Unknowns returns the function variables.
func (s *Spec) Unknowns() []*Var {
	vars := make([]*Var, len(s.Functions))
	for i, f := range s.Functions {
		vars[i] = f.Var
	}
	return vars
}

// All returns the conjunction of clauses.
func All(clauses []Clause) Term {
	terms := make([]Term, len(clauses))
	for i, c := range clauses {
		terms[i] = c.Term
	}
	return And(terms...)
}

// Closed returns the ensures and the laws, each as a formula that is closed but
// for the function variables. Together they are the whole spec.
func (s *Spec) Closed() []Clause {
	f := s.Functions[0]
	closed := slices.Clone(s.Ensures)
	for i, c := range closed {
		body := &Let{f.Result, App(f.Var, Terms(f.Params)...), c.Term}
		closed[i].Term = Forall(f.Params, Implies(All(s.Requires), body))
	}
	return append(closed, s.Laws...)
}

// Agree returns the formula that results a and b count as the same.
func (s *Spec) Agree(a, b Term) Term {
	if s.UpTo == nil {
		return Eq(a, b)
	}
	return App(s.UpTo.Term, a, b)
}

// Lambdas returns the bodies of an implementation as closed terms, one for each function.
func (s *Spec) Lambdas(bodies []Term) []Term {
	out := make([]Term, len(bodies))
	for i, f := range s.Functions {
		out[i] = Fun(f.Params, bodies[i])
	}
	return out
}
