package core

// IntType is the type of all integers.
var IntType = &Type{Kind: KindInt}

// IsValue marks Int as a Value.
func (Int) IsValue() {}

func (a Int) equal(v Value) bool {
	b, ok := v.(Int)
	return ok && a.Cmp(b) == 0
}

type intKind struct{}

func (intKind) traits() traits { return traits{primitive: IntType, ordered: true} }

func (intKind) admits(_ *Type, v Value) bool {
	_, ok := v.(Int)
	return ok
}

func (intKind) defaultOf(*defaulter, *Type) (Value, int) { return Int{}, 1 }

func (intKind) formatType(*Type) (string, int) { return "Int", precAtom }

func (intKind) formatValue(_ *Type, v Value) (string, int) {
	n := v.(Int)
	if n.Sign() < 0 {
		return n.String(), LevelNeg
	}
	return n.String(), LevelAtom
}
