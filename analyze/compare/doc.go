// Package compare says how a change to a spec changed what it allows.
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
// premises are in doubt. What a spec cannot show is compared as text: new waivers and
// axioms (trust.go), and declarations that changed under a theorem (shift.go).
package compare
