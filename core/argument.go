package core

// An Argument says, in small steps, why one implementation meets the spec. Its
// names are resolved and its terms typed; package argue checks all else.
type Argument struct {
	Pos            Pos
	Implementation int // an index into Spec.Implementations
	// Vars are what steps speak of: the parameters, where the spec has one function, then the argument's own.
	Vars  []*Var
	Steps []*Step // at least one; the last is the conclusion
}

// A Step says that Claim holds wherever When does. Both are over the argument's
// variables, the function variables and the result.
type Step struct {
	Name  string
	Pos   Pos
	Why   string
	When  *Clause // nil for everywhere
	Claim *Clause // nil for an assumption, which has only its Why
	// Induction, if not nil, gives the variable and the value that the induction step takes it to.
	Induction *Assignment
	Edges     []Edge
}

// An EdgeKind is the part that the target of an edge plays in a step.
type EdgeKind string

// The kinds of edge.
const (
	Premise       EdgeKind = "premise"
	BaseCase      EdgeKind = "base"
	InductionStep EdgeKind = "step"
	Hypothesis    EdgeKind = "hypothesis"
	Branch        EdgeKind = "branch"
	Conjunct      EdgeKind = "conjunct"
)

// An Edge leads from a step to something that it uses: another step or, from a
// Premise edge, also a precondition, a definition or a function of the spec.
type Edge struct {
	Kind     EdgeKind
	Pos      Pos
	Name     string
	Step     *Step        // nil if it is no step
	Requires *Clause      // nil if it is no precondition
	With     []Assignment // the other values at which Step is used
}

// An Assignment puts a term in the place of a variable.
type Assignment struct {
	Pos   Pos
	Var   *Var
	Value Term
}
