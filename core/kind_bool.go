package core

import "fmt"

// BoolType stands for both Bool and Prop.
var BoolType = &Type{Kind: KindBool}

// A Bool is a truth value.
type Bool bool

// IsValue marks Bool as a Value.
func (Bool) IsValue() {}

func (Bool) isAtom() {}

type boolKind struct{}

func (boolKind) traits() traits { return traits{primitive: BoolType, finite: true, evident: true} }

func (boolKind) admits(_ *Type, v Value) bool { return v == Bool(false) || v == Bool(true) }

func (boolKind) defaultOf(*defaulter, *Type) (Value, int) { return Bool(false), 1 }

func (boolKind) formatType(*Type) (string, int) { return "Bool", precAtom }

func (boolKind) formatValue(_ *Type, v Value) (string, int) { return fmt.Sprint(v), LevelAtom }
