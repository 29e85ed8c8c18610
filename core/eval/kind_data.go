package eval

import (
	"slices"

	"github.com/tightspec/tightspec/core"
)

type dataKind struct{ plainKind }

func (dataKind) enumerate(s *Scope, t *shape, size, depth int, yield func(core.Value) bool) bool {
	if !s.enumerateLiterals(t.Type, yield) {
		return false
	}
	// A list that leads back may be empty, and so needs no depth.
	lacking := func(f field) bool { return !f.kind.enumerable() || depth == 0 && f.leadsBack && !f.Is(core.ListData) }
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

func (s *Scope) enumerateLiterals(t *core.Type, yield func(core.Value) bool) bool {
	stops := func(lit *core.Lit) bool { return lit.T.Equal(t) && !yield(lit.Value) }
	return s.constants == nil || !slices.ContainsFunc(s.constants.Others, stops)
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

func (dataKind) note(c *Constants, t *core.Type, v core.Value) {
	node := v.(*core.Node)
	for i, field := range t.Fields(node.Ctor) {
		c.note(node.Fields[i], field)
	}
}

func (dataKind) draw(s *Sampler, t *shape, at place) core.Value {
	if v := s.literal(t.Type); v != nil {
		return v
	}
	if at.size <= 0 && t.recursive {
		return defaultOf(t.Type)
	}
	s.partsLeft -= constructorParts
	node := &core.Node{Ctor: s.Rand.IntN(len(t.Ctors()))}
	for _, field := range t.fields[node.Ctor] {
		inner := at
		if field.leadsBack {
			inner = at.deeper()
		}
		node.Fields = append(node.Fields, s.draw(field.shape, inner))
	}
	return node
}

// deeper returns the place of an element of a list, or of a subtree.
func (at place) deeper() place { return place{near: at.near, size: min(at.size-1, 3)} }

// literal now and then returns one of the formula's own values of t, and otherwise nil.
func (s *Sampler) literal(t *core.Type) core.Value {
	if len(s.Others) > 0 && s.oneIn(3) {
		if lit := pick(s, s.Others); lit.T.Equal(t) {
			return lit.Value
		}
	}
	return nil
}

func (dataKind) vary(s *Sampler, t *core.Type, v core.Value) core.Value {
	node := v.(*core.Node)
	if len(node.Fields) == 0 {
		return v
	}
	i, fields := s.Rand.IntN(len(node.Fields)), slices.Clone(node.Fields)
	fields[i] = s.Vary(fields[i], t.Fields(node.Ctor)[i])
	return &core.Node{Ctor: node.Ctor, Fields: fields}
}

func (dataKind) smaller(t *core.Type, v core.Value) []core.Value {
	node := v.(*core.Node)
	var out []core.Value
	for ctor := range node.Ctor {
		if len(t.Ctors()[ctor].Fields) == 0 {
			out = append(out, &core.Node{Ctor: ctor})
		}
	}
	for i, field := range t.Fields(node.Ctor) {
		if field.Equal(t) {
			out = append(out, node.Fields[i])
		}
	}
	return out
}

func (dataKind) cover(c *cover, t *core.Type) {
	if t.Recursive() {
		c.byExclusion(t)
		return
	}
	for ctor := 0; ctor < len(t.Ctors()) && !c.done(); ctor++ {
		c.add(c.fields(ctor, t.Fields(ctor), nil))
	}
}

func (c *cover) fields(ctor int, types []*core.Type, chosen []core.Value) core.Value {
	if len(chosen) == len(types) {
		return c.body(&core.Node{Ctor: ctor, Fields: chosen})
	}
	return c.over(types[len(chosen)], c.decisive, func(v core.Value) core.Value {
		return c.fields(ctor, types, append(slices.Clip(chosen), v))
	})
}

func (m *Machine) equalNodes(x, y *core.Node) core.Value {
	var all core.Value = core.Bool(x.Ctor == y.Ctor)
	for i := 0; all != core.Bool(false) && i < len(x.Fields); i++ {
		all = either(false, all, m.equal(x.Fields[i], y.Fields[i]))
	}
	return all
}
