package core

// Each kind of type has a file kind_NAME.go here, and one in each of core/eval and
// encode. This one says what the values of the kind are, how they compare, which is
// the default, and how they are written. TestEveryKind, in encode, tries all three.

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
	// KindLayout is what tells two maps with the same entries apart.
	KindLayout

	// NumKinds counts the kinds above.
	NumKinds int = iota
)

// A kind is what this package knows of the types of one Kind.
type kind interface {
	traits() traits
	// admits is the invariant: it reports whether v is a value of t.
	admits(t *Type, v Value) bool
	// defaultOf returns Lean's default and the number of its parts, which is 0 if there is none.
	defaultOf(d *defaulter, t *Type) (v Value, parts int)
	formatType(t *Type) (text string, prec int)
	formatValue(t *Type, v Value) (text string, level int)
}

func (t *Type) kind() kind {
	switch t.Kind {
	case KindBool:
		return boolKind{}
	case KindInt:
		return intKind{}
	case KindNat:
		return natKind{}
	case KindChar:
		return charKind{}
	case KindFloat:
		return floatKind{}
	case KindData:
		return dataKind{}
	case KindFunc:
		return funcKind{}
	case KindParam:
		return paramKind{}
	case KindLayout:
		return layoutKind{}
	}
	panic("core: unknown kind")
}

// traits hold for all types of a kind. The zero of each claims the least.
type traits struct {
	primitive *Type // the kind's only type, if it has just one
	ordered   bool  // OpLt and OpLe apply
	finite    bool  // each size of an enumeration holds all its values, if that is so of their parts
	evident   bool  // Lean can tell the type from a literal
	integers  Range // holds all values, where these are Ints
}

// Primitives returns the types that are each a kind of their own.
func Primitives() []*Type {
	var all []*Type
	for k := range Kind(NumKinds) {
		if t := (&Type{Kind: k}).kind().traits().primitive; t != nil {
			all = append(all, t)
		}
	}
	return all
}

// Admits reports whether v is a value of t. Many types share one form of value,
// so an Int may be no Nat, and a Nat no Char.
func (t *Type) Admits(v Value) bool { return t.kind().admits(t, v) }

// Ordered reports whether OpLt and OpLe apply to t.
func (t *Type) Ordered() bool { return t.kind().traits().ordered }

// Values returns the range of the integers that stand for values of the
// scalar type t. That of Char includes the surrogates.
func (t *Type) Values() Range { return t.kind().traits().integers }

// Finite reports whether t has few enough values to try them all: it is built
// from Bool and constructors alone, without recursion.
func (t *Type) Finite() bool {
	return !t.Has(func(u *Type) bool { return !u.kind().traits().finite || u.Recursive() })
}
