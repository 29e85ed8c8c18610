// Package restate words a finding about a Lean target as a theorem about the user's own definitions.
//
// A finding is made on the translation of a spec. A proof of the translated
// claim would leave the translation unchecked, so nothing of the spec is printed
// from core here. Instead the reader has Lean cut each theorem into functions:
// "allows this result on this input", "holds of these functions". Those texts
// are the read.Wording. This package declares each as an abbrev, and applies
// them to the values of the witness, with the proofs and wrappers put back.
//
// The package only writes text, and a wrong text is either rejected or is a
// different theorem. So where it is not certain what a finding means in Lean,
// as with two theorems of one name, it gives ErrNoStatement and does not guess.
package restate

import (
	"errors"
	"fmt"
	"slices"

	"github.com/tightspec/tightspec/lean/read"
	"github.com/tightspec/tightspec/verdict"
)

// A Goal is a theorem that would confirm a result.
type Goal struct {
	Statement, Doc string
	Abbrevs        []string // declarations that the statement uses
	Confirms       string   // what it says, if the result has other words for that
	Openings       []string // tactics to start the search with, in turn
}

// ErrNoStatement is the error for a result that cannot be stated in the file.
var ErrNoStatement = errors.New("it has no statement in terms of your own definitions")

// Goals returns the theorems of which any one confirms r, going by the theorems of one file.
func Goals(w *read.Wording, file *read.File, r verdict.Result, declared Names) ([]Goal, error) {
	theorems := slices.Clone(w.Theorems)
	if r.Check == verdict.Satisfiable || r.Check == verdict.Nondegenerate {
		theorems = append(theorems, w.Aside...)
	}
	theorems = slices.DeleteFunc(theorems, func(t *read.WordedTheorem) bool {
		return t.File != file || r.Subject == read.ProvedTheorems && !t.Clean
	})
	s := &stater{Wording: w, result: r, declared: declared, theorems: theorems}
	goals := s.goals()
	return goals, s.err
}

// Names are those declared at the end of one file, each with what it stands for.
type Names map[string]string

// For returns the preferred name, or if that stands for something else, a name like it.
func (n Names) For(preferred, meaning string) string {
	name := preferred
	for i := 2; n[name] != "" && n[name] != meaning; i++ {
		name = fmt.Sprint(preferred, ".v", i)
	}
	n[name] = meaning
	return name
}
