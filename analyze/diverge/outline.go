package diverge

import (
	"context"
	"slices"

	"github.com/samber/lo"

	"github.com/tightspec/tightspec/analyze/diverge/inputs"
	"github.com/tightspec/tightspec/core"
	"github.com/tightspec/tightspec/core/region"
)

// An outline says where the rows of one pattern lie.
type outline struct {
	*atlas
	whole region.Region // holds them all
	vague bool          // and others too
	// parts, if whole is vague, hold them all and no other. There may be none such.
	parts []region.Region
}

// The limits on testing an outline.
const (
	maxRedrawings = 5
	fewestRows    = 8 // fewer have much in common by chance
	maxProbes     = 48
	maxNeighbours = 1024
	maxNumbers    = 12 // in an input whose neighbours are tried
)

// outline returns that of the pattern of a row. A condition may fit the sample by chance, and name
// a constant that has no part in the disagreement. So inputs just across its edge are run, and
// the outline is drawn again if the disagreement goes on there.
func (s *search) outline(ctx context.Context, smallest Row) (o outline) {
	var strays []Row
	for range maxRedrawings {
		o = s.draw(smallest, strays)
		more := slices.Concat(s.strays(ctx, o, smallest, o.whole), s.strays(ctx, o, smallest, o.parts...))
		if len(more) == 0 {
			return o
		}
		strays = append(strays, more...)
	}
	return outline{atlas: o.atlas, vague: true}
}

func (s *search) draw(smallest Row, strays []Row) outline {
	pattern := smallest.pattern()
	a := s.newAtlas(pattern, strays).at(smallest.Input, s.hints.Numbers)
	inside := a.Where(func(i int) bool { return a.rows[i].pattern() == pattern })
	// A row that parts the same pairs and more may have this cause among others, and tells nothing.
	outside := a.Where(func(i int) bool {
		row := a.rows[i]
		return !parted(row, smallest).IsSuperSet(parted(smallest, row)) || !failing(smallest).Equal(failing(row))
	})
	o := outline{atlas: a, whole: a.Enclose(inside, outside)}
	o.vague = a.Within(o.whole, outside).Any()
	if o.vague {
		o.parts = a.Split(inside, outside)
	}
	if o.vague && inside.Count() < fewestRows {
		o.whole = nil
	}
	return o
}

// strays returns rows with the pattern of smallest that lie just outside all the regions.
func (s *search) strays(ctx context.Context, o outline, smallest Row, regions ...region.Region) []Row {
	if len(regions) == 0 || len(regions[0]) == 0 {
		return nil
	}
	pattern := smallest.pattern()
	beyond := func(input core.Bindings) bool {
		within := func(r region.Region) bool { return o.holds(r, Row{Input: input}) }
		return !slices.ContainsFunc(regions, within) && s.generator.Meets(input)
	}
	rows := s.neighbours(ctx, o, pattern, 2, s.affordable(maxProbes), beyond)
	return slices.DeleteFunc(rows, func(row Row) bool { return row.pattern() != pattern })
}

// byNearMisses redraws an outline that no condition fits, since most inputs agree for reasons that none
// can state. It looks only at the inputs that agree one step away from a disagreement.
func (s *search) byNearMisses(ctx context.Context, o outline, smallest Row) outline {
	pattern := smallest.pattern()
	near := s.neighbours(ctx, o, pattern, 1, s.affordable(maxNeighbours), s.generator.Meets)
	a := s.newAtlas(pattern, near).at(smallest.Input, s.hints.Numbers)
	inside := a.Where(func(i int) bool { return a.rows[i].pattern() == pattern })
	misses := a.Where(func(i int) bool { return i >= len(a.rows)-len(near) && a.rows[i].pattern() == "" })
	if inside.Count() < fewestRows || misses.Count() < fewestRows {
		return o
	}
	return outline{atlas: a, whole: a.Enclose(inside, misses), vague: true}
}

// neighbours runs about n of the inputs that keep accepts, and in which one number is a step off a row of the pattern.
func (s *search) neighbours(ctx context.Context, o outline, pattern string, step int64, n int,
	keep func(core.Bindings) bool) []Row {
	var probes []core.Bindings
	for _, row := range o.rows {
		numbers := inputs.Numbers(row.Input)
		if row.pattern() != pattern || len(numbers) > maxNumbers {
			continue
		}
		for i, number := range numbers {
			for _, by := range []int64{-step, step} {
				if near := inputs.WithNumber(row.Input, i, number.Plus(by)); keep(near) {
					probes = append(probes, near)
				}
			}
		}
	}
	stride := 1 + len(probes)/n
	probes = lo.Filter(probes, func(_ core.Bindings, i int) bool { return i%stride == 0 })
	return s.rows(ctx, probes, s.exploring())
}
