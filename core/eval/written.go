package eval

import "github.com/tightspec/tightspec/core"

// maxWritten is the most parts and terms of a value that a writer goes through.
const maxWritten = 20_000

// A writer makes a plain value of one that the machine holds: a closure becomes a
// closed term, and a map takes the usual layout. What it cannot write is a *Stuck.
type writer struct{ left int }

func (w *writer) value(v core.Value) core.Value {
	w.left--
	if w.left < 0 {
		return unwieldy
	}
	if v == (someLayout{}) {
		return core.UsualLayout{}
	}
	if c, ok := v.(*closure); ok {
		return w.function(c)
	}
	node, ok := v.(*core.Node)
	if !ok {
		return v
	}
	copied := &core.Node{Ctor: node.Ctor}
	for _, field := range node.Fields {
		copied.Fields = append(copied.Fields, w.value(field))
	}
	return copied
}

func (w *writer) function(c *closure) core.Value {
	with := map[*core.Var]core.Term{}
	for _, free := range core.FreeVars(c.lambda) {
		held := c.held(free)
		if held == nil {
			return &Stuck{free.Name + " has no value"}
		}
		// The function may look at the layout, so the usual one cannot stand in for another.
		if holdsSomeLayout(held, w) {
			return layouts
		}
		value := w.value(held)
		if stuck, _ := incomplete(value); stuck != nil {
			return stuck
		}
		with[free] = core.Literal(value, free.T)
	}
	closed := core.Subst(c.lambda, with)
	w.left -= core.Size(closed, maxWritten)
	if w.left < 0 {
		return functions
	}
	return core.Map(closed, w.tidy).(*core.Lambda)
}

func holdsSomeLayout(v core.Value, w *writer) bool {
	w.left--
	node, ok := v.(*core.Node)
	if !ok || w.left < 0 {
		return v == someLayout{}
	}
	for _, field := range node.Fields {
		if holdsSomeLayout(field, w) {
			return true
		}
	}
	return false
}

// tidyFuel is for working out one closed part of a function.
const tidyFuel = 2000

// tidy works out what the values that were put into t have made known.
func (w *writer) tidy(t core.Term) core.Term {
	w.left--
	if w.left < 0 {
		return t
	}
	t = core.Map(t, w.tidy)
	if field, ok := t.(*core.Field); ok {
		if built, ok := field.Of.(*core.Construct); ok {
			return built.Args[field.Index]
		}
	}
	if call, ok := t.(*core.Apply); ok && onlyNames(call.Args) {
		if _, direct := call.Fn.(*core.Lambda); direct {
			return w.tidy(core.App(call.Fn, call.Args...))
		}
	}
	if t.Type().HasFunc() || !core.Over(t) {
		return t
	}
	v := (&Machine{Fuel: tidyFuel}).partial(t, nil)
	if stuck, parts := incomplete(v); stuck != nil || parts > tidyFuel {
		return t
	}
	return core.Literal(v, t.Type())
}

// onlyNames reports whether ts cost nothing to copy.
func onlyNames(ts []core.Term) bool {
	for _, t := range ts {
		if core.Size(t, 2) > 1 {
			return false
		}
	}
	return true
}
