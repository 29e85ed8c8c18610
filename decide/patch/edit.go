package patch

import (
	"slices"

	"github.com/tightspec/tightspec/core"
	"github.com/tightspec/tightspec/core/eval"
)

const (
	maxEdits     = 40
	maxConstants = 4
	editDepth    = 3
)

// Edits returns other results that f might give, as terms over its parameters, its result and its variable.
// Those that would hurt most come first: nothing done, an error swallowed, the rest of a state lost.
func Edits(f *core.Function, library core.Library) []core.Term {
	t, e := f.Result.T, editor{f.Params, library}
	all := core.AppendNew(e.arguments(t), e.rebuilt(t)...)
	for i, param := range f.Params {
		if empty := defaultOf(param.T); empty != nil && param.T.Equal(t) && !t.Numeric() {
			args := core.Terms(f.Params)
			args[i] = empty
			all = append(all, core.App(f.Var, args...))
		}
	}
	all = core.AppendNew(all, e.changes(f.Result, editDepth)...)
	all = all[:min(len(all), maxEdits)]
	for _, v := range eval.First(maxConstants, t, 1) {
		all = core.AppendNew(all, core.Literal(v, t))
	}
	return all
}

const maxBranches = 4

// Branches returns body with one of its outer tests left out, so that one branch is always taken.
func Branches(body core.Term) (all []core.Term) {
	switch t := body.(type) {
	case *core.Let:
		for _, inner := range Branches(t.Body) {
			all = append(all, &core.Let{Var: t.Var, Value: t.Value, Body: inner})
		}
	case *core.If:
		all = []core.Term{t.Else, t.Then}
		for _, inner := range Branches(t.Else) {
			all = append(all, &core.If{Cond: t.Cond, Then: t.Then, Else: inner})
		}
	}
	return all[:min(len(all), maxBranches)]
}

// Edited returns f with edit for its result where a condition holds.
func Edited(f *core.Function, where, edit core.Term) core.Term {
	body := f.Giving(f.Call(), edit)
	if !core.IsBool(where, true) {
		body = &core.If{Cond: where, Then: body, Else: f.Call()}
	}
	return core.Fun(f.Params, body)
}

// Swapped returns t with each of two values for the other.
func Swapped(t, a, b core.Term) core.Term {
	v, isVar := t.(*core.Var)
	if !isVar {
		v = &core.Var{Name: "value", T: t.Type()}
	}
	swapped := &core.If{Cond: core.Eq(v, a), Then: b, Else: &core.If{Cond: core.Eq(v, b), Then: a, Else: v}}
	if isVar {
		return swapped
	}
	return &core.Let{Var: v, Value: t, Body: swapped}
}

type editor struct {
	params  []*core.Var
	library core.Library
}

// defaultOf returns the default of t, or nil.
func defaultOf(t *core.Type) core.Term {
	if v, ok := core.Default(t); ok {
		return core.Literal(v, t)
	}
	return nil
}

// arguments returns the parameters of type t.
func (e editor) arguments(t *core.Type) (all []core.Term) {
	for _, param := range e.params {
		if param.T.Equal(t) {
			all = append(all, param)
		}
	}
	return all
}

// rebuilt returns a value for each constructor of t, the last first, that holds the arguments as they came.
func (e editor) rebuilt(t *core.Type) (all []core.Term) {
	if _, sequence := t.Sequence(); t.Kind != core.KindData || sequence || t.Recursive() || t.Unwieldy() {
		return nil
	}
	for ctor := range slices.Backward(t.Ctors()) {
		made := &core.Construct{T: t, Ctor: ctor}
		for _, field := range t.Fields(ctor) {
			choices := slices.Concat(e.arguments(field), e.rebuilt(field), []core.Term{defaultOf(field)})
			made.Args = append(made.Args, choices[0])
		}
		if !slices.Contains(made.Args, nil) {
			all = append(all, made)
		}
	}
	return all
}

// changes returns old with one thing changed, no deeper inside it than depth.
func (e editor) changes(old core.Term, depth int) (all []core.Term) {
	t := old.Type()
	if depth == 0 || t.Unwieldy() {
		return nil
	}
	if empty := defaultOf(t); empty != nil {
		all = append(all, empty)
	}
	switch {
	case t.Kind == core.KindBool:
		return []core.Term{core.Not(old)}
	case t.Numeric():
		one := core.Number(1, t)
		return append(all, core.NewPrim(core.OpAdd, old, one), core.NewPrim(core.OpSub, old, one))
	case t.Kind == core.KindFunc:
		return append(e.otherKeys(old), all...)
	case t.Is(core.ListData):
		return append(all, e.listChanges(old, depth)...)
	case isRecord(t):
		fields := make([]core.Term, len(t.Fields(0)))
		for i := range fields {
			fields[i] = &core.Field{Of: old, Index: i}
		}
		return append(e.inFields(t, 0, fields, depth+1), all...)
	case t.Kind == core.KindData:
		return append(all, e.inCases(old, depth)...)
	}
	return all
}

// otherKeys returns a function with its values lost, or moved by one, but at an argument of the changed function.
func (e editor) otherKeys(old core.Term) (all []core.Term) {
	keys := core.VarsOf("key", old.Type().Params())
	kept := core.App(old, core.Terms(keys)...)
	for _, other := range e.changes(kept, 1) {
		for _, key := range e.arguments(keys[0].T) {
			if !key.Type().HasFunc() {
				all = append(all, core.Fun(keys, &core.If{Cond: core.Eq(keys[0], key), Then: kept, Else: other}))
			}
		}
	}
	return all
}

// listChanges drops, repeats, reorders and relabels.
func (e editor) listChanges(old core.Term, depth int) (all []core.Term) {
	try := func(name string, args ...core.Term) {
		if call, ok := e.library.Call(name, args...); ok {
			all = append(all, call)
		}
	}
	t := old.Type()
	try("List.take", core.Number(1, core.NatType), old)
	try("List.tail", old)
	try("List.dropLast", old)
	try("List.reverse", old)
	try("List.append", old, old)
	item := &core.Var{Name: "item", T: t.Args[0]}
	for _, changed := range e.changes(item, depth-1) {
		try("List.map", core.Fun([]*core.Var{item}, changed), old)
	}
	if extra := defaultOf(item.T); extra != nil {
		try("List.append", old, &core.Construct{T: t, Ctor: core.Cons, Args: []core.Term{extra, defaultOf(t)}})
	}
	return all
}

func (e editor) inFields(t *core.Type, ctor int, fields []core.Term, depth int) (all []core.Term) {
	for i, field := range fields {
		for _, changed := range e.changes(field, depth-1) {
			made := &core.Construct{T: t, Ctor: ctor, Args: slices.Clone(fields)}
			made.Args[i] = changed
			all = append(all, made)
		}
		if len(all) > maxEdits {
			break
		}
	}
	return all
}

// inCases changes what one constructor holds, such as the code of an error.
func (e editor) inCases(old core.Term, depth int) (all []core.Term) {
	t := old.Type()
	for ctor, declared := range t.Ctors() {
		fields := core.VarsOf("_", t.Fields(ctor))
		for i, v := range fields {
			v.Name = declared.Fields[i].Name
		}
		for _, changed := range e.inFields(t, ctor, core.Terms(fields), depth) {
			split := &core.Match{On: old}
			for other := range t.Ctors() {
				split.Cases = append(split.Cases, core.Case{Vars: core.VarsOf("_", t.Fields(other)), Body: old})
			}
			split.Cases[ctor] = core.Case{Vars: fields, Body: changed}
			all = append(all, split)
		}
	}
	return all
}
