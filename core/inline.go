package core

// Inlinable reports whether d has a body and cannot call itself, so that writing
// out its calls comes to an end.
func (d *Def) Inlinable() bool { return d.Body() != nil && !d.Recursive() }

// Inlined returns the body of the definition, which must have one, at the call's arguments.
func (t *Call) Inlined() Term { return Replace(t.Def.Body(), t.Def.Params, t.Args) }

// Inlined returns the body with the value in place of the variable.
func (t *Let) Inlined() Term { return Replace(t.Body, []*Var{t.Var}, []Term{t.Value}) }

// Inline looks through a name that the user gave: it writes out t if that is a
// let, or a call of an Inlinable definition that is not the library's.
func Inline(t Term) (Term, bool) {
	if let, ok := t.(*Let); ok {
		return let.Inlined(), true
	}
	if call, ok := t.(*Call); ok && !call.Def.Library && call.Def.Inlinable() {
		return call.Inlined(), true
	}
	return t, false
}
