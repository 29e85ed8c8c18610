package eval

import "github.com/tightspec/tightspec/core"

// A type variable has no values to try. A caller that wants examples instantiates it.
type paramKind struct{ plainKind }

func (paramKind) enumerable() bool { return false }

func (paramKind) enumerate(*Scope, *shape, int, int, func(core.Value) bool) bool { return true }

func (paramKind) draw(*Sampler, *shape, place) core.Value { return anyType }

func (paramKind) smaller(*core.Type, core.Value) []core.Value { return nil }

func (paramKind) cover(c *cover, _ *core.Type) { c.add(anyType) }
