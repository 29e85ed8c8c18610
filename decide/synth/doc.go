// Package synth proposes total functions that may meet a spec. It proves nothing:
// its callers check each proposal, so a bad one costs only time.
//
// A solver seldom finds a whole function, but it does find a few numbers, and a
// spec often spells most of its function out. So there are three sources:
//
//   - Candidates reads the clauses as a program. An equation such as
//     f (n + 1) = f n + 2 becomes a branch of a match (rules.go). Where the clauses
//     are silent, it tries simple terms: a constant, a parameter, a part of the
//     spec, a common function of the library.
//   - Fits gives templates, which are functions with holes for a solver to fill:
//     linear, divided, rounded, or in pieces along the spec's conditions (fit.go).
//   - Changes gives templates that differ a little from a known solution. They reach
//     changes at numbers that package patch does not guess (template.go).
package synth
