package main

import (
	"context"
	"errors"
	"fmt"
	"sync"

	"github.com/spf13/cobra"

	"github.com/tightspec/tightspec/core"
	"github.com/tightspec/tightspec/decide"
	"github.com/tightspec/tightspec/report"
	"github.com/tightspec/tightspec/smt"
	"github.com/tightspec/tightspec/sys/tools"
)

// solverFlags are the flags of every command that decides formulas.
type solverFlags struct {
	solver, crossCheck string
	options            decide.Options
	opened             []*smt.Solver
	// reporting guards the run's report, which nothing else touches while queries are asked.
	reporting sync.Mutex
}

func (f *solverFlags) add(cmd *cobra.Command) {
	f.options.Timeout, f.options.Bound = decide.DefaultTimeout, decide.DefaultBound
	flags := cmd.Flags()
	flags.StringVar(&f.solver, "solver", "", "the `solver`: z3, cvc5, none or a path (default: Z3, else cvc5, else none)")
	flags.Var(duration(&f.options.Timeout), "timeout", "time limit for one solver query")
	flags.Var(count(&f.options.Bound, 1), "bound", "the largest size that a bounded search covers")
	flags.Uint64Var(&f.options.Seed, "seed", 0, "seed of the random search")
	flags.StringVar(&f.crossCheck, "cross-check", "", "have the other of Z3 and cvc5 check each unsat answer, or the solver at --cross-check=`path`")
	flags.Lookup("cross-check").NoOptDefVal = otherSolver
	cmd.PostRun = func(*cobra.Command, []string) {
		for _, solver := range f.opened {
			solver.Close()
		}
	}
}

// open returns the options with their solvers, and notes those in rep.
func (f *solverFlags) open(ctx context.Context, rep *report.Report) (decide.Options, error) {
	options, err := f.first(ctx, rep)
	if err != nil || f.crossCheck == "" {
		return options, err
	}
	if options.Second, err = f.second(ctx, options.Solver, rep); err != nil {
		return options, fmt.Errorf("--cross-check: %w", err)
	}
	return options, nil
}

// first returns the options with the solver that answers. One that was asked for
// and is absent is an error. One that is there and does not work leaves the
// evaluator to go on alone.
func (f *solverFlags) first(ctx context.Context, rep *report.Report) (decide.Options, error) {
	options := f.options
	path, err := findSolver(f.solver, "--solver", rep)
	if path == "" {
		return options, err
	}
	if options.Solver, err = f.start(ctx, path, rep); err != nil {
		rep.Warn(core.Pos{}, "%v\ngoing on with no solver; `tightspec setup z3` installs one", err)
		return f.options, nil
	}
	rep.Tools[options.Solver.Name] = options.Solver.Version
	return options, nil
}

// start opens a solver whose passing the limit on output is an error of the run.
func (f *solverFlags) start(ctx context.Context, path string, rep *report.Report) (*smt.Solver, error) {
	solver, err := smt.Open(ctx, path)
	if err != nil {
		return nil, err
	}
	f.opened = append(f.opened, solver)
	solver.Flooded = func(reason string) {
		f.reporting.Lock()
		defer f.reporting.Unlock()
		rep.Reject(&core.Error{Message: reason + ", and was stopped"})
	}
	return solver, nil
}

// findSolver returns the path of the solver that a flag names, or "" for none.
func findSolver(name, flag string, rep *report.Report) (string, error) {
	var finder tools.Finder
	switch name {
	case "none":
		return "", nil
	case "z3":
		return finder.Solver(tools.Z3())
	case "cvc5":
		return finder.Solver(tools.CVC5())
	case "":
	default:
		return tools.Executable(name, flag+" takes z3, cvc5, none or a path")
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
