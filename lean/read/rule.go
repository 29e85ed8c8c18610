package read

import (
	"slices"

	"github.com/tightspec/tightspec/core"
)

// rule returns ∃ vars, premises ∧ index = pattern ∧ ..., for one rule of an
// inductive predicate; equations alternates indices and patterns. Patterns
// become matches, so that the predicate runs, and is seen to terminate.
func rule(vars []*core.Var, premises core.Term, equations []core.Term) core.Term {
	if len(equations) == 0 {
		return core.Exists(vars, premises)
	}
	index, pattern, rest := equations[0], simplify(equations[1]), equations[2:]
	if v, ok := pattern.(*core.Var); ok && slices.Contains(vars, v) {
		others := slices.DeleteFunc(slices.Clone(vars), func(w *core.Var) bool { return w == v })
		return &core.Let{Var: v, Value: index, Body: rule(others, premises, rest)}
	}
	ctor, parts, ok := constructed(pattern)
	if !ok && mayFail(pattern) {
		return rule(vars, core.And(premises, core.Eq(index, pattern)), rest)
	} else if !ok {
		return rule(vars, core.And(core.Eq(index, pattern), premises), rest)
	}
	match := &core.Match{On: index}
	for c := range index.Type().Ctors() {
		match.Cases = append(match.Cases, core.Case{Vars: core.VarsOf("x", index.Type().Fields(c)), Body: core.False})
	}
	var inner []core.Term
	for i, part := range parts {
		inner = append(inner, match.Cases[ctor].Vars[i], part)
	}
	match.Cases[ctor].Body = rule(vars, premises, append(inner, rest...))
	return match
}

// constructed splits a constructor's application, n + 1 and n + 2 included.
func constructed(t core.Term) (ctor int, parts []core.Term, ok bool) {
	if c, ok := t.(*core.Construct); ok {
		return c.Ctor, c.Args, true
	}
	const longest = 16
	if args, ok := core.Operands(t, core.OpAdd); ok && t.Type().Kind == core.KindNat {
		for k := int64(1); k <= longest; k++ {
			if !core.Same(args[1], core.Number(k, core.NatType)) {
				continue
			}
			if k == 1 {
				return 1, args[:1], true
			}
			return 1, []core.Term{core.NewPrim(core.OpAdd, args[0], core.Number(k-1, core.NatType))}, true
		}
	}
	return 0, nil, false
}
