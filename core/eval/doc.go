// Package eval runs terms, and finds and shrinks values that satisfy them.
//
// The evaluator has a third answer. A computation that cannot go on (an opaque
// definition, no fuel, a quantifier that it cannot cover) gives a *Stuck, which
// flows on as a value: false ∧ stuck is false, and a field that nobody reads
// may be stuck. All definitions are total, so any definite answer is right.
// Work is counted in steps of fuel, so an answer does not depend on the clock.
//
// A quantifier over infinitely many values can often be decided all the same.
// Its body is run on a range of numbers at once. A comparison that the range
// does not settle notes where to split it, and the pieces are tried (probe.go).
//
// A search has the same parts everywhere (candidates.go): all small values by
// growing size, then seeded draws near the formula's own constants, each tested
// on a Machine, and at last Shrink. Search puts them together for one formula.
// It binds one variable at a time and tests each conjunct as soon as it can, so
// that a false precondition prunes all that lies below it. It also reports the
// size up to which it tried everything, which is what a bounded verdict rests on.
//
// What depends on the type is in one file for each kind of type (kind.go).
package eval
