package runner

import (
	"context"
	"errors"
	"strings"

	"github.com/tightspec/tightspec/core"
	"github.com/tightspec/tightspec/lean"
	"github.com/tightspec/tightspec/lean/call"
	"github.com/tightspec/tightspec/lean/toolchain"
	"github.com/tightspec/tightspec/sys/proc"
)

func prepareLean(ctx context.Context, r *Runner, o Options) error {
	session, err := lean.Open(o.Lean, r.origin)
	if err != nil {
		return err
	}
	// A spec that was read from this very file has the function's full name, and may have unfinished proofs.
	own := r.function.Pos.File == r.origin
	function := call.Function{Name: r.name(o), Arity: len(r.function.Params)}
	function.Exact = own || strings.Contains(o.Name, ".")
	if own {
		function.Name = r.function.Var.Name
	}
	job, err := call.Prepare(ctx, session, function)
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
