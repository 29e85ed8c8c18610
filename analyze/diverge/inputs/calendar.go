package inputs

import (
	"slices"
	"time"

	"github.com/samber/lo"

	"github.com/tightspec/tightspec/analyze/code/wire"
	"github.com/tightspec/tightspec/core"
	"github.com/tightspec/tightspec/core/eval"
)

// A span is the values that a field of a date or a time can have.
type span struct{ least, most int64 }

var calendar = map[string]span{
	"year": {1, 9999}, "month": {1, 12}, "day": {1, 31},
	"hour": {0, 23}, "minute": {0, 59}, "second": {0, 59}, "microsecond": {0, 999_999},
}

// Years at which calendars go wrong: leap years, centuries, and the start of Unix time.
var awkwardYears = []int64{1900, 1969, 1970, 1999, 2000, 2023, 2024, 2025, 2100}

// isMoment reports whether t is a structure of nothing but the fields of a date or a time.
func isMoment(t *core.Type) bool {
	if wire.KindOf(t) != wire.Record || len(t.Fields(0)) < 2 {
		return false
	}
	known := func(name string) bool { return lo.HasKey(calendar, wire.Fold(name)) }
	return lo.EveryBy(wire.FieldNames(t.Ctors()[0]), known) && lo.EveryBy(t.Fields(0), (*core.Type).Numeric)
}

// withRealDates mends the dates and times of most inputs. Few numbers make a date by chance,
// and the rest are left for code that is meant to judge them.
func (g *Generator) withRealDates(input core.Bindings) core.Bindings {
	if !g.dated || g.oneIn(32) {
		return input
	}
	earlier := map[*core.Data]core.Value{}
	mended, _ := eval.Rewrite(input, func(v core.Value, t *core.Type) core.Value {
		if !isMoment(t) {
			return nil
		}
		// Code that compares two dates has its boundary where they are equal.
		if earlier[t.Data] == nil || !g.oneIn(4) {
			earlier[t.Data] = g.realMoment(v.(*core.Node), t)
		}
		return earlier[t.Data]
	})
	return mended
}

// realMoment keeps each field that can be, and draws the others, often from the ends of their spans.
func (g *Generator) realMoment(v *core.Node, t *core.Type) core.Value {
	names := lo.Map(wire.FieldNames(t.Ctors()[0]), func(name string, _ int) string { return wire.Fold(name) })
	values := map[string]int64{"year": 2024, "month": 1}
	for i, name := range names {
		s := calendar[name]
		n, small := v.Fields[i].(core.Int).Small()
		if !small || n < s.least || n > s.most {
			n = pick(g, []int64{s.least, s.most, s.least + g.rand.Int64N(s.most-s.least+1)})
		}
		values[name] = n
	}
	if slices.Contains(names, "year") && g.oneIn(2) {
		values["year"] = pick(g, awkwardYears)
	}
	lastDay := time.Date(int(values["year"]), time.Month(values["month"]+1), 0, 0, 0, 0, 0, time.UTC).Day()
	values["day"] = min(values["day"], int64(lastDay))
	return &core.Node{Fields: lo.Map(names, func(name string, _ int) core.Value { return core.IntOf(values[name]) })}
}
