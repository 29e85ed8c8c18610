package smt

import (
	"context"
	"errors"
	"fmt"
	"math"
	"regexp"
	"strings"
	"time"

	"github.com/samber/lo"
	"github.com/tightspec/tightspec/sys/proc"
)

// A Solver is a Z3 or cvc5 program.
type Solver struct {
	Name    string // z3 or cvc5
	Version string
	Path    string
	// Flooded, if not nil, is told why whenever the solver passes the limit on
	// its output. It may be called from several goroutines.
	Flooded func(reason string)
	kept    *pool // or nil
	memo    *memo
}

const (
	startLimit = 20 * time.Second
	// MaxOutput is the most that a solver may print for one query, in bytes.
	MaxOutput = 16 << 20
	// maxMemory is the most that a solver may hold, in bytes.
	maxMemory = 2 << 30
)

// Open asks the program at path what it is. The processes that it keeps end with ctx.
func Open(ctx context.Context, path string) (*Solver, error) {
	version := proc.Command{Path: path, Args: []string{"--version"}, Timeout: startLimit, MaxOutput: MaxOutput}
	out, err := proc.Run(ctx, version)
	if err != nil {
		return nil, fmt.Errorf("solver %s: %w", path, err)
	}
	found := regexp.MustCompile(`(?i)\b(z3|cvc5)(?: version)? (\d[\w.-]*)`).FindStringSubmatch(out.Stdout)
	if found == nil {
		return nil, fmt.Errorf("solver %s: --version printed %s, want Z3 or cvc5", path, excerpt(out.Stdout))
	}
	s := &Solver{Name: strings.ToLower(found[1]), Version: found[2], Path: path, memo: &memo{}}
	if s.Name == "z3" {
		s.kept = &pool{life: ctx, path: path}
	}
	return s, nil
}

// A Budget limits one query.
type Budget struct {
	// Work is counted in the solver's own steps, about as many as it takes in
	// this time on an idle machine, so that the answer does not depend on load.
	Work time.Duration
	// Clock is when the process is killed, since solvers can overrun their count.
	Clock time.Duration
	// Triggers, if not 0, has quantifiers used only where terms match them, and
	// only that many in a chain. That cannot show sat, and gives up early.
	Triggers int
	// Eager lets any term match a trigger, also one in a branch that is not taken, or one that a match has made.
	Eager bool
	// Unrolled says that the script is mostly case splits. Z3 spends more on
	// simplifying those than on solving them, so it is told not to.
	Unrolled bool
	// Light has Z3 use its older solver for arithmetic, whose steps are quicker, and nearly as good on linear scripts.
	Light bool
	// NoRoots keeps Z3 from its complete procedure for real polynomials, which is slow and counts few steps.
	NoRoots bool
}

const (
	z3StepsPerSecond   = 1_200_000
	cvc5StepsPerSecond = 150_000
	// Steps on the bits of floats are this many times quicker.
	floatSteps = 4
)

// Check asks whether script has a model.
func (s *Solver) Check(ctx context.Context, script Script, budget Budget) Reply {
	if script.Floats > 0 {
		budget.Work *= floatSteps
	}
	args, rlimit := s.arguments(budget)
	if budget.Triggers > 0 {
		script.constants = nil // no model is wanted
	}
	q := query{script: script, input: s.input(script), args: args, rlimit: rlimit, clock: budget.Clock}
	reply := s.answer(ctx, q)
	if reply.Status == Sat && budget.Triggers > 0 {
		reply = Reply{Reason: "found no proof", Spent: reply.Spent}
	}
	if reply.Status == Unknown {
		reply.Reason = s.Name + " " + reply.Reason
	}
	return reply
}

// answer takes the cheapest way to the reply. They all give the same.
func (s *Solver) answer(ctx context.Context, q query) Reply {
	if reply, known := s.memo.get(q); known {
		return reply
	}
	output, err := s.kept.ask(ctx, q)
	switch {
	case err == nil:
		return s.memo.put(q, output)
	case errors.Is(err, proc.ErrTimeout):
		return s.memo.putLate(q)
	}
	return s.askAlone(ctx, q)
}

// input is the script, and the questions that readReply expects answers to.
func (s *Solver) input(script Script) string {
	input := script.Text + `(echo "` + marker + `")` + "\n"
	if s.Name == "z3" {
		input += "(get-info :rlimit)\n(set-option :rlimit 0)\n"
	}
	if len(script.constants) > 0 {
		names := lo.Map(script.constants, func(c *Term, _ int) string { return c.fun.name })
		input += "(get-value (" + strings.Join(names, " ") + "))\n"
	}
	if s.Name == "cvc5" {
		input += "(get-info :reason-unknown)\n" // an error after sat or unsat, so it comes last
	}
	return input
}

// A query is a script as it is put to a process.
type query struct {
	script Script
	input  string
	args   []string
	rlimit int64
	clock  time.Duration
}

func (q query) late() Reply {
	return Reply{Reason: fmt.Sprintf("timed out after %v", q.clock.Round(time.Millisecond)), Spent: 1, Late: true}
}

// askAlone gives a query a process of its own.
func (s *Solver) askAlone(ctx context.Context, q query) Reply {
	command := proc.Command{Path: s.Path, Args: q.args, Stdin: q.input, Timeout: q.clock, MaxOutput: MaxOutput}
	command.Env = proc.QuickAllocation()
	if s.Name == "cvc5" {
		command.MaxMemory = maxMemory // Z3 has a flag for it
	}
	out, err := proc.Run(ctx, command)
	switch {
	case ctx.Err() != nil:
		return Reply{Reason: "was stopped, as the time for this spec ran out", Spent: 1}
	case errors.Is(err, proc.ErrTimeout):
		return q.late()
	case errors.Is(err, proc.ErrFlood):
		reason := fmt.Sprintf("printed more than the limit of %d MiB for one query", MaxOutput>>20)
		reply := Reply{Reason: reason, Broken: true}
		if s.Flooded != nil {
			s.Flooded(s.Name + " " + reply.Reason)
		}
		return reply
	case errors.Is(err, proc.ErrMemory):
		return outOfMemory()
	case err != nil:
		return Reply{Reason: "failed: " + err.Error(), Broken: true}
	case out.Stdout == "":
		reason := fmt.Sprintf("died with exit code %d and no answer: %s", out.ExitCode, excerpt(out.Stderr))
		return Reply{Reason: reason, Broken: true}
	}
	return s.memo.put(q, out.Stdout)
}

func (s *Solver) arguments(budget Budget) (args []string, rlimit int64) {
	if s.Name == "cvc5" {
		rlimit = max(int64(budget.Work.Seconds()*cvc5StepsPerSecond), 1)
		args = []string{"--lang=smt2", "--quiet", fmt.Sprintf("--rlimit-per=%d", rlimit)}
		if budget.Triggers == 0 {
			args = append(args, "--full-saturate-quant", "--nl-ext-tplanes")
		}
		return args, rlimit
	}
	// Z3 keeps the low 32 bits of its limit, and 0 is no limit.
	rlimit = min(max(int64(budget.Work.Seconds()*z3StepsPerSecond), 1), math.MaxUint32)
	args = []string{"-in", "-smt2", "-nw", fmt.Sprintf("-memory:%d", maxMemory>>20), fmt.Sprintf("rlimit=%d", rlimit)}
	if budget.Unrolled {
		args = append(args, "tactic.default_tactic=smt")
	}
	if budget.Triggers > 0 {
		args = append(args, "auto_config=false", "smt.mbqi=false",
			fmt.Sprintf("smt.qi.eager_threshold=%d", budget.Triggers),
			fmt.Sprintf("smt.qi.lazy_threshold=%d", budget.Triggers))
	}
	if budget.Light {
		args = append(args, "smt.arith.solver=2")
	}
	if budget.NoRoots {
		args = append(args, "smt.arith.nl.nra=false")
	}
	if budget.Eager {
		args = append(args, "smt.relevancy=0", "pi.block_loop_patterns=false")
	}
	return args, rlimit
}
