package compare

import (
	"slices"

	"github.com/tightspec/tightspec/core"
)

// A generalization puts variables in the place of some terms. What then holds of all
// values holds by the form of a statement, and not because both versions happen to be true.
type generalization struct {
	over  []*core.Var // a term with any other variable stays
	picks func(core.Term) bool

	terms []core.Term
	vars  []*core.Var // one for each, named by its text
}

func (g *generalization) term(t core.Term) core.Term {
	return core.MapDown(t, func(t core.Term) core.Term {
		if !g.picks(t) || !core.Over(t, g.over...) {
			return nil
		}
		at := slices.IndexFunc(g.terms, func(u core.Term) bool { return core.Same(t, u) || core.Same(mirrored(t), u) })
		if at < 0 {
			at = len(g.terms)
			g.terms, g.vars = append(g.terms, t), append(g.vars, &core.Var{Name: textOf(t), T: t.Type()})
		}
		return g.vars[at]
	})
}

func textOf(t core.Term) string {
	if call, ok := t.(*core.Call); ok && isStandIn(call.Def.Name) {
		return call.Def.Name
	}
	return core.Format(t)
}

// mirrored returns b = a for a = b, and any other term as it is.
func mirrored(t core.Term) core.Term {
	if sides, ok := core.Operands(t, core.OpEq); ok {
		return core.Eq(sides[1], sides[0])
	}
	return t
}

// formula generalizes t, and adds that two calls of one function on equal arguments are equal.
func (g *generalization) formula(t core.Term) core.Term {
	parts := []core.Term{g.term(t)}
	for i := 0; i < len(g.terms); i++ {
		for k := range i {
			a, isCall := g.terms[i].(*core.Call)
			b, isOther := g.terms[k].(*core.Call)
			if !isCall || !isOther || a.Def != b.Def || slices.ContainsFunc(a.Args, holdsFunction) {
				continue
			}
			var equal []core.Term
			for n := range a.Args {
				if !core.Same(a.Args[n], b.Args[n]) {
					equal = append(equal, core.Eq(g.term(a.Args[n]), g.term(b.Args[n])))
				}
			}
			parts = append(parts, core.Implies(core.And(equal...), core.Eq(g.vars[i], g.vars[k])))
		}
	}
	return core.And(parts...)
}

func holdsFunction(t core.Term) bool { return t.Type().HasFunc() }

// isAtom reports whether t is more than logic, arithmetic and the building of data.
func isAtom(t core.Term) bool {
	switch t := t.(type) {
	case *core.Call, *core.Apply, *core.Match:
		return !holdsFunction(t)
	case *core.Prim:
		if slices.Contains([]core.Op{core.OpDiv, core.OpMod, core.OpPow}, t.Op) {
			_, isLiteral := t.Args[1].(*core.Lit)
			return !isLiteral
		}
		ofList := slices.Contains([]core.Op{core.OpLength, core.OpIndex, core.OpNth, core.OpMem}, t.Op)
		return ofList && !holdsFunction(t)
	default:
		return false
	}
}

// atomsIn returns the outermost atoms of some terms that have no variables but vars.
func atomsIn(vars []*core.Var, terms ...core.Term) []core.Term {
	g := generalization{over: vars, picks: isAtom}
	g.term(core.And(terms...))
	return g.terms
}

// isProposition reports whether t is a truth value that no connective makes of others.
func isProposition(t core.Term) bool {
	switch t := t.(type) {
	case *core.Lit, *core.Var, *core.If:
		return false
	case *core.Prim:
		isConnective := slices.Contains([]core.Op{core.OpNot, core.OpAnd, core.OpOr, core.OpImplies}, t.Op)
		return t.T.Kind == core.KindBool && !isConnective && (t.Op != core.OpEq || isComparison(t))
	default:
		return t.Type().Kind == core.KindBool
	}
}

// withoutLess writes each a < b as ¬ b ≤ a, so that a proposition and its negation have one term.
func withoutLess(t core.Term) core.Term {
	return core.MapUp(t, func(t core.Term) core.Term {
		if sides, ok := core.Operands(t, core.OpLt); ok {
			return core.Not(core.NewPrim(core.OpLe, sides[1], sides[0]))
		}
		return t
	})
}

func isComparison(p *core.Prim) bool {
	return p.Op == core.OpLt || p.Op == core.OpLe || p.Op == core.OpEq && p.Args[0].Type().Kind != core.KindBool
}

// operandsIn returns the sides of the comparisons in t, but for literals.
func operandsIn(vars []*core.Var, t core.Term) (all []core.Term) {
	core.Walk(t, func(t core.Term) bool {
		if p, ok := t.(*core.Prim); ok && isComparison(p) {
			for _, side := range p.Args {
				if _, isLiteral := side.(*core.Lit); !isLiteral && core.Over(side, vars...) && !holdsFunction(side) {
					all = core.AppendNew(all, side)
				}
			}
		}
		return true
	})
	return all
}

// withOperand returns t with v wherever operand is a whole side of a comparison.
func withOperand(t, operand core.Term, v *core.Var) core.Term {
	return core.MapDown(t, func(t core.Term) core.Term {
		p, ok := t.(*core.Prim)
		if !ok || !isComparison(p) {
			return nil
		}
		return core.Map(p, func(side core.Term) core.Term {
			if core.Same(side, operand) {
				return v
			}
			return side
		})
	})
}

func occursIn(whole, part core.Term) bool {
	return core.Contains(whole, func(t core.Term) bool { return core.Same(t, part) })
}

// isOpaque reports whether t calls a definition of which only the type is known.
func isOpaque(t core.Term) bool {
	return core.ContainsDeep(t, core.AnyCode, func(call *core.Call) bool {
		return call.Def.Body() == nil && call.Def.Float == 0
	})
}
