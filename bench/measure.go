package bench

import (
	"cmp"
	"context"
	"errors"
	"slices"
	"strings"
	"time"

	"github.com/samber/lo"

	"github.com/tightspec/tightspec/check"
	"github.com/tightspec/tightspec/core"
	"github.com/tightspec/tightspec/decide"
	"github.com/tightspec/tightspec/lean/certify"
	"github.com/tightspec/tightspec/report/cost"
	"github.com/tightspec/tightspec/verdict"
)

// A Subject is a function to measure.
type Subject struct {
	Pos      core.Pos
	Function string
	Spec     *core.Spec // nil for a Lean function of which no spec was made

	lean       *leanSubject // nil for a spec file
	record     *cost.Record
	recordFile string
}

// SpecSubject returns the function of a spec file.
func SpecSubject(spec *core.Spec) Subject {
	return Subject{Pos: spec.Pos, Function: spec.Name(), Spec: spec}
}

// Order sorts subjects by file, and then as they are declared.
func Order(subjects []Subject) {
	slices.SortStableFunc(subjects, func(a, b Subject) int {
		return cmp.Or(cmp.Compare(a.Pos.File, b.Pos.File), a.Pos.Line-b.Pos.Line)
	})
}

func (s Subject) files() []string {
	files := []string{s.Pos.File, s.recordFile}
	if s.lean != nil {
		for _, c := range s.lean.all.Under(slices.Concat(s.lean.laws, s.lean.theorems, s.lean.Tests)...) {
			files = append(files, c.File)
		}
		return files
	}
	for _, d := range s.Spec.Defs {
		files = append(files, d.Pos.File)
	}
	for _, d := range s.Spec.Datas {
		files = append(files, d.Pos.File)
	}
	return files
}

// Options say with what to measure.
type Options struct {
	Decide  decide.Options
	Certify certify.Options
	Repeats int
	// Budget limits each use of the solver on a function: a check, or its mutants.
	Budget time.Duration
	// Implementations names those to prefer where a spec has several. Otherwise the first is measured.
	Implementations []string
}

// A Measurement is a row, with the verdicts behind it.
type Measurement struct {
	Row           cost.Row
	Results       []verdict.Result
	Errors, Notes []*core.Error
}

type meter struct {
	Measurement
	Subject
	ctx      context.Context
	options  Options
	spec     *core.Spec       // the subject's, with one implementation at most
	under    verdict.Premises // see judgePremises
	vacuous  bool             // see judgePremises
	conforms verdict.Result   // see judgeLean
}

// Measure measures one function. An error is the tool's own failure.
func Measure(ctx context.Context, s Subject, options Options) (Measurement, error) {
	m := &meter{Subject: s, ctx: ctx, options: options}
	m.Row = cost.Row{File: s.Pos.File, Line: s.Pos.Line, Function: s.Function, SelfReported: s.record}
	m.choose()
	measure := m.specFile
	if s.lean != nil {
		measure = m.leanFunction
	}
	err := measure()
	if input, ok := errors.AsType[*core.Error](err); ok {
		pos := cmp.Or(input.Pos, core.Pos{File: s.Pos.File})
		m.Errors = append(m.Errors, &core.Error{Pos: pos, Message: input.Message})
		err = nil
		m.Row.Reason = input.Message
	}
	if m.Row.Proof == nil && s.record != nil && s.record.Inexpressible != "" {
		m.Row.Outcome, m.Row.Reason = cost.Inexpressible, "self-reported: "+s.record.Inexpressible
	}
	if err == nil && m.Errors == nil {
		err = m.mutants()
	}
	m.Row.Reason, _, _ = strings.Cut(m.Row.Reason, "\n")
	return m.Measurement, err
}

// choose keeps one implementation of the spec.
func (m *meter) choose() {
	if m.Spec == nil {
		return
	}
	m.spec = new(*m.Spec)
	m.spec.Variants = nil
	if len(m.Spec.Implementations) == 0 {
		return
	}
	chosen, named := implementationOf(m.Spec, m.options.Implementations)
	m.spec.Implementations, m.Row.Implementation = []core.Implementation{chosen}, chosen.Name
	if len(m.Spec.Implementations) > 1 && !named {
		message := chosen.Name + " is measured, as the first implementation: --implementation picks another"
		m.Notes = append(m.Notes, &core.Error{Pos: chosen.Pos, Message: message})
	}
}

// implementationOf returns the one with a preferred name, or else the first, if there is any.
func implementationOf(spec *core.Spec, preferred []string) (impl core.Implementation, named bool) {
	all := spec.Implementations
	i := slices.IndexFunc(all, func(impl core.Implementation) bool { return slices.Contains(preferred, impl.Name) })
	return lo.NthOrEmpty(all, max(i, 0)), i >= 0
}

func (m *meter) limited() (context.Context, context.CancelFunc) {
	return context.WithTimeout(m.ctx, m.options.Budget)
}

// decide runs one check with the evaluator and the solver.
// It has no result if the spec is faulty, or has no subject for it.
func (m *meter) decide(name string) (results []verdict.Result, took time.Duration) {
	ctx, cancel := m.limited()
	defer cancel()
	start := time.Now()
	results, errs := check.Run(ctx, m.spec, check.Options{Decide: m.options.Decide, Only: []string{name}})
	if m.Errors == nil {
		m.Errors = errs
	}
	return results, time.Since(start)
}

// judgePremises reports whether a proof would say nothing, as no input meets the
// preconditions or some theorem's hypotheses. No proof then counts.
func (m *meter) judgePremises() bool {
	ctx, cancel := m.limited()
	defer cancel()
	decider := decide.New(m.options.Decide)
	if check.Validate(ctx, m.spec, decider) != nil {
		return false // solve reports it
	}
	inquiry := check.NewInquiry(ctx, m.spec, decider)
	m.under = inquiry.Premises()
	for _, r := range inquiry.Satisfiable() {
		if r.Verdict() == verdict.Proved {
			continue
		}
		m.Results = append(m.Results, r)
		if r.Verdict() == verdict.Refuted || r.Subject == "" && m.under.Vacuous() {
			m.vacuous, m.Row.Reason, m.Row.Determined = true, r.Message, verdict.Unknown.String()
		}
	}
	return m.vacuous
}

// solve returns the results of conforms, if there is an implementation, and of determined. It times the former.
func (m *meter) solve() (results []verdict.Result) {
	var times []time.Duration
	for range m.options.Repeats {
		var took time.Duration
		results, took = m.decide(verdict.Conforms)
		if results == nil {
			break
		}
		times = append(times, took)
	}
	m.Row.Proof.SolverTime = timingOf(times)
	determined, _ := m.decide(verdict.Determined)
	return append(results, determined...)
}

func (m *meter) noteDetermined(r verdict.Result) {
	m.Row.Determined = r.Verdict().String()
	if r.Basis() != verdict.NoBasis {
		m.Row.DeterminedBy = r.Basis().String()
	}
}

func (m *meter) refuted(r verdict.Result) {
	m.Row.Outcome, m.Row.Reason = cost.Refuted, r.Message
	if len(r.Details) > 0 {
		m.Row.Reason += ": " + r.Details[0]
	}
}

func (m *meter) ask(check, subject string) verdict.Draft {
	return verdict.Ask(m.Pos, m.Function, check, subject)
}

// failedTest records a test that does not pass.
func (m *meter) failedTest(name string, pos core.Pos, failure verdict.Evidence) {
	m.Row.Tests.Failures++
	d := verdict.Ask(pos, m.Function, verdict.Test, name)
	m.Results = append(m.Results, verdict.Alone(d.On(failure, "%s fails the test %s", m.Function, name)))
}

// testNotRun records a test that neither passes nor fails.
func (m *meter) testNotRun(name string, pos core.Pos, reason string) {
	m.Row.Tests.NotRun++
	d := verdict.Ask(pos, m.Function, verdict.Test, name)
	m.Results = append(m.Results, verdict.Alone(d.Unknown("the test %s was not run: %s", name, reason)))
}
