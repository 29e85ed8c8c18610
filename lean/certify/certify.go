// Package certify has Lean's kernel confirm verdicts.
//
// Each result becomes a theorem: the property, or its negation proved from the
// witness. A theorem that Lean accepts gives the evidence `kernel`, and raises
// a bounded or unknown result to proved. A verdict that it does not confirm
// keeps its evidence and says so; one whose opposite it proves is a failure of
// this tool.
package certify

import (
	"cmp"
	"context"
	"slices"
	"strings"

	"github.com/tightspec/tightspec/check"
	"github.com/tightspec/tightspec/core"
	"github.com/tightspec/tightspec/lean/ladder"
	"github.com/tightspec/tightspec/lean/toolchain"
)

// Options say which Lean proves, and how hard it tries.
type Options struct {
	Lean   *toolchain.Runner
	Budget int // heartbeats for one obligation; 0 means ladder.DefaultBudget
}

func (o Options) budget() int { return cmp.Or(o.Budget, ladder.DefaultBudget) }

// A Certification is a spec's results after Lean has seen them.
type Certification struct {
	Results []check.Result
	// Answers has the cost and the axioms of each result's theorem, in the
	// order of Results. Its Name is empty where Lean was not asked.
	Answers []ladder.Answer
	Errors  []*core.Error // in [proofs]

	plan      *plan
	corollary []ladder.Goal
	outcome   *ladder.Outcome
}

// State returns the obligations of a spec's results, none of them tried.
func State(spec *core.Spec, results []check.Result, options Options) *Certification {
	c := &Certification{Results: slices.Clone(results), Answers: make([]ladder.Answer, len(results))}
	c.plan, c.Errors = newPlan(spec, results, options.budget())
	c.corollary = c.plan.corollary(results)
	c.outcome = &ladder.Outcome{Job: c.plan.job(c.corollary)}
	return c
}

// Spec has Lean try the obligations of a spec's results, all in one process.
// An error, such as a missing Lean, is one of package toolchain's.
func Spec(ctx context.Context, spec *core.Spec, results []check.Result, options Options) (*Certification, error) {
	c := State(spec, results, options)
	var err error
	if c.outcome, err = prove(ctx, options.Lean, c.outcome.Job); err != nil {
		return nil, err
	}
	for _, o := range c.plan.obligations {
		c.Answers[o.result] = c.outcome.Answer(o.confirm.Name)
	}
	for _, o := range c.plan.obligations {
		c.conclude(o)
	}
	c.inferStubs()
	for i, r := range c.Results {
		if c.Answers[i].Name == "" && r.Evidence != core.ByKernel && (r.Verdict == core.Proved || r.Verdict == core.Refuted) {
			c.Results[i].Details = append(slices.Clip(r.Details), unconfirmed+"it has no statement in Lean")
		}
	}
	return c, nil
}

// prove settles a job whose file is ours. If Lean rejects any of that, the
// theorems after it may not mean what they say, and none counts.
func prove(ctx context.Context, lean *toolchain.Runner, job ladder.Job) (*ladder.Outcome, error) {
	outcome, err := ladder.Prove(ctx, lean, job)
	if errs := toolchain.Errors(outcome.Messages); errs != nil {
		first, _, _ := strings.Cut(errs[0].Message, "\n")
		outcome.Answers = nil
		for _, g := range job.Goals {
			outcome.Answers = append(outcome.Answers, ladder.Answer{Name: g.Name, Reason: "Lean rejects a definition: " + first})
		}
	}
	return outcome, err
}

const unconfirmed = "not confirmed by Lean: "

func (c *Certification) conclude(o obligation) {
	r, answer := &c.Results[o.result], c.Answers[o.result]
	r.Details = slices.Clip(r.Details)
	switch {
	case o.deny != nil && c.outcome.Answer(o.deny.Name).Proved:
		*r = check.Result{Pos: r.Pos, Function: r.Function, Check: r.Check, Subject: r.Subject, Claim: r.Claim, Failed: true,
			Message: "Lean contradicts the verdict " + r.Verdict.String() + ", which is a bug in tightspec: please report it with the spec",
			Details: []string{"the verdict was: " + r.Message, "Lean proved: " + o.deny.Statement}}
		return
	case answer.Proved:
		confirm(r, "Lean proved it for inputs of every size")
	case o.confirm.written != nil:
		r.Details = append(append(r.Details, unconfirmed+answer.Reason), failure(o.confirm.written, o.confirm.opening, answer)...)
	default:
		r.Details = append(r.Details, unconfirmed+answer.Reason+"; a script can be given as `"+theoremName(o.confirm.Name)+"` under [proofs]")
	}
	if o.deny != nil && o.deny.written != nil {
		r.Details = append(r.Details, failure(o.deny.written, o.deny.opening, c.outcome.Answer(o.deny.Name))...)
	}
}

// confirm gives a result the kernel's evidence. One that was open becomes proved, with message.
func confirm(r *check.Result, message string) {
	if r.Verdict == core.Bounded || r.Verdict == core.Unknown {
		*r = check.Result{Pos: r.Pos, Function: r.Function, Check: r.Check, Subject: r.Subject, Claim: r.Claim,
			Waived: r.Waived, Verdict: core.Proved, Message: message}
	}
	r.Evidence = core.ByKernel
}

// inferStubs applies the rule that a stub which meets a determined spec is its only solution.
func (c *Certification) inferStubs() {
	determined := slices.IndexFunc(c.Results, func(r check.Result) bool { return title(r) == check.Determined })
	stubs := slices.IndexFunc(c.Results, func(r check.Result) bool { return title(r) == check.RejectsStubs })
	if determined < 0 || stubs < 0 || c.Results[stubs].Moot || c.Results[stubs].Failed {
		return
	}
	d, r := c.Results[determined], &c.Results[stubs]
	switch {
	case d.Failed && r.Verdict == core.Proved && r.Evidence != core.ByKernel:
		*r = check.Result{Pos: r.Pos, Function: r.Function, Check: r.Check, Claim: r.Claim,
			Message: "this may rest on the verdict on determined, which Lean contradicts"}
	case d.Verdict == core.Proved && d.Evidence == core.ByKernel && r.Verdict != core.Refuted:
		r.Details = slices.DeleteFunc(r.Details, func(line string) bool { return strings.HasPrefix(line, unconfirmed) })
		confirm(r, "the spec is determined, so a stub that meets it is its only solution")
	}
}

// Certificate returns a file for plain lean that holds the accepted proofs, or
// "" if there is none.
func (c *Certification) Certificate() string {
	if c.outcome.Snippet() == "" {
		return ""
	}
	return c.outcome.Certificate()
}

// Obligations returns Certificate's file with the open obligations as well,
// each proved by sorry, and how many those are.
func (c *Certification) Obligations() (source string, open int) {
	var further []string
	for _, o := range c.plan.obligations {
		if a := o.confirm; !c.outcome.Answer(a.Name).Proved {
			kept := ""
			if a.written != nil {
				kept = "-- The script under [proofs], which Lean has not accepted:\n-- " +
					strings.ReplaceAll(dedented(a.written.Script), "\n", "\n-- ")
			}
			further = append(further, a.Theorem(lines(a.opening, kept, "sorry")))
		}
	}
	open = len(further)
	for _, g := range c.corollary {
		if !c.outcome.Answer(g.Name).Proved {
			further = append(further, g.Theorem(g.Script))
		}
	}
	return c.outcome.File(further...), open
}
