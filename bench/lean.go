package bench

import (
	"cmp"
	"fmt"
	"math"
	"slices"
	"strings"
	"time"

	"github.com/samber/lo"

	"github.com/tightspec/tightspec/analyze/mutate/compiled"
	"github.com/tightspec/tightspec/core"
	"github.com/tightspec/tightspec/lean/certify"
	"github.com/tightspec/tightspec/lean/prove"
	"github.com/tightspec/tightspec/lean/read"
	"github.com/tightspec/tightspec/lean/survey"
	"github.com/tightspec/tightspec/lean/toolchain"
	"github.com/tightspec/tightspec/report/cost"
	"github.com/tightspec/tightspec/verdict"
)

// A Project is what was found in the Lean files of a run, and in the other modules that speak of their functions.
type Project struct {
	compiled.Project
	Targets []*read.Target // those of which no spec could be made too
	Audits  []verdict.Result
}

// A leanSubject is the part of a project that is about one function.
type leanSubject struct {
	compiled.Subject
	target   *read.Target // nil for a function that has only tests
	all      survey.Commands
	theorems survey.Commands
	laws     survey.Commands  // of an interface: the predicates or the structure that its theorems refer to
	audits   []verdict.Result // of the theorems
	lost     *core.Omission   // a theorem whose statement does not compile
}

// Subjects returns the targets, and the functions of the given files that have tests and no theorem.
// Of an interface's implementations, one with a preferred name is taken.
func (p Project) Subjects(preferred []string) (subjects []Subject) {
	subjects = lo.Map(p.Targets, func(t *read.Target, _ int) Subject { return p.subject(t, preferred) })
	var covered survey.Commands
	for _, s := range subjects {
		covered = append(covered, p.Commands.Under(slices.Concat(s.lean.Definitions, s.lean.theorems)...)...)
	}
	for _, c := range p.given() {
		if !c.Computes || len(c.Declares) == 0 || slices.Contains(covered, c) {
			continue
		}
		l := &leanSubject{all: p.Commands}
		l.Definitions = survey.Commands{c}
		l.Tests = p.Commands.TestsOf(l.Definitions)
		if len(l.Tests) > 0 {
			name := slices.MinFunc(c.Declares, func(a, b string) int { return len(a) - len(b) })
			pos := core.Pos{File: c.File, Line: c.Line, Column: 1}
			subjects = append(subjects, Subject{Pos: pos, Function: name, lean: l})
		}
	}
	return subjects
}

// given returns the commands of the files that the user named.
func (p Project) given() survey.Commands {
	elsewhere := lo.Associate(p.Files, func(f *read.File) (string, bool) { return f.Source().Path, f.Elsewhere })
	return p.Commands.Where(func(c *survey.Command) bool { return !elsewhere[c.File] })
}

// OtherTests returns a result for each test that does not pass and is about none of subjects, such as one of a helper.
func (p Project) OtherTests(subjects []Subject) (results []verdict.Result) {
	for _, c := range p.given() {
		hasTest := func(s Subject) bool { return s.lean != nil && slices.Contains(s.lean.Tests, c) }
		if !slices.ContainsFunc(subjects, hasTest) {
			m := &meter{Subject: Subject{Function: cmp.Or(strings.Join(c.States, ", "), "the file")}}
			m.Row.Tests = &cost.Tests{}
			m.judgeTest(c)
			results = append(results, m.Results...)
		}
	}
	return results
}

func (p Project) subject(t *read.Target, preferred []string) Subject {
	spec := cmp.Or(t.Spec, &core.Spec{})
	impl, _ := implementationOf(spec, preferred)
	l := &leanSubject{Subject: p.Subject(t, impl), target: t, all: p.Commands}
	var places []core.Pos
	for _, th := range spec.Theorems {
		places = append(places, th.Pos)
	}
	for _, dropped := range spec.Dropped {
		places = append(places, dropped.Pos)
		if strings.Contains(dropped.Reason, "does not compile") {
			l.lost = &dropped
		}
	}
	stated := lo.Compact(lo.Map(places, func(pos core.Pos, _ int) *survey.Command { return p.Commands.At(pos) }))
	naming := func(definitions survey.Commands) func(*survey.Command) bool {
		return func(c *survey.Command) bool { return !c.Computes && p.Commands.Name(c, definitions) }
	}
	switch {
	case t.Spec == nil:
		stated = p.Commands.Where(naming(l.Definitions))
	case spec.Interface:
		l.laws = lo.Uniq(stated)
		stated = p.Commands.Where(naming(l.Definitions)).Where(naming(l.laws))
	}
	for _, c := range stated {
		p.addTheorem(l, c)
	}
	return Subject{Pos: l.Pos, Function: l.Function, Spec: t.Spec, lean: l}
}

func (p Project) addTheorem(l *leanSubject, c *survey.Command) {
	if c.IsTest || slices.Contains(l.theorems, c) || slices.Contains(l.Definitions, c) {
		return
	}
	l.theorems = append(l.theorems, c)
	for _, r := range p.Audits {
		if r.Pos.File == c.File && slices.Contains(c.Declares, r.Subject) {
			l.audits = append(l.audits, r)
		}
	}
}

// timesOf adds up the times of commands, repeat by repeat.
func (m *meter) timesOf(commands survey.Commands) []time.Duration {
	times := make([]time.Duration, m.options.Repeats)
	for _, c := range commands {
		for i, t := range c.Times {
			times[i] += t
		}
	}
	return times
}

// shared returns the commands that count for neither side: the function, and what the claims of its tests name.
func (l *leanSubject) shared() survey.Commands {
	roots := slices.Clone(l.Definitions)
	for _, test := range l.Tests {
		for _, name := range test.States {
			if c := l.all.Declaring(name, test.File); c != nil {
				roots = append(roots, c)
			}
		}
	}
	return l.all.Under(roots...)
}

// helpers returns the commands under roots, but for roots themselves and others.
func (l *leanSubject) helpers(roots, others survey.Commands) survey.Commands {
	return l.all.Under(roots...).Where(func(c *survey.Command) bool {
		return !slices.Contains(roots, c) && !slices.Contains(others, c)
	})
}

// leanTests measures the #guards and examples about a function.
func (m *meter) leanTests() {
	l := m.lean
	if len(l.Tests) == 0 {
		return
	}
	all := slices.Concat(l.Tests, l.helpers(l.Tests, slices.Concat(l.shared(), l.all.Under(l.theorems...))))
	m.Row.Tests = &cost.Tests{Cases: len(l.Tests), Time: timingOf(m.timesOf(all))}
	for _, c := range all {
		m.Row.Tests.Lines += c.Lines
	}
	for _, c := range l.Tests {
		m.judgeTest(c)
	}
}

// judgeTest records a command if it is a test that does not pass.
func (m *meter) judgeTest(c *survey.Command) {
	name, pos := fmt.Sprint("at line ", c.Line), core.Pos{File: c.File, Line: c.Line, Column: 1}
	if c.Failed {
		m.failedTest(name, pos, c.Failure())
	} else if c.Idle != "" {
		m.testNotRun(name, pos, c.Idle)
	}
}

// leanFunction measures a function of a Lean file.
func (m *meter) leanFunction() error {
	l := m.lean
	m.leanTests()
	if len(l.theorems)+len(l.laws) == 0 && l.lost == nil {
		return nil
	}
	p := &cost.Proof{}
	m.Row.Proof, m.Row.Outcome, m.Row.Determined = p, cost.Open, verdict.Unknown.String()
	helpers := l.helpers(slices.Concat(l.theorems, l.laws), l.shared())
	for _, c := range helpers {
		p.HelperLines += c.Lines
	}
	for _, c := range l.theorems {
		p.StatementLines += c.StatementLines
	}
	for _, c := range l.laws {
		p.StatementLines += c.Lines
	}
	if err := m.judgeLean(); err != nil || m.Row.Outcome == cost.Refuted || m.vacuous {
		return err
	}
	if l.laws != nil {
		m.proveInterface(m.timesOf(slices.Concat(l.laws, l.theorems, helpers)))
		return nil
	}
	return m.proveLean(m.timesOf(slices.Concat(l.theorems, helpers)))
}

// proveInterface counts the proofs that an implementation meets the laws. None is sought for a law that lacks one.
func (m *meter) proveInterface(times []time.Duration) {
	p, proof := m.Row.Proof, m.conforms
	if proof.Verdict() != verdict.Proved || proof.Basis() != verdict.ByKernel {
		m.Row.Reason = "not every law has a clean proof for " + cmp.Or(m.Row.Implementation, "any implementation")
		unknown := m.ask(verdict.Conforms, m.Row.Implementation).Unknown("%s", m.Row.Reason)
		m.Results = append(m.Results, m.under.Judge(unknown))
		return
	}
	m.Row.Outcome, p.LeanTime = cost.Written, timingOf(times)
	if theorems := m.lean.theorems; theorems != nil { // proof fields are not told apart from the code beside them
		p.ProofLines = new(lo.SumBy(theorems, func(c *survey.Command) int { return c.ProofLines }))
	}
	m.Results = append(m.Results, proof)
}

// judgeLean has the solver look for a refutation, and decides determinacy.
func (m *meter) judgeLean() error {
	if m.spec == nil {
		unknown := m.ask(verdict.Determined, "").Unknown("no spec could be made of its theorems")
		m.Results = append(m.Results, verdict.Alone(unknown))
		return nil
	}
	if m.judgePremises() {
		return nil
	}
	results := m.solve()
	if m.Errors != nil {
		return nil
	}
	if results[0].Check == verdict.Conforms {
		m.conforms = results[0]
	}
	if m.conforms.Verdict() == verdict.Refuted {
		m.refuted(m.conforms)
		m.Results = append(m.Results, m.conforms)
	} else if m.conforms.Basis() == verdict.ByKernel {
		m.Row.Proof.SolverTime = nil // it was not asked
	}
	// An interface has a result for each field. The row shows the worst.
	determined := lo.Filter(results, func(r verdict.Result, _ int) bool {
		return r.Check == verdict.Determined && r.Subject == ""
	})
	settled, open := lo.FilterReject(determined, func(r verdict.Result, _ int) bool {
		return r.Verdict() == verdict.Proved || r.Verdict() == verdict.Refuted
	})
	if len(open) > 0 {
		c, err := certify.Target(m.ctx, m.lean.target, open, m.options.Certify)
		if err != nil {
			return err
		}
		determined = append(settled, c.Results...)
	}
	order := []verdict.Verdict{verdict.Refuted, verdict.Unknown, verdict.Bounded, verdict.Proved}
	m.noteDetermined(lo.MinBy(determined, func(a, b verdict.Result) bool {
		return slices.Index(order, a.Verdict()) < slices.Index(order, b.Verdict())
	}))
	m.Results = append(m.Results, determined...)
	return nil
}

// proveLean counts the theorems that pass the audit as written, and has the ladder try the others.
func (m *meter) proveLean(times []time.Duration) error {
	l, p := m.lean, m.Row.Proof
	var proofs []verdict.Evidence
	defer func() {
		result := m.under.Judge(m.ask(verdict.Conforms, m.Row.Implementation).Unknown("%s", m.Row.Reason))
		if m.Row.Outcome.Proved() {
			result = result.Confirmed(verdict.All(proofs...), "Lean proved each theorem about it")
		}
		m.Results = append(m.Results, result)
	}()
	if l.lost != nil {
		m.Row.Outcome, m.Row.Reason = cost.Inexpressible, l.lost.Name+": "+l.lost.Reason
		return nil
	}
	written, attempts, axioms := 0, 0, []string{}
	unproved, counted := map[string][]verdict.Result{}, map[*survey.Command]bool{}
	for _, r := range l.audits {
		if r.Verdict() != verdict.Proved {
			unproved[r.Pos.File] = append(unproved[r.Pos.File], r)
			continue
		}
		proofs = append(proofs, r.Evidence())
		if c := l.all.Declaring(r.Subject, r.Pos.File); !counted[c] {
			written, counted[c] = written+c.ProofLines, true
		}
		for _, a := range r.Axioms {
			axioms = append(axioms, a.Name)
		}
	}
	if len(l.audits) == 0 {
		m.Row.Reason = "none of its theorems was audited"
	}
	for _, c := range l.theorems {
		theorems := unproved[c.File]
		delete(unproved, c.File)
		answers, err := m.climb(c.File, theorems, times)
		if err != nil {
			return err
		}
		for i, a := range answers {
			proofs = append(proofs, a.Evidence())
			attempts, axioms = attempts+a.Attempts, append(axioms, a.Axioms...)
			if a.Proved {
				continue
			}
			m.Row.Reason = theorems[i].Message + "; " + a.Reason
			for _, a := range theorems[i].Axioms {
				axioms = append(axioms, a.Name)
			}
		}
	}
	slices.Sort(axioms)
	p.Attempts, p.Axioms, p.LeanTime = &attempts, slices.Compact(axioms), timingOf(times)
	if m.Row.Reason == "" || written > 0 {
		p.ProofLines = &written
	}
	if m.Row.Reason == "" {
		m.Row.Outcome = cost.Automatic
		if written > 0 {
			m.Row.Outcome = cost.Written
		}
	}
	return nil
}

// climb has the ladder prove theorems of one file anew, and adds what that takes to times.
func (m *meter) climb(path string, theorems []verdict.Result,
	times []time.Duration) (answers []prove.Answer, err error) {
	if len(theorems) == 0 {
		return nil, nil
	}
	job := prove.Job{}
	job.File, err = toolchain.ReadFile(path)
	if err != nil {
		return nil, err
	}
	for i, r := range theorems {
		job.Goals = append(job.Goals, prove.Goal{
			Name:      fmt.Sprint("Tightspec.anew", i),
			Statement: "type_of% @" + r.Subject,
			Budget:    int(min(m.options.Certify.Budget, math.MaxInt32)),
		})
	}
	for i := range times {
		// A search that failed has spent its whole budget, and is not made again.
		if !slices.ContainsFunc(answers, func(a prove.Answer) bool { return !a.Proved }) {
			outcome, err := prove.Prove(m.ctx, m.options.Certify.Lean, job)
			if err != nil {
				return nil, err
			}
			answers = nil
			for _, g := range job.Goals {
				answers = append(answers, outcome.Answer(g.Name))
			}
		}
		for _, a := range answers {
			times[i] += a.Time
		}
	}
	return answers, nil
}
