package encode

import (
	"slices"

	"github.com/samber/lo"
	"github.com/tightspec/tightspec/core"
	"github.com/tightspec/tightspec/smt"
)

// A function is a closure, an unknown, or a reference (function_reference.go).
type funcKind struct{}

const holdsFunction refusal = "a value that holds a function cannot be encoded"

func (funcKind) domain(e *encoder, t *core.Type) smt.Domain {
	if e.bounded {
		panic(holdsFunction)
	}
	e.abstract = true
	return e.sortFor(t)
}

func (funcKind) build(e *encoder, s *shape, _ int, next leaf) *value {
	return scalar(s.t, next(s.t, e.domain(s.t)))
}

func (funcKind) open(*encoder, *value) *value { panic(holdsFunction) }

func (funcKind) literal(e *encoder, _ *core.Type, v core.Value) *value {
	return e.closure(v.(*core.Lambda), nil)
}

func (funcKind) merge(e *encoder, c *smt.Term, f, g *value) *value {
	vars := core.VarsOf("x", []*core.Type{core.BoolType, f.t, g.t})
	params := core.VarsOf("x", f.t.Params())
	args := core.Terms(params)
	body := &core.If{Cond: vars[0], Then: core.App(vars[1], args...), Else: core.App(vars[2], args...)}
	return e.closure(&core.Lambda{Params: params, Body: body}, (*env)(nil).bindAll(vars, []*value{truth(c), f, g}))
}

// equal says that two functions agree everywhere. Outside a quantifier, constants
// name a point at which they differ if they do, so that a model tells that point.
func (funcKind) equal(e *encoder, f, g *value) *smt.Term {
	if e.key(f) == e.key(g) {
		return e.True
	}
	agree := func(args []*value) *smt.Term { return e.equal(e.apply(f, args), e.apply(g, args)) }
	if f.t.HasParam() || !e.everywhere((*smt.Term).Ground, f, g) {
		return e.forallArguments(f.t, nil, agree)
	}
	key := "agreement " + e.keyOf([]*value{f, g})
	if known := e.calls[key]; known != nil {
		e.cut = e.Or(e.cut, known.cut)
		return known.value.term
	}
	same, cut := e.apart(func() *value {
		point := core.VarsOf("point", f.t.Params())
		same := agree(lo.Map(point, func(v *core.Var, _ int) *value { return e.variable(v) }))
		follows := e.consequencesOfEqual(f, g, agree)
		e.assume(e.Or(e.cut, e.Implies(same, follows)))
		return truth(same)
	})
	e.calls[key], e.cut, e.inexact = &outcome{same, cut}, e.Or(e.cut, cut), true
	return same.term
}

// consequencesOfEqual returns as much of f = g as the encoding can say.
func (e *encoder) consequencesOfEqual(f, g *value, agree func([]*value) *smt.Term) *smt.Term {
	if e.bounded && slices.ContainsFunc(f.t.Args, func(t *core.Type) bool { return !e.shape(t).flat }) {
		return e.True
	}
	everywhere := e.forallArguments(f.t, nil, agree)
	if !e.isStored(f.t) {
		return everywhere
	}
	return e.And(everywhere, e.identical(f, g))
}

func (e *encoder) forallArguments(t *core.Type, chosen []*value, body func([]*value) *smt.Term) *smt.Term {
	if len(chosen) == len(t.Params()) {
		return body(chosen)
	}
	return e.forall("x", t.Params()[len(chosen)], func(v *value) *smt.Term {
		return e.forallArguments(t, append(slices.Clip(chosen), v), body)
	})
}

func (funcKind) forall(e *encoder, name string, t *core.Type, body predicate) *smt.Term {
	if e.bounded {
		panic(refusal("a quantifier over functions cannot be encoded"))
	}
	return e.solverForall(name, t, body)
}

// A template is a lambda with holes for what it takes from outside. Lambdas that
// are written alike share one, so that calls which are given them can be equal.
type template struct {
	key    string
	holes  []*core.Var
	lambda *core.Lambda
}

// An abstraction is a lambda as a template and the terms that fill its holes.
type abstraction struct {
	template *template
	fills    []core.Term
}

func (e *encoder) closure(l *core.Lambda, scope *env) *value {
	a, ok := e.lambdas[l]
	if !ok {
		a = e.abstraction(l)
		e.lambdas[l] = a
	}
	return &value{t: l.Type(), template: a.template, captured: e.evalAll(a.fills, scope)}
}

func (e *encoder) abstraction(l *core.Lambda) abstraction {
	outside := core.FreeVars(l)
	var a abstraction
	made := &template{}
	var punch func(core.Term) core.Term
	punch = func(t core.Term) core.Term {
		if !fillsHole(t, outside) {
			return core.Map(t, punch)
		}
		made.holes, a.fills = append(made.holes, &core.Var{Name: "x", T: t.Type()}), append(a.fills, t)
		return made.holes[len(made.holes)-1]
	}
	// Renewing the binders keeps an outer variable from being bound again inside.
	made.lambda = core.Map(core.Subst(l, nil), punch).(*core.Lambda)
	at := slices.IndexFunc(e.templates, func(old *template) bool {
		return len(old.holes) == len(made.holes) &&
			core.Same(core.Fun(old.holes, old.lambda), core.Fun(made.holes, made.lambda))
	})
	if at < 0 {
		made.key, at, e.templates = e.unique(), len(e.templates), append(e.templates, made)
	}
	a.template = e.templates[at]
	return a
}

// fillsHole reports whether t is cheap, and made of outer variables, at least one.
func fillsHole(t core.Term, outside []*core.Var) bool {
	unfit := core.Contains(t, func(t core.Term) bool {
		v, isVar := t.(*core.Var)
		p, isPrim := t.(*core.Prim)
		_, isLit := t.(*core.Lit)
		_, isField := t.(*core.Field)
		simple := isVar && slices.Contains(outside, v) || isPrim && p.Op != core.OpPow || isLit || isField
		return !simple
	})
	return !unfit && core.Contains[*core.Var](t, nil)
}

func (e *encoder) apply(f *value, args []*value) *value {
	if f.unknown != nil {
		return e.applyUnknown(f.unknown, args, f.t.Result())
	}
	if f.term != nil {
		v, _ := e.applyReference(f, args)
		return v
	}
	scope := (*env)(nil).bindAll(f.template.holes, f.captured).bindAll(f.template.lambda.Params, args)
	return e.eval(f.template.lambda.Body, scope)
}

// An unknown is a function variable or an opaque definition.
type unknown struct {
	name, key string
	points    []point // where it was applied, outside any quantifier
}

type point struct {
	key    string
	args   []*value
	result *value
}

func (e *encoder) applyUnknown(u *unknown, args []*value, result *core.Type) *value {
	e.Meter.Spend(len(u.points) / 4)
	key := e.keyOf(args)
	if at := slices.IndexFunc(u.points, func(p point) bool { return p.key == key }); at >= 0 {
		return u.points[at].result
	}
	ground := e.everywhere((*smt.Term).Ground, args...)
	higherOrder := slices.ContainsFunc(args, func(v *value) bool { return v.t.Kind == core.KindFunc })
	e.inexact = e.inexact || !ground || higherOrder
	// A law may force results that outgrow the size.
	e.vacuous = e.vacuous || e.bounded && !ground && !e.shape(result).flat
	var v *value
	switch {
	case !e.bounded || !slices.ContainsFunc(args, func(v *value) bool { return !e.shape(v.t).flat }):
		signature, row := e.signature(args)
		v, _ = e.uninterpreted(u.name, u.key+signature, result, row...)
	case !ground || higherOrder:
		panic(refusal(u.name + " is applied to lists under a quantifier, or to functions"))
	default:
		v, _ = e.uninterpreted(u.name, e.unique(), result)
		for _, p := range slices.Backward(u.points) {
			same := e.True
			for i, arg := range args {
				same = e.And(same, e.equal(arg, p.args[i]))
			}
			v = e.merge(same, p.result, v)
		}
	}
	if ground {
		u.points = append(u.points, point{key, args, v})
	}
	return v
}

// signature splits arguments into which functions they hold, and a row of all else.
func (e *encoder) signature(args []*value) (functions string, row []*smt.Term) {
	for _, v := range args {
		e.Meter.Spend(1 + len(functions)/16 + len(row)/16)
		switch {
		case e.isStored(v.t):
			row = append(row, e.reference(v))
		case v.unknown != nil:
			functions += v.unknown.key
		case v.template != nil:
			inner, innerRow := e.signature(v.captured)
			functions, row = functions+v.template.key+inner, append(row, innerRow...)
		case v.t.Kind == core.KindFunc:
			functions, row = functions+"reference", append(row, v.term)
		default:
			row = append(row, e.flatten(v)...)
		}
	}
	return "(" + functions + ")", row
}

// generalise returns arguments with the same signature, whose row is b's new variables.
func (b *binder) generalise(args []*value) []*value {
	out := make([]*value, len(args))
	for i, v := range args {
		switch {
		case b.e.isStored(v.t):
			out[i] = b.any("x", v.t)
		case v.unknown != nil:
			out[i] = v
		case v.template != nil:
			out[i] = &value{t: v.t, template: v.template, captured: b.generalise(v.captured)}
		default:
			out[i] = b.any("x", v.t)
		}
	}
	return out
}

// table returns the function that a model gives an unknown.
func (r *reader) table(f *value) core.Value {
	params, result := core.VarsOf("x", f.t.Params()), f.t.Result()
	otherwise, ok := core.Default(result)
	r.ok = r.ok && ok
	if !r.ok {
		return nil
	}
	body := core.Literal(otherwise, result)
	var seen []core.Term
	for _, p := range slices.Backward(f.unknown.points) {
		tests := make([]core.Term, len(params))
		for i, arg := range p.args {
			tests[i] = core.Eq(params[i], core.Literal(r.value(arg), arg.t))
		}
		at, v := core.And(tests...), r.value(p.result)
		if !r.ok {
			return nil
		}
		same := func(old core.Term) bool { return core.Same(old, at) }
		if !core.EqualValues(v, otherwise) && !slices.ContainsFunc(seen, same) {
			body, seen = &core.If{Cond: at, Then: core.Literal(v, result), Else: body}, append(seen, at)
		}
	}
	return &core.Lambda{Params: params, Body: body}
}
