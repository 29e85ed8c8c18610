package core

import (
	"slices"
	"sync"
)

// A Def is a named function or constant, generic or at particular types. Its
// code has no free variable but its parameters. Every Def with a body must
// terminate, because solvers are given its equation: the reader sees to that,
// or supplies a Measure for package check to verify.
type Def struct {
	Name string // in full, as Lean knows it
	Pos  Pos
	// TypeArgs are a generic definition's type variables, or an instance's types.
	TypeArgs []*Type
	Params   []*Var
	Result   *Type
	Prop     bool // declared to give a Prop, not a Bool
	Library  bool // part of Lean's own library, not written by the user
	Local    bool // made by the tool for a witness, so written out where it is called
	// Inductive says that it is the least predicate that meets its body.
	Inductive bool
	// Free says that it has no body in the logic either, so any function that meets its Facts is a model of it.
	Free bool
	// Float, if not 0, is what the definition computes, though it has no body.
	Float FloatOp
	// Compared names the type variables on whose values a generic definition uses ==.
	Compared []string
	// Identity, if not empty, is the same for two opaque definitions, read apart, that are one function.
	Identity string
	// Facts are theorems about a generic or plain definition: each gives a Bool
	// that is always true, and has the definition's parameters.
	Facts []*Def

	generic   *Def
	code      Code
	codeOnce  sync.Once
	shape     shape
	shapeOnce sync.Once
	value     Value
	valueOnce sync.Once
	mu        sync.Mutex
	instances []*Def
}

// Code is what a definition says of its parameters.
type Code struct {
	Body    Term   // nil for an opaque definition, of which only the type is known
	Measure []Term // from termination_by: Nats that fall lexicographically; not yet verified
	Needs   Term   // if not nil, a call is ill-defined where this is false
}

// A Library holds definitions by name.
type Library map[string]*Def

// Define sets the code of a generic or plain definition, before any use of it.
func (d *Def) Define(code Code) { d.code, d.valueOnce = code, sync.Once{} }

// Generic returns the definition that d is an instance of, or d.
func (d *Def) Generic() *Def {
	if d.generic != nil {
		return d.generic
	}
	return d
}

// At returns the generic d at these types; for equal types, the same pointer.
func (d *Def) At(types ...*Type) *Def {
	if EqualTypes(types, d.TypeArgs) {
		return d
	}
	d.mu.Lock()
	defer d.mu.Unlock()
	for _, inst := range d.instances {
		if EqualTypes(types, inst.TypeArgs) {
			return inst
		}
	}
	inst := &Def{Name: d.Name, Pos: d.Pos, TypeArgs: slices.Clone(types), Params: Fresh(d.Params),
		Result: d.Result.Subst(d.TypeArgs, types), Prop: d.Prop, Library: d.Library, generic: d}
	for _, p := range inst.Params {
		p.T = p.T.Subst(d.TypeArgs, types)
	}
	d.instances = append(d.instances, inst)
	return inst
}

// For returns the generic or plain d at the types that its arguments call for.
func (d *Def) For(argTypes ...*Type) (*Def, bool) {
	if len(argTypes) != len(d.Params) {
		return nil, false
	}
	types := make([]*Type, len(d.TypeArgs))
	var match func(pattern, t *Type) bool
	match = func(pattern, t *Type) bool {
		if i := slices.IndexFunc(d.TypeArgs, pattern.Equal); i >= 0 {
			if types[i] == nil {
				types[i] = t
			}
			return types[i].Equal(t)
		}
		return pattern.Kind == t.Kind && pattern.Data == t.Data && pattern.Name == t.Name &&
			slices.EqualFunc(pattern.Args, t.Args, match)
	}
	if !slices.EqualFunc(TypesOf(d.Params), argTypes, match) || slices.Contains(types, nil) {
		return nil, false
	}
	return d.At(types...), true
}

// Call returns a call of the named definition, if it exists and fits args.
func (l Library) Call(name string, args ...Term) (Term, bool) {
	if l[name] == nil {
		return nil, false
	}
	d, ok := l[name].For(TypesOf(args)...)
	return &Call{Def: d, Args: args}, ok && d.AsInLean()
}

// Code returns d's code, over d.Params.
func (d *Def) Code() *Code {
	if g := d.generic; g != nil {
		d.codeOnce.Do(func() {
			s := newSubstitution(g.Params, Terms(d.Params))
			s.params, s.args = g.TypeArgs, d.TypeArgs
			if g.code.Body != nil {
				d.code.Body = s.term(g.code.Body)
			}
			if g.code.Needs != nil {
				d.code.Needs = s.term(g.code.Needs)
			}
			for _, m := range g.code.Measure {
				d.code.Measure = append(d.code.Measure, s.term(m))
			}
		})
	}
	return &d.code
}

// IsBitwiseAnd reports whether d is the library's definition on which all bitwise operations rest.
func (d *Def) IsBitwiseAnd() bool { return d.Library && d.Name == "Nat.land" }

// Constant returns what compute first made of the body of d, which has no parameters and does not recurse.
func (d *Def) Constant(compute func(body Term) Value) Value {
	d.valueOnce.Do(func() { d.value = compute(d.Body()) })
	return d.value
}

// Body returns d's body, or nil if d is opaque or a FloatOp.
func (d *Def) Body() Term { return d.Code().Body }

// OpaqueUnder names a definition under t that has no body, or returns "" if t can be computed in full.
func OpaqueUnder(t Term) (name string) {
	WalkDeep(t, AnyCode, func(t Term) {
		if call, ok := t.(*Call); ok && call.Def.Body() == nil && call.Def.Float == 0 {
			name = call.Def.Name
		}
	})
	return name
}
