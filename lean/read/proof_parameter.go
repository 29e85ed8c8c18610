package read

import "github.com/tightspec/tightspec/core"

// IsProofParameter reports whether a call in Lean must give a proof of a
// precondition, under its name. Any other is named by its text, or comes with a type.
func IsProofParameter(precondition core.Clause) bool {
	return precondition.Name != precondition.Text && !precondition.Typing
}
