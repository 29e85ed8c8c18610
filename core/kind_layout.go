package core

// Lean's = on hash maps and tree maps is finer than having the same entries: it also
// sees the capacity, the order within a bucket and the shape of the tree. All that is
// the map's layout. A proof has to hold for every layout. A witness has only the
// usual one, which is that of ofList on the sorted entries.

// LayoutType is the type of layouts.
var LayoutType = &Type{Kind: KindLayout}

// UsualLayout is the one layout that can be written down.
type UsualLayout struct{}

// IsValue marks UsualLayout as a Value.
func (UsualLayout) IsValue() {}

func (UsualLayout) isAtom() {}

type layoutKind struct{}

func (layoutKind) traits() traits { return traits{} }

func (layoutKind) admits(_ *Type, v Value) bool { return v == UsualLayout{} }

func (layoutKind) defaultOf(*defaulter, *Type) (Value, int) { return UsualLayout{}, 1 }

func (layoutKind) formatType(*Type) (string, int) { return "Layout", precAtom }

func (layoutKind) formatValue(*Type, Value) (string, int) { return "default", LevelAtom }
