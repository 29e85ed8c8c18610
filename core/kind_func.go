package core

import "slices"

// FuncOf returns the type of functions of exactly these parameters.
func FuncOf(params []*Type, result *Type) *Type {
	return &Type{Kind: KindFunc, Args: append(slices.Clone(params), result)}
}

// Params returns the parameter types of a function type.
func (t *Type) Params() []*Type { return t.Args[:len(t.Args)-1] }

// Result returns the result type of a function type.
func (t *Type) Result() *Type { return t.Args[len(t.Args)-1] }

// IsValue marks a closed *Lambda as a Value.
func (*Lambda) IsValue() {}

type funcKind struct{}

func (funcKind) traits() traits { return traits{} }

func (funcKind) admits(t *Type, v Value) bool {
	l, ok := v.(*Lambda)
	return ok && l.Type().Equal(t) && len(FreeVars(l)) == 0
}

func (funcKind) defaultOf(d *defaulter, t *Type) (Value, int) {
	result, parts := d.of(t.Result())
	if parts == 0 || parts > MaxParts {
		return nil, parts
	}
	return &Lambda{Params: VarsOf("_", t.Params()), Body: Literal(result, t.Result())}, parts
}

func (funcKind) formatType(t *Type) (string, int) {
	return joinTypes(t.Params(), precProduct, " → ") + " → " + t.Result().format(precArrow), precArrow
}

func (funcKind) formatValue(_ *Type, v Value) (string, int) { return Format(v.(*Lambda)), LevelOpen }
