package inputs

import (
	"math"
	"slices"

	"github.com/tightspec/tightspec/core"
)

// A supply says where the leaves of a drawn value come from. A nil source is random.
type supply struct {
	number func() core.Int
	text   func() string
	length func() int // of the outermost lists and strings
}

func pick[T any](g *Generator, from []T) T { return from[g.rand.IntN(len(from))] }

func (g *Generator) oneIn(n int) bool { return g.rand.IntN(n) == 0 }

// input draws a value for each variable, in a random order.
func (g *Generator) input(s supply) core.Bindings {
	input, order := make(core.Bindings, len(g.vars)), g.rand.Perm(len(g.vars))
	if g.oneIn(2) {
		slices.Sort(order)
	}
	for _, i := range order {
		input[i] = core.Binding{Var: g.vars[i], Value: g.draw(g.vars[i].T, s, 3)}
	}
	return input
}

func (g *Generator) draw(t *core.Type, s supply, depth int) core.Value {
	switch {
	case t.Kind == core.KindBool:
		return core.Bool(g.oneIn(2))
	case t.Numeric():
		if s.number == nil {
			s.number = g.number
		}
		if t.Kind == core.KindNat {
			return s.number().Abs()
		}
		return s.number()
	case t.Kind == core.KindFloat:
		return g.sampler.Draw(t, nil)
	case t.Kind == core.KindChar:
		if s.text != nil {
			if runes := []rune(s.text()); len(runes) == 1 {
				return core.IntOf(int64(runes[0]))
			}
		}
		return g.char()
	case t.Is(core.StringData) && s.text != nil:
		return core.StringOf(s.text())
	case t.Is(core.StringData) && s.length == nil && g.oneIn(2):
		return core.StringOf(g.text())
	}
	if elem, ok := t.Sequence(); ok {
		return core.SequenceOf(t, g.elements(elem, s, depth))
	}
	if depth <= 0 && t.Recursive() {
		v, _ := core.Default(t)
		return v
	}
	node := &core.Node{Ctor: g.rand.IntN(len(t.Ctors()))}
	if t.Is(core.OptionData) && g.oneIn(2) {
		node.Ctor = core.Some
	}
	for _, field := range t.Fields(node.Ctor) {
		node.Fields = append(node.Fields, g.draw(field, s, depth-1))
	}
	return node
}

func (g *Generator) elements(elem *core.Type, s supply, depth int) []core.Value {
	length := g.rand.IntN(pick(g, []int{3, 4, 6, 10}))
	if s.length != nil {
		length, s.length = s.length(), nil
	} else if depth <= 0 && elem.Recursive() {
		length = 0
	} else if depth <= 1 {
		length = g.rand.IntN(4)
	}
	elems := make([]core.Value, length)
	for i := range elems {
		if i > 0 && s.number == nil && s.text == nil && g.oneIn(5) {
			elems[i] = pick(g, elems[:i])
		} else {
			elems[i] = g.draw(elem, s, depth-2)
		}
	}
	if elem.Numeric() && g.oneIn(4) {
		slices.SortFunc(elems, func(a, b core.Value) int { return a.(core.Int).Cmp(b.(core.Int)) })
	}
	return elems
}

// Reach is the largest magnitude of a random number. Larger ones come only from
// constants: else every comparison with a fixed-width language would be about overflow.
const Reach = 1_000_000

func (g *Generator) number() core.Int {
	switch g.rand.IntN(8) {
	case 0, 1:
		return g.around(pick(g, g.hints.Numbers))
	case 2:
		return g.around(pick(g, g.hints.related))
	case 3, 4:
		return g.small()
	}
	n := core.IntOf(int64(math.Pow(Reach, g.rand.Float64())))
	if g.oneIn(5) {
		return n.Neg()
	}
	return n
}

func (g *Generator) small() core.Int { return core.IntOf(g.rand.Int64N(13) - 2) }

func (g *Generator) around(n core.Int) core.Int { return n.Plus(pick(g, []int64{0, 0, 1, -1})) }

func (g *Generator) char() core.Int {
	switch g.rand.IntN(10) {
	case 0, 1, 2:
		return pick(g, g.hints.chars)
	case 3:
		return core.IntOf(int64(pick(g, []rune("\t\n\"\\éÉßİ日\u0301\u00a0٣😀"))))
	case 4, 5:
		return core.IntOf(' ' + g.rand.Int64N(95))
	}
	return core.IntOf(int64(pick(g, []rune("aaabbcAB01  "))))
}

// text draws a string constant, perhaps with something next to it.
func (g *Generator) text() string {
	code, _ := g.char().Small()
	s := pick(g, g.hints.strings)
	extra := pick(g, []string{pick(g, g.hints.strings), string(rune(code)), " ", g.number().String()})
	return pick(g, []string{s, s, s + extra, extra + s, extra + s + extra, extra})
}

// vary returns an input that differs a little from one known to be valid, and so often is too.
func (g *Generator) vary(input core.Bindings) core.Bindings {
	numbers := Numbers(input)
	if len(numbers) == 0 || g.oneIn(3) {
		out, i := slices.Clone(input), g.rand.IntN(len(input))
		out[i].Value = g.sampler.Draw(input[i].Var.T, input)
		return out
	}
	i, shift := g.rand.IntN(len(numbers)), g.number()
	if g.oneIn(5) && Weight(input) < 40*len(numbers) {
		return rewrite(input, func(n core.Int, _ *core.Type) core.Int { return n.Add(shift.Abs()) })
	}
	return WithNumber(input, i, pick(g, []core.Int{shift, g.around(pick(g, numbers)), numbers[i].Add(g.small())}))
}
