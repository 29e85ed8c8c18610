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

// valueless reports whether t is of a kind that has no values to enumerate.
func valueless(t *core.Type) bool { return t.Kind == core.KindFunc || t.Kind == core.KindParam }

func lastLetter(size int) int64 { return int64('a' + min(max(size, 1), 26) - 1) }

// beyondLetters returns those of the formula's characters that are not among the letters of a size.
func (s *Scope) beyondLetters(size int) []core.Int {
	letters := core.Between(core.IntOf('a'), core.IntOf(lastLetter(size)))
	return slices.DeleteFunc(slices.Clone(s.chars), letters.Contains)
}

func (s *Scope) enumerate(t *shape, size, depth int, yield func(core.Value) bool) bool {
	switch t.Kind {
	case core.KindBool:
		return yield(core.Bool(false)) && yield(core.Bool(true))
	case core.KindInt, core.KindNat:
		return s.enumerateNumbers(t.Type, size, yield)
	case core.KindChar:
		for c := int64('a'); c <= lastLetter(size); c++ {
			if !yield(core.IntOf(c)) {
				return false
			}
		}
		return !slices.ContainsFunc(s.beyondLetters(size), func(c core.Int) bool { return !yield(c) })
	case core.KindFloat:
		return enumerateFloats(size, yield)
	case core.KindData:
		return s.enumerateLiterals(t.Type, yield) && s.enumerateData(t, size, depth, yield)
	case core.KindFunc, core.KindParam:
	}
	return true
}

func (s *Scope) enumerateNumbers(t *core.Type, size int, yield func(core.Value) bool) bool {
	if s.constants != nil {
		return !slices.ContainsFunc(s.constants.Numbers, func(n core.Int) bool {
			return t.Values().Contains(n) && !yield(n)
		})
	}
	for n := range int64(size + 1) {
		if !yield(core.IntOf(n)) || n > 0 && t.Kind == core.KindInt && !yield(core.IntOf(-n)) {
			return false
		}
	}
	return true
}

func (s *Scope) enumerateLiterals(t *core.Type, yield func(core.Value) bool) bool {
	stops := func(lit *core.Lit) bool { return lit.T.Equal(t) && !yield(lit.Value) }
	return s.constants == nil || !slices.ContainsFunc(s.constants.Others, stops)
}

func (s *Scope) enumerateData(t *shape, size, depth int, yield func(core.Value) bool) bool {
	if t.Is(core.ListData) {
		return s.enumerateLists(t, size, depth, yield)
	}
	// A list that leads back may be empty, and so needs no depth.
	lacking := func(f field) bool { return valueless(f.Type) || depth == 0 && f.leadsBack && !f.Is(core.ListData) }
	for ctor, fields := range t.fields {
		if slices.ContainsFunc(fields, lacking) {
			continue
		}
		part := func(i int, yield func(core.Value) bool) bool {
			return s.enumerate(fields[i].shape, size, depthInside(t, fields[i], size, depth), yield)
		}
		build := func(vs []core.Value) bool { return yield(&core.Node{Ctor: ctor, Fields: vs}) }
		if !product(len(fields), nil, part, build) {
			return false
		}
	}
	return true
}

// depthInside is the depth left for a field of t: less where it leads back to t.
func depthInside(t *shape, f field, size, depth int) int {
	switch {
	case f.leadsBack:
		return max(depth-1, 0)
	case t.recursive:
		return size
	}
	return depth
}

func (s *Scope) enumerateLists(t *shape, size, depth int, yield func(core.Value) bool) bool {
	part := func(_ int, yield func(core.Value) bool) bool {
		return s.enumerate(t.element().shape, size, depthInside(t, t.element(), size, depth), yield)
	}
	for length := range depth + 1 {
		if !product(length, nil, part, func(vs []core.Value) bool { return yield(core.SequenceOf(t.Type, vs)) }) {
			return false
		}
	}
	return true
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
	if someType(vars, func(t *core.Type) bool { return t.Kind == core.KindInt }) {
		parts = append(parts, fmt.Sprintf("numbers from %d to %d", -size, size))
	} else if someType(vars, (*core.Type).Numeric) {
		parts = append(parts, fmt.Sprintf("numbers up to %d", size))
	}
	if someType(vars, func(t *core.Type) bool { return t.Kind == core.KindChar }) {
		parts = append(parts, s.describeCharacters(size))
	}
	if someType(vars, core.FloatType.Equal) {
		parts = append(parts, fmt.Sprintf("whole floats from %d to %d, -0, the infinities and NaN", -size, size))
	}
	return strings.Join(parts, ", ")
}

// More of a formula's own characters than this are counted, not listed.
const maxListed = 8

func (s *Scope) describeCharacters(size int) string {
	letters := fmt.Sprintf("characters from 'a' to '%c'", lastLetter(size))
	own := s.beyondLetters(size)
	if len(own) > maxListed {
		return fmt.Sprintf("%s and the %d others that the spec names", letters, len(own))
	}
	for _, c := range own {
		letters += " and " + core.FormatValue(c, core.CharType)
	}
	return letters
}

// Sizes says what a size means for the lists and trees among vars.
func Sizes(vars []*core.Var, size int) []string {
	var parts []string
	if someType(vars, func(t *core.Type) bool { return t.Is(core.ListData) }) {
		parts = append(parts, fmt.Sprintf("lengths up to %d", size))
	}
	if someType(vars, func(t *core.Type) bool { return t.Recursive() && !t.Is(core.ListData) }) {
		parts = append(parts, fmt.Sprintf("depths up to %d", size))
	}
	return parts
}
