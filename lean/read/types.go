package read

import (
	"encoding/json"
	"fmt"
	"slices"

	"github.com/samber/lo"
	"github.com/tightspec/tightspec/core"
	"github.com/tightspec/tightspec/specfile"
)

// builtins returns the generic types that core and its library have, by Lean's names.
func builtins(library core.Library) map[string]*core.Type {
	types := map[string]*core.Type{}
	for _, t := range core.Primitives() {
		types[t.String()] = t
	}
	ordering := library["compare"].Result.Data
	for _, d := range append(core.Containers(), core.StringData, core.UnitData, core.ListData, core.ArrayData,
		core.OptionData, core.ExceptData, core.ProdData, ordering) {
		types[d.Name] = d.Of(d.Params...)
	}
	return types
}

// A pattern is a type as the Lean program matches it: the name of a variable,
// or a list of a head and its arguments. A function's head is empty.
type pattern struct{ *core.Type }

func (p pattern) MarshalJSON() ([]byte, error) { return json.Marshal(p.tree()) }

func (p pattern) tree() any {
	head := ""
	switch p.Kind {
	case core.KindParam:
		return p.Name
	case core.KindData:
		head = p.Data.Name
	case core.KindFunc:
	default:
		head = p.String()
	}
	parts := []any{head}
	for _, arg := range p.Args {
		parts = append(parts, pattern{arg}.tree())
	}
	return parts
}

func signatures(library core.Library) map[string]pattern {
	all := map[string]pattern{}
	for name, d := range lo.Assign(library, specfile.MapModels()) {
		all[name] = pattern{core.FuncOf(core.TypesOf(d.Params), d.Result)}
	}
	return all
}

func (u *unit) typeOf(n *node) (*core.Type, error) {
	if n.Kind == "wrapper" {
		return u.typeOf(n.Vars[slices.IndexFunc(n.Vars, isValue)].Type)
	}
	args, err := each(n.Args, u.typeOf)
	switch builtin := u.builtins[n.Name]; {
	case err != nil:
		return nil, err
	case n.Kind == "param":
		return core.TypeParam(n.Name), nil
	case n.Kind == "function":
		return &core.Type{Kind: core.KindFunc, Args: args}, nil
	case builtin != nil:
		return builtin.Subst(builtin.Args, args), nil
	}
	d, err := u.dataOf(n.Name)
	if err != nil {
		return nil, err
	}
	if len(args) != len(d.Params) {
		return nil, fmt.Errorf("the type %s does not translate with a proposition in place of a type", d.Name)
	}
	return d.Of(args...), nil
}

// isValue reports whether a field is one that erasure keeps.
func isValue(field *node) bool { return field.Type != nil }

func (u *unit) dataOf(name string) (*core.Data, error) {
	if d := u.datas[name]; d != nil {
		return d, nil
	}
	source := u.source.Datas[name]
	if source == nil {
		return nil, fmt.Errorf("the type %s does not translate", name)
	}
	d := &core.Data{Name: source.Name, Pos: u.pos(source.Place), Structure: source.IsStructure}
	for _, param := range source.Params {
		d.Params = append(d.Params, core.TypeParam(param))
	}
	u.datas[name] = d
	before := len(u.dataOrder)
	ctors, err := each(source.Ctors, u.ctorOf)
	d.Ctors = ctors
	if err == nil && !inhabited(d.Of(d.Params...)) {
		err = fmt.Errorf("the type %s has no value", d.Name)
	}
	if err != nil {
		for _, inner := range append(u.dataOrder[before:], name) {
			delete(u.datas, inner)
		}
		u.dataOrder = u.dataOrder[:before]
		return nil, err
	}
	u.dataOrder = append(u.dataOrder, name)
	return d, nil
}

func (u *unit) ctorOf(n *node) (core.Ctor, error) {
	ctor := core.Ctor{Name: n.Name}
	for _, field := range n.Vars {
		if isValue(field) {
			t, err := u.typeOf(field.Type)
			if err != nil {
				return ctor, err
			}
			ctor.Fields = append(ctor.Fields, core.Slot{Name: field.Name, Type: t})
		}
	}
	return ctor, nil
}

// inhabited reports whether t has a value, if type variables do. A type of a
// mutual block that is still being read is judged when its turn comes.
func inhabited(t *core.Type) bool {
	var known []*core.Type
	var has func(t *core.Type, open []*core.Type) bool
	has = func(t *core.Type, open []*core.Type) bool {
		if t.Kind == core.KindFunc {
			return has(t.Result(), open)
		}
		if t.Kind != core.KindData || t.Data.Ctors == nil || slices.ContainsFunc(known, t.Equal) {
			return true
		}
		if slices.ContainsFunc(open, t.Equal) {
			return false
		}
		for c := range t.Ctors() {
			if !slices.ContainsFunc(t.Fields(c), func(f *core.Type) bool { return !has(f, append(open, t)) }) {
				known = append(known, t)
				return true
			}
		}
		return false
	}
	return has(t, nil)
}

// each maps f over xs, up to the first error.
func each[X, Y any](xs []X, f func(X) (Y, error)) ([]Y, error) {
	var ys []Y
	for _, x := range xs {
		y, err := f(x)
		if err != nil {
			return nil, err
		}
		ys = append(ys, y)
	}
	return ys, nil
}
