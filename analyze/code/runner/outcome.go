package runner

import "github.com/tightspec/tightspec/core"

// A Kind says what came of a call.
type Kind int

// The kinds of outcome. Only Returned, Raised and Crashed are results.
const (
	Skipped   Kind = iota // the call was not made
	Returned              // a value of the right type
	Raised                // an exception, a panic or an error
	Crashed               // the process ended
	Stopped               // it passed the limit on time, memory or output
	Refused               // a value could not cross unharmed
	WrongType             // a value of another type
)

func (k Kind) String() string {
	return [...]string{"skipped", "returned", "raised", "crashed", "stopped", "refused", "wrong type"}[k]
}

// An Outcome is what came of one call.
type Outcome struct {
	Kind   Kind
	Value  core.Value // when Returned
	Reason string     // otherwise
	// Retried says that a first call was stopped, and that this is the outcome of a second.
	Retried bool
	// Unordered is the reply, if it holds a set or a dictionary, for wire.Orders. Value has those as sorted lists.
	Unordered []byte
	// Counts says that a value of the wrong type is a result all the same, as it is from a mutant.
	Counts bool
	// Call and Holds come from Show: the call as a statement, and the condition that it gives this result.
	Call, Holds string
}

// Failed reports whether the code itself gave no value of its type.
func (o Outcome) Failed() bool { return o.Kind == Raised || o.Kind == Crashed || o.Counts }

// Answered reports whether the outcome is a result that can be compared.
func (o Outcome) Answered() bool { return o.Kind == Returned || o.Failed() }

// Fatal reports whether the call cost its process.
func (o Outcome) Fatal() bool { return o.Kind == Crashed || o.Kind == Stopped }

// Costly reports whether making the call again would cost a process.
func (o Outcome) Costly() bool { return o.Fatal() || o.Retried }

// Format returns the outcome of a function whose results have type t: the
// value as Lean source, or what happened instead.
func (o Outcome) Format(t *core.Type) string {
	switch o.Kind {
	case Returned:
		return core.FormatValue(o.Value, t)
	case Skipped:
		return "(not run)"
	case Stopped:
		return "(" + o.Reason + ")"
	default:
		return "(" + o.Kind.String() + ": " + o.Reason + ")"
	}
}
