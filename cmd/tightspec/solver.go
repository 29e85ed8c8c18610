package main

import (
	"context"
	"errors"

	"github.com/spf13/cobra"

	"github.com/tightspec/tightspec/core"
	"github.com/tightspec/tightspec/decide"
	"github.com/tightspec/tightspec/report"
	"github.com/tightspec/tightspec/smt"
	"github.com/tightspec/tightspec/tools"
)

// solverFlags are the flags of every command that decides formulas.
type solverFlags struct {
	solver  string
	options decide.Options
}

func (f *solverFlags) add(cmd *cobra.Command) {
	f.options.Timeout, f.options.Bound = decide.DefaultTimeout, decide.DefaultBound
	flags := cmd.Flags()
	flags.StringVar(&f.solver, "solver", "", "`z3|cvc5|none`, or the path of a solver (default: Z3, else cvc5, else none)")
	flags.Var(duration(&f.options.Timeout), "timeout", "time limit for one solver query")
	flags.Var(count(&f.options.Bound, 1), "bound", "the largest size that a bounded search covers")
	flags.Uint64Var(&f.options.Seed, "seed", 0, "seed of the random search")
}

// open returns the options with their solver, and notes it in rep. A solver that
// was asked for and is absent is an error. One that is there and does not work
// leaves the evaluator to go on alone.
func (f *solverFlags) open(ctx context.Context, rep *report.Report) (decide.Options, error) {
	options := f.options
	path, err := f.find(rep)
	if path == "" {
		return options, err
	}
	if options.Solver, err = smt.Open(ctx, path); err != nil {
		rep.Warn(core.Pos{}, "%v\ngoing on with no solver; `tightspec setup z3` installs one", err)
		return f.options, nil
	}
	rep.Tools[options.Solver.Name] = options.Solver.Version
	return options, nil
}

// find returns the solver's path, or "" for none.
func (f *solverFlags) find(rep *report.Report) (string, error) {
	var finder tools.Finder
	switch f.solver {
	case "none":
		return "", nil
	case "z3":
		return finder.Solver(tools.Z3())
	case "cvc5":
		return finder.Solver(tools.CVC5())
	case "":
	default:
		return tools.Executable(f.solver, "--solver takes z3, cvc5, none or a path")
	}
	path, missing := finder.Solver(tools.Z3())
	if !errors.Is(missing, tools.ErrMissing) {
		return path, missing
	}
	path, err := finder.Solver(tools.CVC5())
	if errors.Is(err, tools.ErrMissing) {
		rep.Warn(core.Pos{}, "with no solver, witnesses are still found but little is proved. %v", missing)
		return "", nil
	}
	rep.Note(core.Pos{}, "using cvc5. %v", missing)
	return path, err
}
