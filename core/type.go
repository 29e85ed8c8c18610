package core

import (
	"slices"
	"strings"
)

// A Kind is the outermost shape of a type.
type Kind int

// The kinds of type.
const (
	KindBool Kind = iota
	KindInt
	KindNat
	KindChar
	KindFloat
	KindData
	KindFunc
	// KindParam is a type variable: a parameter of a generic declaration or,
	// when free in a spec, a type about which nothing is known.
	KindParam
)

// A Type is compared with Equal, never by pointer.
type Type struct {
	Kind Kind
	Data *Data   // KindData
	Args []*Type // KindData: its arguments. KindFunc: the parameters, then the result
	Name string  // KindParam
}

// The types without arguments.
var (
	BoolType   = &Type{Kind: KindBool}
	IntType    = &Type{Kind: KindInt}
	NatType    = &Type{Kind: KindNat}
	CharType   = &Type{Kind: KindChar}
	FloatType  = &Type{Kind: KindFloat}
	UnitType   = UnitData.Of()
	StringType = StringData.Of()
)

// TypeParam returns the type variable of that name.
func TypeParam(name string) *Type { return &Type{Kind: KindParam, Name: name} }

// FuncOf returns the type of functions of exactly these parameters.
func FuncOf(params []*Type, result *Type) *Type {
	return &Type{Kind: KindFunc, Args: append(slices.Clone(params), result)}
}

// ListOf returns the type List elem.
func ListOf(elem *Type) *Type { return ListData.Of(elem) }

// Params returns the parameter types of a function type.
func (t *Type) Params() []*Type { return t.Args[:len(t.Args)-1] }

// Result returns the result type of a function type.
func (t *Type) Result() *Type { return t.Args[len(t.Args)-1] }

// Is reports whether t is an instance of d.
func (t *Type) Is(d *Data) bool { return t.Data == d }

// Numeric reports whether t is Int or Nat.
func (t *Type) Numeric() bool { return t.Kind == KindInt || t.Kind == KindNat }

// Equal reports whether t and u are the same type.
func (t *Type) Equal(u *Type) bool {
	return t == u || t.Kind == u.Kind && t.Data == u.Data && t.Name == u.Name && EqualTypes(t.Args, u.Args)
}

// EqualTypes reports whether two lists of types are the same.
func EqualTypes(ts, us []*Type) bool { return slices.EqualFunc(ts, us, (*Type).Equal) }

// Subst replaces the type variables params by args.
func (t *Type) Subst(params, args []*Type) *Type {
	if t.Kind == KindParam {
		if i := slices.IndexFunc(params, t.Equal); i >= 0 {
			return args[i]
		}
	}
	if len(t.Args) == 0 || len(params) == 0 {
		return t
	}
	return &Type{Kind: t.Kind, Data: t.Data, Args: substTypes(t.Args, params, args)}
}

func substTypes(ts, params, args []*Type) []*Type {
	out := make([]*Type, len(ts))
	for i, t := range ts {
		out[i] = t.Subst(params, args)
	}
	return out
}

// Ctors returns the constructors of a data type, or zero and succ for Nat.
func (t *Type) Ctors() []Ctor {
	if t.Kind == KindNat {
		return []Ctor{{Name: "zero"}, {Name: "succ", Fields: []Slot{{"n", NatType}}}}
	}
	return t.Data.Ctors
}

// Fields returns the field types of one of t's constructors.
func (t *Type) Fields(ctor int) []*Type {
	slots := t.Ctors()[ctor].Fields
	out := make([]*Type, len(slots))
	for i, s := range slots {
		out[i] = s.Type
		if t.Kind == KindData {
			out[i] = s.Type.Subst(t.Data.Params, t.Args)
		}
	}
	return out
}

// Parts returns the types of all fields of all constructors; none unless t is data.
func (t *Type) Parts() []*Type {
	var out []*Type
	if t.Kind == KindData {
		for c := range t.Data.Ctors {
			out = append(out, t.Fields(c)...)
		}
	}
	return out
}

// Holds reports whether a value of t can hold, strictly inside it, a value of a
// type that satisfies match.
func (t *Type) Holds(match func(*Type) bool) bool { return t.leadsTo(match, (*Type).Parts) }

// Involves is Has that also looks at what functions take and give.
func (t *Type) Involves(match func(*Type) bool) bool {
	return match(t) || t.leadsTo(match, func(u *Type) []*Type {
		if u.Kind == KindFunc {
			return slices.Clip(u.Args)
		}
		return u.Parts()
	})
}

// leadsTo reports whether one or more steps along next lead from t to a type that satisfies match.
func (t *Type) leadsTo(match func(*Type) bool, next func(*Type) []*Type) bool {
	type visited struct {
		t     *Type
		depth int // tells the levels of a deeply nested type apart without a walk down each pair
	}
	var seen []visited
	for work := next(t); len(work) > 0; work = work[1:] {
		u, depth := work[0], work[0].depth()
		if slices.ContainsFunc(seen, func(v visited) bool { return v.depth == depth && v.t.Equal(u) }) {
			continue
		}
		if match(u) {
			return true
		}
		seen = append(seen, visited{u, depth})
		work = append(work, next(u)...)
	}
	return false
}

// depth returns how deeply t nests in its last argument.
func (t *Type) depth() (n int) {
	for ; len(t.Args) > 0; t = t.Args[len(t.Args)-1] {
		n++
	}
	return n
}

// Has reports whether t, or a type that it holds, satisfies match.
func (t *Type) Has(match func(*Type) bool) bool { return match(t) || t.Holds(match) }

// HasParam reports whether a type variable occurs in t, or in a type that it holds.
func (t *Type) HasParam() bool { return t.Involves(func(u *Type) bool { return u.Kind == KindParam }) }

// HasFunc reports whether a value of t is or can hold a function.
func (t *Type) HasFunc() bool { return t.Has(func(u *Type) bool { return u.Kind == KindFunc }) }

// Recursive reports whether a value of t can hold another value of t.
func (t *Type) Recursive() bool { return t.Is(ListData) || t.Holds(t.Equal) }

// String returns t as Lean source.
func (t *Type) String() string { return t.format(precArrow) }

const (
	precArrow = iota
	precProduct
	precApplied
	precAtom
)

func (t *Type) format(context int) string {
	prec, text := precAtom, t.Name
	switch t.Kind {
	case KindBool, KindInt, KindNat, KindChar, KindFloat:
		text = [...]string{"Bool", "Int", "Nat", "Char", "Float"}[t.Kind]
	case KindParam:
	case KindFunc:
		prec, text = precArrow, joinTypes(t.Params(), precProduct, " → ")+" → "+t.Result().format(precArrow)
	case KindData:
		switch {
		case t.Is(ProdData):
			prec, text = precProduct, t.Args[0].format(precApplied)+" × "+t.Args[1].format(precProduct)
		case len(t.Args) > 0:
			prec, text = precApplied, t.Data.Name+" "+joinTypes(t.Args, precAtom, " ")
		default:
			text = t.Data.Name
		}
	}
	if prec < context {
		return "(" + text + ")"
	}
	return text
}

func joinTypes(ts []*Type, context int, sep string) string {
	parts := make([]string, len(ts))
	for i, t := range ts {
		parts[i] = t.format(context)
	}
	return strings.Join(parts, sep)
}
