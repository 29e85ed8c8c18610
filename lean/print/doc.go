// Package print writes core terms as Lean 4 that stands by itself.
//
// Core has one type for Bool and Prop. Here every variable and field is a Bool,
// and a term is printed as whichever its place calls for: `b = true` makes a
// Prop of a Bool, and `decide p` a Bool of a Prop. Lean infers types from the
// outside in, so a literal gets an ascription unless its place fixes its type.
//
// Library definitions are printed as Lean's own, so that a proof does not rest
// on this tool's copy of them. The user's are declared as they are first met, a
// generic one once for each list of types at which it is called.
//
// core.Format prints terms too. The two share Lean's syntax (core/syntax.go), the
// quoting of names and the text of scalars. They differ because their readers do:
//
//   - Format is for people and spec files. It leaves out every cast and type that
//     Lean would infer, and writes x > 0 and ∀ x ∈ xs as an author would.
//     Tactics need one form for each thing, so here every binder has its type,
//     casts are written, comparisons keep their direction, and a bound is a plain →.
//   - Format uses the user's names as they are. A certificate declares all that
//     it uses in a namespace of its own, so here a name may change. That is also why
//     a compound value is printed constructor by constructor, not by core.FormatValue.
//   - Format shows the term that it is given. Here a match with one case, and a
//     second name for a variable, are removed, since they only hinder a proof.
package print
