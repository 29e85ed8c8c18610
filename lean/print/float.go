package print

import (
	"strings"

	"github.com/tightspec/tightspec/core"
)

// OpaqueFloats returns the operations on floats that t needs and Lean's kernel
// cannot compute, by name. A library function counts as Lean's own.
func OpaqueFloats(t core.Term) string {
	var names []string
	seen := map[*core.Def]bool{}
	core.WalkDeep(t, core.UserCode, func(t core.Term) {
		if call, ok := t.(*core.Call); ok && !call.Def.Float.Kernel() && !seen[call.Def] {
			seen[call.Def], names = true, append(names, call.Def.Name)
		}
	})
	return strings.Join(names, ", ")
}
