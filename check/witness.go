package check

import (
	"cmp"
	"fmt"
	"slices"

	"github.com/samber/lo"

	"github.com/tightspec/tightspec/core"
	"github.com/tightspec/tightspec/core/words"
	"github.com/tightspec/tightspec/decide"
	"github.com/tightspec/tightspec/verdict"
)

func (p *pass) hasAuxiliary() bool {
	return slices.ContainsFunc(p.Functions, func(f *core.Function) bool { return f.Auxiliary })
}

// sameSetting reports whether two solutions may be compared: they have the same auxiliary functions.
func (p *pass) sameSetting(one, other verdict.Solution) bool {
	for i, f := range p.Functions {
		if f.Auxiliary && !core.Same(one.Fns[i], other.Fns[i]) {
			return false
		}
	}
	return true
}

// twoFunctions reports two proved solutions, and the search that found where they differ, if they may be compared.
func (s *study) twoFunctions(one, other verdict.Solution, differ verdict.Evidence) (verdict.Draft, bool) {
	if !s.sameSetting(one, other) {
		return s.r, false
	}
	return s.differing(one, other, differ).refute(s.r, finding{one: one, other: other, differ: differ}), true
}

// differing returns the function in which two solutions differ, on the example of a search for that.
func (q comparison) differing(one, other verdict.Solution, differ verdict.Evidence) *target {
	return lo.FindOrElse(q.compared, q.compared[0], func(t *target) bool {
		return decide.Replay(t.differ(one.Fns, other.Fns), differ.Example()).Outcome() == verdict.Found
	})
}

// refute reports that t is not determined.
func (t *target) refute(r verdict.Draft, found finding) verdict.Draft {
	flaws := []verdict.Evidence{found.other.Breach}
	if len(found.assumes) == 0 {
		flaws = append(flaws, found.one.Breach)
	}
	message := t.f.Var.Name + " is not determined"
	if len(found.decoders) > 0 {
		message += ": its round trip with " + words.List(found.decoders) + " leaves the format open"
	}
	r = r.On(verdict.Exhibit(found.differ, flaws...), "%s", message)
	r.Witness, r.Details = t.show(found, "another")
	one, other, input := found.one.Fns, found.other.Fns, r.Witness.Input
	switch {
	case len(found.decoders) > 0:
		r.Question = "must anything else read what " + t.f.Var.Name + " writes? If so, what is the format?"
	case found.narrow, t.large():
		r.Question = t.questionAt(input)
	default:
		r.Question = t.question(input, t.differ(one, other), t.post, t.call(one), t.call(other))
	}
	return t.ifSeen(assuming(r, found.assumes), one)
}

// show returns a finding as a witness, and in words.
func (t *target) show(found finding, label string) (*verdict.Witness, []string) {
	input, resultType := found.differ.Example().Only(t.f.Params), t.f.Result.T
	w := &verdict.Witness{Input: input, ResultType: resultType, Functions: []verdict.Solution{found.one, found.other}}
	lines := []string{words.On(input) + "two functions that meet the spec differ"}
	if a, b := t.valueOf(found.one.Fns, input), t.valueOf(found.other.Fns, input); a != nil && b != nil {
		w.Results = []core.Value{a, b}
		lines = []string{allowsBoth(input, a, b, resultType)}
	}
	return w, slices.Concat(lines, t.describe("one solution", found.one), t.describeSecond(label, found.other))
}

// assuming marks a refutation with the checks that it takes to hold.
func assuming(r verdict.Draft, checks []string) verdict.Draft {
	if r.Verdict() != verdict.Refuted {
		return r
	}
	r.Assumes = checks
	if slices.Contains(checks, verdict.Conforms) {
		r.Details = append(r.Details, "this assumes that the implementation meets the spec, which is not proved: "+
			"either it does not, or the spec is open")
	} else if slices.Contains(checks, verdict.Realizable) {
		r.Details = append(r.Details, "this assumes that some function meets the spec, which is not proved: "+
			"either none does, or the spec is open")
	}
	return r
}

// candidate returns r as unknown, with the first patch that passed every test, if one did.
func (s *patcher) candidate(r verdict.Draft) (verdict.Draft, bool) {
	for _, each := range s.survivors {
		tests := s.tests(each.trial)
		found := s.finding(each.trial, verdict.Evidence{})
		if tests == 0 || s.unfit || found.differ.Outcome() != verdict.Found {
			continue
		}
		r = r.Unknown("a second function passed every test, and was not proved to meet the spec")
		w, lines := s.t.show(*found, "the candidate")
		unread := lo.Map(s.Unread(), func(o core.Omission, _ int) string { return o.Name })
		r.Candidate = &verdict.Candidate{Witness: *w, Tests: tests, Unread: unread}
		if w.Results != nil {
			lines[0] = words.On(w.Input) + "the spec seems to allow " + both(w.Results[0], w.Results[1], w.ResultType)
		}
		why := cmp.Or(each.why.Reason(), "it holds for "+each.why.Bound())
		r.Details = append(lines, fmt.Sprintf("it passed %s that reached the change; the proof stood at %s: %s",
			words.Counted(tests, "test"), each.stood.clause.Name, why))
		return r, true
	}
	return r, false
}
