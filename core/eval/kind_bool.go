package eval

import "github.com/tightspec/tightspec/core"

type boolKind struct{ plainKind }

func (boolKind) enumerate(_ *Scope, _ *shape, _, _ int, yield func(core.Value) bool) bool {
	return yield(core.Bool(false)) && yield(core.Bool(true))
}

func (boolKind) draw(s *Sampler, _ *shape, _ place) core.Value { return core.Bool(s.oneIn(2)) }

func (boolKind) smaller(_ *core.Type, v core.Value) []core.Value {
	if v == core.Bool(true) {
		return []core.Value{core.Bool(false)}
	}
	return nil
}

func (boolKind) cover(c *cover, _ *core.Type) {
	c.try(core.Bool(false))
	c.try(core.Bool(true))
}
