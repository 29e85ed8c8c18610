// Package compare says how a change to specs and theorems changed what they promise.
//
// # Specs
//
// A spec stands for the set of functions that meet it, so a relation is two
// inclusions, and each is decided on its own by Entails. Text plays no part,
// except that a clause which both sides state word for word needs no query.
//
// Matches pairs the specs of OLD and NEW by the names of their functions. The two
// were read apart and share no variable, so NEW is first restated in OLD's terms
// (align.go, port.go). A type or definition that both declare alike becomes one
// pointer, which spares the solver an induction for each unchanged helper.
//
// Entails cuts the goal into demands, one for each part of a clause. A demand about
// single inputs is a search for an input and an allowed result that break it. Under
// laws, a result may belong to no function, so the witness must be a whole function
// that meets the spec. Every demand gets a glance before any gets full effort,
// since one witness makes the hard proofs needless.
//
// An inclusion can hold for a bad reason. A spec that no function meets implies
// every other, and clashing preconditions make any clause idle. So realizability is
// asked again, and a relation that would pass is withheld where either side's
// premises are in doubt. New waivers and axioms are compared as text (trust.go).
//
// # Statements
//
// Lean's theorems are first paired by their shapes (statement.go), and each change is
// named (steps.go). That takes no translation and no solver, and settles most of them:
// they are the same, or one has all of the other. A spec whose statements are all the
// same is the same too (about.go).
//
// Both versions of a theorem are true, so neither inclusion above would tell them
// apart. The variables of one are put over those of the other instead (instance.go),
// and two sets of values are compared: those that meet the hypotheses, and those that
// meet the conclusion (weigh.go). Where a set is everything, terms are made variables
// until it is not (generalize.go). What does not translate goes to Lean (evaluate.go).
//
// A Review joins the two, so that a theorem in a spec is told of once.
package compare
