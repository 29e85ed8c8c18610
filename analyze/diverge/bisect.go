package diverge

import (
	"context"
	"math/rand/v2"
	"slices"

	"github.com/tightspec/tightspec/analyze/code/runner"
	"github.com/tightspec/tightspec/analyze/diverge/inputs"
	"github.com/tightspec/tightspec/core"
)

// A line moves one number of an input, and closes in on the place where one
// implementation changes its behaviour. Thresholds that are computed, and so
// written nowhere, are found this way, and the others are run on both sides of them.
type line struct {
	base   core.Bindings
	number int // which of the input's numbers moves
	impl   int
	// straight follows the result for as long as it keeps its first slope.
	// Otherwise the line takes the half in which the result moves further.
	straight bool

	near, far point
	slope     core.Int
	steps     int // the first finds the slope, the second the far end, and the rest halve
	next      core.Int
}

type point struct {
	at      core.Int
	outcome runner.Outcome // Skipped outside the preconditions
}

const maxLines = 48

// bisect follows so many lines at once, until about budget inputs have been run.
func (s *search) bisect(ctx, clock context.Context, budget, width int) {
	random := rand.New(rand.NewPCG(s.Decide.Seed, 2))
	unfit := func(r Row) bool { return inputs.Weight(r.Input) > 400 || inputs.Numbers(r.Input) == nil }
	bases := slices.DeleteFunc(s.kept.spread(1000), unfit)
	var lines []*line
	for started := 0; len(bases) > 0 && clock.Err() == nil; {
		const stepsALine = 20
		for ; len(lines) < width && started*stepsALine < budget; started++ {
			lines = append(lines, newLine(random, bases[random.IntN(len(bases))]))
		}
		if len(lines) == 0 {
			return
		}
		var batch []core.Bindings
		var asking []*line
		for _, l := range lines {
			if input := inputs.WithNumber(l.base, l.number, l.next); s.generator.Meets(input) {
				batch, asking = append(batch, input), append(asking, l)
			}
		}
		rows := s.rows(ctx, batch, s.exploring())
		lines = slices.DeleteFunc(lines, func(l *line) bool {
			i := slices.Index(asking, l)
			if i < 0 {
				return !l.advance(runner.Outcome{})
			}
			s.admit(rows[i])
			return !l.advance(rows[i].Cells[l.impl].Outcome)
		})
	}
}

func newLine(random *rand.Rand, base Row) *line {
	numbers := inputs.Numbers(base.Input)
	l := &line{
		base:     base.Input,
		number:   random.IntN(len(numbers)),
		impl:     random.IntN(len(base.Cells)),
		straight: random.IntN(2) == 0,
	}
	l.near = point{numbers[l.number], base.Cells[l.impl].Outcome}
	distance := 2 + random.Int64N(inputs.Reach>>(4*random.IntN(3)))
	if random.IntN(3) == 0 {
		distance = -distance
	}
	l.far.at = l.near.at.Plus(distance)
	l.next = l.near.at.Add(l.direction())
	return l
}

func (l *line) direction() core.Int { return core.IntOf(int64(l.far.at.Cmp(l.near.at))) }

// advance takes the outcome at l.next, and reports whether there is a next place again.
func (l *line) advance(outcome runner.Outcome) bool {
	p := point{l.next, outcome}
	l.steps++
	switch l.steps {
	case 1:
		if rise, ok := difference(l.near, p); ok && l.straight {
			l.slope = rise.Mul(l.direction())
		}
		l.next = l.far.at
		return true
	case 2:
		l.far = p
		if l.continues(p) {
			return false
		}
	default:
		if l.continues(p) || !l.straight && l.steeperBeyond(p) {
			l.near = p
		} else {
			l.far = p
		}
	}
	l.next, _ = l.near.at.Add(l.far.at).DivMod(core.IntOf(2))
	return l.far.at.Sub(l.near.at).BitLen() > 1
}

// continues reports whether p is where the near end would lead.
func (l *line) continues(p point) bool {
	if rise, ok := difference(l.near, p); ok {
		return rise.Cmp(l.slope.Mul(p.at.Sub(l.near.at))) == 0
	}
	here, near := p.outcome, l.near.outcome
	return here.Kind == near.Kind && (here.Kind != runner.Returned || core.EqualValues(here.Value, near.Value))
}

func (l *line) steeperBeyond(p point) bool {
	before, ok := difference(l.near, p)
	beyond, also := difference(p, l.far)
	return ok && (!also || beyond.Abs().Cmp(before.Abs()) > 0)
}

// difference returns how far the result moves from a to b, if both are numbers.
func difference(a, b point) (core.Int, bool) {
	x, ok := a.outcome.Value.(core.Int)
	y, also := b.outcome.Value.(core.Int)
	return y.Sub(x), ok && also
}
