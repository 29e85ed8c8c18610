// Package bench measures what proving a function costs beside testing it, and
// what each buys. Its figures are the plain types of package report/cost.
//
// A function has two sides. The cost of each is its lines and the median time
// of repeated runs. A definition counts for a side if only that side needs it,
// and the function itself counts for neither. Lines of a spec file come from its
// lexer, and those of a Lean file from Lean, by way of package lean/survey.
//
// A proof counts only if Lean's kernel accepts it, and not if it is vacuous. What
// each side buys is the mutants that it catches, out of the same set. Those
// proved equivalent are left out, and the undecided stay in the denominator.
package bench
