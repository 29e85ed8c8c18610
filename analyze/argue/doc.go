// Package argue checks an argument that an implementation meets its spec.
//
// Plain code checks the wiring, and turns each step into obligations: closed
// formulas that say that its own premises give its claim. If the wiring is
// sound and every obligation is valid, the implementation meets the spec. An
// obligation goes to package decide and then, if it is still open, to Lean.
//
// The wiring is natural deduction (wiring.go). It rejects a circle, a hypothesis that
// escapes its induction, and the use of a step at other values of a variable that a
// precondition or a hypothesis has fixed. A case split and an induction give further
// obligations: that the branches cover, and one for each base.
//
// An obligation is tried first with the definitions that its step does not cite
// hidden, then with the spec's open, and last with all (view.go). A proof is remembered
// under the text of the view that gave it, so it outlasts a change to what was hidden.
// A counterexample counts only with all open, and is replayed when it is recalled.
//
// A false obligation breaks its step and no other, so a report says where an
// argument fails. Whether the program fails too is a separate search.
//
// A design has no program (program.go): its assumptions are the preconditions and its goal
// the spec. A step in prose has no obligation. A program of the user's may give an opinion
// of it (opinion.go), which is shown after all verdicts are made, and so changes none.
//
// To certify, the obligations become lemmas in Lean, and a proof that follows the
// wiring joins them into the theorem (theory.go). The kernel then checks the wiring too.
package argue
