// Package decide answers one kind of question: are there values that make this
// formula true? Every check and command puts its obligations in that form, as a
// Goal, and gets back evidence for package verdict.
//
// The goal is first simplified: existentials become variables, and a variable
// that an equation fixes is eliminated (prepare.go). Then Find climbs a ladder,
// cheapest rung first, until one settles it. The rungs are a table in decide.go:
// evaluation, a query over all values, queries over small ones, deeper unfolding,
// induction, and longer searches. A goal's Effort says which of them it gets.
//
// Three rules keep the answer sound, whichever rung gives it:
//
//   - An example counts only once it is replayed: the evaluator finds the formula
//     true of it, or each part that it cannot run is proved (replay.go).
//   - "There is none" comes only from an encoding or an enumeration that covers
//     every value (prove.go, search.go).
//   - "There is none up to this size" needs a valid input within that size, as a
//     search that met none has shown nothing (bound.go).
//
// Fit is for goals of the form ∃ c, ∀ x, p, on which solvers do badly. It is
// counterexample-guided: it solves for a few x, and adds an x on which that fails.
package decide
