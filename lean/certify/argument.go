package certify

import (
	"context"
	"slices"
	"strings"

	"github.com/tightspec/tightspec/core"
	"github.com/tightspec/tightspec/lean/print"
	"github.com/tightspec/tightspec/lean/prove"
)

// The first words of the titles of an argument's obligations.
const (
	StepTitle       = "step"
	BaseTitle       = "base"
	CoverTitle      = "cover"
	ConclusionTitle = "conclusion"
)

// Argued reports whether a proof is meant for the spec's argument, and so for package argue to place.
func Argued(spec *core.Spec, proof core.Proof) bool {
	first, _, _ := strings.Cut(print.Identifier(proof.Name), "_")
	if spec.Argument == nil {
		return false
	}
	return slices.Contains([]string{StepTitle, BaseTitle, CoverTitle, ConclusionTitle}, first) ||
		slices.ContainsFunc(spec.Argument.Steps, func(s *core.Step) bool { return s.Name == proof.Name })
}

// Misnamed returns an error for each proof that is not Argued, and names no obligation of a check.
func Misnamed(spec *core.Spec) []*core.Error {
	_, errs := scripts(spec, nil)
	return errs
}

// Written returns the whole script of a written proof that follows opening.
func Written(opening string, proof *core.Proof) string { return lines(opening, dedented(proof.Script)) }

// Prove settles a job whose file this tool wrote, each goal within the budget.
func Prove(ctx context.Context, job prove.Job, options Options) (*prove.Outcome, error) {
	job.Goals = slices.Clone(job.Goals)
	for i := range job.Goals {
		job.Goals[i].Budget = options.Heartbeats()
	}
	return askOurs(ctx, options.Lean, job)
}
