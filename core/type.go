package core

import (
	"slices"
	"strings"

	"github.com/samber/lo"
)

// A Type is compared with Equal, never by pointer.
type Type struct {
	Kind Kind
	Data *Data   // KindData
	Args []*Type // KindData: its arguments. KindFunc: the parameters, then the result
	Name string  // KindParam
}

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
	return lo.Map(ts, func(t *Type, _ int) *Type { return t.Subst(params, args) })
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

// Mentions reports whether t, or a type that is written in it, satisfies match.
func (t *Type) Mentions(match func(*Type) bool) bool {
	return match(t) || slices.ContainsFunc(t.Args, func(u *Type) bool { return u.Mentions(match) })
}

// HasParam reports whether a type variable occurs in t, or in a type that it holds.
func (t *Type) HasParam() bool { return t.Involves(func(u *Type) bool { return u.Kind == KindParam }) }

// HasFunc reports whether a value of t is or can hold a function.
func (t *Type) HasFunc() bool { return t.Has(func(u *Type) bool { return u.Kind == KindFunc }) }

// Recursive reports whether a value of t can hold another value of t.
func (t *Type) Recursive() bool { return t.Is(ListData) || t.Holds(t.Equal) }

// String returns t as Lean source.
func (t *Type) String() string { return t.format(precArrow) }

func (t *Type) format(context int) string {
	text, prec := t.kind().formatType(t)
	if prec < context {
		return "(" + text + ")"
	}
	return text
}

const (
	precArrow = iota
	precProduct
	precApplied
	precAtom
)

func joinTypes(ts []*Type, context int, sep string) string {
	return strings.Join(lo.Map(ts, func(t *Type, _ int) string { return t.format(context) }), sep)
}
