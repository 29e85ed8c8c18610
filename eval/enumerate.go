package eval

import (
	"fmt"
	"iter"
	"slices"
	"strings"

	"github.com/tightspec/tightspec/core"
)

// Enumerate yields each value of t up to a size: numbers of at most that
// magnitude, lists of at most that length, other recursive data of at most that
// depth, and characters among the first letters. Describe says so in words.
// Functions and type variables yield nothing.
func Enumerate(t *core.Type, size int) iter.Seq[core.Value] {
	return func(yield func(core.Value) bool) { enumerate(t, size, size, yield) }
}

func letters(size int) int { return min(max(size, 1), 26) }

func enumerate(t *core.Type, size, depth int, yield func(core.Value) bool) bool {
	switch t.Kind {
	case core.KindBool:
		return yield(core.Bool(false)) && yield(core.Bool(true))
	case core.KindInt, core.KindNat:
		for n := range int64(size + 1) {
			if !yield(core.IntOf(n)) || n > 0 && t.Kind == core.KindInt && !yield(core.IntOf(-n)) {
				return false
			}
		}
	case core.KindChar:
		for n := range letters(size) {
			if !yield(core.IntOf(int64('a' + n))) {
				return false
			}
		}
	case core.KindFloat:
		return enumerateFloats(size, yield)
	case core.KindData:
		if t.Is(core.ListData) {
			return enumerateLists(t, size, depth, yield)
		}
		for ctor := range t.Ctors() {
			fields := t.Fields(ctor)
			if depth == 0 && slices.ContainsFunc(fields, func(f *core.Type) bool { return needs(f, t) }) {
				continue
			}
			part := func(i int, yield func(core.Value) bool) bool {
				return enumerate(fields[i], size, depthInside(t, fields[i], size, depth), yield)
			}
			if !product(len(fields), nil, part, func(vs []core.Value) bool { return yield(&core.Node{Ctor: ctor, Fields: vs}) }) {
				return false
			}
		}
	case core.KindFunc, core.KindParam:
	}
	return true
}

// needs reports whether a field leads back to t other than through a list, which may be empty.
func needs(field, t *core.Type) bool { return !field.Is(core.ListData) && field.Has(t.Equal) }

// depthInside is the depth left for a field of t: less where it leads back to t.
func depthInside(t, field *core.Type, size, depth int) int {
	switch {
	case field.Has(t.Equal):
		return max(depth-1, 0)
	case t.Recursive():
		return size
	}
	return depth
}

func enumerateLists(t *core.Type, size, depth int, yield func(core.Value) bool) bool {
	part := func(_ int, yield func(core.Value) bool) bool {
		return enumerate(t.Args[0], size, depthInside(t, t.Args[0], size, depth), yield)
	}
	for length := range depth + 1 {
		if !product(length, nil, part, func(vs []core.Value) bool { return yield(core.SequenceOf(t, vs)) }) {
			return false
		}
	}
	return true
}

func product(n int, chosen []core.Value, part func(int, func(core.Value) bool) bool, yield func([]core.Value) bool) bool {
	if len(chosen) == n {
		return yield(chosen)
	}
	return part(len(chosen), func(v core.Value) bool { return product(n, append(slices.Clip(chosen), v), part, yield) })
}

// Inputs yields every binding of vars to values that Enumerate yields.
func Inputs(vars []*core.Var, size int) iter.Seq[core.Bindings] {
	return func(yield func(core.Bindings) bool) {
		part := func(i int, yield func(core.Value) bool) bool { return enumerate(vars[i].T, size, size, yield) }
		product(len(vars), nil, part, func(vs []core.Value) bool {
			input := make(core.Bindings, len(vs))
			for i, v := range vs {
				input[i] = core.Binding{Var: vars[i], Value: v}
			}
			return yield(input)
		})
	}
}

func someType(vars []*core.Var, match func(*core.Type) bool) bool {
	return slices.ContainsFunc(vars, func(v *core.Var) bool { return v.T.Has(match) })
}

// Enumerable reports whether Enumerate covers the types of vars as Describe says.
func Enumerable(vars []*core.Var) bool {
	return !someType(vars, func(t *core.Type) bool {
		nested := t.Kind == core.KindData && !t.Is(core.ListData) &&
			slices.ContainsFunc(t.Parts(), func(f *core.Type) bool { return !f.Equal(t) && f.Has(t.Equal) })
		return t.Kind == core.KindFunc || t.Kind == core.KindParam || nested
	})
}

// Describe says which values of vars Enumerate yields at a size.
func Describe(vars []*core.Var, size int) string {
	parts := Sizes(vars, size)
	if someType(vars, func(t *core.Type) bool { return t.Kind == core.KindInt }) {
		parts = append(parts, fmt.Sprintf("numbers from %d to %d", -size, size))
	} else if someType(vars, (*core.Type).Numeric) {
		parts = append(parts, fmt.Sprintf("numbers up to %d", size))
	}
	if someType(vars, func(t *core.Type) bool { return t.Kind == core.KindChar }) {
		parts = append(parts, fmt.Sprintf("characters from 'a' to '%c'", 'a'+letters(size)-1))
	}
	if someType(vars, core.FloatType.Equal) {
		parts = append(parts, fmt.Sprintf("whole floats from %d to %d, -0, the infinities and NaN", -size, size))
	}
	return strings.Join(parts, ", ")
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
