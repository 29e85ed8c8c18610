package core

import "github.com/samber/lo"

// A Value is an Atom, an Int, a *Node, or a function: a *Lambda with no free
// variable. A value does not know its type.
type Value interface{ IsValue() }

// An Atom is a value with no parts, on which Go's == is Lean's =: a Bool, a Float or a layout.
type Atom interface {
	Value
	isAtom()
}

// A composite is a value that Go's == cannot compare.
type composite interface{ equal(Value) bool }

// EqualValues reports whether a and b are the same value. Functions are the
// same only when they are written alike.
func EqualValues(a, b Value) bool {
	if c, ok := a.(composite); ok {
		return c.equal(b)
	}
	return a == b
}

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
	return lo.Map(vars, func(v *Var, _ int) Binding { return Binding{v, bs.Of(v)} })
}

// Apply returns t with the bound variables replaced by their values.
func (bs Bindings) Apply(t Term) Term {
	with := make(map[*Var]Term, len(bs))
	for _, b := range bs {
		with[b.Var] = Literal(b.Value, b.Var.T)
	}
	return Subst(t, with)
}
