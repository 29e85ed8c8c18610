package bench

import (
	"strings"
	"time"

	"github.com/tightspec/tightspec/check"
	"github.com/tightspec/tightspec/core"
	"github.com/tightspec/tightspec/core/eval"
	"github.com/tightspec/tightspec/decide"
	"github.com/tightspec/tightspec/lean/certify"
	"github.com/tightspec/tightspec/report/cost"
	"github.com/tightspec/tightspec/verdict"
)

// specFile measures the function of a spec file.
func (m *meter) specFile() error {
	m.runTests()
	if len(m.spec.Ensures())+len(m.spec.Laws) == 0 {
		ctx, cancel := m.limited()
		defer cancel()
		m.Errors = check.Validate(ctx, m.spec, decide.New(m.options.Decide))
		return nil
	}
	m.Row.Proof, m.Row.Outcome = &cost.Proof{StatementLines: clauseLines(m.statement())}, cost.Open
	m.countHelpers("")
	if m.judgePremises() {
		return nil
	}
	results := m.solve()
	if m.Errors != nil {
		m.Row.Reason = m.Errors[0].Message
		return nil
	}
	m.noteDetermined(results[len(results)-1])
	if results[0].Check != verdict.Conforms {
		m.Row.Reason = "there is no implementation to prove"
		m.Results = append(m.Results, m.under.Judge(m.ask(verdict.Conforms, "").Unknown("%s", m.Row.Reason)))
	} else if results[0].Verdict() == verdict.Refuted {
		m.refuted(results[0])
	}
	err := m.prove(results)
	m.Results = append(m.Results, results...)
	return err
}

func (m *meter) statement() []core.Clause { return append(m.spec.Clauses(), m.spec.UpTo()...) }

func (m *meter) countHelpers(script string) {
	others := []core.Term{core.All(m.spec.Tests)}
	for _, impl := range m.spec.Implementations {
		others = append(others, impl.Bodies...)
	}
	m.Row.Proof.HelperLines = helperLines(m.spec, m.statement(), script, others)
}

func (m *meter) runTests() {
	if len(m.spec.Tests) == 0 {
		return
	}
	t := &cost.Tests{Lines: clauseLines(m.spec.Tests), Cases: len(m.spec.Tests)}
	m.Row.Tests = t
	if len(m.spec.Implementations) == 0 {
		for _, test := range m.spec.Tests {
			m.testNotRun(test.Name, test.Pos, "there is no implementation")
		}
		return
	}
	times := make([]time.Duration, m.options.Repeats)
	for _, test := range m.spec.Tests {
		formula := core.Replace(test.Term, m.spec.Unknowns(), m.spec.Lambdas(m.spec.Implementations[0].Bodies))
		var passes core.Value
		var err error
		for i := range times {
			start := time.Now()
			passes, err = eval.Run(formula, nil)
			times[i] += time.Since(start)
		}
		if err != nil {
			m.testNotRun(test.Name, test.Pos, err.Error())
		} else if passes == core.Bool(false) {
			m.failedTest(test.Name, test.Pos, decide.Replay(core.Not(formula), nil))
		}
	}
	t.Time = timingOf(times)
}

// prove has Lean try what is left to prove, and revises results: conformance
// always, since only the kernel's word counts, and determinacy if it is still open.
func (m *meter) prove(results []verdict.Result) error {
	var asked []verdict.Result
	for _, r := range results {
		if r.Verdict() != verdict.Refuted && (r.Check == verdict.Conforms || r.Verdict() != verdict.Proved) {
			asked = append(asked, r)
		}
	}
	if asked == nil {
		return nil
	}
	// The spec as it was read, so that a script for another implementation is no mistake.
	c, err := certify.Spec(m.ctx, m.Spec, asked, m.options.Certify)
	if err != nil {
		return err
	}
	m.Errors = append(m.Errors, c.Errors...)
	for i, r := range c.Results {
		if r.Check == verdict.Conforms {
			results[0], err = m.conformance(c, asked[0])
			continue
		}
		results[len(results)-1] = r
		m.noteDetermined(r)
		if written, _ := c.Effort(i); written != nil && c.Answers[i].Proved {
			m.Row.DeterminedBy, m.Row.Proof.DeterminedLines = string(cost.Written), countLines(written.Script)
		}
	}
	return err
}

// conformance fills in the proof from Lean's first answer in c, and returns the result as it counts here.
func (m *meter) conformance(c *certify.Certification, asked verdict.Result) (verdict.Result, error) {
	r, answer, p := c.Results[0], c.Answers[0], m.Row.Proof
	if answer.Name == "" {
		m.Row.Reason = r.Message
		return r, nil
	}
	written, attempts := c.Effort(0)
	p.Attempts = &attempts
	if written != nil {
		p.ProofLines = new(countLines(written.Script))
		m.countHelpers(written.Script)
	}
	var times []time.Duration
	if answer.Proved || answer.Time > 0 { // a Lean that was stopped gives no time
		times = append(times, answer.Time)
	}
	// A search that failed has spent its whole budget, and is not made again.
	for answer.Proved && len(times) < m.options.Repeats {
		again, err := certify.Spec(m.ctx, m.Spec, []verdict.Result{asked}, m.options.Certify)
		if err != nil {
			return r, err
		}
		times = append(times, again.Answers[0].Time)
	}
	p.LeanTime = timingOf(times)
	if answer.Script != "" {
		p.Axioms = append([]string{}, answer.Axioms...)
	}
	switch {
	case answer.Proved && written != nil:
		m.Row.Outcome = cost.Written
	case answer.Proved:
		m.Row.Outcome, p.ProofLines = cost.Automatic, new(0)
	case answer.Malformed || strings.HasPrefix(answer.Reason, "Lean rejects a definition"):
		m.Row.Outcome, m.Row.Reason = cost.Inexpressible, answer.Reason
	case written != nil && len(c.Problems) > 0:
		m.Row.Reason = c.Problems[0].Error()
	default:
		m.Row.Reason = answer.Reason
	}
	if !answer.Proved && r.Verdict() == verdict.Proved {
		m.Row.Reason += "; it is proved by " + r.Basis().String() + ", which does not count here"
		r = r.Revised(r.Draft().Unknown("%s", m.Row.Reason))
	}
	return r, nil
}
