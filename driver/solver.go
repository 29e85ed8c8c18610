package driver

import (
	"context"
	"errors"
	"fmt"
	"sync"

	"github.com/tightspec/tightspec/core"
	"github.com/tightspec/tightspec/decide"
	"github.com/tightspec/tightspec/report"
	"github.com/tightspec/tightspec/smt"
	"github.com/tightspec/tightspec/sys/tools"
)

// Solvers are the solvers of one run.
type Solvers struct {
	// First is z3, cvc5, none or a path. With "", it is whichever is found.
	First string
	// Second checks the unsat answers of the first. It is a name or a path, OtherSolver, or "" for none.
	Second  string
	Options decide.Options // with no solver

	opened []*smt.Solver
	// reporting guards the run's report, which nothing else touches while queries are asked.
	reporting sync.Mutex
}

// Close ends the processes of the solvers that were opened.
func (s *Solvers) Close() {
	for _, solver := range s.opened {
		solver.Close()
	}
}

// Open returns the options with their solvers, and notes those in rep.
func (s *Solvers) Open(ctx context.Context, rep *report.Report) (decide.Options, error) {
	options, err := s.first(ctx, rep)
	if err != nil || s.Second == "" {
		return options, err
	}
	options.Second, err = s.second(ctx, options.Solver, rep)
	if err != nil {
		return options, fmt.Errorf("--cross-check: %w", err)
	}
	return options, nil
}

// first returns the options with the solver that answers. One that was asked for
// and is absent is an error. One that is there and does not work leaves the
// evaluator to go on alone.
func (s *Solvers) first(ctx context.Context, rep *report.Report) (decide.Options, error) {
	options := s.Options
	path, err := findSolver(s.First, "--solver", rep)
	if path == "" {
		return options, err
	}
	options.Solver, err = s.start(ctx, path, rep)
	if err != nil {
		rep.Warn(core.Pos{}, "%v\ngoing on with no solver; `tightspec setup z3` installs one", err)
		return s.Options, nil
	}
	rep.Tools[options.Solver.Name] = options.Solver.Version
	return options, nil
}

// start opens a solver whose passing the limit on output is an error of the run.
func (s *Solvers) start(ctx context.Context, path string, rep *report.Report) (*smt.Solver, error) {
	solver, err := smt.Open(ctx, path)
	if err != nil {
		return nil, err
	}
	s.opened = append(s.opened, solver)
	solver.Flooded = func(reason string) {
		s.reporting.Lock()
		defer s.reporting.Unlock()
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
