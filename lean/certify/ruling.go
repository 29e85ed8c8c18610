package certify

import (
	"context"
	"slices"

	"github.com/tightspec/tightspec/core/words"
	"github.com/tightspec/tightspec/lean/prove"
	"github.com/tightspec/tightspec/lean/toolchain"
	"github.com/tightspec/tightspec/verdict"
)

// This file is what both certifiers do with the prover. See stubs.go for their last step.

// Unconfirmed starts the detail of a result that keeps its old evidence.
const Unconfirmed = "not confirmed by Lean: "

// askOurs settles a job whose whole file is ours. If Lean rejects any of
// it, the theorems after that may not mean what they say, and none counts.
func askOurs(ctx context.Context, runner *toolchain.Runner, job prove.Job) (*prove.Outcome, error) {
	outcome, err := prove.Prove(ctx, runner, job)
	if errs := toolchain.Errors(outcome.Messages); errs != nil {
		reason := "Lean rejects a definition: " + words.FirstLine(errs[0].Message)
		outcome.Answers = nil
		for _, g := range job.Goals {
			outcome.Answers = append(outcome.Answers, prove.Answer{Name: g.Name, Reason: reason})
		}
	}
	return outcome, err
}

// A ruling is what Lean said of one result. The zero ruling confirms nothing.
type ruling struct {
	proved bool
	proof  verdict.Evidence
	reason string // why it is not proved
}

func rulingOf(a prove.Answer) ruling { return ruling{a.Proved, a.Evidence(), a.Reason} }

// on returns r confirmed, with message if it was open until now; or else with a line that says why not.
func (v ruling) on(r verdict.Result, message string) verdict.Result {
	if v.proved {
		return r.Confirmed(v.proof, message)
	}
	return unconfirmed(r, v.reason)
}

func unconfirmed(r verdict.Result, reason string) verdict.Result {
	r.Details = append(slices.Clip(r.Details), Unconfirmed+reason)
	return r
}
