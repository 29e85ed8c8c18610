// Package read turns Lean files into specs.
//
// No Lean is parsed in Go. A Lean program, in the folder program, elaborates each
// file once (Elaborate). It audits the theorems, erases what depends on values,
// specialises what is generic, and sends the statements with the definitions
// under them (wire.go). It does not know which functions are the targets.
//
// Specs does the rest. It merges the files of a project into a unit, and chooses
// the functions to judge and the theorems that are their spec (choose.go). Each
// choice is translated into a draft, in which those functions are unknowns and
// all others keep their bodies (draft.go, terms.go, definitions.go). A theorem
// about one input at a time becomes a postcondition, and any other a law
// (clauses.go). The specs of a Target are cut from its draft: the whole, and
// variants such as that of the proved theorems alone (target.go).
//
// What does not translate is never guessed at. A definition or a hypothesis
// becomes opaque, and a whole theorem is dropped and named, so that package
// verdict knows which verdicts still stand. What erasure takes out of a type, such
// as the bound of a Fin, comes back as a clause.
//
// The package proves nothing. For those that do, Target.Outline names the parts
// of a target as Lean knows them, and a Value takes a witness back to Lean.
package read
