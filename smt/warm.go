package smt

import (
	"bufio"
	"context"
	"errors"
	"fmt"
	"io"
	"os"
	"slices"
	"strings"
	"sync"
	"time"

	"github.com/samber/lo"

	"github.com/tightspec/tightspec/sys/proc"
)

// Z3 takes longer to start than to answer most queries. So a query goes first to
// a process that is kept, for a few steps. After (reset), unlike after (pop), Z3
// takes the same steps to the same answer as a new process does, so nothing
// depends on what it was asked before. A query that needs more steps, or on which
// anything goes amiss, gets a process of its own.
const (
	warmSteps = 50_000
	// wholeSteps is the largest limit that a kept process is given in full, so that no work is done twice.
	wholeSteps = 250_000
	warmClock  = 2 * time.Second
	warmOutput = 1 << 20
	// endMarker is echoed after the last reply to a query.
	endMarker = "tightspec-finished"
)

// z3Defaults restores each setting that arguments may change, since (reset) keeps them.
var z3Defaults = []string{
	"auto_config=true", "smt.mbqi=true", "smt.qi.eager_threshold=10", "smt.qi.lazy_threshold=20",
	"tactic.default_tactic=||", "smt.relevancy=2", "pi.block_loop_patterns=true", "smt.arith.solver=6",
	"smt.arith.nl.nra=true",
}

var errUnsuited = errors.New("the query needs a process of its own")

// A pool holds the Z3 processes that are kept: as many as have been busy at once.
type pool struct {
	life context.Context // they are killed when it ends
	path string

	mu     sync.Mutex
	idle   []*proc.Stream
	broken bool // the program does not answer before its input ends, so none is kept
}

// ask puts a query to a kept process, as if that had been started with its args, and returns what it printed.
// The error is proc.ErrTimeout if the query outlasted its clock. Any other says that it needs a process of its own.
func (p *pool) ask(ctx context.Context, q query) (string, error) {
	// On these the count of steps says little about time and memory.
	if p == nil || q.script.Nonlinear && q.rlimit > warmSteps || q.script.Floats > 0 || ctx.Err() != nil {
		return "", errUnsuited
	}
	flags := slices.DeleteFunc(slices.Clone(q.args), isSetting)
	z3, isNew := p.take(flags)
	if z3 == nil {
		return "", errUnsuited
	}
	var request strings.Builder
	steps := lo.Ternary(q.rlimit <= wholeSteps, q.rlimit, warmSteps)
	for _, arg := range slices.Concat(z3Defaults, q.args, []string{fmt.Sprint("rlimit=", steps)}) {
		if isSetting(arg) {
			fmt.Fprintf(&request, "(set-option :%s)\n", strings.Replace(arg, "=", " ", 1))
		}
	}
	fmt.Fprintf(&request, "%s(reset)\n(echo %q)\n", q.input, endMarker)

	// A new process may be one that waits for the end of its input.
	inFull := steps == q.rlimit && !isNew
	output, err := exchange(ctx, z3, request.String(), lo.Ternary(inFull, q.clock, min(q.clock, warmClock)))
	reply := readReply(output, q.script, steps)
	if err != nil || reply.Broken {
		_, _ = z3.Stop(0)
		p.mu.Lock()
		defer p.mu.Unlock()
		p.broken = p.broken || isNew && ctx.Err() == nil
		late := inFull && errors.Is(err, os.ErrDeadlineExceeded) && ctx.Err() == nil
		return "", lo.Ternary(late, proc.ErrTimeout, errUnsuited)
	}
	p.mu.Lock()
	defer p.mu.Unlock()
	p.idle = append(p.idle, z3)
	if reply.Spent >= 1 && steps < q.rlimit {
		return "", errUnsuited
	}
	return output, nil
}

// Close ends the processes that are kept and idle, and waits for them.
func (s *Solver) Close() {
	if p := s.kept; p != nil {
		p.mu.Lock()
		defer p.mu.Unlock()
		for _, z3 := range p.idle {
			_, _ = z3.Stop(0)
		}
		p.idle = nil
	}
}

func isSetting(arg string) bool { return !strings.HasPrefix(arg, "-") }

// take returns an idle process, or else a new one, or nil.
func (p *pool) take(flags []string) (z3 *proc.Stream, isNew bool) {
	p.mu.Lock()
	defer p.mu.Unlock()
	if last := len(p.idle) - 1; last >= 0 {
		z3, p.idle = p.idle[last], p.idle[:last]
		return z3, false
	}
	if !p.broken {
		// If this fails, the query's own process tells why.
		command := proc.Command{Path: p.path, Args: flags, Env: proc.QuickAllocation(), MaxOutput: warmOutput}
		z3, _ = proc.Start(p.life, command, proc.Standard)
	}
	return z3, true
}

// exchange sends a request, and returns what is printed before the end marker.
func exchange(ctx context.Context, z3 *proc.Stream, request string, clock time.Duration) (string, error) {
	limit := func(deadline time.Time) { _, _ = z3.Requests.SetDeadline(deadline), z3.Replies.SetDeadline(deadline) }
	limit(time.Now().Add(clock))
	stop := context.AfterFunc(ctx, func() { limit(time.Now()) })
	defer stop()
	_, err := io.WriteString(z3.Requests, request)
	var output strings.Builder
	for lines := bufio.NewReader(io.LimitReader(z3.Replies, warmOutput)); err == nil; {
		var line string
		line, err = lines.ReadString('\n')
		if err == nil && strings.TrimSpace(line) == endMarker {
			// If ctx has ended, its deadline may yet strike the next request.
			if !stop() {
				return "", ctx.Err()
			}
			return output.String(), nil
		}
		output.WriteString(line)
	}
	return "", err
}
