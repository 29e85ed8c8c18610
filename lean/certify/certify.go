package certify

import (
	"cmp"
	"context"
	"fmt"
	"math"
	"slices"
	"strings"

	"github.com/tightspec/tightspec/core"
	"github.com/tightspec/tightspec/lean/audit"
	"github.com/tightspec/tightspec/lean/print"
	"github.com/tightspec/tightspec/lean/prove"
	"github.com/tightspec/tightspec/lean/toolchain"
	"github.com/tightspec/tightspec/verdict"
)

// Options say which Lean proves, and how hard it tries.
type Options struct {
	Lean   *toolchain.Runner
	Audit  audit.Options // how far the imports of a Lean file are trusted
	Budget uint          // heartbeats for one obligation; 0 means prove.DefaultBudget
}

// Heartbeats returns the budget for one obligation.
func (o Options) Heartbeats() int {
	return cmp.Or(int(min(o.Budget, math.MaxInt32)), prove.DefaultBudget)
}

// A Certification is a spec's results after Lean has seen them.
type Certification struct {
	Results []verdict.Result
	// Answers has the cost and the axioms of each result's theorem, in the
	// order of Results. Its Name is empty where Lean was not asked.
	Answers []prove.Answer
	Errors  []*core.Error // names under [proofs] that fit no obligation
	// Problems are the written scripts that failed, and a definition that Lean
	// rejects. The results' details tell of them too.
	Problems []*core.Error
	// Rejected are the scripts that were to confirm a verdict, and that Lean did not accept.
	Rejected []*core.Proof

	plan      *plan
	corollary []prove.Goal
	outcome   *prove.Outcome
}

// State returns the obligations of a spec's results, none of them tried.
func State(spec *core.Spec, results []verdict.Result, options Options) *Certification {
	c := &Certification{Results: slices.Clone(results), Answers: make([]prove.Answer, len(results))}
	c.plan, c.Errors = newPlan(spec, results, options.Heartbeats())
	c.corollary = c.plan.corollary(results)
	c.outcome = &prove.Outcome{Job: c.plan.job(c.corollary)}
	return c
}

// Spec has Lean try the obligations of a spec's results, all in one process.
// An error, such as a missing Lean, is one of package toolchain's.
func Spec(ctx context.Context, spec *core.Spec, results []verdict.Result, options Options) (*Certification, error) {
	c := State(spec, results, options)
	if len(spec.Proofs) > 0 {
		options.Lean = options.Lean.Alone() // a script is code
	}
	outcome, err := askOurs(ctx, options.Lean, c.outcome.Job)
	if err != nil {
		return nil, err
	}
	c.outcome = outcome
	for _, rejected := range toolchain.Errors(outcome.Messages) {
		c.Problems = append(c.Problems, core.Errorf(spec.Pos, "Lean rejects a definition: %s", rejected.Message))
	}
	for _, o := range c.plan.obligations {
		c.Answers[o.result] = c.outcome.Answer(o.confirm.Name)
		c.conclude(o)
	}
	inferStubs(c.Results)
	for i, r := range c.Results {
		settled := r.Verdict() == verdict.Proved || r.Verdict() == verdict.Refuted
		switch {
		case c.Answers[i].Name != "" || r.Basis() == verdict.ByKernel || !settled:
		case r.Basis() == verdict.ByEnumeration && r.Claim == nil: // such as a clause with no division in it
			c.Results[i].Message += ", which leaves nothing for Lean to confirm"
		default:
			c.Results[i] = unconfirmed(r, "it has no statement in Lean")
		}
	}
	return c, nil
}

func (c *Certification) conclude(o obligation) {
	r, answer := &c.Results[o.result], c.Answers[o.result]
	r.Details = slices.Clip(r.Details)
	if o.deny != nil && c.outcome.Answer(o.deny.Name).Proved {
		failure := r.Draft().Blank().On(verdict.Failure("Lean contradicts the verdict "+r.Verdict().String()), "")
		failure.Claim = r.Claim
		failure.Details = []string{"the verdict was: " + r.Message, "Lean proved: " + o.deny.Statement}
		*r = r.Revised(failure)
		return
	}
	v := rulingOf(answer)
	if o.opaque != "" && r.Basis() != verdict.NoBasis {
		v.reason = fmt.Sprintf("its kernel cannot compute %s, so the verdict rests on %s alone", o.opaque, r.Basis())
	}
	*r = v.on(*r, "proved in Lean: "+lowered(strings.TrimSuffix(o.confirm.Doc, ".")))
	if idle := c.plan.scripts[negated+print.Identifier(r.Title())]; idle != nil && r.Verdict() != verdict.Refuted {
		line := fmt.Sprintf("%s: the proof of %s was not run, since nothing is refuted", idle.Pos, idle.Name)
		r.Details = append(r.Details, line)
	}
	if o.confirm.written != nil && !answer.Proved {
		c.Rejected = append(c.Rejected, o.confirm.written)
	}
	for _, a := range []*attempt{&o.confirm, o.deny} {
		if a != nil && a.written != nil && !c.outcome.Answer(a.Name).Proved {
			for _, problem := range Failure(a.opening, a.written, c.outcome.Answer(a.Name)) {
				c.Problems, r.Details = append(c.Problems, problem), append(r.Details, problem.Error())
			}
		}
	}
}

// Certificate returns a file for plain lean that holds the accepted proofs.
func (c *Certification) Certificate() string { return c.outcome.Certificate() }

// Obligations returns Certificate's file with the open obligations as well,
// each proved by sorry, and the names of those.
func (c *Certification) Obligations() (source string, open []string) {
	var further []string
	proved := func(name string) bool { return c.outcome.Answer(name).Proved }
	for _, o := range c.plan.obligations {
		if a := o.confirm; !proved(a.Name) && !o.stronger {
			kept := ""
			if a.written != nil {
				kept = "-- The script under [proofs], which Lean has not accepted:\n-- " +
					strings.ReplaceAll(dedented(a.written.Script), "\n", "\n-- ")
			}
			further, open = append(further, a.Theorem(lines(a.opening, kept, "sorry"))), append(open, a.Name)
		}
	}
	for _, g := range c.corollary {
		if !proved(g.Name) {
			further = append(further, g.Theorem(g.Script))
		}
	}
	return c.outcome.File(further...), open
}
