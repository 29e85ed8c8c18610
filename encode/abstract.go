package encode

import (
	"github.com/tightspec/tightspec/core"
	"github.com/tightspec/tightspec/smt"
)

// In an unbounded encoding a recursive call is an uninterpreted function of its
// arguments. The definition's equation and facts are asserted for each call that
// occurs, to a depth, so that the solver cannot unfold for ever. A call under a
// quantifier gets them for all arguments, triggered by the call.

const (
	longestInlined = 33
	// Facts are followed this much further than equations.
	factDepth = 1
)

func (e *encoder) abstractCall(d *definition, args []*value) *value {
	hasFacts := func() bool { return len(d.Generic().Facts) > 0 && e.everywhere((*smt.Term).Ground, args...) }
	switch {
	case d.Body() == nil:
		e.inexact = true
		if hasFacts() {
			e.later(factDepth, func() { e.assume(e.factsOf(d.Def, args)) })
		}
		return e.applyUnknown(&d.unknown, args, d.Result)
	case !d.Recursive():
		if hasFacts() && !e.everywhere((*smt.Term).Literal, args...) {
			e.later(factDepth, func() { e.assume(e.factsOf(d.Def, args)) })
		}
		return e.inline(d.Def, args)
	case !ends(d.Def, args, longestInlined) && !e.computable(args):
		return e.folding(d, args)
	}
	v := e.inline(d.Def, args)
	if e.laws && e.abstract && e.everywhere((*smt.Term).Ground, args...) {
		// A law may need this call as its trigger.
		signature, row := e.signature(args)
		call, _ := e.uninterpreted(d.Name, d.key+signature, d.Result, row...)
		e.assume(e.identical(call, v))
	}
	return v
}

func (e *encoder) computable(args []*value) bool {
	for _, v := range args {
		e.Meter.Spend(1)
		if v.unknown != nil || !e.computable(v.captured) {
			return false
		}
	}
	return e.everywhere((*smt.Term).Literal, args...)
}

// later does work one level deeper, unless that is more than extra past the depth of unfolding.
func (e *encoder) later(extra int, work func()) {
	level := e.level + 1
	if level > e.unfolding.Depth+extra {
		e.folded = true
		return
	}
	e.pending = append(e.pending, func() {
		e.level = level
		work()
	})
}

// folding returns a recursive call as an uninterpreted function.
func (e *encoder) folding(d *definition, args []*value) *value {
	e.abstract = true
	signature, row := e.signature(args)
	key := d.key + signature
	call, _ := e.uninterpreted(d.Name, key, d.Result, row...)
	if e.everywhere((*smt.Term).Ground, args...) {
		e.later(0, func() { e.assume(e.identical(call, e.inline(d.Def, args))) })
		e.later(factDepth, func() { e.assume(e.factsOf(d.Def, args)) })
		return call
	}
	if !e.once(key) {
		return call
	}
	e.later(factDepth, func() {
		b := &binder{e: e}
		general := b.generalise(args)
		call, triggers := e.uninterpreted(d.Name, key, d.Result, b.vars...)
		known := e.factsOf(d.Def, general)
		e.folded = true
		if known == e.True || e.unfolding.Depth > 1 {
			known = e.And(known, e.identical(call, e.inline(d.Def, general)))
		}
		e.assume(e.Axiom(b.vars, known, triggers...))
	})
	return call
}

func (e *encoder) factsOf(d *core.Def, args []*value) *smt.Term {
	all := e.True
	for _, generic := range d.Generic().Facts {
		if fact, ok := generic.For(core.TypesOf(d.Params)...); ok && !e.unfolding.NoFacts && applies(fact) {
			all, e.knowing = e.And(all, e.inline(fact, args).term), true
		}
	}
	return all
}

// applies reports whether a generic fact orders only what has an order.
func applies(fact *core.Def) bool {
	return !core.Contains(fact.Body(), func(p *core.Prim) bool {
		return (p.Op == core.OpLt || p.Op == core.OpLe) && !p.Args[0].Type().Ordered()
	})
}
