package diverge

import (
	"cmp"
	"slices"

	"github.com/samber/lo"

	"github.com/tightspec/tightspec/analyze/code/runner"
	"github.com/tightspec/tightspec/analyze/diverge/inputs"
	"github.com/tightspec/tightspec/core"
)

// A store keeps a bounded sample of rows for each pattern. Inputs that lie
// alike among the constants compete for one place, so a disagreement at a single
// point is not crowded out by a common one.
type store struct {
	features []inputs.Feature
	marks    []core.Int // ascending
	buckets  []*bucket  // in order of first appearance
}

type bucket struct {
	pattern string
	count   int
	rows    []Row
	places  map[uint64]bool
}

const (
	maxPatterns = 64
	maxMarks    = 48
	// The places for each pattern of disagreement, and for agreement.
	places, agreeingPlaces = 400, 2000
)

func newStore(features []inputs.Feature, constants []core.Int) *store {
	marks := slices.Clone(constants[:min(len(constants), maxMarks)])
	slices.SortFunc(marks, core.Int.Cmp)
	return &store{features: features, marks: marks}
}

// cell is equal for inputs whose features lie alike among the constants and each other.
func (s *store) cell(input core.Bindings) (hash uint64) {
	var previous core.Int
	for _, f := range s.features {
		n := f.Of(input)
		rank, exact := slices.BinarySearchFunc(s.marks, n, core.Int.Cmp)
		if exact {
			rank = -1 - rank
		}
		hash = inputs.Mix(inputs.Mix(inputs.Mix(hash, int64(rank)), int64(n.BitLen()/2)), int64(n.Cmp(previous)))
		if small, _ := n.Small(); len(s.features) <= 2 || f.Cases != nil {
			hash = inputs.Mix(hash, small&7)
		}
		previous = n
	}
	return hash >> 16
}

func (s *store) add(row Row) {
	pattern := row.pattern()
	i := slices.IndexFunc(s.buckets, func(b *bucket) bool { return b.pattern == pattern })
	if i < 0 && len(s.buckets) >= maxPatterns {
		return
	} else if i < 0 {
		i, s.buckets = len(s.buckets), append(s.buckets, &bucket{pattern: pattern, places: map[uint64]bool{}})
	}
	b, size := s.buckets[i], uint64(places)
	b.count++
	if pattern == "" {
		size = agreeingPlaces
	}
	place := s.cell(row.Input) % size
	if !b.places[place] {
		b.places[place], b.rows = true, append(b.rows, row)
	}
}

func (s *store) all() []Row {
	return lo.FlatMap(s.buckets, func(b *bucket, _ int) []Row { return b.rows })
}

// spread returns about n rows from all patterns, none of which cost a process.
func (s *store) spread(n int) (rows []Row) {
	unfit := func(c Cell) bool { return c.Costly() || c.Kind == runner.Skipped }
	for _, b := range s.buckets {
		for i := 0; i < len(b.rows); i += 1 + len(b.rows)*len(s.buckets)/n {
			if !slices.ContainsFunc(b.rows[i].Cells, unfit) {
				rows = append(rows, b.rows[i])
			}
		}
	}
	return rows
}

func lighter(a, b Row) int { return cmp.Compare(inputs.Weight(a.Input), inputs.Weight(b.Input)) }
