package suggest

import (
	"fmt"
	"slices"
	"strings"

	"github.com/tightspec/tightspec/core"
)

// word makes a guess of t, under a name that is not taken. The guess is what its
// text reads back as, so that all that is claimed is claimed of the text.
// It reports false if t has no text in the user's language.
func (a *adviser) word(name string, t core.Term, law bool, taken *[]string) (guess, bool) {
	t = a.Fold(t)
	g := guess{core.Clause{Pos: a.Pos, Term: t, Text: core.Format(t)}, law, t}
	meaning, writable := a.Notation.ReadBack(a.Spec, g.Clause, law)
	if !writable {
		return guess{}, false
	}
	name = strings.Map(func(r rune) rune {
		if r == '_' || '0' <= r && r <= '9' || 'a' <= r|0x20 && r|0x20 <= 'z' {
			return r
		}
		return '_'
	}, name)
	g.Name, g.Term = name, meaning
	for n := 2; slices.Contains(*taken, g.Name) || a.hasName(g.Name); n++ {
		g.Name = fmt.Sprint(name, "_", n)
	}
	*taken = append(*taken, g.Name)
	return g, true
}

// hasName reports whether the spec has a clause of that name, bare or after a function's.
func (a *adviser) hasName(name string) bool {
	clauses := slices.Concat(a.Clauses(), a.Expect, a.Tests)
	return slices.ContainsFunc(clauses, func(c core.Clause) bool {
		prefix, ends := strings.CutSuffix(c.Name, "_"+name)
		return c.Name == name || ends && a.Function(prefix) != nil
	})
}
