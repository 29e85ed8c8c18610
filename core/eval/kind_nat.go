package eval

import (
	"fmt"

	"github.com/tightspec/tightspec/core"
)

// The methods of intKind keep to the values of the type that they are given.
type natKind struct{ intKind }

func (natKind) describe(_ *Scope, vars []*core.Var, size int) string {
	if someType(vars, core.IntType.Equal) {
		return "" // the words for Int cover both
	}
	return fmt.Sprintf("numbers up to %d", size)
}

func (natKind) draw(s *Sampler, _ *shape, _ place) core.Value { return s.number().Abs() }
