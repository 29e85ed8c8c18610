package smt

import (
	"slices"
	"strings"

	"github.com/samber/lo"
)

// Forall returns ∀ vars, body, over the variables' domains. A variable that
// matters only where it equals one of a few terms is replaced by those. An inner
// ∀ joins this one where it can, as solvers match one quantifier at a time.
func (b *Builder) Forall(vars []*Term, body *Term) *Term {
	var kept []*Term
	for _, v := range vars {
		if without, ok := b.eliminate(v, body); ok {
			body = without
		} else {
			kept = append(kept, v)
		}
	}
	if len(kept) == 0 {
		return body
	}
	parts := b.disjuncts(body)
	for i, part := range parts {
		if part.op == opForall && mentions(part, kept) {
			inner, innerBody := b.renew(part.vars, part.args[0])
			parts[i] = innerBody
			kept, body = append(kept, inner...), b.Or(parts...)
			break
		}
	}
	all := b.Axiom(b.renew(kept, body))
	if vars, shifted, ok := b.shifted(kept, body); ok {
		return b.And(all, b.Axiom(b.renew(vars, shifted)))
	}
	return all
}

// mentions reports whether one of vars is free in t.
func mentions(t *Term, vars []*Term) bool {
	return slices.ContainsFunc(t.free, func(v *Term) bool { return slices.Contains(vars, v) })
}

// shifted restates ∀ i, p (f (i + t)) as ∀ k, p (f k), for an f that is never
// applied to i itself. A solver cannot match a term against i + t.
func (b *Builder) shifted(vars []*Term, body *Term) (shiftedVars []*Term, shiftedBody *Term, ok bool) {
	type place struct {
		fun   *Fun
		first *Term // tells one list from another
	}
	for i, v := range vars {
		direct := map[place]bool{}
		var places []place
		var sums []*Term
		visitOnce(body, func(t *Term) bool {
			b.visit(t)
			for n := 0; t.op == opApply && n < len(t.args); n++ {
				at := place{fun: t.fun}
				if n > 0 {
					at.first = t.args[0]
				}
				if arg := t.args[n]; arg == v {
					direct[at] = true
				} else if addsOnce(arg, v) && subset(arg.free, body.free) {
					places, sums = append(places, at), append(sums, arg)
				}
			}
			return slices.Contains(t.free, v)
		})
		if n := slices.IndexFunc(places, func(at place) bool { return !direct[at] }); n >= 0 {
			k := b.Bound("k", Domain{Sort: Int})
			old := b.Sub(k, b.rewrite(sums[n], map[*Term]*Term{v: b.Small(0)}, v))
			shiftedVars = slices.Clone(vars)
			shiftedVars[i] = k
			inDomain := b.Within(old, v.fun.domain)
			return shiftedVars, b.Implies(inDomain, b.rewrite(body, map[*Term]*Term{sums[n]: k, v: old}, v)), true
		}
	}
	return nil, nil, false
}

// addsOnce reports whether t is v plus terms that do not hold v.
func addsOnce(t, v *Term) bool {
	if t.op != opAdd {
		return t == v
	}
	left, right := slices.Contains(t.args[0].free, v), slices.Contains(t.args[1].free, v)
	return left && !right && addsOnce(t.args[0], v) || right && !left && addsOnce(t.args[1], v)
}

func (b *Builder) disjuncts(t *Term) []*Term {
	b.visit(t)
	var parts []*Term
	switch {
	case t.op == opOr && len(t.args) <= shortJunction:
		for _, arg := range t.args {
			parts = append(parts, b.disjuncts(arg)...)
		}
	case t.op == opNot && t.args[0].op == opAnd && len(t.args[0].args) <= shortJunction:
		for _, arg := range t.args[0].args {
			parts = append(parts, b.disjuncts(b.Not(arg))...)
		}
	}
	if len(parts) == 0 || len(parts) > shortJunction {
		return []*Term{t}
	}
	return parts
}

// renew returns new variables for vars, and body over those. It keeps each
// variable to one quantifier, so that none is ever shadowed.
func (b *Builder) renew(vars []*Term, body *Term) (fresh []*Term, renamed *Term) {
	with := map[*Term]*Term{}
	for _, v := range vars {
		with[v] = b.twin(v)
		fresh = append(fresh, with[v])
	}
	return fresh, b.rewrite(body, with, vars...)
}

func (b *Builder) twin(v *Term) *Term {
	hint, _, _ := strings.Cut(v.fun.name, "!")
	return b.Bound(hint, v.fun.domain)
}

// Exists returns ∃ vars, body.
func (b *Builder) Exists(vars []*Term, body *Term) *Term { return b.Not(b.Forall(vars, b.Not(body))) }

// Axiom returns ∀ vars, body, to be used where the solver meets all the terms of
// one trigger. No other quantifier may bind vars.
func (b *Builder) Axiom(vars []*Term, body *Term, triggers ...[]*Term) *Term {
	b.Meter.Spend(len(vars) * len(body.free) / 16)
	if !slices.ContainsFunc(vars, func(v *Term) bool { return slices.Contains(body.free, v) }) {
		return body
	}
	t := &Term{op: opForall, sort: Bool, args: []*Term{body}, vars: vars}
	t.free = slices.DeleteFunc(slices.Clone(body.free), func(v *Term) bool { return slices.Contains(vars, v) })
	for _, trigger := range triggers {
		if !slices.ContainsFunc(trigger, func(t *Term) bool { return t.op != opApply }) {
			t.triggers = append(t.triggers, trigger)
		}
	}
	return b.add(t)
}

const (
	maxInstances = 48
	// A domain must be larger than this to be sure of a value that equals no instance.
	roomyDomain = 1 << 16
)

func (b *Builder) eliminate(v, body *Term) (*Term, bool) {
	b.visit(body)
	if !slices.Contains(body.free, v) {
		return body, true
	}
	var instances []*Term
	elsewhere := map[*Term]*Term{}
	visitOnce(body, func(t *Term) bool {
		b.visit(t)
		if i := slices.Index(t.args, v); t.op == opEq && i >= 0 {
			if other := t.args[1-i]; !slices.Contains(other.free, v) && subset(other.free, body.free) {
				instances, elsewhere[t] = append(instances, other), b.False
			}
		}
		return slices.Contains(t.free, v)
	})
	if len(instances) == 0 || len(instances) > maxInstances {
		return nil, false
	}
	parts := []*Term{b.rewrite(body, elsewhere, v)}
	roomy := v.sort == Int && !v.span.Within(roomyDomain)
	if slices.Contains(parts[0].free, v) || !roomy && parts[0] != b.True {
		return nil, false
	}
	for _, t := range instances {
		parts = append(parts, b.Implies(b.Within(t, v.fun.domain), b.rewrite(body, map[*Term]*Term{v: t}, v)))
	}
	return b.And(parts...), true
}

// visitOnce calls visit on each distinct subterm of t, and enters it if told to.
func visitOnce(t *Term, visit func(*Term) bool) {
	seen := map[*Term]bool{}
	var step func(*Term)
	step = func(t *Term) {
		if !seen[t] {
			seen[t] = true
			if visit(t) {
				for _, arg := range t.args {
					step(arg)
				}
			}
		}
	}
	step(t)
}

// rewrite replaces subterms of t, each of which holds one of vars, and folds what is around them.
func (b *Builder) rewrite(t *Term, with map[*Term]*Term, vars ...*Term) *Term {
	changing := slices.Clone(vars)
	var step func(*Term) *Term
	all := func(ts []*Term) []*Term { return lo.Map(ts, func(t *Term, _ int) *Term { return step(t) }) }
	step = func(t *Term) *Term {
		b.Meter.Spend(1 + len(t.free)*len(changing)/16)
		switch {
		case with[t] != nil:
		case len(t.args) == 0 || !mentions(t, changing):
			return t
		case t.op == opForall:
			for _, old := range t.vars {
				with[old], changing = b.twin(old), append(changing, old)
			}
			with[t] = b.Axiom(all(t.vars), step(t.args[0]))
		default:
			with[t] = b.rebuild(t, all(t.args))
		}
		return with[t]
	}
	return step(t)
}

func (b *Builder) rebuild(t *Term, args []*Term) *Term {
	switch t.op {
	case opApply:
		return b.Apply(t.fun, args...)
	case opTheory:
		return b.share(Term{op: opTheory, sort: t.sort, fun: t.fun, args: args})
	case opNot:
		return b.Not(args[0])
	case opAnd:
		return b.And(args...)
	case opOr:
		return b.Or(args...)
	case opIte:
		return b.Ite(args[0], args[1], args[2])
	case opEq:
		return b.Eq(args[0], args[1])
	case opLe:
		return b.Le(args[0], args[1])
	case opAdd:
		return b.Add(args[0], args[1])
	case opMul:
		return b.Mul(args[0], args[1])
	case opDiv:
		return b.Div(args[0], args[1])
	case opMod:
		return b.Mod(args[0], args[1])
	case opClamp:
		return b.Clamp(args[0])
	case opLiteral, opFloat, opBound, opForall:
	}
	panic("smt: term has no operands to replace")
}

// Quantified reports whether t holds a quantifier.
func (t *Term) Quantified() bool {
	found := false
	visitOnce(t, func(t *Term) bool {
		found = found || t.op == opForall
		return !found
	})
	return found
}
