package diverge

import (
	"cmp"
	"context"
	"maps"
	"slices"
	"strings"

	"github.com/bits-and-blooms/bitset"

	"github.com/tightspec/tightspec/analyze/diverge/inputs"
	"github.com/tightspec/tightspec/core/region"
)

// A group is the disagreements that seem to have one cause.
type group struct {
	row    Row      // the smallest
	region []string // conditions that hold of all of them that were kept
	// label, if set, says why the row is only shown, and asks no question of its own.
	label string
}

// group sorts the disagreements by who sides with whom, and then by region.
func (s *search) group(ctx context.Context) (groups []group) {
	buckets := slices.DeleteFunc(slices.Clone(s.kept.buckets), func(b *bucket) bool { return b.pattern == "" })
	if len(buckets) == 0 {
		return nil
	}
	slices.SortStableFunc(buckets, func(a, b *bucket) int {
		return cmp.Or(cmp.Compare(complexity(a.rows[0]), complexity(b.rows[0])), cmp.Compare(b.count, a.count))
	})
	var causes []Row
	for _, b := range buckets {
		row := slices.MinFunc(b.rows, lighter)
		if combines(row, causes) {
			groups = append(groups, group{row: row, label: "combined"})
		} else {
			causes = append(causes, s.shrink(ctx, row, func(r Row) bool { return r.pattern() == b.pattern }))
		}
	}
	var asked []group
	for _, row := range causes {
		asked = append(asked, s.locate(ctx, row)...)
	}
	const maxCombined = 6
	return append(asked, groups[:min(len(groups), maxCombined)]...)
}

// complexity puts rows in which all answered, and which have few sides, first.
func complexity(row Row) (n int) {
	for _, c := range row.Cells {
		if c.Side == NoSide {
			n += len(row.Cells)
		}
	}
	return n + row.sides(func(Cell) bool { return true })
}

// combines reports whether each pair that row parts is parted by one of causes
// that parts no other pair, fails nowhere else, and is open if row is.
func combines(row Row, causes []Row) bool {
	union, failed, want := bitset.New(0), bitset.New(0), parted(row, row)
	for _, cause := range causes {
		pairs := parted(cause, row)
		if want.IsSuperSet(pairs) && failing(row).IsSuperSet(failing(cause)) && cause.open() == row.open() {
			union.InPlaceUnion(pairs)
			failed.InPlaceUnion(failing(cause))
		}
	}
	return union.IsSuperSet(want) && failed.IsSuperSet(failing(row))
}

// failing returns the set of implementations that raised or crashed.
func failing(row Row) *bitset.BitSet {
	set := bitset.New(uint(len(row.Cells)))
	for i, c := range row.Cells {
		set.SetTo(uint(i), c.Failed())
	}
	return set
}

// parted returns the set of pairs of implementations that differ in row, of those that also answered in other.
func parted(row, other Row) *bitset.BitSet {
	pairs := bitset.New(0)
	for i, a := range row.Cells {
		for j, b := range row.Cells[:i] {
			if a.Side != b.Side && min(a.Side, b.Side, other.Cells[i].Side, other.Cells[j].Side) != NoSide {
				pairs.Set(uint(i*len(row.Cells) + j))
			}
		}
	}
	return pairs
}

// locate returns the groups that have the pattern of smallest: one, unless its
// rows fall cleanly into separate regions.
func (s *search) locate(ctx context.Context, smallest Row) (groups []group) {
	pattern := smallest.pattern()
	a := s.outline(ctx, smallest)
	for k, r := range a.parts {
		belongs := func(row Row) bool {
			holds := func(r region.Region) bool { return a.holds(r, row) }
			return row.pattern() == pattern && slices.IndexFunc(a.parts, holds) == k
		}
		members := append(slices.Clone(a.rows), smallest)
		members = slices.DeleteFunc(members, func(row Row) bool { return !belongs(row) })
		least := s.shrink(ctx, slices.MinFunc(members, lighter), belongs)
		groups = append(groups, group{row: least, region: a.describe(r)})
	}
	if groups != nil {
		return groups
	}
	if len(a.whole) == 0 && a.vague {
		a = s.byNearMisses(ctx, a, smallest)
	}
	whole, vague := a.whole, a.vague
	telling := func(condition string) bool {
		return !strings.Contains(condition, "≠") || strings.Contains(condition, " % ")
	}
	if !a.holds(whole, smallest) || vague && !slices.ContainsFunc(a.describe(whole), telling) {
		whole = nil
	}
	groups = []group{{row: smallest, region: a.describe(whole)}}
	if vague {
		groups = append(groups, s.otherCharacters(ctx, a.rows, smallest)...)
	}
	return groups
}

// otherCharacters returns a few more rows with the pattern of first, each
// without the telling characters of those before. Text has many causes of
// disagreement that no region describes.
func (s *search) otherCharacters(ctx context.Context, rows []Row, first Row) (more []group) {
	const maxMore = 4
	telling := func(row Row) string {
		return strings.Map(func(r rune) rune {
			if r == 'a' || r == 'b' {
				return -1
			}
			return r
		}, inputs.Text(row.Input))
	}
	for seen, row := "", first; telling(row) != "" && len(more) < maxMore; {
		seen += telling(row)
		novel := func(r Row) bool { return r.pattern() == first.pattern() && !strings.ContainsAny(telling(r), seen) }
		rows = slices.DeleteFunc(slices.Clone(rows), func(r Row) bool { return !novel(r) })
		if len(rows) == 0 {
			break
		}
		row = s.shrink(ctx, slices.MinFunc(rows, lighter), novel)
		more = append(more, group{row: row, label: "also"})
	}
	return more
}

// A breach is the smallest row in which an implementation breaks a clause.
type breach struct {
	impl   int
	clause string
	row    Row
}

func (s *search) breaches(ctx context.Context) (all []breach) {
	for i := range s.impls {
		broken := s.tallies[i].broken
		for _, clause := range slices.Sorted(maps.Keys(broken)) {
			breaks := func(r Row) bool { return slices.Contains(r.Cells[i].Broken, clause) }
			all = append(all, breach{i, clause, s.shrink(ctx, broken[clause].row, breaks)})
		}
	}
	return all
}
