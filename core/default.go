package core

import "slices"

// MaxParts is the most constructors and scalars that the least value of a type
// may have, for values of that type to be built.
const MaxParts = 2000

// Default returns Lean's default value of t: for data, the first constructor
// that can be built without another value of t and, if one can, without a value
// of t's arguments. A type variable has none, and one of more than MaxParts is not given.
func Default(t *Type) (Value, bool) {
	d := new(defaulter).of(t)
	if d.parts == 0 || d.parts > MaxParts {
		return nil, false
	}
	return d.value, true
}

// Inhabited reports whether t has a default value, however large.
func Inhabited(t *Type) bool { return new(defaulter).of(t).parts > 0 }

// Unwieldy reports whether t involves a type whose default has more than
// MaxParts parts. Thirty structures that each hold the last one twice make a
// billion. No value of such a type is enumerated, drawn or encoded.
func (t *Type) Unwieldy() bool {
	var d defaulter
	return t.Involves(func(u *Type) bool { return u.Kind == KindData && d.of(u).parts > MaxParts })
}

// Parts counts the constructors and scalars of v, but no further than limit: a
// value that shares its parts can have too many to count.
func Parts(v Value, limit int) int {
	n := 1
	if node, ok := v.(*Node); ok {
		for i := 0; i < len(node.Fields) && n < limit; i++ {
			n += Parts(node.Fields[i], limit-n)
		}
	}
	return n
}

// A default that the user gave a field counts for this fraction of its parts:
// other values of the field's type may well be small.
const writtenShare = 100

// A defaulter works out the default of each type once.
type defaulter struct {
	open  []*Type // the types whose defaults are being built, outermost first
	known []typeDefault
	// avoided is the outermost of open that the default at hand could not use.
	// A default that depends on one is not kept.
	avoided int
}

type typeDefault struct {
	t     *Type
	value Value
	parts int // 0 if there is no default; counted no further than MaxParts + 1
}

func (d *defaulter) of(t *Type) typeDefault {
	switch t.Kind {
	case KindBool:
		return typeDefault{t, Bool(false), 1}
	case KindInt, KindNat:
		return typeDefault{t, Int{}, 1}
	case KindChar:
		return typeDefault{t, IntOf('A'), 1}
	case KindFloat:
		return typeDefault{t, Float{}, 1}
	case KindFunc:
		result := d.of(t.Result())
		if result.parts > 0 && result.parts <= MaxParts {
			result.value = &Lambda{Params: VarsOf("_", t.Params()), Body: Literal(result.value, t.Result())}
		}
		return typeDefault{t, result.value, result.parts}
	case KindData:
		return d.ofData(t)
	case KindParam:
	}
	return typeDefault{t: t}
}

func (d *defaulter) ofData(t *Type) typeDefault {
	if at := slices.IndexFunc(d.open, t.Equal); at >= 0 {
		d.avoided = min(d.avoided, at)
		return typeDefault{t: t}
	}
	if at := slices.IndexFunc(d.known, func(k typeDefault) bool { return k.t.Equal(t) }); at >= 0 {
		return d.known[at]
	}
	outer := d.avoided
	d.avoided = len(d.open)
	made := d.construct(t)
	if d.avoided == len(d.open) {
		d.known = append(d.known, made)
	}
	d.avoided = min(d.avoided, outer)
	return made
}

func (d *defaulter) construct(t *Type) typeDefault {
	if !EqualTypes(t.Args, t.Data.Params) {
		if generic := d.of(t.Data.Of(t.Data.Params...)); generic.parts > 0 {
			return typeDefault{t, generic.value, generic.parts}
		}
	}
	d.open = append(d.open, t)
	defer func() { d.open = d.open[:len(d.open)-1] }()
ctors:
	for c := range t.Ctors() {
		node, parts := &Node{Ctor: c}, 1
		for i, field := range t.Fields(c) {
			var inner typeDefault
			if t.Data.Defaults != nil && t.Data.Defaults[i] != nil {
				written := t.Data.Defaults[i]
				inner = typeDefault{field, written, 1 + Parts(written, writtenShare*MaxParts)/writtenShare}
			} else {
				inner = d.of(field)
			}
			if inner.parts == 0 {
				continue ctors
			}
			node.Fields = append(node.Fields, inner.value)
			parts = min(parts+inner.parts, MaxParts+1)
		}
		return typeDefault{t, node, parts}
	}
	return typeDefault{t: t}
}
