package diverge

import (
	"context"
	"errors"
	"fmt"
	"slices"

	"github.com/tightspec/tightspec/analyze/code/runner"
	"github.com/tightspec/tightspec/core"
	"github.com/tightspec/tightspec/verdict"
)

// Conform runs the function of a Lean file against the spec that was read from
// it. The verdict is refuted or unknown, as testing proves nothing. A call that
// gives no value breaks no clause, since in Lean's logic every call has one.
func Conform(ctx context.Context, spec *core.Spec, o Options) (verdict.Result, error) {
	f := spec.Only()
	r := newRun(spec, o)
	unknown := func(format string, args ...any) verdict.Result {
		format = "its body does not translate, and " + format
		return r.judged(r.draft(verdict.Conforms, f.Var.Name, f.Pos, format, args...))
	}
	impl := &implementation{Implementation: Implementation{f.Var.Name, f.Pos}}
	err := Check(spec)
	if err == nil {
		impl.runner, err = runner.Open(ctx, f.Pos.File, runner.Options{Spec: spec, Timeout: o.Timeout, Lean: o.Lean})
	}
	if fault, ok := errors.AsType[*core.Error](err); ok {
		return unknown("Lean cannot run it: %s", fault.Message), nil
	} else if err != nil {
		return verdict.Result{}, err
	}
	defer impl.close()
	r.impls = []*implementation{impl}
	r.collectHints()
	s := newSearch(r)
	s.explore(ctx)
	gaveNoValue := func(b breach) bool { return b.row.Cells[0].Kind != runner.Returned }
	breaches := slices.DeleteFunc(s.breaches(ctx), gaveNoValue)
	violations := s.testLaws(ctx)
	var found verdict.Draft
	switch {
	case len(breaches)+len(violations) == 0:
		answered := s.tallies[0].kinds[runner.Returned].count
		return unknown("Lean ran it on %d inputs without a fault, which proves nothing", answered), ctx.Err()
	case s.confirm(ctx, nil, breaches, violations) != nil:
		return unknown("when Lean runs it, it does not answer the same twice"), ctx.Err()
	case len(breaches) > 0:
		found = s.breach(breaches[0])
	default:
		found = s.violation(violations[0])
	}
	how := fmt.Sprintf("the body of %s does not translate, so Lean ran its compiled code", f.Var.Name)
	found.Pos, found.Details = f.Pos, append(found.Details, how)
	return r.judged(found), ctx.Err()
}
