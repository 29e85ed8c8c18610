package core

// MaxParts is the most constructors and scalars that the least value of a type
// may have, for values of that type to be built.
const MaxParts = 2000

// Default returns Lean's default value of t: for data, the first constructor
// that can be built without another value of t and, if one can, without a value
// of t's arguments. A type variable has none, and one of more than MaxParts is not given.
func Default(t *Type) (Value, bool) {
	v, parts := new(defaulter).of(t)
	if parts == 0 || parts > MaxParts {
		return nil, false
	}
	return v, true
}

// Inhabited reports whether t has a default value, however large.
func Inhabited(t *Type) bool {
	_, parts := new(defaulter).of(t)
	return parts > 0
}

// Unwieldy reports whether t involves a type whose default has more than
// MaxParts parts. Thirty structures that each hold the last one twice make a
// billion. No value of such a type is enumerated, drawn or encoded.
func (t *Type) Unwieldy() bool {
	var d defaulter
	return t.Involves(func(u *Type) bool {
		if u.Kind != KindData {
			return false
		}
		_, parts := d.of(u)
		return parts > MaxParts
	})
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
	parts int
}

// of returns the default of t, and its parts counted no further than MaxParts + 1; 0 if there is none.
func (d *defaulter) of(t *Type) (v Value, parts int) { return t.kind().defaultOf(d, t) }
