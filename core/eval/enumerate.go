package eval

import (
	"fmt"
	"iter"
	"slices"
	"strings"

	"github.com/tightspec/tightspec/core"
)

// A Scope says which values an enumeration of some size holds: numbers of at
// most that magnitude, lists of at most that length, other recursive data of at
// most that depth, the first letters, and a formula's own characters. It is not
// safe for concurrent use.
type Scope struct {
	chars []core.Int
	// constants, if not nil, take the place of the small numbers, and come before other data.
	constants *Constants
	shapes    shapes
}

// ScopeOf returns the scope in which to look for values of vars that bear on formula.
func ScopeOf(vars []*core.Var, formula core.Term) *Scope {
	if !someType(vars, core.CharType.Equal) {
		return &Scope{}
	}
	return &Scope{chars: ownCharacters(formula)}
}

// AtConstants returns a scope that holds formula's own numbers, their neighbours,
// and its own strings and other data. It is for finding examples, and gives no bound.
func AtConstants(formula core.Term) *Scope {
	constants := ConstantsOf(formula)
	near := []core.Int{{}}
	for _, n := range constants.Numbers {
		near = append(near, n.Plus(-1), n, n.Plus(1), n.Neg())
	}
	constants.Numbers = sortedSet(near)
	return &Scope{chars: ownCharacters(formula), constants: &constants}
}

// Enumerate yields each value of t up to a size, with no characters but the first
// letters. Functions, type variables and unwieldy types yield nothing.
func Enumerate(t *core.Type, size int) iter.Seq[core.Value] {
	return func(yield func(core.Value) bool) {
		if !t.Unwieldy() {
			s := &Scope{}
			s.enumerate(s.shapes.of(t), size, size, yield)
		}
	}
}

// First returns the first n values that Enumerate yields.
func First(n int, t *core.Type, size int) []core.Value {
	return slices.Collect(Take(n, Enumerate(t, size)))
}

// Inputs yields every binding of vars to values that Enumerate yields.
func Inputs(vars []*core.Var, size int) iter.Seq[core.Bindings] { return new(Scope).Inputs(vars, size) }

// Inputs yields every binding of vars to values of the scope.
func (s *Scope) Inputs(vars []*core.Var, size int) iter.Seq[core.Bindings] {
	return func(yield func(core.Bindings) bool) {
		if slices.ContainsFunc(vars, func(v *core.Var) bool { return v.T.Unwieldy() || valueless(v.T) }) {
			return
		}
		part := func(i int, yield func(core.Value) bool) bool {
			return s.enumerate(s.shapes.of(vars[i].T), size, size, yield)
		}
		product(len(vars), nil, part, func(vs []core.Value) bool {
			input := make(core.Bindings, len(vs))
			for i, v := range vs {
				input[i] = core.Binding{Var: vars[i], Value: v}
			}
			return yield(input)
		})
	}
}

func valueless(t *core.Type) bool { return !kindOf(t).enumerable() }

func (s *Scope) enumerate(t *shape, size, depth int, yield func(core.Value) bool) bool {
	return t.kind.enumerate(s, t, size, depth, yield)
}

// yieldAll reports whether yield took all of vs.
func yieldAll[V core.Value](vs []V, yield func(core.Value) bool) bool {
	return !slices.ContainsFunc(vs, func(v V) bool { return !yield(v) })
}

// A factor yields the values of the ith place of a product, and reports whether it got to the end.
type factor = func(i int, yield func(core.Value) bool) bool

func product(n int, chosen []core.Value, part factor, yield func([]core.Value) bool) bool {
	if len(chosen) == n {
		return yield(chosen)
	}
	return part(len(chosen), func(v core.Value) bool { return product(n, append(slices.Clip(chosen), v), part, yield) })
}

func someType(vars []*core.Var, match func(*core.Type) bool) bool {
	return slices.ContainsFunc(vars, func(v *core.Var) bool { return v.T.Has(match) })
}

// Enumerable reports whether Enumerate covers the types of vars as Describe says.
func Enumerable(vars []*core.Var) bool {
	if slices.ContainsFunc(vars, func(v *core.Var) bool { return v.T.Unwieldy() }) {
		return false
	}
	return !someType(vars, func(t *core.Type) bool {
		nested := t.Kind == core.KindData && !t.Is(core.ListData) &&
			slices.ContainsFunc(t.Parts(), func(f *core.Type) bool { return !f.Equal(t) && f.Has(t.Equal) })
		return valueless(t) || nested
	})
}

// Describe says which values of vars the scope holds at a size.
func (s *Scope) Describe(vars []*core.Var, size int) string {
	parts := Sizes(vars, size)
	for k := range core.Kind(core.NumKinds) {
		words := kindOf(&core.Type{Kind: k}).describe(s, vars, size)
		if words != "" && someType(vars, func(t *core.Type) bool { return t.Kind == k }) {
			parts = append(parts, words)
		}
	}
	return strings.Join(parts, ", ")
}

// Sizes says what a size means for the lists, trees and maps among vars.
func Sizes(vars []*core.Var, size int) []string {
	var parts []string
	if someType(vars, func(t *core.Type) bool { return t.Is(core.ListData) }) {
		parts = append(parts, fmt.Sprintf("lengths up to %d", size))
	}
	if someType(vars, func(t *core.Type) bool { return t.Recursive() && !t.Is(core.ListData) }) {
		parts = append(parts, fmt.Sprintf("depths up to %d", size))
	}
	if someType(vars, core.LayoutType.Equal) {
		parts = append(parts, "maps told apart by their entries alone")
	}
	return parts
}
