package diverge

import (
	"context"
	"slices"
	"sync"

	"github.com/tightspec/tightspec/analyze/code/runner"
	"github.com/tightspec/tightspec/core"
	"github.com/tightspec/tightspec/verdict"
)

// observed is the evidence of what real code did on an input. It is for what this file has had run twice.
func observed(input core.Bindings) verdict.Evidence {
	return verdict.Witnessed(verdict.ByReplay, input)
}

// A doubt is an input on which an implementation gave two different outcomes.
type doubt struct {
	impl          *implementation
	input         core.Bindings
	first, second runner.Outcome
}

const (
	repeats = 300 // rows of the sample that are run again
	// witnessRepeats makes it unlikely that a coin falls the same way each time.
	witnessRepeats = 16
)

// repeat runs each result in rows again, last first, and returns a doubt for
// each implementation that does not give it. With strict, not even a time-out will do.
func (s *search) repeat(ctx context.Context, rows []Row, strict bool) (doubts []doubt) {
	asked, again := make([][]Row, len(s.impls)), make([][]runner.Outcome, len(s.impls))
	var calls sync.WaitGroup
	for i, impl := range s.impls {
		var batch []core.Bindings
		for _, row := range slices.Backward(rows) {
			if row.Cells[i].Answered() {
				asked[i], batch = append(asked[i], row), append(batch, row.Input)
			}
		}
		m := s.exploring()
		if strict {
			m = manner{}
		}
		calls.Go(func() { again[i] = impl.call(ctx, batch, m) })
	}
	calls.Wait()
	for i, impl := range s.impls {
		for k, row := range asked[i] {
			first, second := row.Cells[i].Outcome, again[i][k]
			changed := second.Kind == runner.WrongType
			if second.Answered() {
				changed = !s.judge.same(row.Input, first, second)
			}
			if changed || strict && !second.Answered() {
				doubts = append(doubts, doubt{impl, row.Input, first, second})
				break
			}
		}
	}
	return doubts
}

// confirm runs all that will be shown again, in fresh processes.
func (s *search) confirm(ctx context.Context, groups []group, breaches []breach, violations []violation) []doubt {
	var witnesses []Row
	for _, g := range groups {
		witnesses = append(witnesses, g.row)
	}
	for _, b := range breaches {
		witnesses = append(witnesses, b.row)
	}
	for _, v := range violations {
		witnesses = append(witnesses, v.calls...)
	}
	cheap := slices.DeleteFunc(slices.Clone(witnesses), func(r Row) bool {
		return slices.ContainsFunc(r.Cells, Cell.Costly)
	})
	for _, impl := range s.impls {
		if !impl.vetted {
			impl.reset()
		}
	}
	shown := slices.Concat(slices.Repeat(cheap, witnessRepeats), s.caseRows, witnesses)
	if doubts := s.repeat(ctx, shown, true); doubts != nil {
		return doubts
	}
	return s.repeat(ctx, s.sample(), false)
}

// sample returns the rows on which to test that implementations answer the same twice.
func (s *search) sample() []Row { return s.kept.spread(s.affordable(repeats)) }

// affordable returns n, or fewer calls if the code is too slow for that many.
func (s *search) affordable(n int) int {
	if s.outOfTime {
		return min(n, 1+s.counts.Run/10)
	}
	return n
}

// setAside names the implementations in doubt, and leaves them out from now on. It reports whether there were any.
func (r *run) setAside(doubts []doubt) bool {
	for _, d := range doubts {
		r.impls = slices.DeleteFunc(r.impls, func(impl *implementation) bool { return impl == d.impl })
		if d.impl.lost != nil {
			r.Errors = append(r.Errors, lostError(d.impl))
			continue
		}
		message := d.impl.Name + " does not answer the same twice, and was left out"
		evidence := observed(d.input)
		// A second call that was stopped shows only that the first cannot be confirmed.
		if d.second.Kind == runner.Stopped || d.second.Kind == runner.Skipped {
			evidence = verdict.Undecided(message)
		}
		result := r.ask(verdict.Repeatable, d.impl.Name, r.Function.Pos).On(evidence, "%s", message)
		first, second := d.first.Format(r.Function.Result.T), d.second.Format(r.Function.Result.T)
		result.Details = []string{"on " + show(d.input) + " it gave " + first + ", and then " + second}
		result.Witness = &verdict.Witness{Input: d.input}
		r.add(result)
	}
	return doubts != nil
}

func lostError(impl *implementation) *core.Error {
	return core.Errorf(impl.Pos, "%s could not be started again: %v", impl.Name, impl.lost)
}
