package certify

import (
	"context"
	"slices"

	"github.com/tightspec/tightspec/core"
	"github.com/tightspec/tightspec/core/words"
	"github.com/tightspec/tightspec/lean/prove"
	"github.com/tightspec/tightspec/lean/toolchain"
	"github.com/tightspec/tightspec/verdict"
)

// This file is what both certifiers do with the prover. See stubs.go for their last step.

// Unconfirmed starts the detail of a result that keeps its old evidence.
const Unconfirmed = "not confirmed by Lean: "

// ask settles a job whose file is ours after its first userLines. If Lean rejects any of ours,
// the theorems after it may not mean what they say, and none counts. ours names what was written.
func ask(
	ctx context.Context, lean *toolchain.Runner, job prove.Job, userLines int, ours string,
) (*prove.Outcome, error) {
	outcome, err := prove.Prove(ctx, lean, job)
	errs := toolchain.Errors(outcome.Messages)
	rejected := slices.IndexFunc(errs, func(e *core.Error) bool { return userLines == 0 || e.Pos.Line > userLines })
	if rejected >= 0 {
		reason := "Lean rejects " + ours + ": " + words.FirstLine(errs[rejected].Message)
		outcome.Answers = nil
		for _, g := range job.Goals {
			outcome.Answers = append(outcome.Answers, prove.Answer{Name: g.Name, Reason: reason})
		}
	}
	return outcome, err
}

// askOurs settles a job whose whole file is ours.
func askOurs(ctx context.Context, lean *toolchain.Runner, job prove.Job) (*prove.Outcome, error) {
	return ask(ctx, lean, job, 0, "a definition")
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
