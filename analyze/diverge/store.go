package diverge

import (
	"cmp"
	"slices"

	"github.com/tightspec/tightspec/analyze/diverge/inputs"
	"github.com/tightspec/tightspec/analyze/diverge/runner"
	"github.com/tightspec/tightspec/core"
)

// A store keeps a bounded sample of rows for each pattern. Inputs that lie
// alike among the constants compete for one place, so a disagreement at a single
// point is not crowded out by a common one.
type store struct {
	features []inputs.Feature
	marks    []core.Int // ascending
	heaps    []*heap    // in order of first appearance
}

type heap struct {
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
	i := slices.IndexFunc(s.heaps, func(h *heap) bool { return h.pattern == pattern })
	if i < 0 && len(s.heaps) >= maxPatterns {
		return
	} else if i < 0 {
		i, s.heaps = len(s.heaps), append(s.heaps, &heap{pattern: pattern, places: map[uint64]bool{}})
	}
	h, size := s.heaps[i], uint64(places)
	if h.count++; pattern == "" {
		size = agreeingPlaces
	}
	place := s.cell(row.Input) % size
	if !h.places[place] {
		h.places[place], h.rows = true, append(h.rows, row)
	}
}

func (s *store) all() (rows []Row) {
	for _, h := range s.heaps {
		rows = append(rows, h.rows...)
	}
	return rows
}

// spread returns about n rows from all patterns, none of which cost a process.
func (s *store) spread(n int) (rows []Row) {
	for _, h := range s.heaps {
		for i := 0; i < len(h.rows); i += 1 + len(h.rows)*len(s.heaps)/n {
			if !slices.ContainsFunc(h.rows[i].Cells, func(c Cell) bool { return c.Costly() || c.Kind == runner.Skipped }) {
				rows = append(rows, h.rows[i])
			}
		}
	}
	return rows
}

func lighter(a, b Row) int { return cmp.Compare(inputs.Weight(a.Input), inputs.Weight(b.Input)) }
