// Package elab gives syntax trees their types, and turns them into core terms.
//
// Whether n - 1 stops at 0 depends on the order in which Lean learns types, so
// the order here is Lean's: operands left to right, some forms put off until a
// type is known, numerals given their default type last. A term that Lean's
// order cannot type is tried once more, leniently: the x of each x.f is looked
// at first, no default comes early, and a Nat may divide an Int.
//
// Elaboration has two phases. The first solves types and yields values; the
// second, with every type known, builds the terms.
package elab
