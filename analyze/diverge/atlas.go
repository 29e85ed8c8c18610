package diverge

import (
	"fmt"
	"math/big"
	"math/bits"
	"slices"
	"strings"

	"github.com/tightspec/tightspec/analyze/diverge/inputs"
	"github.com/tightspec/tightspec/core"
	"github.com/tightspec/tightspec/core/region"
)

// An atom is a simple condition on an input.
type atom struct {
	text  string
	holds func(core.Bindings) bool
	rows  *big.Int // the set of the sample's rows on which it holds
}

// A conjunction of atoms is a region of the inputs. The empty one says nothing. Unlike the conditions
// of package region, an atom is no term: it is evaluated on samples, and never put to a solver.
type conjunction []atom

func (r conjunction) String() string {
	var parts []string
	for _, a := range r {
		parts = append(parts, a.text)
	}
	return strings.Join(parts, " ∧ ")
}

func (r conjunction) holds(input core.Bindings) bool {
	return !slices.ContainsFunc(r, func(a atom) bool { return !a.holds(input) })
}

// within returns those of rows that are in the region.
func (r conjunction) within(rows *big.Int) *big.Int {
	for _, a := range r {
		rows = and(rows, a.rows)
	}
	return rows
}

// An atlas describes sets of a sample's rows by conditions on their inputs.
// What it says is true of the sample, and a guess about anything else.
type atlas struct {
	rows  []Row
	atoms []atom // the plainer first
}

func and(a, b *big.Int) *big.Int { return new(big.Int).And(a, b) }

func subset(a, b *big.Int) bool { return and(a, b).Cmp(a) == 0 }

func size(set *big.Int) (n int) {
	for _, word := range set.Bits() {
		n += bits.OnesCount(uint(word))
	}
	return n
}

func (a *atlas) set(member func(i int) bool) *big.Int {
	words := make([]big.Word, len(a.rows)/bits.UintSize+1)
	for i := range a.rows {
		if member(i) {
			words[i/bits.UintSize] |= 1 << (i % bits.UintSize)
		}
	}
	return new(big.Int).SetBits(words)
}

func (a *atlas) add(text string, holds func(core.Bindings) bool) {
	a.atoms = append(a.atoms, atom{text, holds, a.set(func(i int) bool { return holds(a.rows[i].Input) })})
}

// A relation compares two numbers, given the sign of their difference.
type relation struct {
	text  string
	holds func(sign int) bool
}

func relations() []relation {
	return []relation{
		{"=", func(s int) bool { return s == 0 }},
		{"<", func(s int) bool { return s < 0 }},
		{">", func(s int) bool { return s > 0 }},
		{"≥", func(s int) bool { return s >= 0 }},
		{"≤", func(s int) bool { return s <= 0 }},
		{"≠", func(s int) bool { return s != 0 }},
	}
}

// compare adds the atoms that relate f to each of others.
func (a *atlas) compare(f inputs.Feature, others ...inputs.Feature) {
	values, signs := make([]core.Int, len(a.rows)), make([]int, len(a.rows))
	for i, row := range a.rows {
		values[i] = f.Of(row.Input)
	}
	for _, g := range others {
		for i, row := range a.rows {
			signs[i] = values[i].Cmp(g.Of(row.Input))
		}
		for _, r := range relations() {
			a.atoms = append(a.atoms, atom{f.Name + " " + r.text + " " + g.Name,
				func(input core.Bindings) bool { return r.holds(f.Of(input).Cmp(g.Of(input))) },
				a.set(func(i int) bool { return r.holds(signs[i]) })})
		}
	}
}

func constant(n core.Int) inputs.Feature {
	return inputs.Feature{Name: n.String(), Of: func(core.Bindings) core.Int { return n }}
}

const maxFeatures, maxConstants = 16, 32

func (s *search) newAtlas() *atlas {
	a := &atlas{rows: s.kept.all()}
	for _, condition := range s.conditions() {
		for _, t := range []core.Term{condition, core.Not(condition)} {
			a.add(conjunct(t), func(input core.Bindings) bool { holds, _ := s.judge.truth(t, input); return holds })
		}
	}
	var constants []inputs.Feature
	for _, n := range s.hints.Numbers[:min(len(s.hints.Numbers), maxConstants)] {
		constants = append(constants, constant(n))
	}
	features := s.features[:min(len(s.features), maxFeatures)]
	for _, f := range features {
		for c, text := range f.Cases {
			a.add(text, func(input core.Bindings) bool { return f.Of(input).Is(int64(c)) })
		}
		if f.Cases == nil {
			a.compare(f, constants...)
		}
	}
	for i, f := range features {
		if f.Cases == nil {
			unlike := func(g inputs.Feature) bool { return g.Cases != nil || g.Length != f.Length }
			a.compare(f, slices.DeleteFunc(slices.Clone(features[i+1:]), unlike)...)
		}
	}
	amounts := inputs.Amounts(features)
	for i, f := range amounts[:min(len(amounts), 4)] {
		for _, g := range amounts[:i] {
			operand := func(h inputs.Feature) bool { return h.Name == f.Name || h.Name == g.Name }
			others := slices.DeleteFunc(slices.Clone(amounts), operand)
			a.compare(inputs.Combine(g, "+", f), append(others, constants...)...)
			a.compare(inputs.Combine(g, "-", f), constants...)
		}
	}
	return a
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

// at returns the atlas with atoms for the values in one input too, since a threshold need not be written anywhere.
func (a *atlas) at(input core.Bindings, features []inputs.Feature, constants []core.Int) *atlas {
	wider := &atlas{a.rows, slices.Clone(a.atoms)}
	for _, f := range features[:min(len(features), maxFeatures)] {
		if f.Cases == nil {
			wider.compare(f, constant(f.Of(input)))
			wider.remainders(f, input, constants)
		}
	}
	for i, b := range input {
		if b.Var.T.Kind == core.KindData || b.Var.T.Kind == core.KindChar {
			same := func(other core.Bindings) bool { return core.EqualValues(b.Value, other[i].Value) }
			wider.add(input[i:i+1].String(), same)
		}
	}
	return wider
}

// remainders adds atoms for what f leaves on input when divided by 2 or by a constant.
func (a *atlas) remainders(f inputs.Feature, input core.Bindings, constants []core.Int) {
	moduli := slices.DeleteFunc(slices.Clone(constants), func(n core.Int) bool { return n.Cmp(core.IntOf(2)) <= 0 })
	for _, m := range append([]core.Int{core.IntOf(2)}, moduli[:min(len(moduli), 8)]...) {
		rest := func(input core.Bindings) core.Int {
			_, r := f.Of(input).DivMod(m)
			return r
		}
		own, text := rest(input), fmt.Sprint(f.Name, " % ", m)
		if own.Sign() != 0 && !m.Is(2) {
			a.add(text+" ≠ 0", func(other core.Bindings) bool { return rest(other).Sign() != 0 })
		}
		a.add(fmt.Sprint(text, " = ", own), func(other core.Bindings) bool { return rest(other).Cmp(own) == 0 })
	}
}

const maxAtoms = 3

// around returns a region that holds all of inside, and as little of outside as it can.
func (a *atlas) around(inside, outside *big.Int) (r conjunction) {
	candidates := slices.DeleteFunc(slices.Clone(a.atoms), func(c atom) bool { return !subset(inside, c.rows) })
	all := outside
	for len(r) < maxAtoms && outside.Sign() != 0 {
		// An atom must shut out a good part of what is left, and a later one must do clearly better.
		best, left := -1, size(outside)*4/5+1
		for i, c := range candidates {
			if n := size(and(c.rows, outside)); n < left {
				best, left = i, n*9/10
			}
		}
		if best < 0 {
			break
		}
		r, outside = append(r, candidates[best]), and(outside, candidates[best].rows)
	}
	return region.Widen(r, func(wider conjunction) bool { return wider.within(all).Cmp(outside) == 0 })
}

// split returns a few regions that together hold all of inside and none of
// outside, or nothing if it finds none.
func (a *atlas) split(inside, outside *big.Int) (regions []conjunction) {
	const maxRegions, shortlist = 4, 12
	for ; inside.Sign() != 0; inside = new(big.Int).AndNot(inside, regions[len(regions)-1].within(inside)) {
		var best conjunction
		covered := 0
		offer := func(r conjunction) {
			if n := size(r.within(inside)); n > covered && r.within(outside).Sign() == 0 {
				best, covered = r, n
			}
		}
		scores := map[*big.Int]int{}
		for _, c := range a.atoms {
			offer(conjunction{c})
			in := size(and(c.rows, inside))
			scores[c.rows] = 1000 * in * in / (in + size(and(c.rows, outside)) + 1)
		}
		promising := slices.Clone(a.atoms)
		slices.SortStableFunc(promising, func(x, y atom) int { return scores[y.rows] - scores[x.rows] })
		covered *= 2 // two atoms must do much better than one
		for _, first := range promising[:min(len(promising), shortlist)] {
			for _, second := range a.atoms {
				offer(conjunction{first, second})
			}
		}
		if best == nil || len(regions) == maxRegions {
			return nil
		}
		regions = append(regions, best)
	}
	return regions
}
