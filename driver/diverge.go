package driver

import (
	"context"
	"slices"

	"github.com/tightspec/tightspec/analyze/diverge"
	"github.com/tightspec/tightspec/analyze/diverge/agent"
	"github.com/tightspec/tightspec/core"
	"github.com/tightspec/tightspec/report"
	"github.com/tightspec/tightspec/specfile"
)

// DivergeOptions say which implementations are compared. The driver supplies Lean and the solver.
type DivergeOptions struct {
	diverge.Options
	// UseAgent has Agent write further implementations first.
	UseAgent bool
	Agent    agent.Options
	Solvers  *Solvers // opened only if the spec has use for them
	Outputs  *Outputs // which must not replace an implementation
}

// Diverge adds to rep the decisions on which implementations of the spec file at path disagree.
// With no path, the signature is read from the code.
func (d Driver) Diverge(ctx context.Context, rep *report.Report, path string, o DivergeOptions) (err error) {
	if err := o.Outputs.Protect(slices.Concat(o.InputFiles(), o.Agent.Command.Files())...); err != nil {
		return err
	}
	spec, err := divergeSpec(ctx, rep, path, o.Options)
	if spec == nil {
		return err
	}
	if err := diverge.Check(spec); err != nil {
		return err
	}
	o.Lean, o.Decide = d.Lean, o.Solvers.Options
	if diverge.UsesSolver(spec) {
		o.Decide, err = o.Solvers.Open(ctx, rep)
		if err != nil {
			return err
		}
	}
	if o.UseAgent {
		finish := d.Progress.Start("running the agent", o.Agent.Count)
		o.Agent.Done = d.Progress.Step
		dir, err := agent.Write(ctx, spec, o.Agent)
		finish()
		if err != nil {
			return err
		}
		o.Files, rep.Written = append(o.Files, dir), []string{dir}
		if err := o.Outputs.Protect(o.InputFiles()...); err != nil {
			return err
		}
		rep.Note(core.Pos{}, "to compare again without the agent, use --impl %s", dir)
	}
	comparison, err := diverge.Run(ctx, spec, o.Options)
	if err != nil {
		return Failure{err}
	}
	comparison.AddTo(rep)
	return nil
}

// divergeSpec returns the spec at path, or the one that the code's types give. If it is nil, rep or the error says why.
func divergeSpec(ctx context.Context, rep *report.Report, path string, o diverge.Options) (*core.Spec, error) {
	if path == "" {
		return diverge.Infer(ctx, o)
	}
	spec, errs := specfile.ReadFile(path)
	rep.Reject(errs...)
	return spec, nil
}
