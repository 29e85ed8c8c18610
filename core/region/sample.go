package region

import (
	"slices"

	"github.com/bits-and-blooms/bitset"
	"github.com/samber/lo"

	"github.com/tightspec/tightspec/core"
	"github.com/tightspec/tightspec/core/eval"
)

// Rows is a set of a sample's inputs, by their index.
type Rows = *bitset.BitSet

// A Sample finds regions that part some of its inputs from others, out of the conditions that it was given.
// What such a region says is true of the sample, and a guess about anything else.
type Sample struct {
	inputs     []core.Bindings
	fuel       int         // for one condition on one input
	conditions []core.Term // the earlier are preferred
	rows       map[core.Term]Rows
	values     map[core.Term][]core.Int // of the numbers that were compared
}

// NewSample returns a sample with no conditions yet.
func NewSample(inputs []core.Bindings, fuel int) Sample {
	return Sample{inputs: inputs, fuel: fuel, rows: map[core.Term]Rows{}, values: map[core.Term][]core.Int{}}
}

// Clone returns a sample to which conditions can be added without adding them to s.
func (s Sample) Clone() Sample {
	s.conditions = slices.Clone(s.conditions)
	return s
}

// Where returns the rows that member accepts.
func (s Sample) Where(member func(i int) bool) Rows {
	rows := bitset.New(uint(len(s.inputs)))
	for i := range s.inputs {
		rows.SetTo(uint(i), member(i))
	}
	return rows
}

// Add adds a condition.
func (s *Sample) Add(condition core.Term) {
	s.conditions = append(s.conditions, condition)
	s.rows[condition] = s.Where(func(i int) bool { return Region{condition}.Holds(s.inputs[i], s.fuel) })
}

// Compare adds and returns a = b, a < b, a > b, a ≥ b, a ≤ b and a ≠ b, for numbers that have a value on every input.
// It evaluates each number once, however often it is compared.
func (s *Sample) Compare(a, b core.Term) []core.Term {
	x, y := s.valuesOf(a), s.valuesOf(b)
	sign := func(want int) Rows { return s.Where(func(i int) bool { return x[i].Cmp(y[i]) == want }) }
	equal, less, greater := sign(0), sign(-1), sign(1)
	all := []core.Term{
		core.Eq(a, b), core.NewPrim(core.OpLt, a, b), core.NewPrim(core.OpLt, b, a),
		core.NewPrim(core.OpLe, b, a), core.NewPrim(core.OpLe, a, b), core.Not(core.Eq(a, b)),
	}
	for i, rows := range []Rows{equal, less, greater, less.Complement(), greater.Complement(), equal.Complement()} {
		s.rows[all[i]] = rows
	}
	s.conditions = append(s.conditions, all...)
	return all
}

func (s Sample) valuesOf(number core.Term) []core.Int {
	if s.values[number] == nil {
		s.values[number] = lo.Map(s.inputs, func(input core.Bindings, _ int) core.Int {
			v, _ := eval.Run(number, input)
			return v.(core.Int)
		})
	}
	return s.values[number]
}

// Within returns those of rows that are in r, which is made of the sample's conditions.
func (s Sample) Within(r Region, rows Rows) Rows {
	for _, condition := range r {
		rows = rows.Intersection(s.rows[condition])
	}
	return rows
}

// count returns how many of rows meet a condition.
func (s Sample) count(condition core.Term, rows Rows) uint {
	return rows.IntersectionCardinality(s.rows[condition])
}

// Enclose returns a region of a few conditions that holds all of inside, and as little of outside as it can.
func (s Sample) Enclose(inside, outside Rows) (r Region) {
	const longest = 3
	candidates := lo.Filter(s.conditions, func(c core.Term, _ int) bool { return s.rows[c].IsSuperSet(inside) })
	all := outside
	for len(r) < longest && outside.Any() {
		// A condition must shut out a good part of what is left, and a later one must do clearly better.
		var best core.Term
		left := outside.Count()*4/5 + 1
		for _, c := range candidates {
			if n := s.count(c, outside); n < left {
				best, left = c, n*9/10
			}
		}
		if best == nil {
			break
		}
		r, outside = append(r, best), outside.Intersection(s.rows[best])
	}
	return r.Widen(func(wider Region) bool { return s.Within(wider, all).Equal(outside) })
}

// Split returns a few regions that together hold all of inside and none of outside, or nothing if it finds none.
func (s Sample) Split(inside, outside Rows) (regions []Region) {
	const maxRegions, shortlist = 4, 12
	for inside.Any() {
		var best Region
		var covered uint
		offer := func(r Region) {
			if n := s.Within(r, inside).Count(); n > covered && s.Within(r, outside).None() {
				best, covered = r, n
			}
		}
		scores := map[core.Term]int{}
		for _, c := range s.conditions {
			offer(Region{c})
			in := s.count(c, inside)
			scores[c] = int(1000 * in * in / (in + s.count(c, outside) + 1))
		}
		promising := slices.Clone(s.conditions)
		slices.SortStableFunc(promising, func(x, y core.Term) int { return scores[y] - scores[x] })
		covered *= 2 // two conditions must do much better than one
		for _, first := range promising[:min(len(promising), shortlist)] {
			for _, second := range s.conditions {
				offer(Region{first, second})
			}
		}
		if best == nil || len(regions) == maxRegions {
			return nil
		}
		regions, inside = append(regions, best), inside.Difference(s.Within(best, inside))
	}
	return regions
}
