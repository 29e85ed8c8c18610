package suggest

import (
	"slices"

	"github.com/tightspec/tightspec/core"
	"github.com/tightspec/tightspec/decide/synth"
)

// A Kind is one of the general properties.
type Kind string

// The kinds.
const (
	Monotonicity Kind = "monotonicity"
	Idempotence  Kind = "idempotence"
	Composition  Kind = "composition"
	Conservation Kind = "conservation"
	Bounds       Kind = "bounds"
)

// maxOfKind keeps a function of many parameters from drowning its reader.
const maxOfKind = 10

// A form is a general property, fitted to one function. With calls it is the
// law ∀ vars, guards → body. Without, body is a condition on the parameters and the result.
type form struct {
	kind   Kind
	name   string
	f      *core.Function
	vars   []*core.Var
	calls  []call
	guards []core.Term
	body   core.Term
}

// A call names the function's value at some arguments, which may use earlier calls.
type call struct {
	args   []core.Term
	result *core.Var
}

func (f form) term() core.Term {
	t := f.body
	for _, guard := range slices.Backward(f.guards) {
		t = core.Implies(guard, t)
	}
	for _, c := range slices.Backward(f.calls) {
		t = core.Replace(t, []*core.Var{c.result}, []core.Term{core.App(f.f.Var, c.args...)})
	}
	return core.Forall(f.vars, t)
}

// asLaw is for a spec of several functions, which has no ensures.
func (f form) asLaw() form {
	f.name = lastName(f.f.Var.Name) + "_" + f.name
	if f.calls == nil {
		f.vars, f.calls = f.f.Params, []call{{core.Terms(f.f.Params), f.f.Result}}
	}
	return f
}

// A fitter gathers the forms whose types fit a function.
type fitter struct {
	*core.Spec
	f     *core.Function
	forms []form
}

func formsOf(spec *core.Spec, f *core.Function) []form {
	t := &fitter{Spec: spec, f: f}
	for _, fit := range []func(){t.monotonicity, t.idempotence, t.composition, t.conservation, t.bounds} {
		before := len(t.forms)
		fit()
		t.forms = t.forms[:min(len(t.forms), before+maxOfKind)]
	}
	return t.forms
}

// law adds a form. Its variables are the parameters and extra, as far as it uses
// them. at calls the function with some parameters replaced, within the preconditions.
func (t *fitter) law(kind Kind, name string, extra []*core.Var, build func(at caller) (guard, body core.Term)) {
	f := form{kind: kind, name: name, f: t.f}
	assume := func(guard core.Term) { f.guards = core.AppendNew(f.guards, core.Conjuncts(guard)...) }
	guard, body := build(func(changes with) core.Term {
		c := call{result: &core.Var{Name: "result", T: t.f.Result.T}}
		for _, v := range t.f.Params {
			c.args = append(c.args, core.Subst(v, changes))
		}
		f.calls = append(f.calls, c)
		assume(core.Subst(core.All(t.f.Requires), changes))
		return c.result
	})
	assume(guard)
	f.body = body
	used := f.term()
	unused := func(v *core.Var) bool { return !core.Mentions(used, v) }
	f.vars = slices.DeleteFunc(slices.Concat(t.f.Params, extra), unused)
	t.forms = append(t.forms, f)
}

type with = map[*core.Var]core.Term

// A caller returns the function's result with some parameters replaced.
type caller = func(with) core.Term

func (t *fitter) ensures(kind Kind, name string, body core.Term) {
	if body != nil {
		t.forms = append(t.forms, form{kind: kind, name: name, f: t.f, body: body})
	}
}

// two returns two more values for a parameter.
func two(v *core.Var) (a, b *core.Var) {
	return &core.Var{Name: v.Name + "1", T: v.T}, &core.Var{Name: v.Name + "2", T: v.T}
}

// A part is a value that is read off a parameter or the result.
type part struct {
	name string
	core.Term
}

// maxFields limits the parts of one value that forms are fitted to.
const maxFields = 40

// parts returns t and, if it is a tuple or a structure, the first of what it holds.
func parts(name string, t core.Term) []part {
	all, typ := []part{{name, t}}, t.Type()
	_, sequence := typ.Sequence()
	collection := sequence || slices.Contains(core.Containers(), typ.Data)
	if typ.Kind == core.KindData && typ.Data.Structure && !collection && !typ.Recursive() {
		for i, field := range typ.Ctors()[0].Fields {
			if len(all) >= maxFields {
				break
			}
			all = append(all, parts(field.Name, &core.Field{Of: t, Index: i})...)
		}
	}
	return all
}

func (t *fitter) inputs() (all []part) {
	for _, v := range t.f.Params {
		all = append(all, parts(v.Name, v)...)
	}
	return all
}

func (t *fitter) outputs() []part { return parts("result", t.f.Result) }

// of returns the same part of another result.
func (t *fitter) of(out part, result core.Term) core.Term {
	return core.Subst(out.Term, with{t.f.Result: result})
}

// list returns a List, an Array or a String as a List, and anything else as nil.
func list(t core.Term) core.Term {
	if _, ok := t.Type().Sequence(); !ok {
		return nil
	}
	return core.ListIn(t)
}

func length(t core.Term) core.Term {
	if xs := list(t); xs != nil {
		return core.NewPrim(core.OpLength, xs)
	}
	return nil
}

func (t *fitter) library(name string, args ...core.Term) core.Term {
	if !slices.Contains(args, nil) {
		if call, ok := t.Library.Call(name, args...); ok {
			return call
		}
	}
	return nil
}

// amount returns a number as it is, the sum of a sequence of numbers, and anything else as nil.
func (t *fitter) amount(x core.Term) core.Term {
	if x.Type().Numeric() {
		return x
	} else if elem, ok := x.Type().Sequence(); ok && elem.Numeric() {
		return t.library("List.sum", list(x))
	}
	return nil
}

// numbers applies op to two numbers, as Ints unless they have one type. It is nil if one of them is.
func numbers(op core.Op, a, b core.Term) core.Term {
	if a == nil || b == nil || !a.Type().Numeric() || !b.Type().Numeric() {
		return nil
	} else if !a.Type().Equal(b.Type()) {
		a, b = synth.Cast(a, core.IntType), synth.Cast(b, core.IntType)
	}
	return core.NewPrim(op, a, b)
}

// plus adds numbers and joins sequences. For other types it is nil.
func (t *fitter) plus(a, b core.Term) core.Term {
	if _, ok := a.Type().Sequence(); ok {
		return t.library(a.Type().Data.Name+".append", a, b)
	}
	return numbers(core.OpAdd, a, b)
}

// below orders numbers, truth values, and sequences by length. For other types it is nil.
func below(a, b core.Term) core.Term {
	if a.Type().Kind == core.KindBool {
		return core.Implies(a, b)
	} else if length(a) != nil {
		a, b = length(a), length(b)
	}
	return numbers(core.OpLe, a, b)
}
