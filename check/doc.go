// Package check asks the questions about a spec, one file a question. It
// returns results, and never prints.
//
// Each question becomes one or more searches for package decide. A question of
// the form "there is one", such as satisfiable, is settled by an example. The
// others are settled by a proof that there is no counterexample, or by one.
//
// The hard cases are those whose counterexample is a function. A solver is
// nearly useless at finding one, so the checks propose functions instead: the
// user's implementations, those that follow the spec's own equations, and small
// changes to either (solution.go). A proposal counts once every clause is proved of it.
//
// Each function of a spec has its own contract, and is a target (target.go). A
// theorem that is in no spec is judged as the one law of a spec with no function (theorem.go).
//
// The checks of one spec share a pass, which works out once what several need:
// an input that meets the preconditions, and whether any function meets the
// spec. Those are also the premises under which package verdict judges each draft.
package check
