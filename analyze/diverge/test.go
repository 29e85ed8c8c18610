package diverge

import (
	"context"
	"slices"

	"github.com/tightspec/tightspec/analyze/code/runner"
	"github.com/tightspec/tightspec/core"
	"github.com/tightspec/tightspec/verdict"
)

// Test runs each implementation of the options against a spec that Check accepts and that has passed
// check.Validate. Its conforms is refuted or unknown, as testing proves nothing. Errors are as for Run.
func Test(ctx context.Context, spec *core.Spec, o Options) (*Comparison, error) {
	r := newRun(spec, o)
	loaded, err := r.load(ctx, nil)
	defer closeAll(loaded)
	if err != nil {
		return nil, err
	}
	r.solve(ctx)
	for _, impl := range loaded {
		r.impls = []*implementation{impl}
		r.collectHints()
		if found, answers := newSearch(r).test(ctx, spec.Tests); answers {
			r.add(found)
		}
	}
	r.reportStops(loaded)
	return &r.Comparison, ctx.Err()
}

func closeAll(impls []*implementation) {
	for _, impl := range impls {
		impl.close()
	}
}

// test returns the draft of conforms for the search's one implementation, and adds a result for each
// of the tests that it fails. There is no draft if the implementation does not answer the same twice.
func (s *search) test(ctx context.Context, tests []core.Clause) (found verdict.Draft, repeatable bool) {
	impl := s.impls[0]
	s.explore(ctx)
	breaches, violations, failures := s.breaches(ctx), s.testLaws(ctx), s.failures(ctx, tests)
	if s.setAside(s.confirm(ctx, nil, breaches, slices.Concat(violations, failures))) {
		return found, false
	}
	s.remarkOn(0, nil)
	s.remarkOnInputs()
	if s.counts.Run == 0 {
		s.Reject(impl.Pos, "%s was not run: no input was found that meets the preconditions", impl.Name)
	}
	for _, v := range failures {
		failed := s.violation(v)
		failed.Check, failed.Subject = verdict.Test, v.law.Name+" on "+impl.Name
		failed.Message, failed.Details = impl.Name+" fails the test "+v.law.Name, failed.Details[1:]
		s.add(failed)
	}
	var drafts []verdict.Draft
	for _, b := range breaches {
		drafts = append(drafts, s.breach(b))
	}
	for _, v := range violations {
		drafts = append(drafts, s.violation(v))
	}
	if drafts == nil {
		const format = "it broke no clause on %d inputs, which proves nothing"
		return s.draft(verdict.Conforms, impl.Name, s.Function.Pos, format, s.counts.Compared), true
	}
	found = drafts[0]
	for _, other := range drafts[1:] {
		clause := other.Witness.Clauses[0]
		found.Witness.Clauses = append(found.Witness.Clauses, clause)
		found.Details = append(found.Details, "on "+show(other.Witness.Input)+" it also breaks "+clause)
	}
	return found, true
}

// failures returns the tests that the search's one implementation fails.
func (s *search) failures(ctx context.Context, tests []core.Clause) (all []violation) {
	for _, test := range tests {
		t, _ := lift(s.Function, core.Statement{Body: test.Term}) // a test is one call, on values
		for _, v := range s.violations(ctx, 0, t, []core.Bindings{nil}) {
			v.law = test
			all = append(all, v)
		}
		if raised, ok := s.raises(ctx, t); ok {
			all = append(all, violation{law: test, calls: []Row{raised}})
		}
	}
	return all
}

// raises makes the call of a test, and reports whether that gives no value.
func (s *search) raises(ctx context.Context, test trial) (Row, bool) {
	if len(test.calls) != 1 {
		return Row{}, false
	}
	input, ok := s.inputOf(test.calls[0], nil)
	if !ok {
		return Row{}, false
	}
	row := s.rows(ctx, []core.Bindings{input}, manner{})[0]
	return row, row.Cells[0].Kind == runner.Raised
}
