package core

import (
	"slices"
	"strings"

	"github.com/samber/lo"
)

// A Spec constrains one or more unknown functions: each by its own contract, and all of them by laws.
// Copies of a spec share its functions, so a contract is changed only through With.
type Spec struct {
	Pos         Pos
	Requirement string
	Functions   []*Function

	Laws   []Clause // closed but for the function variables
	Expect []Clause // as Laws; they should follow from the spec
	Tests  []Clause // as Laws, of the form f args = value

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
	// WrittenOut has the uses of the user's predicates that the reader replaced by their bodies: see Fold.
	WrittenOut []*Call
	// Dropped names the ensures and laws that could not be translated.
	Dropped []Omission
	// Obligations names the definitions that hold a proof which needs the body of one of the functions.
	// What those proofs say is in no clause, and a second function may break it.
	Obligations []Omission
	// Derivations are the user's proofs of clauses from other clauses: see Derived.
	Derivations []Derivation
	// Sample is the spec with Int for each type variable, or nil. It can
	// supply an input as a witness, and nothing else.
	Sample *Spec
	// Types is set in a sample.
	Types SampleTypes
	// Variants are other readings of the spec, judged by determined alone.
	Variants []Variant
	// Interface says that the functions are the fields of a record. Each gets a determined of its own.
	Interface bool
	// Title, if not empty, names the functions as a whole.
	Title string
	// Abstract are the type variables that each solution chooses for itself, so that values of
	// them cannot be compared across solutions. In Sample, Int stands for each; its Abstract is nil.
	Abstract []*Type
	// Circle is set where the clauses lean on the bodies of functions whose own specs lean on this one's.
	Circle *Circle
}

// A Circle holds the two readings of a spec by which determined can be proved without circular reasoning.
type Circle struct {
	Others []string // the names of the other functions
	Apart  *Spec    // without the clauses that lead round the circle
	// Together has all the functions as unknowns. It is nil if it cannot be read.
	Together *Spec
	// Callees are the lowest of the other functions that the spec's own call.
	Callees []Callee
}

// A Callee is a function of a circle as the only unknown. The others keep their bodies, and so vary with it.
type Callee struct {
	Spec *Spec
	// Callers has each function of the spec that the circle is of, as a term over the callee's variable.
	Callers []Term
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
	// Auxiliary marks an unknown that is not judged, such as a helper with no body yet.
	// It is part of the setting: two solutions are compared only where they agree on it.
	Auxiliary bool
	// Observers are the functions through which the spec looks at a result of a type of the user's.
	Observers []Observer
	// UpToObservers says that results which no observer tells apart count as the same.
	UpToObservers bool
	Contract
}

// An Observer is a function that takes a result among its arguments, and gives a plain value.
type Observer struct {
	Name string
	Fn   Term // closed, or one of the spec's function variables
	At   int  // the position of the result among Fn's parameters
}

// A Contract is what a spec says of one function, one input at a time. It names no function variable.
type Contract struct {
	Requires []Clause // over the parameters
	Ensures  []Clause // over the parameters and the result, where Requires holds
	UpTo     *Clause  // a function of two results, over the parameters; nil for equality
}

// Agree returns the formula that results a and b count as the same.
func (c Contract) Agree(a, b Term) Term {
	if c.UpTo == nil {
		return Eq(a, b)
	}
	return App(c.UpTo.Term, a, b)
}

// Call returns f applied to its parameters.
func (f *Function) Call() Term { return f.Of(f.Var) }

// Of returns fn, a term of f's type, applied to f's parameters.
func (f *Function) Of(fn Term) Term { return App(fn, Terms(f.Params)...) }

// Point returns the parameters and the result.
func (f *Function) Point() []*Var { return append(slices.Clone(f.Params), f.Result) }

// Giving returns t with value for the result.
func (f *Function) Giving(value, t Term) Term { return Replace(t, []*Var{f.Result}, []Term{value}) }

// Both returns the formula that a and b are results which meet allowed, and do not count as the same.
func (f *Function) Both(a, b, allowed Term) Term {
	return And(f.Giving(a, allowed), f.Giving(b, allowed), Not(f.Agree(a, b)))
}

// Closed returns the ensures, each as a formula that is closed but for the function variable.
func (f *Function) Closed() []Clause {
	closed := slices.Clone(f.Ensures)
	for i, c := range closed {
		body := &Let{f.Result, f.Call(), c.Term}
		closed[i].Term = Forall(f.Params, Implies(All(f.Requires), body))
	}
	return closed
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
	// Own says that the bodies are those of the Lean definitions that the clauses name.
	Own  bool
	Text string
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
	// Function, if not empty, limits it to the results of that function.
	Function string
	Pos      Pos
}

// An Omission is something left out, and why.
type Omission struct {
	Name, Reason string
	Pos          Pos
	// Functions names all the functions of the spec that a dropped clause can depend on. Nil means any.
	Functions []string
}

// A Variant is a spec reported under a subject of another.
type Variant struct {
	Subject string
	Spec    *Spec
}

// Name returns the Title, or else the names of the functions that are judged.
func (s *Spec) Name() string {
	if s.Title != "" {
		return s.Title
	}
	return strings.Join(lo.Map(s.Judged(), func(f *Function, _ int) string { return f.Var.Name }), ", ")
}

// Judged returns the functions that are not auxiliary.
func (s *Spec) Judged() []*Function {
	return lo.Reject(s.Functions, func(f *Function, _ int) bool { return f.Auxiliary })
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

// Only returns the function of a spec that has just one. It is a fault of the caller to ask it of any other.
func (s *Spec) Only() *Function {
	if len(s.Functions) != 1 {
		panic("core: want a spec of one function, got that of " + s.Name())
	}
	return s.Functions[0]
}

// Function returns the spec's function of that name, or nil.
func (s *Spec) Function(name string) *Function {
	f, _ := lo.Find(s.Functions, func(f *Function) bool { return f.Var.Name == name })
	return f
}

// With returns a copy of the spec in which f has another contract.
func (s *Spec) With(f *Function, c Contract) *Spec {
	spec, changed := *s, *f
	changed.Contract, spec.Derivations = c, nil
	spec.Functions = slices.Clone(s.Functions)
	spec.Functions[slices.Index(s.Unknowns(), f.Var)] = &changed
	return &spec
}

func (s *Spec) gather(of func(*Function) []Clause) (all []Clause) {
	for _, f := range s.Functions {
		all = append(all, of(f)...)
	}
	return all
}

// Requires lists the preconditions of all the functions. Each is over its own function's parameters.
func (s *Spec) Requires() []Clause { return s.gather(func(f *Function) []Clause { return f.Requires }) }

// Ensures lists the postconditions of all the functions. Each holds under its own function's preconditions.
func (s *Spec) Ensures() []Clause { return s.gather(func(f *Function) []Clause { return f.Ensures }) }

// UpTo lists the up_to clause of each function that has one.
func (s *Spec) UpTo() (all []Clause) {
	for _, f := range s.Functions {
		if f.UpTo != nil {
			all = append(all, *f.UpTo)
		}
	}
	return all
}

// Clauses lists the requires, the ensures and the laws.
func (s *Spec) Clauses() []Clause { return slices.Concat(s.Requires(), s.Ensures(), s.Laws) }

// Closed returns the ensures and the laws, each as a formula that is closed but
// for the function variables. Together they are the whole spec.
func (s *Spec) Closed() []Clause { return append(s.gather((*Function).Closed), s.Laws...) }

// Lambdas returns the bodies of an implementation as closed terms, one for each function.
func (s *Spec) Lambdas(bodies []Term) []Term {
	out := make([]Term, len(bodies))
	for i, f := range s.Functions {
		out[i] = Fun(f.Params, bodies[i])
	}
	return out
}
