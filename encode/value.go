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

	// A scalar, or a reference: a list or a tree as a member of an uninterpreted sort.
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

func (e *encoder) construct(t *core.Type, ctor int, fields ...*value) *value {
	n := len(t.Data.Ctors)
	v := &value{t: t, is: make([]*smt.Term, n), fields: make([][]*value, n)}
	for c := range n {
		v.is[c] = e.Truth(c == ctor)
	}
	v.fields[ctor] = fields
	return v
}

func (e *encoder) literal(v core.Value, t *core.Type) *value {
	e.step()
	switch v := v.(type) {
	case core.Bool:
		return truth(e.Truth(bool(v)))
	case core.Int:
		return scalar(t, e.Number(v))
	case core.Float:
		return scalar(t, e.Float(v))
	case *core.Node:
		fields := make([]*value, len(v.Fields))
		for i, field := range e.shape(t).fields[v.Ctor] {
			fields[i] = e.literal(v.Fields[i], field)
		}
		return e.construct(t, v.Ctor, fields...)
	}
	return e.closure(v.(*core.Lambda), nil)
}

// defaultOf returns Lean's default, or one fixed value where the type does not tell.
func (e *encoder) defaultOf(t *core.Type) *value {
	if v, ok := core.Default(t); ok {
		return e.literal(v, t)
	}
	if core.Inhabited(t) {
		panic(core.TooLarge)
	}
	e.inexact = true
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
	case a.t.Kind == core.KindFunc:
		return e.choice(c, a, b)
	case a.term != nil || b.term != nil:
		return scalar(a.t, e.Ite(c, e.reference(a), e.reference(b)))
	}
	v := &value{t: a.t, is: make([]*smt.Term, len(a.is)), fields: make([][]*value, len(a.is))}
	for k := range a.is {
		v.is[k] = e.Ite(c, a.is[k], b.is[k])
		switch {
		case v.is[k] == e.False:
		case a.is[k] == e.False:
			v.fields[k] = b.fields[k]
		case b.is[k] == e.False:
			v.fields[k] = a.fields[k]
		default:
			for i, field := range a.fields[k] {
				v.fields[k] = append(v.fields[k], e.merge(c, field, b.fields[k][i]))
			}
		}
	}
	if len(v.is) == 2 {
		if v.is[0] == e.False {
			v.is[1] = e.True
		}
		v.is[0] = e.Not(v.is[1])
	}
	return v
}

// equal returns a = b, such that the solver can also prove it of two lists.
func (e *encoder) equal(a, b *value) *smt.Term {
	e.step()
	switch {
	case a == b:
		return e.True
	case a.t.Kind == core.KindFunc:
		panic(refusal("functions cannot be compared"))
	case a.term != nil && b.term != nil && a.t.Is(core.ListData):
		return e.sameList(a, b)
	case a.term != nil && b.term != nil:
		return e.Eq(a.term, b.term)
	}
	return e.sameFields(e.open(a), e.open(b), e.equal)
}

// identical returns a = b, for use as a fact.
func (e *encoder) identical(a, b *value) *smt.Term {
	e.Meter.Spend(1)
	if a.term != nil || b.term != nil {
		return e.Eq(e.reference(a), e.reference(b))
	}
	if a.t.Kind == core.KindFunc {
		return e.equal(a, b)
	}
	return e.sameFields(a, b, e.identical)
}

func (e *encoder) sameFields(a, b *value, same func(a, b *value) *smt.Term) *smt.Term {
	cases := make([]*smt.Term, len(a.is))
	for c := range a.is {
		cases[c] = e.And(a.is[c], b.is[c])
		for i := 0; cases[c] != e.False && i < len(a.fields[c]); i++ {
			cases[c] = e.And(cases[c], same(a.fields[c][i], b.fields[c][i]))
		}
	}
	return e.Or(cases...)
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
