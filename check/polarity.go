package check

import (
	"slices"

	"github.com/tightspec/tightspec/core"
)

// An assertion is a part of a formula that only helps it: with a stronger part, the formula is stronger.
type assertion struct {
	part core.Term
	// with returns the formula with another part in this one's place.
	with      func(core.Term) core.Term
	witnesses []*core.Var // the variables of the ∃ above it
}

// maxAssertions limits the parts of one formula that are tried.
const maxAssertions = 200

// asserted returns t and the assertions under its ∀, ∃, ∧, ∨ and →, looking through the user's names.
func asserted(t core.Term) (all []assertion) {
	var visit func(assertion)
	visit = func(at assertion) {
		if len(all) >= maxAssertions {
			return
		}
		all = append(all, at)
		inside := func(part core.Term, rebuild func(core.Term) core.Term, witnesses ...*core.Var) {
			with := func(other core.Term) core.Term { return at.with(rebuild(other)) }
			visit(assertion{part, with, slices.Concat(at.witnesses, witnesses)})
		}
		if inlined, ok := core.Inline(at.part); ok {
			inside(inlined, func(other core.Term) core.Term { return other })
		}
		if q, ok := at.part.(*core.Quant); ok {
			rebuild := func(body core.Term) core.Term { return &core.Quant{Exists: q.Exists, Var: q.Var, Body: body} }
			if q.Exists {
				inside(q.Body, rebuild, q.Var)
			} else {
				inside(q.Body, rebuild)
			}
		}
		if p, ok := at.part.(*core.Prim); ok && (p.Op == core.OpAnd || p.Op == core.OpOr || p.Op == core.OpImplies) {
			if p.Op != core.OpImplies {
				inside(p.Args[0], func(left core.Term) core.Term { return core.NewPrim(p.Op, left, p.Args[1]) })
			}
			inside(p.Args[1], func(right core.Term) core.Term { return core.NewPrim(p.Op, p.Args[0], right) })
		}
	}
	visit(assertion{part: t, with: func(other core.Term) core.Term { return other }})
	return all
}

// promised reports whether def uses its ith parameter, a predicate, as a postcondition: it only
// asserts it, and never assumes or tests it. With False for a precondition, any triple holds.
func promised(def *core.Def, i int) bool { return polarity{}.parameter(def, i) }

// A polarity holds the parameters that are being looked at, and so are taken to be promised.
type polarity map[*core.Var]bool

func (open polarity) parameter(def *core.Def, i int) bool {
	if def.Body() == nil || def.Result.Kind != core.KindBool {
		return false
	}
	param := def.Params[i]
	if open[param] {
		return true
	}
	open[param] = true
	return open.monotone(def.Body(), param)
}

// monotone reports whether a weaker predicate v can only make t weaker.
func (open polarity) monotone(t core.Term, v *core.Var) bool {
	free := func(ts ...core.Term) bool {
		return !slices.ContainsFunc(ts, func(t core.Term) bool { return core.Mentions(t, v) })
	}
	if free(t) {
		return true
	}
	switch t := t.(type) {
	case *core.Var:
		return true
	case *core.Apply:
		return open.monotone(t.Fn, v) && free(t.Args...)
	case *core.Lambda:
		return open.monotone(t.Body, v)
	case *core.Quant:
		return open.monotone(t.Body, v)
	case *core.If:
		return free(t.Cond) && open.monotone(t.Then, v) && open.monotone(t.Else, v)
	case *core.Let:
		return open.monotone(t.Value, v) && (free(t.Value) || open.monotone(t.Body, t.Var)) && open.monotone(t.Body, v)
	case *core.Match:
		return free(t.On) && !slices.ContainsFunc(t.Cases, func(c core.Case) bool { return !open.monotone(c.Body, v) })
	case *core.Prim:
		joins := t.Op == core.OpAnd || t.Op == core.OpOr || t.Op == core.OpImplies && free(t.Args[0])
		return joins && open.monotone(t.Args[0], v) && open.monotone(t.Args[1], v)
	case *core.Call:
		for i, arg := range t.Args {
			if !free(arg) && (!open.monotone(arg, v) || !open.parameter(t.Def, i)) {
				return false
			}
		}
		return true
	case *core.Lit, *core.Construct, *core.Field:
	}
	return false
}
