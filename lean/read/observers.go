package read

import (
	"maps"
	"slices"

	"github.com/samber/lo"

	"github.com/tightspec/tightspec/core"
)

// findObservers gives each function whose result has a type of the user's all the
// ways in which the claims look at such a value. An error is one of the settings.
func (d *draft) findObservers() error {
	for i, f := range d.base.Functions {
		if result := f.Result.T; !f.Auxiliary && slices.Contains(slices.Collect(maps.Values(d.datas)), result.Data) {
			f.Observers = d.observersOf(f)
		}
		if f.UpToObservers && f.Observers == nil {
			return core.Errorf(d.settings.Of(d.functions[i].Name).UpTo.Pos, "up_to of %s: its spec has no observers, "+
				"which are functions that take one value of its result's type, and give a plain value", f.Var.Name)
		}
	}
	return nil
}

// observersOf returns the functions, predicates and fields through which the claims look at values of
// f's type. There are none unless a function is given a result of f, and none if that is looked at otherwise too.
func (d *draft) observersOf(f *core.Function) []core.Observer {
	inlined := &looks{draft: d, of: f}
	for _, c := range d.claims {
		core.Walk(c.Formula(), inlined.visit)
	}
	if !inlined.byFunction {
		return nil
	}
	// A predicate shows only whether it holds, and not the fields that it is made of.
	for _, e := range d.fixed.entries {
		if e.inlined && e.def.Prop && !e.def.Library && inlined.place(core.TypesOf(e.def.Params)) >= 0 {
			e.inlined = false
			defer func() { e.inlined = true }()
		}
	}
	written := &looks{draft: d, of: f}
	for _, c := range d.claims {
		again, err := d.claim(c.source)
		if err != nil {
			return nil
		}
		core.Walk(again.Formula(), written.visit)
	}
	if written.otherwise {
		return nil
	}
	return written.observers
}

// looks gathers how terms look at the values of a function's result type.
type looks struct {
	*draft
	of         *core.Function
	observers  []core.Observer
	byFunction bool // a result is given to an observer that is neither a predicate nor a field
	otherwise  bool // a result is looked at in a way for which no observer can stand
}

// place returns the position of the observed type among types, if no other of them involves it; or -1.
func (l *looks) place(types []*core.Type) int {
	if lo.CountBy(types, l.involves) != 1 {
		return -1
	}
	return slices.IndexFunc(types, l.of.Result.T.Equal)
}

func (l *looks) involves(t *core.Type) bool { return t.Involves(l.of.Result.T.Equal) }

func (l *looks) isResult(t core.Term) bool { return l.involves(t.Type()) && core.Mentions(t, l.of.Var) }

func (l *looks) visit(t core.Term) bool {
	observed := l.of.Result.T
	if call, ok := t.(*core.Call); ok && !call.Def.Library {
		params := core.Fresh(call.Def.Params)
		fn := core.Fun(params, &core.Call{Def: call.Def, Args: core.Terms(params)})
		l.consider(call.Def.Name, fn, call.Args, call.Type(), !call.Def.Prop)
	}
	if call, ok := t.(*core.Apply); ok {
		if field, ok := call.Fn.(*core.Var); ok && slices.Contains(l.vars, field) {
			l.consider(field.Name, field, call.Args, call.Type(), true)
		}
	}
	if field, ok := t.(*core.Field); ok && field.Of.Type().Equal(observed) {
		x := &core.Var{Name: "x", T: observed}
		name := observed.Data.Name + "." + observed.Ctors()[0].Fields[field.Index].Name
		fn := core.Fun([]*core.Var{x}, &core.Field{Of: x, Index: field.Index})
		l.consider(name, fn, []core.Term{field.Of}, field.Type(), false)
	}
	if match, ok := t.(*core.Match); ok && match.On.Type().Equal(observed) {
		l.otherwise = true
	}
	return true
}

// consider records a call of fn, unless that only makes another value of the observed type.
func (l *looks) consider(name string, fn core.Term, args []core.Term, result *core.Type, isFunction bool) {
	if l.involves(result) {
		return
	}
	at := l.place(core.TypesOf(args))
	if at < 0 {
		l.otherwise = l.otherwise || slices.ContainsFunc(args, l.isResult)
		return
	}
	l.byFunction = l.byFunction || isFunction && l.isResult(args[at])
	same := func(o core.Observer) bool { return o.Name == name && o.Fn.Type().Equal(fn.Type()) }
	if !slices.ContainsFunc(l.observers, same) {
		l.observers = append(l.observers, core.Observer{Name: name, Fn: fn, At: at})
	}
}
