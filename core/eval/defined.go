package eval

import (
	"github.com/tightspec/tightspec/core"
)

// defined returns the value of a call of a definition.
func (m *Machine) defined(t *core.Call) core.Value {
	def := t.Def
	if def.Float != 0 {
		return m.float(t)
	}
	body := def.Body()
	switch {
	case body == nil:
		return &Stuck{def.Name + " is opaque"}
	case len(t.Args) == 0 && !m.Afresh:
		if v := Constant(def); v != nil {
			return v
		}
	case def.IsBitwiseAnd():
		return m.land(def, m.eval(t.Args[0]), m.eval(t.Args[1]))
	}
	return m.call(nil, def.Params, t.Args, body)
}

// Constant returns the value of a definition with no parameters, or nil if it has no plain one.
// It is computed once, since a table would otherwise be built anew for each look at it.
func Constant(def *core.Def) core.Value {
	if len(def.Params) > 0 || def.Body() == nil || def.Recursive() {
		return nil
	}
	return def.Constant(func(body core.Term) core.Value {
		v := (&Machine{Fuel: Fuel}).partial(body, nil)
		if stuck, _ := incomplete(v); stuck != nil {
			return nil
		}
		return v
	})
}

// land is the library's bitwise and, whose definition takes a call for each bit.
func (m *Machine) land(def *core.Def, a, b core.Value) core.Value {
	x, xKnown := a.(core.Int)
	y, yKnown := b.(core.Int)
	switch {
	case xKnown && yKnown:
		m.Fuel -= (x.BitLen() + y.BitLen()) / 128
		return x.And(y)
	case m.depth >= maxDepth:
		return outOfFuel
	}
	return m.enter(nil, def.Params, []core.Value{a, b}, def.Body())
}
