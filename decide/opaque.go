package decide

import (
	"slices"

	"github.com/tightspec/tightspec/core"
	"github.com/tightspec/tightspec/encode"
)

// Opaque replaces hard conditions in t by new variables, which it also returns.
// Whatever is proved for all values of those holds of t. A condition is replaced
// if it mentions only fixed, or if it recurs with nothing changed but some
// numbers, as valid does in valid r ∧ ∀ i < r, ¬ valid i. A solver that is shown
// such a condition in full can lose sight of its being the same each time.
func Opaque(t core.Term, fixed []*core.Var) (core.Term, []*core.Var) {
	t = unfolded(core.Subst(t, nil), true)
	free := core.FreeVars(t)
	var all []*condition
	of := map[core.Term]use{}
	core.Walk(t, func(t core.Term) bool {
		if _, negated := core.Operands(t, core.OpNot); negated || t.Type().Kind != core.KindBool || !hard(t) {
			return true
		}
		if shape, args, ok := withHoles(t, fixed); ok {
			at := slices.IndexFunc(all, func(c *condition) bool { return core.Same(c.shape, shape) })
			if at < 0 {
				at, all = len(all), append(all, &condition{shape: shape})
			}
			all[at].uses++
			anchors := func(arg core.Term) bool { return core.Mentions(arg, free...) }
			all[at].anchored = all[at].anchored || slices.ContainsFunc(args, anchors)
			of[t] = use{all[at], args}
		}
		return len(of) < maxConditions
	})
	recurs := func(t core.Term) bool { return len(of[t].args) > 0 && of[t].uses > 1 && of[t].anchored }
	var made []*core.Var
	hide := func(t core.Term) core.Term {
		u := of[t]
		if u.condition == nil || !recurs(t) && (len(u.args) > 0 || core.Contains(t, recurs)) {
			return nil
		}
		if u.name == nil {
			u.name = &core.Var{Name: "condition", T: u.shape.Type()}
			made = append(made, u.name)
		}
		return core.App(u.name, u.args...)
	}
	t = core.MapDown(t, hide)
	return t, made
}

const maxConditions = 200

type condition struct {
	shape    core.Term // a function of the numbers that vary
	uses     int
	anchored bool // one use is at a free variable, so that the others may be instances for it
	name     *core.Var
}

type use struct {
	*condition
	args []core.Term
}

func hard(t core.Term) bool {
	return core.ContainsDeep(t, core.AnyCode, func(t core.Term) bool {
		call, isCall := t.(*core.Call)
		_, isQuantifier := t.(*core.Quant)
		return isQuantifier || isCall && call.Def.Recursive()
	})
}

// withHoles returns t as a function of its numeric parts that depend on other variables than fixed.
func withHoles(t core.Term, fixed []*core.Var) (shape core.Term, args []core.Term, ok bool) {
	varying := slices.DeleteFunc(core.FreeVars(t), func(v *core.Var) bool { return slices.Contains(fixed, v) })
	var holes []*core.Var
	punch := func(t core.Term) core.Term {
		if !t.Type().Numeric() || !reads(t, varying) {
			return nil
		}
		at := slices.IndexFunc(args, func(arg core.Term) bool { return core.Same(arg, t) })
		if at < 0 {
			at, args, holes = len(args), append(args, t), append(holes, &core.Var{Name: "n", T: t.Type()})
		}
		return holes[at]
	}
	body := core.MapDown(t, punch)
	return core.Fun(holes, body), args, !core.Mentions(body, varying...)
}

// reads reports whether t is one of vars, or a field or a cast of one.
func reads(t core.Term, vars []*core.Var) bool {
	if field, ok := t.(*core.Field); ok {
		return reads(field.Of, vars)
	}
	if args, ok := core.Operands(t, core.OpToNat); ok {
		return reads(args[0], vars)
	}
	v, ok := t.(*core.Var)
	return ok && slices.Contains(vars, v)
}

// unfolded replaces lets, applied lambdas and calls of definitions without
// recursion by their bodies. With keepLibrary, of the library's only those that fuse.
func unfolded(t core.Term, keepLibrary bool) core.Term {
	budget := 4 * largestValue
	var step func(core.Term) core.Term
	step = func(t core.Term) core.Term {
		budget--
		if budget < 0 {
			return t
		}
		// The encoder knows a fold by the way its function is written.
		if call, ok := t.(*core.Call); ok && !keepLibrary && isFold(call) {
			return &core.Call{Def: call.Def, Args: []core.Term{call.Args[0], step(call.Args[1]), step(call.Args[2])}}
		}
		if next := unfoldedOnce(t, keepLibrary); next != t && core.Modest(next) {
			return step(next)
		}
		return core.Map(t, step)
	}
	return step(t)
}

func isFold(call *core.Call) bool {
	return call.Def.Library && call.Def.Name == "List.foldl" && len(call.Args) == 3
}

// unfoldedOnce rewrites the top of t, or returns t.
func unfoldedOnce(t core.Term, keepLibrary bool) core.Term {
	if fused := encode.Fuse(t); fused != t {
		return fused
	}
	if call, ok := t.(*core.Call); ok && call.Def.Library && call.Def.Inlinable() && !keepLibrary {
		return call.Inlined()
	}
	if app, ok := t.(*core.Apply); ok {
		if _, direct := app.Fn.(*core.Lambda); direct {
			return core.App(app.Fn, app.Args...)
		}
	}
	inlined, _ := core.Inline(t)
	return inlined
}
