package hazard

import (
	"slices"

	"github.com/samber/lo"
	"github.com/tightspec/tightspec/core"
)

// A Fault returns the condition under which the operation at the top of t is at fault, or nil.
type Fault func(t core.Term) core.Term

// Certain returns a condition that holds only where t reaches a fault. If whole
// is true, it also holds wherever t does.
func Certain(t core.Term, fault Fault) (condition core.Term, whole bool) {
	d := newDeriver(fault, false)
	return d.of(t), !d.lossy
}

// Possible returns a condition that holds wherever t reaches a fault, and
// perhaps elsewhere. It adds no recursion, so it is the easier to refute.
func Possible(t core.Term, fault Fault) core.Term { return newDeriver(fault, true).of(t) }

type deriver struct {
	fault     Fault
	possible  bool
	lossy     bool
	inLibrary bool
	defs      map[*core.Def]*core.Def
	open      map[*core.Def]bool
	companion map[*core.Var]core.Term
}

func newDeriver(fault Fault, possible bool) *deriver {
	return &deriver{fault: fault, possible: possible, defs: map[*core.Def]*core.Def{}, open: map[*core.Def]bool{},
		companion: map[*core.Var]core.Term{}}
}

func safe(t core.Term) bool { return core.IsBool(t, false) }

func when(condition, hazard core.Term) core.Term {
	if safe(hazard) {
		return hazard
	}
	return core.And(condition, hazard)
}

func (d *deriver) here(t core.Term) core.Term {
	if !d.inLibrary {
		if condition := d.fault(t); condition != nil {
			return condition
		}
	}
	return core.False
}

func (d *deriver) inAny(ts []core.Term) core.Term {
	return core.Or(lo.Map(ts, func(t core.Term, _ int) core.Term { return d.of(t) })...)
}

func (d *deriver) of(t core.Term) core.Term {
	switch t := t.(type) {
	case *core.Lit:
	case *core.Var, *core.Lambda:
		return d.escaping(t)
	case *core.Prim:
		if t.Op == core.OpAnd || t.Op == core.OpImplies {
			return core.Or(d.of(t.Args[0]), when(t.Args[0], d.of(t.Args[1])))
		}
		if t.Op == core.OpOr {
			return core.Or(d.of(t.Args[0]), when(core.Not(t.Args[0]), d.of(t.Args[1])))
		}
		return core.Or(d.inAny(operandsAtRisk(t)), d.here(t))
	case *core.Construct:
		return d.inAny(t.Args)
	case *core.Field:
		return d.of(t.Of)
	case *core.If:
		return core.Or(d.of(t.Cond), when(t.Cond, d.of(t.Then)), when(core.Not(t.Cond), d.of(t.Else)))
	case *core.Match:
		cases := slices.Clone(t.Cases)
		for i, c := range cases {
			cases[i].Body = d.of(c.Body)
		}
		if !slices.ContainsFunc(cases, func(c core.Case) bool { return !safe(c.Body) }) {
			return d.of(t.On)
		}
		return core.Or(d.of(t.On), &core.Match{On: t.On, Cases: cases})
	case *core.Let:
		before, companion := d.argument(t.Value)
		d.companion[t.Var] = companion
		body := d.of(t.Body)
		if !safe(body) {
			body = &core.Let{Var: t.Var, Value: t.Value, Body: body}
		}
		return core.Or(before, body)
	case *core.Apply:
		before, companion := d.argument(t.Fn)
		if companion != nil {
			return core.Or(before, d.inAny(t.Args), core.App(companion, t.Args...))
		}
		return core.Or(before, d.inAny(t.Args))
	case *core.Call:
		return d.call(t)
	case *core.Quant:
		return core.Exists([]*core.Var{t.Var}, d.of(t.Body))
	}
	return core.False
}

// argument returns the hazard of working out t and, for a function that may reach a fault, its companion.
func (d *deriver) argument(t core.Term) (hazard, companion core.Term) {
	if v, ok := t.(*core.Var); ok {
		return core.False, d.companion[v]
	}
	l, ok := t.(*core.Lambda)
	if !ok {
		return d.of(t), nil
	}
	if body := d.of(l.Body); !safe(body) {
		return core.False, core.Fun(l.Params, body)
	}
	return core.False, nil
}

// escaping stands for a function that goes where its applications are not followed.
func (d *deriver) escaping(t core.Term) core.Term {
	_, companion := d.argument(t)
	if companion == nil {
		return core.False
	}
	d.lossy = true
	if !d.possible {
		return core.False
	}
	args := core.VarsOf("x", t.Type().Params())
	return core.Exists(args, core.App(companion, core.Terms(args)...))
}
