package bench

import (
	"cmp"
	"fmt"
	"math"
	"slices"
	"strings"
	"time"

	"github.com/tightspec/tightspec/core"
	"github.com/tightspec/tightspec/lean/certify"
	"github.com/tightspec/tightspec/lean/prove"
	"github.com/tightspec/tightspec/lean/read"
	"github.com/tightspec/tightspec/lean/survey"
	"github.com/tightspec/tightspec/lean/toolchain"
	"github.com/tightspec/tightspec/report/cost"
	"github.com/tightspec/tightspec/verdict"
)

// A Project is what was found in the Lean files of a run.
type Project struct {
	Commands survey.Commands
	Targets  []*read.Target
	Unread   []verdict.Result // for the functions of which no spec could be made
	Audits   []verdict.Result
}

// A leanSubject is the part of a project that is about one function.
type leanSubject struct {
	target                       *read.Target // or nil
	all                          survey.Commands
	definitions, theorems, tests survey.Commands
	audits                       []verdict.Result // of the theorems
	lost                         *core.Omission   // a theorem whose statement does not compile
}

// Subjects returns the targets, and the functions that have tests and no theorem.
func (p Project) Subjects() (subjects []Subject) {
	for _, t := range p.Targets {
		s := p.subject(t.Spec.Pos, strings.Split(t.Spec.Name(), ", "))
		s.Spec, s.lean.target = t.Spec, t
		for _, th := range t.Spec.Theorems {
			p.addTheorem(s.lean, th.Pos)
		}
		for _, dropped := range t.Spec.Dropped {
			p.addTheorem(s.lean, dropped.Pos)
			if strings.Contains(dropped.Reason, "does not compile") {
				s.lean.lost = &dropped
			}
		}
		subjects = append(subjects, s)
	}
	for _, r := range p.Unread {
		s := p.subject(r.Pos, strings.Split(r.Function, ", "))
		for _, c := range p.Commands.Where(func(c *survey.Command) bool {
			return !c.Computes && !c.IsTest && p.about(c, c.States, s.lean.definitions)
		}) {
			p.addTheorem(s.lean, core.Pos{File: c.File, Line: c.Line})
		}
		subjects = append(subjects, s)
	}
	var covered survey.Commands
	for _, s := range subjects {
		covered = append(covered, p.Commands.Under(slices.Concat(s.lean.definitions, s.lean.theorems)...)...)
	}
	uncovered := func(c *survey.Command) bool {
		return c.Computes && len(c.Declares) > 0 && !slices.Contains(covered, c)
	}
	for _, c := range p.Commands.Where(uncovered) {
		name := slices.MinFunc(c.Declares, func(a, b string) int { return len(a) - len(b) })
		if s := p.subject(core.Pos{File: c.File, Line: c.Line, Column: 1}, []string{name}); len(s.lean.tests) > 0 {
			subjects = append(subjects, s)
		}
	}
	return subjects
}

// OtherTests returns a result for each test that does not pass and is about none of subjects, such as one of a helper.
func (p Project) OtherTests(subjects []Subject) (results []verdict.Result) {
	for _, c := range p.Commands {
		hasTest := func(s Subject) bool { return s.lean != nil && slices.Contains(s.lean.tests, c) }
		if !slices.ContainsFunc(subjects, hasTest) {
			m := &meter{Subject: Subject{Function: cmp.Or(strings.Join(c.States, ", "), "the file")}}
			m.Row.Tests = &cost.Tests{}
			m.judgeTest(c)
			results = append(results, m.Results...)
		}
	}
	return results
}

func (p Project) subject(pos core.Pos, names []string) Subject {
	l := &leanSubject{all: p.Commands}
	for _, name := range names {
		if c := p.Commands.Declaring(name, pos.File); c != nil {
			l.definitions = append(l.definitions, c)
		}
	}
	l.tests = p.Commands.Where(func(c *survey.Command) bool { return c.IsTest && p.about(c, c.States, l.definitions) })
	return Subject{Pos: pos, Function: strings.Join(names, ", "), lean: l}
}

// about reports whether one of the names in c is declared by one of definitions.
func (p Project) about(c *survey.Command, names []string, definitions survey.Commands) bool {
	return slices.ContainsFunc(names, func(name string) bool {
		return slices.Contains(definitions, p.Commands.Declaring(name, c.File))
	})
}

func (p Project) addTheorem(l *leanSubject, pos core.Pos) {
	c := p.Commands.At(pos)
	if c == nil || c.IsTest || slices.Contains(l.theorems, c) || slices.Contains(l.definitions, c) {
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
	roots := slices.Clone(l.definitions)
	for _, test := range l.tests {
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
	if len(l.tests) == 0 {
		return
	}
	all := slices.Concat(l.tests, l.helpers(l.tests, slices.Concat(l.shared(), l.all.Under(l.theorems...))))
	m.Row.Tests = &cost.Tests{Cases: len(l.tests), Time: timingOf(m.timesOf(all))}
	for _, c := range all {
		m.Row.Tests.Lines += c.Lines
	}
	for _, c := range l.tests {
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
	if len(l.theorems) == 0 && l.lost == nil {
		return nil
	}
	p := &cost.Proof{}
	m.Row.Proof, m.Row.Outcome, m.Row.Determined = p, cost.Open, verdict.Unknown.String()
	helpers := l.helpers(l.theorems, l.shared())
	for _, c := range helpers {
		p.HelperLines += c.Lines
	}
	for _, c := range l.theorems {
		p.StatementLines += c.StatementLines
	}
	if err := m.judgeLean(); err != nil || m.Row.Outcome == cost.Refuted || m.vacuous {
		return err
	}
	return m.proveLean(m.timesOf(slices.Concat(l.theorems, helpers)))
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
	if results[0].Check == verdict.Conforms && results[0].Verdict() == verdict.Refuted {
		m.refuted(results[0])
		m.Results = append(m.Results, results[0])
	} else if results[0].Basis() == verdict.ByKernel {
		m.Row.Proof.SolverTime = nil // it was not asked
	}
	determined := results[len(results)-1:]
	if v := determined[0].Verdict(); v != verdict.Proved && v != verdict.Refuted {
		c, err := certify.Target(m.ctx, m.lean.target, determined, m.options.Certify)
		if err != nil {
			return err
		}
		determined = c.Results
	}
	m.noteDetermined(determined[0])
	m.Results = append(m.Results, determined[0])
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
