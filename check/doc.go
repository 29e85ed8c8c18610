// Package check asks the questions about a spec, one file a question. It
// returns results, and never prints.
//
// Each question becomes one or more searches for package decide. A question of
// the form "there is one", such as satisfiable, is settled by an example. The
// others are settled by a proof that there is no counterexample, or by one.
//
// The hard cases are those whose counterexample is a function. A solver is
// nearly useless at finding one, so the checks propose functions instead: the
// user's implementations, and those that follow the spec's own equations
// (solution.go). A proposal counts once every clause is proved of it.
//
// Determined takes its routes in turn (laws.go). A proof uses a slice of the spec
// (slice.go). A second solution is a patch to the first (patch.go), of which only
// the instances that reach the change are tested and proved (trial.go). The fields of
// an interface are judged one by one, and each gains from the others (fields.go).
//
// Each function of a spec has its own contract, and is a target (target.go). Each
// theorem, axiom and proof field also gets the checks that need no function (theorem.go).
//
// The checks of one spec share a pass, which works out once what several need:
// an input that meets the preconditions, and whether any function meets the
// spec. Those are also the premises under which package verdict judges each draft.
package check
