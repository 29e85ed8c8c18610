package read

import (
	"fmt"
	"slices"

	"github.com/tightspec/tightspec/core"
)

// The entries of a hash map are kept sorted, so that each set of them is one value. Any strict
// total order will do for that: numbers go by size, and data by constructor and then by field.

// made returns the definition that the reader has made under a key, or makes it. It is
// known by that key before define runs, and so may call itself.
func (u *unit) made(key string, d *core.Def, define func(*core.Def) error) (*core.Def, error) {
	e := u.fixed.entries[key]
	if e == nil {
		e = &entry{def: d}
		u.fixed.entries[key] = e
		e.err = define(d)
	}
	return e.def, e.err
}

// typeKey is the same for equal types, and differs for two declarations of one name.
func typeKey(types ...*core.Type) (key string) {
	for _, t := range types {
		key += fmt.Sprintf("(%d %s %p%s)", t.Kind, t.Name, t.Data, typeKey(t.Args...))
	}
	return key
}

// precedes returns the formula that a comes before b.
func (u *unit) precedes(a, b core.Term) (core.Term, error) {
	t := a.Type()
	switch {
	case t.Ordered():
		return core.NewPrim(core.OpLt, a, b), nil
	case t.Kind == core.KindBool:
		return core.And(core.Not(a), b), nil
	case t.Kind != core.KindData && t.Kind != core.KindParam:
		return nil, fmt.Errorf("a hash map whose keys hold a %s does not translate", t)
	}
	signature := &core.Def{Name: "the order of keys", Library: true, Params: core.VarsOf("key", []*core.Type{t, t}),
		Result: core.BoolType}
	d, err := u.made("order "+typeKey(t), signature, func(d *core.Def) error {
		if t.Kind == core.KindParam { // there is such an order, and no more is known of it
			return nil
		}
		body, err := u.byConstructor(d.Params[0], d.Params[1])
		d.Define(core.Code{Body: body})
		return err
	})
	return &core.Call{Def: d, Args: []core.Term{a, b}}, err
}

func (u *unit) byConstructor(a, b *core.Var) (core.Term, error) {
	outer := &core.Match{On: a}
	for i := range a.T.Ctors() {
		first, inner := core.VarsOf("x", a.T.Fields(i)), &core.Match{On: b}
		for k := range a.T.Ctors() {
			arm := core.Case{Vars: core.VarsOf("y", a.T.Fields(k)), Body: core.Literal(core.Bool(i < k), core.BoolType)}
			if i == k {
				var err error
				arm.Body, err = u.byField(first, arm.Vars)
				if err != nil {
					return nil, err
				}
			}
			inner.Cases = append(inner.Cases, arm)
		}
		outer.Cases = append(outer.Cases, core.Case{Vars: first, Body: inner})
	}
	return outer, nil
}

func (u *unit) byField(xs, ys []*core.Var) (core.Term, error) {
	formula := core.False
	for i, x := range slices.Backward(xs) {
		before, err := u.precedes(x, ys[i])
		if err != nil {
			return nil, err
		}
		formula = &core.If{Cond: core.Eq(x, ys[i]), Then: formula, Else: before}
	}
	return formula, nil
}
