package inputs

import (
	"iter"
	"slices"

	"github.com/samber/lo"

	"github.com/tightspec/tightspec/analyze/code/source"
	"github.com/tightspec/tightspec/core"
	"github.com/tightspec/tightspec/core/eval"
)

// A stage yields candidates, which may repeat or miss the preconditions.
type stage = eval.Candidates

// smallest yields all small inputs, by growing size.
func (g *Generator) smallest(yield func(core.Bindings) bool) {
	if eval.Enumerable(g.vars) {
		eval.Smallest(g.vars, eval.Growing(300, 2))(yield)
	}
}

// pool returns values of t that are made of constants exactly as they are written.
func (g *Generator) pool(t *core.Type) (values []core.Value) {
	for _, lit := range g.hints.others {
		if lit.T.Equal(t) {
			values = append(values, lit.Value)
		}
	}
	elem, sequence := t.Sequence()
	switch {
	case t.Kind == core.KindBool:
		return []core.Value{core.Bool(false), core.Bool(true)}
	case t.Numeric():
		for _, n := range g.hints.Numbers {
			if t.Values().Contains(n) {
				values = append(values, n)
			}
		}
	case t.Kind == core.KindFloat:
		values = slices.AppendSeq(values, eval.Enumerate(t, 1))
		for _, f := range g.hints.floats {
			values = append(values, f)
		}
	case t.Kind == core.KindChar:
		for _, c := range g.hints.chars {
			values = append(values, c)
		}
	case t.Is(core.StringData):
		for _, s := range g.hints.strings {
			values = append(values, core.StringOf(s))
		}
	case sequence && !elem.Recursive():
		values = append(values, core.SequenceOf(t, nil))
		for _, e := range g.pool(elem) {
			values = append(values, core.SequenceOf(t, []core.Value{e}))
		}
	case t.Recursive():
		return append(values, g.draw(t, supply{}, 0), g.draw(t, supply{}, 2))
	default:
		for ctor := range t.Ctors() {
			for fields := range g.product(t.Fields(ctor), maxPool) {
				values = append(values, &core.Node{Ctor: ctor, Fields: fields})
			}
		}
	}
	return values
}

const maxPool = 5000

// product yields every choice from the pools of types or, if those are more than limit, that many at random.
func (g *Generator) product(types []*core.Type, limit int) iter.Seq[[]core.Value] {
	pools, total := make([][]core.Value, len(types)), 1
	for i, t := range types {
		pools[i] = g.pool(t)
		total = min(total*len(pools[i]), limit+1)
	}
	return func(yield func([]core.Value) bool) {
		for n := range min(total, limit) {
			chosen := make([]core.Value, len(pools))
			for i, pool := range pools {
				chosen[i] = pool[n%len(pool)]
				n /= len(pool)
				if total > limit {
					chosen[i] = pick(g, pool)
				}
			}
			if !yield(chosen) {
				return
			}
		}
	}
}

// constants yields the combinations of constants.
func (g *Generator) constants(limit int) stage {
	return func(yield func(core.Bindings) bool) {
		for values := range g.product(core.TypesOf(g.vars), limit) {
			bind := func(v *core.Var, i int) core.Binding { return core.Binding{Var: v, Value: values[i]} }
			if !yield(lo.Map(g.vars, bind)) {
				return
			}
		}
	}
}

// phrases yields inputs made of constants that stand together in a text, as
// those of `if a == 17 and xs == [3, 1, 4]` do.
func (g *Generator) phrases(yield func(core.Bindings) bool) {
	for round := 0; len(g.hints.phrases) > 0; round++ {
		for _, phrase := range g.hints.phrases {
			for start := range phrase {
				window := slices.Clone(phrase[start:min(start+maxPhrase, len(phrase))])
				if round%3 == 2 {
					window = window[:min(len(window), 2+g.rand.IntN(5))]
					g.rand.Shuffle(len(window), func(i, j int) { window[i], window[j] = window[j], window[i] })
				}
				if !yield(g.input(g.reciting(window))) {
					return
				}
			}
		}
	}
}

const maxPhrase = 32

// reciting supplies literals in order, and random leaves after them.
func (g *Generator) reciting(literals []source.Literal) supply {
	next := func(quoted bool) (source.Literal, bool) {
		i := slices.IndexFunc(literals, func(l source.Literal) bool { return l.Quoted == quoted })
		if i < 0 {
			return source.Literal{}, false
		}
		l := literals[i]
		literals = slices.Delete(literals, i, i+1)
		return l, true
	}
	return supply{
		number: func() core.Int {
			if l, ok := next(false); ok {
				return l.Number
			}
			return g.number()
		},
		text: func() string {
			if l, ok := next(true); ok {
				return l.String
			}
			return g.text()
		},
		length: func() int { return g.rand.IntN(min(len(literals), pick(g, []int{4, 8, maxPhrase})) + 1) },
	}
}

const longest = 2000

// lengths yields inputs whose collections are about as long as a constant.
func (g *Generator) lengths(yield func(core.Bindings) bool) {
	for _, n := range g.hints.Numbers {
		length, ok := n.Small()
		for try := 0; ok && 8 <= length && length <= longest && try < 9; try++ {
			count := core.Int{}
			s := supply{length: func() int { return int(length) + try%3 - 1 }, number: g.small}
			if try >= 6 {
				s.number = func() core.Int { count = count.Plus(1); return count }
			}
			if !yield(g.input(s)) {
				return
			}
		}
	}
}

// boundaries yields inputs on which a feature, or a sum, difference or product
// of features, is at a constant or next to it.
func (g *Generator) boundaries(yield func(core.Bindings) bool) {
	amounts := lo.Slice(amountsOf(g.vars), 0, MaxAmounts)
	measures := slices.Clone(amounts)
	for i, f := range amounts {
		for _, h := range amounts[:i] {
			measures = append(measures, combine(h, "+", f), combine(h, "-", f), combine(f, "-", h), combine(h, "*", f))
		}
		if i >= 2 {
			sum := combine(amounts[i-2], "+", amounts[i-1])
			measures = append(measures, combine(sum, "+", f), combine(sum, "-", f))
		}
	}
	for round := 0; len(measures) > 0; round++ {
		targets, offset := g.hints.Numbers, []int64{0, 0, -1, 1}[round%4]
		if round%4 == 1 {
			targets = g.hints.related
		}
		for i, m := range measures {
			if round%4 == 1 && i >= len(amounts) {
				break
			}
			for _, target := range targets {
				if !yield(g.aim(m, target.Plus(offset))) {
					return
				}
			}
		}
	}
}

// aim tries a few times to make a valid input on which m is target. A measure
// is linear in each number, so one step tells how far to move it.
func (g *Generator) aim(m Feature, target core.Int) (input core.Bindings) {
	for try := range 12 {
		input = g.base()
		if try%2 == 1 {
			input = g.input(supply{number: func() core.Int {
				part, _ := target.Mul(core.IntOf(g.rand.Int64N(40))).DivMod(core.IntOf(20))
				return part
			}})
		}
		numbers := Numbers(input)
		for _, i := range g.rand.Perm(len(numbers))[:min(len(numbers), 4)] {
			slope := m.Of(WithNumber(input, i, numbers[i].Plus(1))).Sub(m.Of(input))
			steps, _ := target.Sub(m.Of(input)).DivMod(slope)
			if moved := WithNumber(input, i, numbers[i].Add(steps)); m.Of(moved).Cmp(target) == 0 && g.Meets(moved) {
				return moved
			}
		}
	}
	return input
}

// base returns an input that was valid, or a random one.
func (g *Generator) base() core.Bindings {
	if len(g.valid) > 0 && !g.oneIn(3) {
		return pick(g, g.valid)
	}
	return g.input(supply{})
}

// random yields fresh inputs, and variations on valid ones.
func (g *Generator) random(yield func(core.Bindings) bool) {
	for more := len(g.vars) > 0; more; {
		switch length := g.rand.IntN(7); g.rand.IntN(6) {
		case 0:
			more = yield(g.input(supply{}))
		case 1:
			more = yield(g.input(supply{length: func() int { return length }}))
		case 2:
			more = yield(g.sampler.Input(g.vars))
		default:
			more = yield(g.vary(g.base()))
		}
	}
}
