package driver

import (
	"context"
	"crypto/sha256"
	"errors"
	"fmt"
	"path/filepath"

	"github.com/tightspec/tightspec/core"
	"github.com/tightspec/tightspec/decide"
	"github.com/tightspec/tightspec/report"
	"github.com/tightspec/tightspec/smt"
)

// OtherSolver stands for whichever of Z3 and cvc5 is not the first solver.
const OtherSolver = "other"

// disputeFolder is where a query on which the solvers disagree is saved.
const disputeFolder = "tightspec-disputes"

// second returns the solver that checks first's answers, and keeps its tally in rep.
func (s *Solvers) second(ctx context.Context, first *smt.Solver, rep *report.Report) (*decide.Second, error) {
	name := s.Second
	if first == nil || name == "none" {
		return nil, errors.New("it needs two solvers that work")
	}
	if name == OtherSolver {
		name = map[string]string{"z3": "cvc5", "cvc5": "z3"}[first.Name]
	}
	path, err := findSolver(name, "--cross-check", rep)
	if err != nil {
		return nil, err
	}
	solver, err := s.start(ctx, path, rep)
	if err != nil {
		return nil, err
	}
	if solver.Path == first.Path {
		return nil, fmt.Errorf("%s is the first solver too: want another", path)
	}
	rep.Tools["cross-check"], rep.CrossCheck = solver.Name+" "+solver.Version, &report.CrossCheck{}
	return &decide.Second{Solver: solver, Heard: func(query decide.Query, reply smt.Reply) {
		s.reporting.Lock()
		defer s.reporting.Unlock()
		rep.CrossCheck.Asked++
		switch {
		case reply.Status == smt.Unsat:
			rep.CrossCheck.Confirmed++
		case reply.Status == smt.Sat:
			saved := saveDispute(query)
			rep.Fail(core.Pos{}, fmt.Errorf("%s says unsat and %s says sat; %s", first.Name, solver.Name, saved))
		case reply.Broken:
			rep.Warn(core.Pos{}, "--cross-check: %s", reply.Reason)
		}
	}}, nil
}

// saveDispute says where the query is. Failing that, it gives the query itself.
func saveDispute(query decide.Query) string {
	path := filepath.Join(disputeFolder, fmt.Sprintf("%s.%.4x.smt2", query.Name, sha256.Sum256([]byte(query.Script))))
	if err := replaceFile(path, []byte(query.Script)); err != nil {
		return fmt.Sprintf("the query could not be saved (%v):\n%s", err, query.Script)
	}
	return "the query is saved in " + path
}
