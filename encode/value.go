package encode

import (
	"slices"
	"strconv"

	"github.com/tightspec/tightspec/core"
	"github.com/tightspec/tightspec/smt"
)

// A value is symbolic, and takes one of four forms.
type value struct {
	t *core.Type

	// A scalar, or a reference: a list, a tree or a function as a member of an uninterpreted sort.
	term *smt.Term

	// Data. Exactly one of is holds; a constructor that cannot be has no fields.
	is     []*smt.Term
	fields [][]*value

	// A closure.
	template *template
	captured []*value

	// A function of which nothing is known.
	unknown *unknown

	key    string    // the same for values that are built alike
	length *smt.Term // of a list
}

func scalar(t *core.Type, term *smt.Term) *value { return &value{t: t, term: term} }

func truth(term *smt.Term) *value { return scalar(core.BoolType, term) }

// A shape is what is worked out once about a type.
type shape struct {
	t         *core.Type
	key       string
	recursive bool
	flat      bool // holds no recursive type and no function
	fields    [][]*core.Type
	sort      smt.Sort
}

type typeTable struct {
	byPointer map[*core.Type]*shape
	all       []*shape
}

func (e *encoder) shape(t *core.Type) *shape {
	if s := e.types.byPointer[t]; s != nil {
		return s
	}
	for _, s := range e.types.all {
		if s.t.Equal(t) {
			e.types.byPointer[t] = s
			return s
		}
	}
	s := &shape{t: t, key: e.unique(), recursive: t.Recursive()}
	// The parts of a type that is not recursive never lead back to it.
	s.flat = !s.recursive && t.Kind != core.KindFunc &&
		!slices.ContainsFunc(t.Parts(), func(part *core.Type) bool { return !e.shape(part).flat })
	if t.Kind == core.KindData {
		for c := range t.Ctors() {
			s.fields = append(s.fields, t.Fields(c))
		}
	}
	e.types.byPointer[t], e.types.all = s, append(e.types.all, s)
	return s
}

func (e *encoder) intern(description string) string {
	if e.keys[description] == 0 {
		e.keys[description] = len(e.keys) + 1
	}
	return "k" + strconv.Itoa(e.keys[description])
}

func (e *encoder) unique() string { return e.intern("#" + strconv.Itoa(len(e.keys))) }

func (e *encoder) key(v *value) string {
	switch {
	case v.key != "":
	case v.term != nil:
		v.key = strconv.Itoa(v.term.ID())
	case v.unknown != nil:
		v.key = v.unknown.key
	case v.template != nil:
		v.key = e.intern(v.template.key + e.keyOf(v.captured))
	default:
		description := ""
		for c, is := range v.is {
			description += strconv.Itoa(is.ID()) + e.keyOf(v.fields[c])
		}
		v.key = e.intern(description)
	}
	return v.key
}

func (e *encoder) keyOf(vs []*value) string {
	key := "("
	for _, v := range vs {
		key += e.key(v) + " "
	}
	return key + ")"
}

func (e *encoder) literal(v core.Value, t *core.Type) *value {
	e.step()
	return kindOf(t).literal(e, t, v)
}

// defaultOf returns Lean's default, or one fixed value where the type does not tell.
func (e *encoder) defaultOf(t *core.Type) *value {
	if v, ok := core.Default(t); ok {
		return e.literal(v, t)
	}
	if core.Inhabited(t) {
		panic(core.TooLarge)
	}
	e.generic = true
	v, _ := e.uninterpreted("default", e.shape(t).key, t)
	return v
}

// merge returns if c then a else b.
func (e *encoder) merge(c *smt.Term, a, b *value) *value {
	e.step()
	switch {
	case c == e.True || a == b:
		return a
	case c == e.False:
		return b
	}
	return kindOf(a.t).merge(e, c, a, b)
}

// equal returns a = b, such that the solver can also prove it of two lists.
func (e *encoder) equal(a, b *value) *smt.Term {
	e.step()
	if a == b {
		return e.True
	}
	return kindOf(a.t).equal(e, a, b)
}

// identical returns a = b, for use as a fact.
func (e *encoder) identical(a, b *value) *smt.Term {
	e.Meter.Spend(1)
	if a.term != nil || b.term != nil || a.t.Kind == core.KindFunc {
		return e.Eq(e.reference(a), e.reference(b))
	}
	return e.sameFields(a, b, e.identical)
}

// everywhere reports whether each term inside vs passes the test.
func (e *encoder) everywhere(test func(*smt.Term) bool, vs ...*value) bool {
	for _, v := range vs {
		e.Meter.Spend(1)
		if v.term != nil && !test(v.term) || !e.everywhere(test, v.captured...) {
			return false
		}
		for c, is := range v.is {
			if !test(is) || !e.everywhere(test, v.fields[c]...) {
				return false
			}
		}
	}
	return true
}
