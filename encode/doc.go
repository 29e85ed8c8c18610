// Package encode turns a formula into SMT, by running it on symbolic values.
//
// Data without recursion is flattened into scalars, so most specs become plain
// arithmetic. No theory of sequences, strings or datatypes is used. Lists, trees
// and recursive definitions have two treatments:
//
//   - Bounded lays them out cell by cell up to a size, and unrolls recursion. Its
//     models are examples. Where the unrolling is cut short, the script for
//     examples rules that case out, and the script that covers the size lets it in.
//   - Unbounded makes them members of an uninterpreted sort, and recursive
//     definitions uninterpreted functions. Only true things are asserted of those:
//     their equations to some depth, the laws of lists, and the library's facts.
//     So its unsat is a proof, and its sat may mean nothing. A function that is stored
//     in data, or quantified over, is a member of such a sort too.
//
// An Encoding records how it departs from the formula (Exact, Cut, Sized, Vacuous),
// and the caller concludes no more than those allow. A formula that is too large
// is refused with an error.
//
// What depends on the type is in one file for each kind of type (kind.go).
package encode
