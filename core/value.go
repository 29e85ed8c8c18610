package core

import "slices"

// A Value is a Bool, an Int, a Float, a *Node, or a function: a *Lambda with no free
// variable. A value does not know its type.
type Value interface{ IsValue() }

// A Bool is a truth value.
type Bool bool

// A Node is a constructor applied to values.
type Node struct {
	Ctor   int
	Fields []Value
}

// IsValue marks Bool as a Value.
func (Bool) IsValue() {}

// IsValue marks Int as a Value.
func (Int) IsValue() {}

// IsValue marks *Node as a Value.
func (*Node) IsValue() {}

// IsValue marks a closed *Lambda as a Value.
func (*Lambda) IsValue() {}

// A Binding gives a variable a value.
type Binding struct {
	Var   *Var
	Value Value
}

// Bindings are values for several variables, in order.
type Bindings []Binding

// Of returns the value of v, or nil.
func (bs Bindings) Of(v *Var) Value {
	for _, b := range bs {
		if b.Var == v {
			return b.Value
		}
	}
	return nil
}

// Only returns the bindings of vars, in their order.
func (bs Bindings) Only(vars []*Var) Bindings {
	out := make(Bindings, len(vars))
	for i, v := range vars {
		out[i] = Binding{v, bs.Of(v)}
	}
	return out
}

// Apply returns t with the bound variables replaced by their values.
func (bs Bindings) Apply(t Term) Term {
	with := make(map[*Var]Term, len(bs))
	for _, b := range bs {
		with[b.Var] = Literal(b.Value, b.Var.T)
	}
	return Subst(t, with)
}

// EqualValues reports whether a and b are the same value. Functions are the
// same only when they are one term.
func EqualValues(a, b Value) bool {
	switch a := a.(type) {
	case Int:
		b, ok := b.(Int)
		return ok && a.Cmp(b) == 0
	case *Node:
		b, ok := b.(*Node)
		return ok && (a == b || a.Ctor == b.Ctor && slices.EqualFunc(a.Fields, b.Fields, EqualValues))
	}
	return a == b
}

// SequenceOf returns the List, Array or String of type t that holds elems.
func SequenceOf(t *Type, elems []Value) Value {
	list := &Node{Ctor: Nil}
	for _, e := range slices.Backward(elems) {
		list = &Node{Ctor: Cons, Fields: []Value{e, list}}
	}
	if t.Is(ListData) {
		return list
	}
	return &Node{Fields: []Value{list}}
}

// Elements returns what the List, Array or String v of type t holds.
func Elements(t *Type, v Value) []Value {
	list := v.(*Node)
	if !t.Is(ListData) {
		list = list.Fields[0].(*Node)
	}
	var out []Value
	for ; list.Ctor == Cons; list = list.Fields[1].(*Node) {
		out = append(out, list.Fields[0])
	}
	return out
}

// StringOf returns s as a value of type String.
func StringOf(s string) Value {
	var chars []Value
	for _, r := range s {
		chars = append(chars, IntOf(int64(r)))
	}
	return SequenceOf(StringType, chars)
}

// The code points that are characters are 0 to MaxChar, less the surrogates.
const (
	FirstSurrogate = 0xD800
	LastSurrogate  = 0xDFFF
	MaxChar        = 0x10FFFF
)

// ValidChar reports whether n is the code of a character.
func ValidChar(n Int) bool {
	c, ok := n.Small()
	return ok && 0 <= c && c <= MaxChar && (c < FirstSurrogate || c > LastSurrogate)
}
