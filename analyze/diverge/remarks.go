package diverge

import (
	"context"
	"fmt"
	"maps"
	"slices"

	"github.com/samber/lo"

	"github.com/tightspec/tightspec/analyze/code/runner"
	"github.com/tightspec/tightspec/check"
	"github.com/tightspec/tightspec/core"
	"github.com/tightspec/tightspec/verdict"
)

// reportStops gives a result for each implementation, compared or left out, that had a call stopped.
func (r *run) reportStops(impls []*implementation) {
	for _, impl := range impls {
		stop := impl.stop
		if stop == nil {
			continue
		}
		result := r.ask(verdict.Answers, impl.Name, r.Function.Pos)
		result.Witness = &verdict.Witness{Input: stop.input}
		result.Details = []string{"on " + show(stop.input) + " it " + stop.first.Reason}
		if !impl.hangs() {
			r.add(result.Unknown("%s passed a limit, and answered on a second try", impl.Name))
			continue
		}
		result.Details = append(result.Details, "alone in a fresh process, it "+stop.second.Reason)
		r.add(result.On(observed(stop.input), "%s gave no result within the limits, in two tries", impl.Name))
	}
}

// remarkOn reports the calls of one implementation that gave nothing to compare.
// They are an error, unless a finding about it already fails the run. Raising on every input always is.
func (s *search) remarkOn(i int, groups []group) {
	impl, t := s.impls[i], s.tallies[i]
	instance := func(kind runner.Kind) string {
		e := t.kinds[kind]
		input, reason := show(e.row.Input), e.row.Cells[i].Reason
		return fmt.Sprintf("%d of %d inputs, such as %s: %s", e.count, s.counts.Run, input, reason)
	}
	for _, guess := range impl.guesses() {
		s.Note(impl.Pos, "%s", guess)
	}
	gaps := &s.Errors
	if impl.hangs() || slices.ContainsFunc(groups, func(g group) bool { return g.row.Cells[i].Failed() }) {
		gaps = &s.Warnings
	}
	if impl.lost != nil {
		s.Errors = append(s.Errors, lostError(impl))
	}
	if t.kinds[runner.WrongType].count > 0 {
		s.Reject(impl.Pos, "%s returns the wrong type on %s", impl.Name, instance(runner.WrongType))
	}
	switch refused := t.kinds[runner.Refused].count; {
	case refused > 0 && refused == s.counts.Run:
		s.Reject(impl.Pos, "%s cannot be given %s", impl.Name, instance(runner.Refused))
	case refused > 0:
		s.Warn(impl.Pos, "%s was not compared on %s", impl.Name, instance(runner.Refused))
	}
	verbs := map[runner.Kind]string{runner.Raised: "raised", runner.Crashed: "crashed", runner.Stopped: "was stopped"}
	for _, kind := range slices.Sorted(maps.Keys(verbs)) {
		if t.kinds[runner.Returned].count == 0 && t.kinds[kind].count > 0 {
			const format = "%s never returned: it %s on %s"
			list := lo.Ternary(kind == runner.Stopped, gaps, &s.Errors)
			*list = append(*list, core.Errorf(impl.Pos, format, impl.Name, verbs[kind], instance(kind)))
		}
	}
	if stopped := t.kinds[runner.Stopped]; stopped.count > 0 {
		stopped.row.Label = "stopped"
		s.Rows = append(s.Rows, stopped.row)
		// A body in the spec language is proved to end, so it is the evaluator that gave up.
		if impl.body != nil {
			r := s.ask(verdict.Answers, impl.Name, s.Function.Pos)
			r = r.Unknown("%s was stopped on %s", impl.Name, instance(runner.Stopped))
			r.Witness = &verdict.Witness{Input: stopped.row.Input}
			s.add(r)
			gaps = &s.Warnings
		}
	}
	if skipped := t.kinds[runner.Skipped].count; skipped > 0 && impl.lost == nil && !s.sampling {
		const format = "%s was not run on %d of %d inputs, after others had crashed it or " +
			"passed its limits: rule those out under [requires], or raise --call-timeout"
		*gaps = append(*gaps, core.Errorf(impl.Pos, format, impl.Name, skipped, s.counts.Run))
	}
	for _, clause := range slices.Sorted(maps.Keys(t.unjudged)) {
		s.Note(impl.Pos, "%s could not be evaluated on %d results of %s", clause, t.unjudged[clause], impl.Name)
	}
}

// remarkOnCases gives an error for each of the user's cases that some implementation was not compared on.
// A hang and a result of the wrong type are reported already.
func (s *search) remarkOnCases() {
	for k, row := range s.caseRows {
		for i, cell := range row.Cells {
			impl := s.impls[i]
			if cell.Kind == runner.Refused || cell.Kind == runner.Stopped && !impl.hangs() {
				s.Reject(s.cases[k].Pos, "%s was not compared on the case %s: %s",
					impl.Name, show(row.Input), cell.Reason)
			}
		}
	}
}

// explainEmptiness makes sure that a search which compared nothing fails the run.
func (s *search) explainEmptiness(ctx context.Context) {
	if s.counts.Run > 0 {
		if s.Errors == nil && !slices.ContainsFunc(s.impls, (*implementation).hangs) {
			s.Reject(s.spec.Pos, "nothing was compared: no input had two results")
		}
		return
	}
	for _, r := range check.NewInquiry(ctx, s.spec, s.decider).Satisfiable() {
		if r.Verdict() == verdict.Refuted {
			s.Results = append(s.Results, r)
			return
		}
	}
	s.Reject(s.spec.Pos,
		"no input was run: give some that meet the preconditions with --cases, or raise --inputs or --time-limit")
}

func (s *search) remarkOnInputs() {
	if c := s.counts; narrow(c) {
		s.Warn(s.Function.Requires[0].Pos, "the preconditions discarded %d of %d generated inputs, "+
			"so little was tested: give some that meet them with --cases", c.Discarded, c.Tried)
	}
	if s.outOfTime && !s.sampling {
		const format = "the search ended after %v and %d inputs: raise --time-limit for more"
		s.Warn(s.spec.Pos, format, s.Budget, s.counts.Run)
	}
}

func (s *search) remarkOnSearch() {
	s.remarkOnInputs()
	if s.judge.undecided == 0 {
		return
	}
	const format = "up_to could not be evaluated on %d pairs of different results"
	doubt := core.Errorf(s.Function.UpTo.Pos, format, s.judge.undecided)
	// The first result is about agreement. If it is unknown, those pairs may be the disagreement.
	if s.Results[0].Verdict() == verdict.Unknown {
		s.Errors = append(s.Errors, doubt)
	} else {
		s.Warnings = append(s.Warnings, doubt)
	}
}
