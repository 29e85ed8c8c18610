package diverge

import (
	"fmt"
	"maps"
	"slices"

	"github.com/tightspec/tightspec/check"
	"github.com/tightspec/tightspec/diverge/runner"
)

// remarkOn reports the calls of one implementation that gave nothing to compare.
func (s *search) remarkOn(i int) {
	impl, t := s.impls[i], s.tallies[i]
	instance := func(kind runner.Kind) string {
		e := t.kinds[kind]
		return fmt.Sprintf("%d of %d inputs, such as %s: %s", e.count, s.counts.Run, show(e.row.Input), e.row.Cells[i].Reason)
	}
	if impl.lost != nil {
		s.Errors = append(s.Errors, lostError(impl))
	}
	if t.kinds[runner.WrongType].count > 0 {
		s.Errors = append(s.Errors, remark(impl.Pos, "%s returns the wrong type on %s", impl.Name, instance(runner.WrongType)))
	}
	switch refused := t.kinds[runner.Refused].count; {
	case refused > 0 && refused == s.counts.Run:
		s.Errors = append(s.Errors, remark(impl.Pos, "%s cannot be given %s", impl.Name, instance(runner.Refused)))
	case refused > 0:
		s.Warnings = append(s.Warnings, remark(impl.Pos, "%s was not compared on %s", impl.Name, instance(runner.Refused)))
	case t.kinds[runner.Returned].count == 0 && t.kinds[runner.Raised].count > 0:
		s.Warnings = append(s.Warnings, remark(impl.Pos, "%s never returned: it raised on %s", impl.Name, instance(runner.Raised)))
	}
	if stopped := t.kinds[runner.Stopped]; stopped.count > 0 {
		r := s.result(Answers, impl.Name, s.Function.Pos, "%s was stopped on %s", impl.Name, instance(runner.Stopped))
		r.Witness, stopped.row.Label = &check.Witness{Input: stopped.row.Input}, "stopped"
		s.Results, s.Rows = append(s.Results, r), append(s.Rows, stopped.row)
	}
	if skipped := t.kinds[runner.Skipped].count; skipped > 0 && impl.lost == nil {
		s.Warnings = append(s.Warnings, remark(impl.Pos, "%s was not run on %d of %d inputs, after others had crashed it or passed its limits",
			impl.Name, skipped, s.counts.Run))
	}
	for _, clause := range slices.Sorted(maps.Keys(t.unjudged)) {
		s.Notes = append(s.Notes, remark(impl.Pos, "%s could not be evaluated on %d results of %s", clause, t.unjudged[clause], impl.Name))
	}
}

func (s *search) remarkOnSearch() {
	if c := s.counts; c.narrow() {
		s.Warnings = append(s.Warnings, remark(s.spec.Requires[0].Pos, "the preconditions discarded %d of %d generated inputs, "+
			"so little was tested: give some that meet them with --cases", c.Discarded, c.Tried))
	}
	if s.outOfTime {
		s.Warnings = append(s.Warnings, remark(s.spec.Pos, "the search ended after %v and %d inputs: raise --time-limit for more", s.Budget, s.counts.Run))
	}
	if s.judge.undecided > 0 {
		s.Warnings = append(s.Warnings, remark(s.spec.UpTo.Pos, "up_to could not be evaluated on %d pairs of results, which were counted as the same", s.judge.undecided))
	}
}
