// Package mutate breaks an implementation on purpose, in many small ways, and
// asks of each mutant whether the spec or a test would notice.
//
// The spec is asked first. A mutant that it rejects is a bug, and the only
// question is whether a test sees that too. One that it allows is no bug at all,
// whatever the tests say: it is the same function, or a decision that is yet to
// be made. So no test is ever offered whose value comes from the implementation alone.
//
// A mutant is one subterm replaced (operators.go), in a body or in a private copy of
// a definition (generate.go). The spec keeps the originals, even of those it shares.
//
// Each mutant meets two searches: for values on which it breaks a clause, and for an
// input on which it differs from the implementation. Both begin with a pool of
// values that is drawn once, to which most mutants fall. Those that are left and free
// of recursion go to the solver in batches, as one disjunction. Each model joins the
// pool and answers some of them, and unsat answers the rest. The others go one by one.
//
// A mutant may not terminate, and its equation would then prove anything. It meets a
// solver only once a measure is proved for it, and is otherwise only evaluated, on fuel.
//
// Survivors with one cause share a Group (answer.go): a test whose value the spec
// implies, or a region of inputs on which the spec leaves the result open.
package mutate
