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
func (c *Constants) note(v core.Value, t *core.Type) { kindOf(t).note(c, t, v) }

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
	return s.draw(s.shapes.of(t), place{near, s.Size, true})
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

// A place is where in an input a value is drawn.
type place struct {
	near      core.Bindings // chosen already
	size      int
	outermost bool // it is inside no list, tree or function
}

func (s *Sampler) draw(t *shape, at place) core.Value {
	s.partsLeft--
	if s.partsLeft < 0 {
		return defaultOf(t.Type)
	}
	if len(at.near) > 0 && s.oneIn(2) {
		b := pick(s, at.near)
		if v := s.partOf(b.Value, b.Var.T, t.Type); v != nil {
			s.partsLeft -= core.Parts(v, largestSample)
			return s.Vary(v, t.Type)
		}
	}
	return t.kind.draw(s, t, at)
}

// Vary returns v, or v with one small change.
func (s *Sampler) Vary(v core.Value, t *core.Type) core.Value { return kindOf(t).vary(s, t, v) }

// partOf returns a random part of v that has type want, or its length; or nil.
func (s *Sampler) partOf(v core.Value, t, want *core.Type) core.Value {
	if t.Equal(want) {
		return v
	}
	if n, ok := v.(core.Int); ok && t.Numeric() && want.Numeric() {
		return n.Abs()
	}
	if l, ok := v.(*core.Lambda); ok {
		return s.partOfTable(l, t, want)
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
