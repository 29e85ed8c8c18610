package eval

import "github.com/tightspec/tightspec/core"

// Searches keep to the usual layout, and say so in Sizes.
type layoutKind struct{ plainKind }

// someLayout is that of a map which an operation made. Only = on such maps is stuck on it.
type someLayout struct{}

func (someLayout) IsValue() {}

var layouts = &Stuck{"two maps have the same entries, and Lean's = also compares how those are stored"}

func (layoutKind) enumerate(_ *Scope, _ *shape, _, _ int, yield func(core.Value) bool) bool {
	return yield(core.UsualLayout{})
}

func (layoutKind) draw(*Sampler, *shape, place) core.Value { return core.UsualLayout{} }

func (layoutKind) smaller(*core.Type, core.Value) []core.Value { return nil }

func (layoutKind) cover(c *cover, _ *core.Type) {
	c.try(someLayout{})
	if _, definite := c.result.(core.Bool); !definite {
		c.try(core.UsualLayout{})
	}
}
