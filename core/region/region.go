// Package region describes a set of inputs by a conjunction of conditions.
//
// Around takes the conditions from a spec's own formulas, each on the side that
// one input is on. That cell is usually narrower than it need be, so Widen drops
// the conditions that some test can do without. The test is the caller's: a proof,
// or a look at the inputs that were run.
//
// A Sample chooses the conditions instead, greedily, to part some inputs from others.
package region

import (
	"slices"
	"strings"

	"github.com/samber/lo"

	"github.com/tightspec/tightspec/core"
	"github.com/tightspec/tightspec/core/eval"
)

// A Region is the inputs of which all its conditions hold.
type Region []core.Term

const (
	maxConditions = 8
	maxWork       = 4000
)

// Around returns the region of the inputs that settle each condition in formulas as input does.
func Around(input core.Bindings, formulas ...core.Term) Region {
	c := collector{input: input}
	for _, f := range formulas {
		c.visit(f)
	}
	for _, b := range input {
		if b.Var.T.Finite() && b.Var.T.Kind != core.KindBool {
			c.add(core.Eq(b.Var, core.Literal(b.Value, b.Var.T)))
		}
	}
	return c.found[:min(len(c.found), maxConditions)]
}

type collector struct {
	input core.Bindings
	found Region
	work  int
}

func (c *collector) onInput(t core.Term) bool {
	free := core.FreeVars(t)
	return len(free) > 0 && !slices.ContainsFunc(free, func(v *core.Var) bool { return c.input.Of(v) == nil })
}

func (c *collector) visit(t core.Term) {
	c.work++
	if c.work > maxWork {
		return
	}
	p, isPrim := t.(*core.Prim)
	connective := isPrim && len(p.Args) > 0 && p.Args[0].Type().Kind == core.KindBool
	_, branches := t.(*core.If)
	if t.Type().Kind == core.KindBool && !connective && !branches && c.onInput(t) {
		c.add(t)
		return
	}
	if m, ok := t.(*core.Match); ok && c.onInput(m.On) && m.On.Type().Kind == core.KindData {
		for ctor, each := range m.Cases {
			if len(each.Vars) == 0 {
				c.add(core.Eq(m.On, &core.Construct{T: m.On.Type(), Ctor: ctor}))
			}
		}
	} else if inlined, ok := core.Inline(t); ok {
		c.visit(inlined)
		return
	}
	core.Children(t, func(child core.Term, _ []*core.Var) { c.visit(child) })
}

// add notes the side of a condition that the input is on. Unequal numbers are told apart by order.
func (c *collector) add(t core.Term) {
	v, err := eval.Run(t, c.input)
	if err != nil {
		return
	}
	if p, ok := t.(*core.Prim); v == core.Bool(false) {
		switch {
		case ok && p.Op == core.OpEq && p.Args[0].Type().Numeric():
			t = core.NewPrim(core.OpLt, p.Args...)
			if less, _ := eval.Run(t, c.input); less == core.Bool(false) {
				t = core.NewPrim(core.OpLt, p.Args[1], p.Args[0])
			}
		case ok && p.Op == core.OpLt:
			t = core.NewPrim(core.OpLe, p.Args[1], p.Args[0])
		case ok && p.Op == core.OpLe:
			t = core.NewPrim(core.OpLt, p.Args[1], p.Args[0])
		default:
			t = core.Not(t)
		}
	}
	if !slices.ContainsFunc(c.found, func(old core.Term) bool { return core.Same(old, t) }) {
		c.found = append(c.found, t)
	}
}

// Term returns the region as a formula.
func (r Region) Term() core.Term { return core.And(r...) }

// Holds reports whether each condition evaluates to true on input, in so many steps.
func (r Region) Holds(input core.Bindings, fuel int) bool {
	return lo.EveryBy(r, func(t core.Term) bool { return (&eval.Machine{Fuel: fuel}).Is(true, t, input) })
}

// Widen drops each condition without which the rest still pass the test, the last first.
func Widen[S ~[]C, C any](conditions S, test func(S) bool) S {
	for i := len(conditions) - 1; i >= 0; i-- {
		if wider := slices.Delete(slices.Clone(conditions), i, i+1); test(wider) {
			conditions = wider
		}
	}
	return conditions
}

// Widen is the function of that name, for a region.
func (r Region) Widen(test func(Region) bool) Region { return Widen(r, test) }

// Condition is Term for a reader: a ≤ b and b ≤ a become one equation.
func (r Region) Condition() core.Term {
	var parts []core.Term
	for _, t := range r {
		at := -1
		sides, ordered := core.Operands(t, core.OpLe)
		if ordered {
			converse := core.NewPrim(core.OpLe, sides[1], sides[0])
			at = slices.IndexFunc(parts, func(u core.Term) bool { return core.Same(u, converse) })
		}
		switch {
		case at < 0:
			parts = append(parts, t)
		case isLiteral(sides[0]):
			parts[at] = core.Eq(sides[1], sides[0])
		default:
			parts[at] = core.Eq(sides[0], sides[1])
		}
	}
	return core.And(parts...)
}

// String writes the region as a person would: 0 < returned < total and ¬ frozen.
func (r Region) String() string {
	var parts []string
	for rest := slices.Clone(r); len(rest) > 0; {
		first := rest[0]
		rest = rest[1:]
		text := describe(first)
		if len(r) > 1 && openEnded(first) {
			text = "(" + text + ")"
		}
		for i, other := range rest {
			if joined, ok := join(first, other); ok {
				text, rest = joined, slices.Delete(rest, i, i+1)
				break
			}
		}
		parts = append(parts, text)
	}
	return strings.Join(parts, " and ")
}

// openEnded reports whether t, written out, would seem to take in an "and" after it.
func openEnded(t core.Term) bool {
	_, quantified := t.(*core.Quant)
	p, ok := t.(*core.Prim)
	return quantified || ok && (p.Op == core.OpOr || p.Op == core.OpImplies)
}

func order(t core.Term) (left core.Term, sign string, right core.Term, ok bool) {
	if sides, ok := core.Operands(t, core.OpLt); ok {
		return sides[0], " < ", sides[1], true
	}
	if sides, ok := core.Operands(t, core.OpLe); ok {
		return sides[0], " ≤ ", sides[1], true
	}
	return nil, "", nil, false
}

func isLiteral(t core.Term) bool {
	_, ok := t.(*core.Lit)
	return ok
}

func describe(t core.Term) string {
	if left, sign, right, ok := order(t); ok && isLiteral(left) {
		return core.Format(right) + strings.NewReplacer("<", ">", "≤", "≥").Replace(sign) + core.Format(left)
	}
	return core.Format(t)
}

// join writes two comparisons with a common middle as one chain, or as an equation.
func join(s, t core.Term) (string, bool) {
	for _, pair := range [][2]core.Term{{s, t}, {t, s}} {
		a, first, b, ok := order(pair[0])
		c, second, d, also := order(pair[1])
		switch {
		case !ok || !also || !core.Same(b, c) || isLiteral(b):
		case core.Same(a, d):
			return core.Format(b) + " = " + core.Format(a), true
		default:
			return core.Format(a) + first + core.Format(b) + second + core.Format(d), true
		}
	}
	return "", false
}
