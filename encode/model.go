package encode

import (
	"slices"

	"github.com/tightspec/tightspec/core"
	"github.com/tightspec/tightspec/smt"
)

// observeSteps is charged for each part of a value, which Read will have to build.
const observeSteps = 64

// observe gives each term inside v a constant, whose value a model then tells.
func (e *encoder) observe(v *value) {
	e.Meter.Spend(observeSteps)
	if v.unknown != nil {
		for _, p := range v.unknown.points {
			for _, part := range append(slices.Clone(p.args), p.result) {
				e.observe(part)
			}
		}
		return
	}
	watch := func(t *smt.Term) {
		if e.observed[t] != nil || t.Literal() || t.Sort() != smt.Int && t.Sort() != smt.Bool && t.Sort() != smt.Float {
			return
		}
		e.observed[t] = t
		if !t.Constant() {
			e.observed[t] = e.Const("seen", smt.Domain{Sort: t.Sort()})
			e.observations = append(e.observations, e.Eq(e.observed[t], t))
		}
	}
	if v.term != nil {
		watch(v.term)
	}
	for c, is := range v.is {
		if c > 0 {
			watch(is)
		}
		for _, field := range v.fields[c] {
			e.observe(field)
		}
	}
}

// Read returns the values that a model of Examples gives the variables. A
// function is its table at the points where the formula applies it, and constant
// elsewhere. It fails where a value is of an uninterpreted sort.
func (c *Encoding) Read(m smt.Model) (core.Bindings, bool) {
	r := reader{e: c.e, model: m, ok: !c.e.abstract}
	example := make(core.Bindings, len(c.vars))
	for i := 0; i < len(c.vars) && r.ok; i++ {
		example[i] = core.Binding{Var: c.vars[i], Value: r.value(c.inputs[i])}
	}
	return example, r.ok
}

type reader struct {
	e     *encoder
	model smt.Model
	ok    bool
}

func (r *reader) scalar(t *smt.Term) core.Value {
	if n, ok := t.Number(); ok {
		return n
	}
	if f, ok := t.Float(); ok {
		return f
	}
	if t.Literal() {
		return core.Bool(t == r.e.True)
	}
	if r.e.observed[t] == nil {
		r.ok = false
		return nil
	}
	return r.model.Of(r.e.observed[t])
}

func (r *reader) value(v *value) core.Value {
	switch {
	case v.t.Kind == core.KindLayout:
		return core.UsualLayout{}
	case v.term != nil:
		return r.scalar(v.term)
	case v.unknown != nil:
		return r.table(v)
	case v.template != nil:
		r.ok = false
		return nil
	}
	node := &core.Node{}
	for c := 1; c < len(v.is); c++ {
		if r.scalar(v.is[c]) == core.Bool(true) {
			node.Ctor = c
		}
	}
	for _, field := range v.fields[node.Ctor] {
		node.Fields = append(node.Fields, r.value(field))
	}
	return node
}
