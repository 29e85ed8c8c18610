package eval

import (
	"context"
	"iter"
	"slices"

	"github.com/tightspec/tightspec/core"
)

// Shrink returns bindings that keep still accepts, as small and as readable as
// a greedy search makes them: short lists, numbers near 0, letters from 'a'.
// keep is asked at most tries times. Once ctx ends, the best so far is returned.
func Shrink(ctx context.Context, start core.Bindings, tries int, keep func(core.Bindings) bool) core.Bindings {
	best := start
	for improved := true; improved; {
		improved = false
		for candidate := range smallerBindings(best) {
			tries--
			if tries < 0 || ctx.Err() != nil {
				return best
			}
			if keep(candidate) {
				best, improved = candidate, true
				break
			}
		}
	}
	return best
}

// Rewrite applies f to each part of each value, outermost first. Where f gives
// nil, it goes on inside. It reports whether f ever gave a value.
func Rewrite(bs core.Bindings, f func(core.Value, *core.Type) core.Value) (core.Bindings, bool) {
	changed := false
	var visit func(v core.Value, t *core.Type) core.Value
	visit = func(v core.Value, t *core.Type) core.Value {
		if w := f(v, t); w != nil {
			changed = true
			return w
		}
		if l, ok := v.(*core.Lambda); ok {
			return rewriteTable(l, t, visit)
		}
		node, ok := v.(*core.Node)
		if !ok {
			return v
		}
		if t.Is(core.ListData) {
			elems := core.Elements(t, v)
			for i, e := range elems {
				elems[i] = visit(e, t.Args[0])
			}
			return core.SequenceOf(t, elems)
		}
		fields := slices.Clone(node.Fields)
		for i, field := range t.Fields(node.Ctor) {
			fields[i] = visit(fields[i], field)
		}
		return &core.Node{Ctor: node.Ctor, Fields: fields}
	}
	out := slices.Clone(bs)
	for i, b := range out {
		out[i].Value = visit(b.Value, b.Var.T)
	}
	return out, changed
}

// smallerBindings yields steps that change all variables together, which keeps
// the relations between them, and then steps that change one part.
func smallerBindings(bs core.Bindings) iter.Seq[core.Bindings] {
	return func(yield func(core.Bindings) bool) {
		var parts []core.Lit
		Rewrite(bs, func(v core.Value, t *core.Type) core.Value {
			parts = append(parts, core.Lit{Value: v, T: t})
			return nil
		})
		offer := func(f func(core.Value, *core.Type) core.Value) bool {
			out, changed := Rewrite(bs, f)
			return !changed || yield(out)
		}
		for step := range jointSteps(parts) {
			if !offer(step) {
				return
			}
		}
		for i, part := range parts {
			for _, smaller := range smallerValues(part.Value, part.T) {
				seen := -1
				if !offer(func(core.Value, *core.Type) core.Value {
					seen++
					if seen == i {
						return smaller
					}
					return nil
				}) {
					return
				}
			}
		}
	}
}

func jointSteps(parts []core.Lit) iter.Seq[func(core.Value, *core.Type) core.Value] {
	return func(yield func(func(core.Value, *core.Type) core.Value) bool) {
		var numbers, chars []core.Int
		var others []core.Lit
		longest := 0
		for _, p := range parts {
			switch {
			case p.T.Numeric():
				numbers = append(numbers, p.Value.(core.Int))
			case p.T.Kind == core.KindChar:
				chars = append(chars, p.Value.(core.Int))
			case p.T.Kind == core.KindFloat:
				if !slices.ContainsFunc(others, func(o core.Lit) bool { return o.Value == p.Value }) {
					others = append(others, p)
				}
			case p.T.Is(core.ListData):
				longest = max(longest, len(core.Elements(p.T, p.Value)))
			}
		}
		for i := range min(longest, 16) {
			if !yield(withoutPosition(i)) {
				return
			}
		}
		numbers = sortedSet(numbers)
		if !yield(toRank(numbers)) {
			return
		}
		slices.SortStableFunc(numbers, func(a, b core.Int) int { return b.Abs().Cmp(a.Abs()) })
		for _, n := range numbers {
			for _, m := range smallerValues(n, core.IntType) {
				if !yield(renamed(n, m, (*core.Type).Numeric)) {
					return
				}
			}
		}
		for _, c := range sortedSet(chars) {
			others = append(others, core.Lit{Value: c, T: core.CharType})
		}
		for _, c := range others {
			for _, d := range smallerValues(c.Value, c.T) {
				if !yield(renamed(c.Value, d, c.T.Equal)) {
					return
				}
			}
		}
	}
}

func withoutPosition(i int) func(core.Value, *core.Type) core.Value {
	return func(v core.Value, t *core.Type) core.Value {
		if t.Is(core.ListData) {
			if elems := core.Elements(t, v); i < len(elems) {
				return core.SequenceOf(t, slices.Delete(elems, i, i+1))
			}
		}
		return nil
	}
}

// toRank replaces each number by its place among all of them, where that is simpler.
func toRank(sorted []core.Int) func(core.Value, *core.Type) core.Value {
	return func(v core.Value, t *core.Type) core.Value {
		if n, ok := v.(core.Int); ok && t.Numeric() {
			rank, _ := slices.BinarySearchFunc(sorted, n, core.Int.Cmp)
			if n.Sign() < 0 || n.Cmp(core.IntOf(int64(rank))) > 0 {
				return core.IntOf(int64(rank))
			}
		}
		return nil
	}
}

func renamed(from, to core.Value, in func(*core.Type) bool) func(core.Value, *core.Type) core.Value {
	return func(v core.Value, t *core.Type) core.Value {
		if in(t) && core.EqualValues(v, from) {
			return to
		}
		return nil
	}
}

func smallerValues(v core.Value, t *core.Type) []core.Value { return kindOf(t).smaller(t, v) }
