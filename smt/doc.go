// Package smt builds formulas, writes them as SMT-LIB 2 and asks solver
// processes about them. It knows nothing of specs.
//
// Terms are shared and folded as they are built. Each integer term carries a
// range that holds its value in every model, so that a comparison which the
// ranges settle never reaches the solver. Quantifiers are simplified too, and
// restated so that a solver's triggers can match them (quantifier.go).
//
// A query's budget is counted in the solver's own steps, so that its answer does
// not depend on the load of the machine. A limit on the clock stands behind that.
// A solver that times out, dies or floods its output gives Unknown with a reason.
//
// Starting Z3 costs more than most queries do, so processes are kept, and reset
// between queries (warm.go). A query that proves hard there is asked again in a
// process of its own.
package smt
