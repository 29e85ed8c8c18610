package elab

import (
	"slices"
	"strconv"

	"github.com/tightspec/tightspec/core"
	"github.com/tightspec/tightspec/core/eval"
	"github.com/tightspec/tightspec/specfile/parse"
)

// typeParams binds the parameters of a type.
func typeParams(s scope, binders []parse.Binder) (scope, []*core.Type) {
	var params []*core.Type
	for _, b := range binders {
		if b.Type != nil && !isSort(b.Type) {
			parse.Fail(b.Pos(), "the parameter `%s` of a type must be a type, as in (α : Type)", b.Name)
		}
		t := core.TypeParam(b.Name)
		if slices.ContainsFunc(params, t.Equal) {
			parse.Fail(b.Pos(), "the parameter `%s` is declared twice", b.Name)
		}
		params, s = append(params, t), s.with(b.Name, value{typ: t})
	}
	return s, params
}

func (e *elaborator) data(s scope, d *parse.Data) {
	if d.Result != nil && !isSort(d.Result) {
		parse.Fail(parse.Start(d.Result),
			"inductive predicates and families are not supported: define %s with def", d.Name)
	}
	inner, params := typeParams(s, d.Params)
	data := &core.Data{Name: d.Name, Pos: d.Pos(), Params: params, Structure: d.Structure}
	self := data.Of(params...)
	s.env.types[d.Name] = &typeName{params: params, typ: self}
	for _, h := range d.Ctors {
		if slices.ContainsFunc(data.Ctors, func(c core.Ctor) bool { return c.Name == h.Name }) {
			parse.Fail(h.Pos(), "the constructor `%s` is declared twice", h.Name)
		}
		data.Ctors = append(data.Ctors, e.ctor(inner, h, self))
	}
	e.solve()
	if !core.Inhabited(data.Of(slices.Repeat([]*core.Type{core.IntType}, len(params))...)) {
		parse.Fail(d.Pos(), "%s has no values: it needs a constructor that holds no other %[1]s", d.Name)
	}
	s.env.addData(data)
	for _, h := range d.Ctors {
		sym := s.env.symbols[d.Name+"."+h.Name]
		sym.home = s
		if values := e.fieldDefaults(inner, h, sym); d.Structure {
			data.Defaults = values
		}
	}
	s.env.Datas = append(s.env.Datas, data)
}

// fieldDefaults gives a constructor its default arguments. It returns their
// values, of which Lean makes a structure's default, or nil if there are none.
func (e *elaborator) fieldDefaults(s scope, h parse.Header, ctor *symbol) (values []core.Value) {
	var earlier core.Bindings
	for i, b := range h.Params {
		field := &core.Var{Name: b.Name, T: ctor.params[i].typ}
		v, ok := core.Default(field.T)
		ctor.params[i].fallback = b.Default
		if b.Default != nil {
			fallback := e.defaults(s, ctor.params[i:i+1])[0]
			e.solve()
			var err error
			v, err = eval.Run(e.finish(fallback, b.Pos()), earlier)
			if err != nil {
				parse.Fail(parse.Start(b.Default), "cannot compute the default of %s: %v", b.Name, err)
			}
			if values == nil {
				values = make([]core.Value, len(h.Params))
			}
			values[i], ok = v, true
		}
		s = s.withVars(field)
		if ok {
			earlier = append(earlier, core.Binding{Var: field, Value: v})
		}
	}
	return values
}

func (e *elaborator) ctor(s scope, h parse.Header, self *core.Type) core.Ctor {
	binders, result := slices.Clone(h.Params), h.Result
	for {
		if b, ok := binary(result, "→"); ok {
			name := "a" + strconv.Itoa(len(binders)+1)
			binders = append(binders, parse.Binder{At: parse.At(parse.Start(b.Left)), Name: name, Type: b.Left})
			result = b.Right
		} else if q, ok := result.(*parse.Quant); ok && q.Op == "∀" {
			binders, result = append(binders, q.Var), q.Body
		} else {
			break
		}
	}
	if result != nil {
		if t := e.typ(s, result); !e.unify(t, self) {
			mismatch(parse.Start(result), "the result of "+h.Name, t, self)
		}
	}
	ctor := core.Ctor{Name: h.Name}
	for _, b := range binders {
		taken := func(f core.Slot) bool { return f.Name == b.Name && f.Name != "_" }
		if slices.ContainsFunc(ctor.Fields, taken) || self.Data.Structure && b.Name == h.Name {
			parse.Fail(b.Pos(), "the name `%s` is declared twice in %s", b.Name, self.Data.Name)
		}
		if b.Type == nil {
			parse.Fail(b.Pos(), "the field `%s` needs a type, as in (%[1]s : Int)", b.Name)
		}
		t := e.typ(s, b.Type)
		admit(t, self, b.Pos())
		ctor.Fields = append(ctor.Fields, core.Slot{Name: b.Name, Type: t})
	}
	return ctor
}

// admit refuses a field through which self would be irregular, or hold a function of itself.
func admit(field, self *core.Type, pos core.Pos) {
	isSelf := func(t *core.Type) bool { return t.Is(self.Data) }
	if field.Mentions(func(t *core.Type) bool { return isSelf(t) && !t.Equal(self) }) {
		parse.Fail(pos, "%s holds itself at other parameters: only %s is supported here", self.Data.Name, self)
	}
	if field.Has(func(t *core.Type) bool { return t.Kind == core.KindFunc && t.Mentions(isSelf) }) {
		parse.Fail(pos, "%s cannot hold a function that takes or gives a %[1]s", self.Data.Name)
	}
}
