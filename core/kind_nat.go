package core

// NatType is the type of the integers from 0 up.
var NatType = &Type{Kind: KindNat}

type natKind struct{ intKind }

func (natKind) traits() traits {
	return traits{primitive: NatType, ordered: true, integers: AtLeast(Int{})}
}

func (natKind) admits(_ *Type, v Value) bool {
	n, ok := v.(Int)
	return ok && n.Sign() >= 0
}

func (natKind) formatType(*Type) (string, int) { return "Nat", precAtom }
