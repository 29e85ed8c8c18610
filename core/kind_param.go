package core

// TypeParam returns the type variable of that name.
func TypeParam(name string) *Type { return &Type{Kind: KindParam, Name: name} }

type paramKind struct{}

func (paramKind) traits() traits { return traits{} }

func (paramKind) admits(*Type, Value) bool { return false }

func (paramKind) defaultOf(*defaulter, *Type) (Value, int) { return nil, 0 }

func (paramKind) formatType(t *Type) (string, int) { return t.Name, precAtom }

// Generic arithmetic has numerals at a type variable.
func (paramKind) formatValue(t *Type, v Value) (string, int) { return intKind{}.formatValue(t, v) }
