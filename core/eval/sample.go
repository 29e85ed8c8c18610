package eval

import (
	"math/rand/v2"
	"slices"

	"github.com/tightspec/tightspec/core"
)

// Constants are the literals that a formula and the user's definitions under it hold.
type Constants struct {
	Numbers []core.Int // ascending, without repeats
	Chars   []core.Int
	Floats  []core.Float
	Others  []*core.Lit
}

// ConstantsOf collects the constants of t.
func ConstantsOf(t core.Term) Constants {
	var c Constants
	core.WalkDeep(t, func(d *core.Def) bool { return !d.Library || testsCharacter(d) }, func(t core.Term) {
		if lit, ok := t.(*core.Lit); ok {
			c.note(lit.Value, lit.T)
			if lit.T.Kind == core.KindData {
				c.Others = append(c.Others, lit)
			}
		}
	})
	c.Numbers, c.Chars = sortedSet(c.Numbers), sortedSet(c.Chars)
	return c
}

// note adds the scalars inside v.
func (c *Constants) note(v core.Value, t *core.Type) {
	switch v := v.(type) {
	case core.Int:
		if t.Kind == core.KindChar {
			c.Chars = append(c.Chars, v)
		} else {
			c.Numbers = append(c.Numbers, v)
		}
	case core.Float:
		c.Floats = append(c.Floats, v)
	case *core.Node:
		for i, field := range t.Fields(v.Ctor) {
			c.note(v.Fields[i], field)
		}
	}
}

func sortedSet(ns []core.Int) []core.Int {
	slices.SortFunc(ns, core.Int.Cmp)
	return slices.CompactFunc(ns, func(a, b core.Int) bool { return a.Cmp(b) == 0 })
}

// A Sampler draws values that are small, near a formula's constants, or akin
// to values already chosen.
type Sampler struct {
	Constants
	Rand *rand.Rand
	// Size is about the largest length and magnitude to draw, constants aside.
	Size int

	onlyKnown bool // the characters of the value at hand are all among Chars
	partsLeft int  // of the value at hand; past them, each part is the default of its type
	shapes    shapes
	drawable  map[*shape]bool
}

// UsualSize is the Size of a new Sampler.
const UsualSize = 4

// NewSampler returns a seeded sampler for the variables of t.
func NewSampler(t core.Term, seed uint64) *Sampler {
	random := rand.New(rand.NewPCG(seed, 0))
	return &Sampler{Constants: ConstantsOf(t), Rand: random, Size: UsualSize, drawable: map[*shape]bool{}}
}

const (
	longestSample = 2000
	largestSample = 100_000 // parts
	// Nested options can branch faster than they end, so a constructor counts for this many parts.
	constructorParts = 20
)

func pick[T any](s *Sampler, from []T) T { return from[s.Rand.IntN(len(from))] }

func (s *Sampler) oneIn(n int) bool { return s.Rand.IntN(n) == 0 }

// Draw returns a value of t, perhaps made from parts of near; nil if t holds a type variable, or is unwieldy.
func (s *Sampler) Draw(t *core.Type, near core.Bindings) core.Value {
	if !s.canDraw(s.shapes.of(t)) {
		return nil
	}
	s.partsLeft = largestSample
	s.onlyKnown = len(s.Chars) > 0 && s.oneIn(2)
	return s.draw(s.shapes.of(t), near, s.Size, true)
}

func (s *Sampler) canDraw(t *shape) bool {
	can, known := s.drawable[t]
	if !known {
		can = !t.HasParam() && !t.Unwieldy()
		s.drawable[t] = can
	}
	return can
}

// Input draws a value for each of vars; nil if one has none.
func (s *Sampler) Input(vars []*core.Var) core.Bindings {
	input := core.Bindings{}
	for _, v := range vars {
		value := s.Draw(v.T, input)
		if value == nil {
			return nil
		}
		input = append(input, core.Binding{Var: v, Value: value})
	}
	return input
}

func (s *Sampler) draw(of *shape, near core.Bindings, size int, outermost bool) core.Value {
	t := of.Type
	s.partsLeft--
	if s.partsLeft < 0 {
		return defaultOf(t)
	}
	if len(near) > 0 && t.Kind != core.KindFunc && s.oneIn(2) {
		b := pick(s, near)
		if v := s.partOf(b.Value, b.Var.T, t); v != nil {
			s.partsLeft -= core.Parts(v, largestSample)
			return s.Vary(v, t)
		}
	}
	switch t.Kind {
	case core.KindBool:
		return core.Bool(s.oneIn(2))
	case core.KindInt, core.KindNat:
		return s.number(t)
	case core.KindChar:
		if len(s.Chars) > 0 && s.onlyKnown {
			return pick(s, s.Chars)
		}
		if len(s.Chars) > 0 && s.oneIn(2) {
			return s.Vary(pick(s, s.Chars), t)
		}
		return core.IntOf(int64(pick(s, []rune("aaaabbbccA0 zZ9.é"))))
	case core.KindFloat:
		return s.float()
	case core.KindFunc:
		return s.function(t)
	case core.KindData, core.KindParam:
	}
	if len(s.Others) > 0 && s.oneIn(3) {
		if lit := pick(s, s.Others); lit.T.Equal(t) {
			return lit.Value
		}
	}
	if t.Is(core.ListData) {
		return s.list(of, near, size, outermost)
	}
	if size <= 0 && of.recursive {
		return defaultOf(t)
	}
	s.partsLeft -= constructorParts
	node := &core.Node{Ctor: s.Rand.IntN(len(t.Ctors()))}
	for _, field := range of.fields[node.Ctor] {
		inner := size
		if field.leadsBack {
			inner = min(size-1, 3)
		}
		node.Fields = append(node.Fields, s.draw(field.shape, near, inner, outermost && inner == size))
	}
	return node
}

func (s *Sampler) number(t *core.Type) core.Int {
	n := core.IntOf(s.Rand.Int64N(int64(s.Size) + 1))
	switch {
	case len(s.Numbers) > 0 && s.oneIn(2):
		n = pick(s, s.Numbers)
		if other := pick(s, s.Numbers); s.oneIn(5) {
			quotient, _ := n.DivMod(other)
			n = pick(s, []core.Int{n.Add(other), n.Sub(other), quotient, n.Mul(other)})
		}
		n = n.Plus(s.Rand.Int64N(3) - 1)
	case s.oneIn(10):
		n = core.IntOf(s.Rand.Int64N(int64(s.Size*s.Size*4) + 1))
	}
	if t.Kind == core.KindNat {
		return n.Abs()
	}
	if s.oneIn(4) {
		return n.Neg()
	}
	return n
}

func (s *Sampler) list(t *shape, near core.Bindings, size int, outermost bool) core.Value {
	length := s.Rand.IntN(max(size, 0) + 1)
	if outermost && len(s.Numbers) > 0 && s.oneIn(6) {
		if n, small := pick(s, s.Numbers).Small(); small && 0 < n && n <= longestSample {
			length = int(n) + s.Rand.IntN(3) - 1
		}
	}
	elems := make([]core.Value, length)
	for i := range elems {
		if s.partsLeft < 0 {
			elems = elems[:i]
			break
		}
		if i > 0 && s.oneIn(4) {
			elems[i] = pick(s, elems[:i])
			s.partsLeft -= core.Parts(elems[i], largestSample)
		} else {
			elems[i] = s.draw(t.element().shape, near, min(size-1, 3), false)
		}
	}
	if s.oneIn(4) {
		sortNumbers(elems)
	}
	return core.SequenceOf(t.Type, elems)
}

func sortNumbers(elems []core.Value) {
	slices.SortStableFunc(elems, func(a, b core.Value) int {
		x, _ := a.(core.Int)
		y, _ := b.(core.Int)
		return x.Cmp(y)
	})
}

// function draws a constant function, an argument as it is, or a test of an argument.
func (s *Sampler) function(t *core.Type) core.Value {
	params := core.VarsOf("x", t.Params())
	result := func() core.Term { return core.Literal(s.draw(s.shapes.of(t.Result()), nil, 2, false), t.Result()) }
	body, p := result(), pick(s, params)
	switch {
	case p.T.Equal(t.Result()) && s.oneIn(2):
		body = p
	case p.T.Kind != core.KindFunc && s.oneIn(2):
		at := core.Literal(s.draw(s.shapes.of(p.T), nil, 2, false), p.T)
		body = &core.If{Cond: core.Eq(p, at), Then: result(), Else: body}
	}
	return &core.Lambda{Params: params, Body: body}
}

// partOf returns a random part of v that has type want, or its length; or nil.
func (s *Sampler) partOf(v core.Value, t, want *core.Type) core.Value {
	if t.Equal(want) {
		return v
	}
	if n, ok := v.(core.Int); ok && t.Numeric() && want.Numeric() {
		return n.Abs()
	}
	node, ok := v.(*core.Node)
	if !ok || len(node.Fields) == 0 {
		return nil
	}
	if t.Is(core.ListData) {
		elems := core.Elements(t, v)
		if want.Numeric() && s.oneIn(3) {
			return core.IntOf(int64(len(elems)))
		}
		return s.partOf(pick(s, elems), t.Args[0], want)
	}
	i := s.Rand.IntN(len(node.Fields))
	return s.partOf(node.Fields[i], t.Fields(node.Ctor)[i], want)
}

// Vary returns v, or v with one small change.
func (s *Sampler) Vary(v core.Value, t *core.Type) core.Value {
	switch v := v.(type) {
	case core.Int:
		next := v.Plus(pick(s, []int64{0, 0, 1, -1}))
		if t.Values().Contains(next) && (t.Kind != core.KindChar || core.ValidChar(next)) {
			return next
		}
	case core.Float:
		return s.varyFloat(v)
	case *core.Node:
		if t.Is(core.ListData) {
			return core.SequenceOf(t, s.rearrange(core.Elements(t, v), t.Args[0]))
		}
		if len(v.Fields) > 0 {
			i, fields := s.Rand.IntN(len(v.Fields)), slices.Clone(v.Fields)
			fields[i] = s.Vary(fields[i], t.Fields(v.Ctor)[i])
			return &core.Node{Ctor: v.Ctor, Fields: fields}
		}
	}
	return v
}

func (s *Sampler) rearrange(elems []core.Value, elem *core.Type) []core.Value {
	if len(elems) == 0 {
		return nil
	}
	i, j := s.Rand.IntN(len(elems)), s.Rand.IntN(len(elems))
	switch s.Rand.IntN(9) {
	case 0:
		slices.Reverse(elems)
	case 1:
		sortNumbers(elems)
	case 2:
		elems[i], elems[j] = elems[j], elems[i]
	case 3:
		elems[i] = elems[j]
	case 4:
		elems[i] = s.Vary(elems[i], elem)
	case 5:
		return slices.Delete(elems, i, i+1)
	case 6:
		return append(elems, elems[i])
	}
	return elems
}
