package runner

import (
	"context"
	"embed"
	"errors"

	"github.com/tightspec/tightspec/core"
	"github.com/tightspec/tightspec/lean/toolchain"
	"github.com/tightspec/tightspec/sys/proc"
)

//go:embed *.lean
var leanSources embed.FS

func prepareLean(ctx context.Context, r *Runner, o Options) error {
	wireSource, err := leanSources.ReadFile("TightspecWire.lean")
	if err != nil {
		return err
	}
	file, err := toolchain.ReadFile(r.origin)
	if err != nil {
		return err
	}
	// A spec that was read from this very file has the function's full name, and may have unfinished proofs.
	own := r.function.Pos.File == r.origin
	request := struct {
		Function string `json:"function"`
		Arity    int    `json:"arity"`
		Exact    bool   `json:"exact"`
		Wire     string `json:"wire"`
	}{r.spelling.Describe(r.function).Function, len(r.function.Params), own, string(wireSource)}
	if own {
		request.Function = r.function.Var.Name
	}
	job, err := o.Lean.Prepare(ctx, toolchain.Base().With(leanSources, "TightspecWire", "TightspecCall"), file, request)
	if err != nil {
		return err
	}
	r.command, r.cleanUp, r.spelling.Bits = job.Command, job.Close, true
	r.explain = func(out proc.Output) error {
		var reason string
		messages, err := job.Finish(out, &reason)
		if errs := toolchain.Errors(messages); errs != nil && !own {
			return &core.Error{Pos: errs[0].Pos, Message: "does not load: " + errs[0].Message}
		} else if fault, ok := errors.AsType[*core.Error](err); ok {
			return fault
		} else if err != nil {
			return r.fault("does not load: %v", err)
		}
		return r.fault("%s", reason)
	}
	return nil
}
