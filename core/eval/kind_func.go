package eval

import "github.com/tightspec/tightspec/core"

type funcKind struct{ plainKind }

func (funcKind) enumerable() bool { return false }

func (funcKind) enumerate(*Scope, *shape, int, int, func(core.Value) bool) bool { return true }

// draw returns a constant function, an argument as it is, or a test of an argument.
func (funcKind) draw(s *Sampler, t *shape, _ place) core.Value {
	literal := func(of *core.Type) core.Term { return core.Literal(s.draw(s.shapes.of(of), place{size: 2}), of) }
	params := core.VarsOf("x", t.Params())
	body, p := literal(t.Result()), pick(s, params)
	switch {
	case p.T.Equal(t.Result()) && s.oneIn(2):
		body = p
	case p.T.Kind != core.KindFunc && s.oneIn(2):
		at := literal(p.T)
		body = &core.If{Cond: core.Eq(p, at), Then: literal(t.Result()), Else: body}
	}
	return &core.Lambda{Params: params, Body: body}
}

func (funcKind) smaller(*core.Type, core.Value) []core.Value { return nil }

func (funcKind) cover(c *cover, t *core.Type) {
	c.add(endless)
	for _, f := range someFunctions(t) {
		c.try(f)
	}
}

// someFunctions returns a few functions of type t: constants, and each argument that fits.
func someFunctions(t *core.Type) (fns []core.Value) {
	params := core.VarsOf("x", t.Params())
	for _, v := range First(tryAtRandom, t.Result(), 2) {
		fns = append(fns, &core.Lambda{Params: params, Body: core.Literal(v, t.Result())})
	}
	for _, p := range params {
		if p.T.Equal(t.Result()) {
			fns = append(fns, &core.Lambda{Params: params, Body: p})
		}
	}
	return fns
}
