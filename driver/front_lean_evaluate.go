package driver

import (
	"cmp"
	"context"
	"fmt"
	"slices"

	"github.com/samber/lo"

	"github.com/tightspec/tightspec/core"
	"github.com/tightspec/tightspec/lean"
	"github.com/tightspec/tightspec/lean/evaluate"
	"github.com/tightspec/tightspec/lean/read"
	"github.com/tightspec/tightspec/report"
	"github.com/tightspec/tightspec/verdict"
)

// This file has Lean evaluate a target's own theorems, where their translation left a result open.

// An evaluation is the results of one target, as Lean settles more of them.
type evaluation struct {
	target  *read.Target
	results []verdict.Result
	selects func(check string) bool
	// blank stands for the target: it has the place and the premises of a result that is not there yet.
	blank verdict.Result
}

// tested reports whether our own evaluator can run a theorem on the user's function. It has then tried far more
// values than Lean's kernel could.
func (e *evaluation) tested(t read.Stated) bool {
	spec := e.target.Spec
	if t.Claim == nil || spec.Sample != nil || e.target.NeedsRunning() {
		return false
	}
	runs := func(f *core.Function) bool { return f.Own != nil && core.OpaqueUnder(f.Own) == "" }
	return lo.EveryBy(spec.Functions, runs) && core.OpaqueUnder(t.Claim.Formula()) == ""
}

// open returns the result of a check and a subject, if Lean's word could settle it.
func (e *evaluation) open(check, subject string) *verdict.Result {
	for i, r := range e.results {
		if r.Check == check && r.Subject == subject && r.Verdict() == verdict.Unknown && !r.Failed() {
			return &e.results[i]
		}
	}
	return nil
}

func (e *evaluation) refutes(check string) bool {
	return slices.ContainsFunc(e.results, func(r verdict.Result) bool {
		own := r.Subject == "" || r.Subject == e.blank.Function
		return own && r.Check == check && r.Verdict() == verdict.Refuted
	})
}

// ask returns a new result of the target, which is open.
func (e *evaluation) ask(check, subject string) *verdict.Result {
	draft := e.blank.Draft().Blank()
	draft.Check, draft.Subject = check, subject
	e.results = append(e.results, e.blank.Revised(draft))
	return &e.results[len(e.results)-1]
}

func (e *evaluation) run(ctx context.Context) error {
	breach, err := e.conforms(ctx)
	if err != nil || !e.target.SpeaksForItself() || e.refutes(verdict.Realizable) {
		return err
	}
	all := e.target.Stated()
	clean := lo.Filter(all, func(t read.Stated, _ int) bool { return t.Clean })
	broken := breach || e.refutes(verdict.Conforms)
	if err := e.gap(ctx, "", evaluate.Sought{Theorems: all}, broken); err != nil {
		return err
	}
	if err := e.gap(ctx, read.WithinHypotheses, evaluate.Sought{Theorems: all, Shared: true}, broken); err != nil {
		return err
	}
	return e.gap(ctx, read.ProvedTheorems, evaluate.Sought{Theorems: clean}, false)
}

// conforms seeks a counterexample to each theorem that has no clean proof, and reports whether it found one.
// Where the body is beyond the kernel too, as a loop with while is, Lean runs its compiled code.
func (e *evaluation) conforms(ctx context.Context) (bool, error) {
	subject, name := e.target.Subject(nil, false), e.blank.Function
	r := e.open(verdict.Conforms, name)
	isOwn := func(r verdict.Result) bool { return r.Check == verdict.Conforms && r.Subject == name }
	absent := !slices.ContainsFunc(e.results, isOwn)
	runs := e.target.NeedsRunning()
	wanted := e.selects(verdict.Conforms) && (r != nil || absent && runs)
	supports := e.open(verdict.Determined, "") != nil && (r != nil || absent) && e.target.SpeaksForItself()
	if !wanted && !supports || subject.Kind != "" || len(subject.Functions) != 1 {
		return false, nil
	}
	leaveOpen := func(format string, args ...any) {
		if wanted && r == nil {
			r = e.ask(verdict.Conforms, name)
			*r = r.Revised(r.Draft().Unknown("its body does not translate, and "+format, args...))
		}
	}
	// Such a precondition excuses the function where a theorem does not.
	if subject.Assumed != "" || len(subject.Settings.Requires) > 0 {
		leaveOpen("Lean cannot run it under preconditions that its theorems do not state")
		return false, nil
	}
	tests := 0
	for _, t := range lo.Reject(e.target.Stated(), func(t read.Stated, _ int) bool { return t.Clean || e.tested(t) }) {
		goal := evaluate.Counterexample(t.ID)
		goal.Function, goal.Run = subject.Functions[0].ID, runs
		options := evaluate.Options{Audit: t.File.Trust()}
		answers, err := evaluate.Search(ctx, t.File.Session(), []evaluate.Goal{goal}, options)
		if err != nil {
			return false, err
		}
		if a := answers[0]; a.Evidence.Outcome() == verdict.Found {
			if e.selects(verdict.Conforms) {
				e.breaks(r, t.Name, a)
			}
			return true, nil
		}
		tests += answers[0].Tests
	}
	leaveOpen("Lean ran it on %d inputs without a fault, which proves nothing", tests)
	return false, nil
}

func (e *evaluation) breaks(r *verdict.Result, theorem string, a evaluate.Answer) {
	name := e.blank.Function
	if r == nil {
		r = e.ask(verdict.Conforms, name)
	}
	d := r.Draft().Blank().On(a.Evidence, "%s breaks %s", name, theorem)
	d.Witness = &verdict.Witness{Clauses: []string{theorem}}
	d.Witness.Written = verdict.Written{Input: a.Input(), Results: lo.Compact([]string{a.Gives})}
	if len(a.Values) > 0 {
		d.Details = []string{"on " + a.Example() + lo.Ternary(a.Gives == "", "", " it gives "+a.Gives)}
	}
	if a.Evidence.Basis() != verdict.ByKernel {
		d.Details = append(d.Details, "the body of "+name+" does not translate, so Lean ran its compiled code")
	}
	*r = r.Revised(d)
}

// gap has Lean seek a gap for determined with that subject, and with no subject, a stub too.
// If broken, the user's function does not meet the theorems.
func (e *evaluation) gap(ctx context.Context, subject string, sought evaluate.Sought, broken bool) error {
	determined := e.open(verdict.Determined, subject)
	sought.Gap = determined != nil
	if subject == "" && e.selects(verdict.RejectsStubs) && (sought.Gap || e.refutes(verdict.Determined)) {
		sought.Stub = e.target.Spec == nil || e.open(verdict.RejectsStubs, "") != nil
	}
	if !sought.Gap && !sought.Stub || len(sought.Theorems) == 0 {
		return nil
	}
	// What Lean adds to a full translation is the user's own proofs, which need a function to confirm:
	// a candidate, or a stub that drops its arguments.
	if lo.EveryBy(sought.Theorems, e.tested) {
		if sought.Gap && determined.Candidate == nil || !sought.Gap && len(e.target.Spec.Functions[0].Params) == 0 {
			return nil
		}
	}
	found, err := evaluate.FindGap(ctx, e.target, sought)
	if err != nil {
		return err
	}
	var assumes []string
	switch {
	case !slices.ContainsFunc(sought.Theorems, func(t read.Stated) bool { return !t.Clean }):
	case found.Other != "":
		assumes = []string{verdict.Conforms}
	case found.Stub == "":
		assumes = []string{verdict.Realizable}
	}
	switch {
	case determined == nil:
	case found.Difference != nil && (!broken || found.Other == ""):
		*determined = determined.Revised(gapDraft(determined.Draft().Blank(), found, assumes))
	case found.Candidate != "":
		line := "a candidate passed Lean's tests, and was not proved: " + found.Candidate
		determined.Details = append(slices.Clip(determined.Details), line)
	}
	if sought.Stub && found.Stub != "" && e.refutes(verdict.Determined) {
		e.stub(found)
	}
	return nil
}

func gapDraft(d verdict.Draft, found evaluate.Gap, assumes []string) verdict.Draft {
	d = d.On(found.Evidence, "%s is not determined", d.Function)
	at := evaluate.Answer{Values: found.Difference.Input}
	input, results := at.Example(), found.Difference.Results
	written := verdict.Written{Input: at.Input(), Results: results, Functions: lo.Compact([]string{found.Other})}
	d.Witness = &verdict.Witness{Written: written}
	on := lo.Ternary(input == "", "", "on "+input+" ")
	d.Details = []string{fmt.Sprintf("%sthe spec allows both %s and %s", on, results[0], results[1])}
	if found.Other != "" {
		d.Details = append(d.Details, "this meets the spec too: "+found.Other)
	}
	if found.Other != "" && found.Edited {
		d.Details = append(d.Details, ownProofs)
	}
	d.Assumes = assumes
	d.Question = "what should " + d.Function + " return" + lo.Ternary(input == "", "", " when "+input) + "?"
	return d
}

const ownProofs = "with the body changed so, in a copy of the file, your own proofs still pass"

// stub refutes rejects-stubs. A stub is a fault only beside another solution, so it is no surer than determined.
func (e *evaluation) stub(found evaluate.Gap) {
	determined, _ := lo.Find(e.results, func(r verdict.Result) bool { return r.Title() == verdict.Determined })
	r := e.open(verdict.RejectsStubs, "")
	if r == nil {
		r = e.ask(verdict.RejectsStubs, "")
	}
	d := r.Draft().Blank().On(determined.Evidence(), "a function that does nothing meets the spec of %s", r.Function)
	d.Details, d.Assumes = []string{"stub: " + found.Stub}, determined.Assumes
	d.Witness = &verdict.Witness{Written: verdict.Written{Functions: []string{found.Stub}}}
	if found.Edited {
		d.Details = append(d.Details, ownProofs)
	}
	d.Question = "what must " + r.Function + " do that this does not?"
	*r = r.Revised(d)
}

// checkUnread reports on the functions of which no spec could be made. Lean may find a gap all the same.
func (d Driver) checkUnread(ctx context.Context, rep *report.Report, project Project, options CheckOptions) {
	targets := deal(project.dealer, project.unspecified, func(t *read.Target) (core.Pos, string) {
		return t.Result.Pos, t.Result.Function
	})
	eachDealt(ctx, d, rep, "evaluating", targets, func(t *read.Target, part *report.Report) error {
		if t.Result.Failed() || !t.SpeaksForItself() || !options.selects(verdict.Determined) {
			part.Add(t.Result)
			return ctx.Err()
		}
		s := newSlot(d.Cache, t.Files(), t.Key(), t.Result.Pos, t.Result.Message, t.Waivers(),
			options.Only, options.Skip, project.leanVersions)
		if s.recall(part) {
			return nil
		}
		// There is no translation, so no rule on one applies.
		nothing := func() verdict.Evidence { return verdict.Evidence{} }
		blank := verdict.Of(&core.Spec{}, nil, nothing, func() string { return "" }).Judge(t.Result.Draft())
		e := evaluation{target: t, results: []verdict.Result{blank}, selects: options.selects, blank: blank}
		err := cmp.Or(e.run(lean.WithTrail(ctx, &s.trail)), ctx.Err())
		verdict.Waive(e.results, t.Waivers())
		part.Add(e.results...)
		if err == nil {
			s.keep(part)
		}
		return err
	})
}
