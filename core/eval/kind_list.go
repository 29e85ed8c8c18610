package eval

import (
	"slices"

	"github.com/tightspec/tightspec/core"
)

type listKind struct{ dataKind }

func (listKind) enumerate(s *Scope, t *shape, size, depth int, yield func(core.Value) bool) bool {
	if !s.enumerateLiterals(t.Type, yield) {
		return false
	}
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

func (listKind) draw(s *Sampler, t *shape, at place) core.Value {
	if v := s.literal(t.Type); v != nil {
		return v
	}
	length := s.Rand.IntN(max(at.size, 0) + 1)
	if at.outermost && len(s.Numbers) > 0 && s.oneIn(6) {
		if n, small := pick(s, s.Numbers).Small(); small && 0 < n && n <= longestSample {
			length = int(n) + s.Rand.IntN(3) - 1
		}
	}
	elems := make([]core.Value, length)
	for i := range elems {
		if s.partsLeft < 0 {
			elems = elems[:i]
			break
		}
		if i > 0 && s.oneIn(4) {
			elems[i] = pick(s, elems[:i])
			s.partsLeft -= core.Parts(elems[i], largestSample)
		} else {
			elems[i] = s.draw(t.element().shape, at.deeper())
		}
	}
	if s.oneIn(4) {
		sortNumbers(elems)
	}
	return core.SequenceOf(t.Type, elems)
}

func (listKind) vary(s *Sampler, t *core.Type, v core.Value) core.Value {
	return core.SequenceOf(t, s.rearrange(core.Elements(t, v), t.Args[0]))
}

func (s *Sampler) rearrange(elems []core.Value, elem *core.Type) []core.Value {
	if len(elems) == 0 {
		return nil
	}
	i, j := s.Rand.IntN(len(elems)), s.Rand.IntN(len(elems))
	switch s.Rand.IntN(9) {
	case 0:
		slices.Reverse(elems)
	case 1:
		sortNumbers(elems)
	case 2:
		elems[i], elems[j] = elems[j], elems[i]
	case 3:
		elems[i] = elems[j]
	case 4:
		elems[i] = s.Vary(elems[i], elem)
	case 5:
		return slices.Delete(elems, i, i+1)
	case 6:
		return append(elems, elems[i])
	}
	return elems
}

func sortNumbers(elems []core.Value) {
	slices.SortStableFunc(elems, func(a, b core.Value) int {
		x, _ := a.(core.Int)
		y, _ := b.(core.Int)
		return x.Cmp(y)
	})
}

func (listKind) smaller(t *core.Type, v core.Value) []core.Value {
	elems := core.Elements(t, v)
	var out []core.Value
	for width := len(elems); width > 0; width /= 2 {
		for from := 0; from+width <= len(elems) && from < 16*width; from += width {
			out = append(out, core.SequenceOf(t, slices.Delete(slices.Clone(elems), from, from+width)))
		}
	}
	// Two neighbours often cancel, as a bracket and its mate do.
	for from := 1; from+2 <= len(elems) && from < 32; from += 2 {
		out = append(out, core.SequenceOf(t, slices.Delete(slices.Clone(elems), from, from+2)))
	}
	return out
}

// elements calls visit on a list's elements until it returns false, and returns
// nil unless the list's spine is stuck before that.
func (m *Machine) elements(list core.Value, visit func(core.Value) bool) *Stuck {
	for {
		m.Fuel--
		node, ok := list.(*core.Node)
		if !ok {
			return stuckOn(list)
		}
		if node.Ctor == core.Nil || !visit(node.Fields[0]) {
			return nil
		}
		list = node.Fields[1]
	}
}

func (m *Machine) length(list core.Value) core.Value {
	var n int64
	if stuck := m.elements(list, func(core.Value) bool { n++; return true }); stuck != nil {
		return stuck
	}
	return boxed(core.IntOf(n))
}

func (m *Machine) index(list, at core.Value, elem *core.Type) core.Value {
	i, known := at.(core.Int)
	if !known {
		if less(at, m.length(list)) == core.Bool(false) {
			return defaultOf(elem)
		}
		return stuckOn(at, list)
	}
	var found core.Value
	stuck := m.elements(list, func(v core.Value) bool {
		if i.Sign() == 0 {
			found = v
		}
		i = i.Plus(-1)
		return found == nil
	})
	switch {
	case stuck != nil:
		return stuck
	case found == nil:
		return defaultOf(elem)
	}
	return found
}

func (m *Machine) member(x, list core.Value) core.Value {
	var found core.Value = core.Bool(false)
	stuck := m.elements(list, func(v core.Value) bool {
		found = either(true, found, m.equal(x, v))
		return found != core.Bool(true)
	})
	if stuck != nil {
		return stuck
	}
	return found
}
