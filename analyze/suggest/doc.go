// Package suggest says where a spec is open, and what could be written to close it.
//
// It guesses freely and claims little: each guess is added to the spec and put
// to the same checks as a clause of the user's.
//
// The chart (chart.go) covers the valid inputs with regions. It takes an input that
// no region holds yet, and the cell around it in which each of the spec's conditions
// is settled. It simplifies the clauses there, and asks whether they allow two
// results. Then it widens the cell for as long as it can prove that the spec says the same.
//
// A draft (draft.go) is the clause that an author would write next, made from the spec's
// own statements: what the function leaves alone (frame.go), the other direction of a
// theorem (converse.go), or the case that no theorem covers (cases.go). It is offered
// unless the spec implies or contradicts it, or the code shows that it is not meant (review.go).
//
// A choice (closing.go) fixes the result in the open regions of the chart. The values
// to try come from the ends of the allowed range, the parameters, small constants, package
// synth and single branches of the implementations. A whole body is never offered:
// a spec that repeats the code says nothing of it. A choice must leave the spec realizable.
//
// A property (general.go, forms.go) is a general law, such as monotonicity or
// idempotence, fitted to the function's types. It is implied by the spec, contradicts
// it, or is new: it does not follow, and some function has it and meets the spec.
//
// A redundancy (property.go) is a clause that the others imply. It is found by leaving
// out one clause at a time, so that all those proved redundant can go at once.
package suggest
