package suggest

import (
	"slices"

	"github.com/tightspec/tightspec/core"
)

// label names a form by its property, the part of the result unless that is all of it, and further words.
func (t *fitter) label(out part, property string, words ...string) string {
	if out.Term != core.Term(t.f.Result) {
		property = out.name + "_" + property
	}
	for _, word := range words {
		property += "_" + word
	}
	return property
}

// monotonicity: the result never falls, or never rises, as one number or sequence grows.
func (t *fitter) monotonicity() {
	for _, v := range t.f.Params {
		a, b := two(v)
		guard, larger := numbers(core.OpLe, a, b), core.Term(b)
		if guard == nil {
			guard, larger = core.True, t.plus(a, b)
		}
		for _, out := range t.outputs() {
			for i, name := range []string{"monotone", "antitone"} {
				if larger != nil && below(out.Term, out.Term) != nil {
					label := t.label(out, name, "in", v.Name)
					t.law(Monotonicity, label, []*core.Var{a, b}, func(at caller) (core.Term, core.Term) {
						ends := []core.Term{t.of(out, at(with{v: a})), t.of(out, at(with{v: larger}))}
						return guard, below(ends[i], ends[1-i])
					})
				}
			}
		}
	}
}

// states calls visit for each parameter, and each part of the result that can be passed back as it.
func (t *fitter) states(visit func(v *core.Var, out part)) {
	for _, v := range t.f.Params {
		for _, out := range t.outputs() {
			if out.Type().Equal(v.T) {
				visit(v, out)
			}
		}
	}
}

// same compares two values of a part of the result, up to up_to if it is the whole.
func (t *fitter) same(out part, a, b core.Term) core.Term {
	if out.Term == core.Term(t.f.Result) {
		return t.f.Agree(a, b)
	}
	return core.Eq(a, b)
}

// idempotence: a second application changes nothing.
func (t *fitter) idempotence() {
	t.states(func(v *core.Var, out part) {
		t.law(Idempotence, t.label(out, "idempotent", "in", v.Name), nil, func(at caller) (core.Term, core.Term) {
			once := t.of(out, at(nil))
			return core.True, t.same(out, t.of(out, at(with{v: once})), once)
		})
	})
}

// composition: two steps equal one. The steps carry a state on, add up, draw on what is left, or chain a relation.
func (t *fitter) composition() {
	whole := t.outputs()[0]
	for _, step := range t.f.Params {
		a, b := two(step)
		steps, both := []*core.Var{a, b}, t.plus(a, b)
		if both == nil {
			continue
		}
		t.states(func(state *core.Var, out part) {
			if state != step {
				label := t.label(out, "two_steps", "of", step.Name, "on", state.Name)
				t.law(Composition, label, steps, func(at caller) (core.Term, core.Term) {
					second := at(with{state: t.of(out, at(with{step: a})), step: b})
					return core.True, t.same(out, t.of(out, second), t.of(out, at(with{step: both})))
				})
			}
		})
		if t.plus(whole.Term, whole.Term) == nil {
			continue
		}
		adds := func(name string, rest with) {
			t.law(Composition, name, steps, func(at caller) (core.Term, core.Term) {
				sum := t.plus(at(with{step: a}), at(rest))
				return core.True, t.same(whole, sum, at(with{step: both}))
			})
		}
		adds("additive_in_"+step.Name, with{step: b})
		for _, stock := range t.f.Params {
			if stock != step && stock.T.Numeric() && stock.T.Equal(step.T) {
				left := core.NewPrim(core.OpSub, stock, a)
				adds("two_steps_of_"+step.Name+"_from_"+stock.Name, with{stock: left, step: b})
			}
		}
	}
	if ps := t.f.Params; len(ps) == 2 && ps[0].T.Equal(ps[1].T) && whole.Type().Kind == core.KindBool {
		via := &core.Var{Name: "via", T: ps[0].T}
		t.law(Composition, "transitive", []*core.Var{via}, func(at caller) (core.Term, core.Term) {
			return core.And(at(with{ps[1]: via}), at(with{ps[0]: via})), at(nil)
		})
	}
}

// conservation: the result keeps the elements, the length, the sum or a field of the input.
func (t *fitter) conservation() {
	var total core.Term // of the result's numbers
	terms := 0
	for _, out := range t.outputs() {
		if n := t.amount(out.Term); n != nil && total == nil {
			total, terms = n, 1
		} else if n != nil {
			total, terms = numbers(core.OpAdd, total, n), terms+1
		}
		for _, in := range t.inputs() {
			sameElements := t.library("List.Perm", list(out.Term), list(in.Term))
			t.ensures(Conservation, t.label(out, "keeps_elements_of", in.name), sameElements)
			sameLength := numbers(core.OpEq, length(out.Term), length(in.Term))
			t.ensures(Conservation, t.label(out, "keeps_length_of", in.name), sameLength)
			if _, field := in.Term.(*core.Field); field && in.name == out.name && in.Type().Equal(out.Type()) {
				t.ensures(Conservation, "keeps_"+in.name, core.Eq(out.Term, in.Term))
			}
		}
	}
	var sum core.Term // of the inputs' numbers
	inputs := slices.DeleteFunc(t.inputs(), func(in part) bool { return t.amount(in.Term) == nil })
	for _, in := range inputs {
		n := t.amount(in.Term)
		if _, field := in.Term.(*core.Field); !field || terms > 1 {
			t.ensures(Conservation, "conserves_"+in.name, numbers(core.OpEq, total, n))
		}
		if sum != nil {
			n = numbers(core.OpAdd, sum, n)
		}
		sum = n
	}
	if len(inputs) > 1 {
		t.ensures(Conservation, "conserves_the_sum", numbers(core.OpEq, total, sum))
	}
}

// bounds: the result is not negative, and lies on one side of an input or its length.
func (t *fitter) bounds() {
	for _, out := range t.outputs() {
		value, each := out.Term, func(t core.Term) core.Term { return t }
		if out.Type().Is(core.OptionData) {
			n := &core.Var{Name: "n", T: out.Type().Args[0]}
			some := &core.Construct{T: out.Type(), Ctor: core.Some, Args: []core.Term{n}}
			value, each = n, quantified(n, core.Eq(out.Term, some))
		} else if elem, ok := out.Type().Sequence(); ok && elem.Kind == core.KindInt {
			n := &core.Var{Name: "n", T: elem}
			eachElement := quantified(n, core.NewPrim(core.OpMem, n, list(out.Term)))
			t.ensures(Bounds, t.label(out, "none_negative"), eachElement(numbers(core.OpLe, core.Number(0, elem), n)))
		}
		if value.Type().Kind == core.KindInt {
			zero := core.Number(0, core.IntType)
			t.ensures(Bounds, t.label(out, "not_negative"), each(numbers(core.OpLe, zero, value)))
		}
		for _, in := range t.inputs() {
			t.ensures(Bounds, t.label(out, "at_most", in.name), each(numbers(core.OpLe, value, in.Term)))
			t.ensures(Bounds, t.label(out, "at_least", in.name), each(numbers(core.OpLe, in.Term, value)))
			t.ensures(Bounds, t.label(out, "within", in.name), each(numbers(core.OpLe, value, length(in.Term))))
			noLonger := numbers(core.OpLe, length(value), length(in.Term))
			t.ensures(Bounds, t.label(out, "no_longer_than", in.name), each(noLonger))
		}
	}
}

// quantified returns what states a condition of each v that meets guard. It leaves nil as it is.
func quantified(v *core.Var, guard core.Term) func(core.Term) core.Term {
	return func(t core.Term) core.Term {
		if t == nil {
			return nil
		}
		return core.Forall([]*core.Var{v}, core.Implies(guard, t))
	}
}
