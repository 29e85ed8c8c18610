package read

// This file mirrors TightspecReadWording.lean. Each text is a Lean function in
// the user's own terms, or empty where it could not be written.

type theoremWording struct {
	Restatements []*restatement
	Hypotheses   string // of the theorem's variables
	IsValue      []bool // for each of those: the others are types and instances
}

// A restatement is a theorem with the functions Over taken out.
type restatement struct {
	Over   []string
	Allows string // of the parameters and a result
	Meets  string // of the functions
	Spots  []spot // of Allows if there is one, and else of Meets
}

type functionWording struct {
	Requires      string // of the parameters
	Preconditions []precondition
	Same          string // of the parameters and two results
	Gives         string // of the parameters and a result
	IsValue       []bool // for each argument that the function takes in Lean
}

type precondition struct {
	Name  string
	Spots []spot // of the parameters
}

// A spot is a condition or an operation in a clause.
type spot struct {
	Kind spotKind
	Text string
	Vars []*node
	// Reached takes the clause's arguments, and then Vars. It says that the
	// conditions on the way hold, and that this one does too, or this operation is at fault.
	Reached string
}

type spotKind string

const (
	conditionSpot spotKind = "condition"
	divisionSpot  spotKind = "division"
	readSpot      spotKind = "read"
)
