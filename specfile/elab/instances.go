package elab

import (
	"github.com/tightspec/tightspec/core"
	"github.com/tightspec/tightspec/specfile/parse"
)

// maxInstances limits the instances of generic declarations that one type or
// definition leads to. Each generic declaration can double their number or
// their size, and all later work is on instances.
const maxInstances = 500

// limitTypeInstances refuses a type whose fields, at any depth, have too many or too large types.
func limitTypeInstances(t *core.Type, pos core.Pos) {
	instances := 0
	tooMany := t.Involves(func(u *core.Type) bool {
		if len(bounded(u, pos).Args) > 0 {
			instances++
		}
		return instances > maxInstances
	})
	if tooMany {
		parse.Fail(pos, "this type holds more instances of generic types than the limit of %d", maxInstances)
	}
}

// limitCallInstances refuses a generic definition that calls others, at any depth, at too many or too large types.
func limitCallInstances(def *core.Def) {
	if len(def.TypeArgs) == 0 || def.Library {
		return
	}
	instances := 0
	enter := func(callee *core.Def) bool {
		if len(callee.TypeArgs) == 0 || callee.Library {
			return false
		}
		for _, t := range callee.TypeArgs {
			bounded(t, def.Pos)
		}
		instances++
		if instances > maxInstances {
			parse.Fail(def.Pos, "%s calls more instances of generic definitions than the limit of %d",
				def.Name, maxInstances)
		}
		return true
	}
	core.WalkDeep(def.Body(), enter, func(core.Term) {})
}
