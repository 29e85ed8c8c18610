package diverge

import (
	"fmt"
	"slices"
	"strings"

	"github.com/samber/lo"

	"github.com/tightspec/tightspec/analyze/diverge/inputs"
	"github.com/tightspec/tightspec/core"
	"github.com/tightspec/tightspec/core/eval"
	"github.com/tightspec/tightspec/core/region"
)

// An atlas is the sample of rows that a search kept, with the conditions that may describe sets of them.
// A feature is a variable to those conditions, which measured gives its value.
type atlas struct {
	region.Sample
	rows     []Row
	features []inputs.Feature
	vars     []*core.Var          // one for each feature
	texts    map[core.Term]string // of the conditions, and of the numbers that they compare
}

const maxFeatures, maxConstants = 16, 32

// newAtlas returns the atlas in which to describe the rows of one pattern, those that were kept and further ones.
func (s *search) newAtlas(pattern string, further []Row) *atlas {
	a := &atlas{rows: append(s.kept.all(), further...), texts: map[core.Term]string{}}
	a.features = s.features[:min(len(s.features), maxFeatures)]
	for _, f := range a.features {
		v := &core.Var{Name: f.Name, T: core.IntType}
		a.vars, a.texts[v] = append(a.vars, v), f.Name
	}
	sample := lo.Map(a.rows, func(row Row, _ int) core.Bindings { return a.measured(row.Input) })
	a.Sample = region.NewSample(sample, clauseFuel)
	for _, condition := range s.conditions() {
		a.add(condition, conjunct(condition))
		a.add(core.Not(condition), conjunct(core.Not(condition)))
	}
	inside := lo.Filter(sample, func(_ core.Bindings, i int) bool { return a.rows[i].pattern() == pattern })
	constants := func(number core.Term) []core.Term {
		written := s.hints.Numbers[:min(len(s.hints.Numbers), maxConstants)]
		return a.touched(number, inside, lo.Map(written, func(c core.Int, _ int) core.Term { return a.constant(c) })...)
	}
	for i, f := range a.features {
		for c, text := range f.Cases {
			a.add(core.Eq(a.vars[i], core.Number(int64(c), core.IntType)), text)
		}
		if f.Cases == nil {
			a.compare(a.vars[i], constants(a.vars[i])...)
		}
	}
	var amounts []core.Term
	for i, f := range a.features {
		for k := i + 1; k < len(a.features); k++ {
			if g := a.features[k]; f.Cases == nil && g.Cases == nil && g.Length == f.Length {
				a.compare(a.vars[i], a.touched(a.vars[i], inside, a.vars[k])...)
			}
		}
		if f.IsAmount() && len(amounts) < inputs.MaxAmounts {
			amounts = append(amounts, a.vars[i])
		}
	}
	for i, f := range amounts[:min(len(amounts), 4)] {
		for _, g := range amounts[:i] {
			sum := a.named(core.NewPrim(core.OpAdd, g, f), a.texts[g]+" + "+a.texts[f])
			a.compare(sum, append(a.touched(sum, inside, lo.Without(amounts, f, g)...), constants(sum)...)...)
			difference := a.named(core.NewPrim(core.OpSub, g, f), a.texts[g]+" - "+a.texts[f])
			a.compare(difference, constants(difference)...)
		}
	}
	return a
}

// touched returns those of others that a number is at, or next to, on one of the inputs.
// Inputs are aimed at such edges, so one that no disagreement touches is not the cause of any.
func (a *atlas) touched(number core.Term, inputs []core.Bindings, others ...core.Term) (near []core.Term) {
	for _, other := range others {
		distance := core.NewPrim(core.OpSub, number, other)
		if slices.ContainsFunc(inputs, func(input core.Bindings) bool {
			v, _ := eval.Run(distance, input) // arithmetic on features
			return v.(core.Int).Abs().BitLen() <= 1
		}) {
			near = append(near, other)
		}
	}
	return near
}

func (a *atlas) named(t core.Term, text string) core.Term {
	a.texts[t] = text
	return t
}

func (a *atlas) constant(n core.Int) core.Term {
	return a.named(core.Literal(n, core.IntType), n.String())
}

func (a *atlas) add(condition core.Term, text string) { a.Add(a.named(condition, text)) }

// compare adds the conditions that relate a number to each of others.
func (a *atlas) compare(number core.Term, others ...core.Term) {
	signs := []string{" = ", " < ", " > ", " ≥ ", " ≤ ", " ≠ "}
	for _, other := range others {
		for i, condition := range a.Compare(number, other) {
			a.texts[condition] = a.texts[number] + signs[i] + a.texts[other]
		}
	}
}

// measured returns input with the values of its features.
func (a *atlas) measured(input core.Bindings) core.Bindings {
	return slices.Concat(input, lo.Map(a.features, func(f inputs.Feature, i int) core.Binding {
		return core.Binding{Var: a.vars[i], Value: f.Of(input)}
	}))
}

func (a *atlas) holds(r region.Region, row Row) bool {
	return r.Holds(a.measured(row.Input), clauseFuel)
}

// describe returns the text of each condition of r.
func (a *atlas) describe(r region.Region) []string {
	return lo.Map(r, func(condition core.Term, _ int) string { return a.texts[condition] })
}

// conjunct returns t as source that can stand beside ∧.
func conjunct(t core.Term) string {
	text := core.Format(t)
	if strings.ContainsAny(text, "∨→↔∀∃") || strings.Contains(text, "if ") {
		return "(" + text + ")"
	}
	return text
}

// conditions returns those that the spec's own clauses put on the input.
func (s *search) conditions() (all []core.Term) {
	for _, clause := range s.Function.Ensures {
		core.Walk(clause.Term, func(t core.Term) bool {
			var condition core.Term
			if args, ok := core.Operands(t, core.OpImplies); ok {
				condition = args[0]
			} else if choice, ok := t.(*core.If); ok {
				condition = choice.Cond
			} else {
				return true
			}
			for _, c := range core.Conjuncts(condition) {
				if core.Over(c, s.Function.Params...) {
					all = append(all, c)
				}
			}
			return true
		})
	}
	return all[:min(len(all), maxFeatures)]
}

// at returns the atlas with conditions on the values in one input too, since a threshold need not be written anywhere.
func (a atlas) at(input core.Bindings, constants []core.Int) *atlas {
	a.Sample = a.Clone()
	for i, f := range a.features {
		if f.Cases == nil {
			a.compare(a.vars[i], a.constant(f.Of(input)))
			a.remainders(a.vars[i], f.Of(input), constants)
		}
	}
	for i, b := range input {
		if b.Var.T.Kind == core.KindData || b.Var.T.Kind == core.KindChar {
			a.add(core.Eq(b.Var, core.Literal(b.Value, b.Var.T)), input[i:i+1].String())
		}
	}
	return &a
}

// remainders adds conditions on what a feature leaves, as its value does, when divided by 2 or by a constant.
func (a *atlas) remainders(feature *core.Var, value core.Int, constants []core.Int) {
	moduli := slices.DeleteFunc(slices.Clone(constants), func(n core.Int) bool { return n.Cmp(core.IntOf(2)) <= 0 })
	for _, m := range append([]core.Int{core.IntOf(2)}, moduli[:min(len(moduli), 8)]...) {
		rest, text := core.NewPrim(core.OpMod, feature, a.constant(m)), fmt.Sprint(feature.Name, " % ", m)
		_, own := value.DivMod(m)
		if own.Sign() != 0 && !m.Is(2) {
			a.add(core.Not(core.Eq(rest, a.constant(core.Int{}))), text+" ≠ 0")
		}
		a.add(core.Eq(rest, a.constant(own)), fmt.Sprint(text, " = ", own))
	}
}
