package decide

import (
	"context"
	"slices"

	"github.com/samber/lo"

	"github.com/tightspec/tightspec/core"
	"github.com/tightspec/tightspec/core/eval"
)

// The theorems about one function tend to share their hypotheses. So values that were hard to find for one goal
// are tried on the next ones under the same credit.

const examplesKept = 8

func (c *credit) keep(example core.Bindings) {
	if c != nil && len(example) > 0 {
		c.examples = slices.Insert(lo.Subset(c.examples, 0, examplesKept-1), 0, example)
	}
}

// reuse tries each earlier example that has a value for every variable, by name and type.
func (c *climb) reuse(ctx context.Context) {
	if c.credit == nil {
		return
	}
	m := &eval.Machine{Fuel: briefFuel, Done: ctx.Done()}
	for _, example := range c.credit.examples {
		guess := lo.FilterMap(c.vars, func(v *core.Var, _ int) (core.Binding, bool) {
			b, ok := lo.Find(example, func(b core.Binding) bool { return b.Var.Name == v.Name && b.Var.T.Equal(v.T) })
			return core.Binding{Var: v, Value: b.Value}, ok
		})
		if len(guess) == len(c.vars) && m.Is(true, c.formula, guess) {
			c.replay(ctx, guess, false)
			return
		}
	}
}
