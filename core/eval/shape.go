package eval

import "github.com/tightspec/tightspec/core"

// A shape is what enumerating and drawing need to know of a type. It is worked
// out once, since each fact takes a walk over all the types inside.
type shape struct {
	*core.Type
	kind      kind
	recursive bool
	fields    [][]field // by constructor; for a list, its element alone
}

type field struct {
	*shape
	leadsBack bool // it can hold a value of the type that it is a field of
}

type shapes []*shape

func (all *shapes) of(t *core.Type) *shape {
	for _, s := range *all {
		if s.Equal(t) {
			return s
		}
	}
	s := &shape{Type: t, kind: kindOf(t), recursive: t.Recursive()}
	*all = append(*all, s)
	if t.Kind != core.KindData {
		return s
	}
	fieldsOf := func(types ...*core.Type) []field {
		fields := make([]field, len(types))
		for i, u := range types {
			fields[i] = field{all.of(u), s.recursive && u.Has(t.Equal)}
		}
		return fields
	}
	if t.Is(core.ListData) {
		s.fields = [][]field{fieldsOf(t.Args[0])}
		return s
	}
	for ctor := range t.Ctors() {
		s.fields = append(s.fields, fieldsOf(t.Fields(ctor)...))
	}
	return s
}

// element returns the element of a list.
func (s *shape) element() field { return s.fields[0][0] }
