package inputs

import (
	"fmt"

	"github.com/samber/lo"

	"github.com/tightspec/tightspec/core"
)

// A Feature is a number that an input has, such as a field, a length or a sum.
type Feature struct {
	Name string // as an expression over the parameters
	Of   func(core.Bindings) core.Int
	// Cases, if any, say that the feature numbers alternatives, and give the
	// condition that each one stands for.
	Cases []string
	// Length says that the feature counts elements.
	Length bool
}

// Features returns those of the inputs of vars.
func Features(vars []*core.Var) (all []Feature) {
	for i, v := range vars {
		all = append(all, featuresOf(v.Name, v.T, func(input core.Bindings) core.Value { return input[i].Value })...)
	}
	return all
}

func featuresOf(name string, t *core.Type, get func(core.Bindings) core.Value) (all []Feature) {
	if elem, ok := t.Sequence(); ok {
		elements := func(input core.Bindings) []core.Value { return core.Elements(t, get(input)) }
		return sequenceFeatures(name, elem, elements)
	}
	switch {
	case t.Numeric():
		return []Feature{{Name: name, Of: func(input core.Bindings) core.Int { return get(input).(core.Int) }}}
	case t.Kind == core.KindBool:
		return []Feature{{Name: name, Cases: []string{"¬ " + name, name}, Of: func(input core.Bindings) core.Int {
			if get(input).(core.Bool) {
				return core.IntOf(1)
			}
			return core.Int{}
		}}}
	case t.Kind != core.KindData:
		return nil
	case t.Data.Structure:
		for i, field := range t.Fields(0) {
			label := t.Ctors()[0].Fields[i].Name
			if t.Is(core.ProdData) {
				label = fmt.Sprint(i + 1)
			}
			all = append(all, featuresOf(name+"."+label, field, func(input core.Bindings) core.Value {
				return get(input).(*core.Node).Fields[i]
			})...)
		}
		return all
	}
	constructor := func(input core.Bindings) core.Int { return core.IntOf(int64(get(input).(*core.Node).Ctor)) }
	f := Feature{Name: name, Of: constructor}
	for c, ctor := range t.Ctors() {
		if len(ctor.Fields) == 0 {
			f.Cases = append(f.Cases, name+" = "+core.FormatValue(&core.Node{Ctor: c}, t))
		} else {
			f.Cases = append(f.Cases, name+" matches ."+ctor.Name+" ..")
		}
	}
	return []Feature{f}
}

func sequenceFeatures(name string, elem *core.Type, get func(core.Bindings) []core.Value) []Feature {
	all := []Feature{{Name: name + ".length", Length: true, Of: func(input core.Bindings) core.Int {
		return core.IntOf(int64(len(get(input))))
	}}}
	if elem.Recursive() {
		return all
	}
	one := &core.Var{Name: "·", T: elem}
	for _, f := range amountsOf([]*core.Var{one}) {
		label := name + ".sum"
		if !elem.Numeric() {
			label = fmt.Sprintf("(%s.map (%s)).sum", name, f.Name)
		}
		all = append(all, Feature{Name: label, Of: func(input core.Bindings) (sum core.Int) {
			for _, e := range get(input) {
				sum = sum.Add(f.Of(core.Bindings{{Var: one, Value: e}}))
			}
			return sum
		}})
	}
	return all
}

// IsAmount reports whether the feature is neither a length nor a choice among alternatives.
func (f Feature) IsAmount() bool { return f.Cases == nil && !f.Length }

// MaxAmounts bounds the features whose pairs are tried.
const MaxAmounts = 8

func amountsOf(vars []*core.Var) []Feature {
	return lo.Filter(Features(vars), func(f Feature, _ int) bool { return f.IsAmount() })
}

// combine returns the feature `f sign g`, for one of the signs + - *.
func combine(f Feature, sign string, g Feature) Feature {
	op := map[string]func(a, b core.Int) core.Int{"+": core.Int.Add, "-": core.Int.Sub, "*": core.Int.Mul}[sign]
	value := func(input core.Bindings) core.Int { return op(f.Of(input), g.Of(input)) }
	return Feature{Name: f.Name + " " + sign + " " + g.Name, Of: value}
}
