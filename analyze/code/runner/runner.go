package runner

import (
	"bufio"
	"cmp"
	"context"
	"errors"
	"fmt"
	"os"
	"regexp"
	"time"

	"github.com/samber/lo"

	"github.com/tightspec/tightspec/analyze/code/source"
	"github.com/tightspec/tightspec/analyze/code/wire"
	"github.com/tightspec/tightspec/core"
	"github.com/tightspec/tightspec/sys/proc"
)

// A Runner calls one implementation. It is not safe for concurrent use.
type Runner struct {
	Text source.Text // the implementation's source, as far as it is known
	// Fingerprint is equal for copies. It may hold a command's words, and must reach no output.
	Fingerprint string
	// Siblings are the sources of the other files of its project that it loads.
	Siblings []source.Text
	// Guesses say which arguments are passed in another form than the spec's, going by their use alone.
	Guesses []string
	// Place is where the function is written, if that is known.
	Place wire.Place

	origin    string // the file, or what identifies the command
	file      string // the one that is loaded, as an absolute path
	code      string
	greeting  wire.Reply
	function  *core.Function
	spelling  wire.Spelling
	scratch   string
	cleanUp   func()
	anyResult bool

	command           proc.Command
	channels          proc.Channels
	timeout, loadTime time.Duration
	explain           func(proc.Output) error // why the process ended before it was ready
	redact            func(string) string     // for all that the process says

	stream  *proc.Stream // nil between two processes
	replies *bufio.Scanner
	lastID  int
}

func newRunner(origin string, o Options, channels proc.Channels, loadTime time.Duration) *Runner {
	r := &Runner{origin: origin, channels: channels, timeout: cmp.Or(o.Timeout, DefaultTimeout), cleanUp: func() {}}
	if o.Spec != nil {
		r.function = o.Spec.Only()
	}
	r.redact, r.anyResult = o.Author.Redact, o.AnyResult
	r.loadTime = max(loadTime, r.timeout)
	r.explain = func(out proc.Output) error {
		return r.fault("does not load: before it was ready, it %v", out.Failure())
	}
	return r
}

// grace is how long a process that has closed its end may take to exit.
const grace = 2 * time.Second

func (r *Runner) start(ctx context.Context) error {
	c := r.command
	c.MaxOutput, c.MaxMemory = maxOutput, max(c.MaxMemory, maxMemory)
	stream, err := proc.Start(ctx, c, r.channels)
	if err != nil {
		return cmp.Or(ctx.Err(), r.fault("%v", err))
	}
	r.stream, r.replies = stream, bufio.NewScanner(stream.Replies)
	r.replies.Buffer(make([]byte, 64<<10), maxOutput)
	reply, err := r.await(r.loadTime, func(reply wire.Reply) bool { return reply.Ready || reply.Fault != "" })
	if reply.Ready {
		r.greeting = reply
		return nil
	}
	out, err := r.halt(err)
	switch {
	case ctx.Err() != nil:
		return ctx.Err()
	case reply.Fault != "":
		return r.fault("%s", r.redact(reply.Fault))
	case errors.Is(err, proc.ErrTimeout) && r.channels == proc.Standard:
		return r.fault(`did not write the line {"ready": true} in %v: it must, and must flush each line`, r.loadTime)
	case err != nil:
		return r.fault("does not load: it %v", err)
	}
	return r.explain(out)
}

var errClosed = errors.New("closed its output")

// await reads up to the next reply that is wanted.
func (r *Runner) await(limit time.Duration, wanted func(wire.Reply) bool) (wire.Reply, error) {
	_ = r.stream.Replies.SetReadDeadline(time.Now().Add(limit)) // pipes have deadlines
	for printed := 0; r.replies.Scan(); {
		if reply, ok := wire.ParseReply(r.replies.Bytes()); ok && wanted(reply) {
			r.stream.Forget()
			return reply, nil
		}
		printed += len(r.replies.Bytes()) + 1
		if printed > maxOutput {
			return wire.Reply{}, proc.ErrFlood
		}
	}
	switch err := r.replies.Err(); {
	case errors.Is(err, os.ErrDeadlineExceeded):
		return wire.Reply{}, proc.ErrTimeout
	case errors.Is(err, bufio.ErrTooLong):
		return wire.Reply{}, proc.ErrFlood
	}
	return wire.Reply{}, errClosed
}

// halt ends the process after await gave err. Its own error is the limit that
// the process passed, if any.
func (r *Runner) halt(err error) (proc.Output, error) {
	wait := time.Duration(0)
	if errors.Is(err, errClosed) {
		wait, err = grace, nil
	}
	out, killed := r.stream.Stop(wait)
	r.stream = nil
	out.Stderr = r.redact(out.Stderr)
	return out, cmp.Or(killed, err)
}

// Call calls the function on inputs, in order. It returns early, after the
// outcome of a call that cost the process; the next Call starts another. A
// call may take as long as limit.
func (r *Runner) Call(ctx context.Context, inputs []core.Bindings, limit time.Duration) ([]Outcome, error) {
	return r.call(ctx, inputs, limit, r.spelling.AppendRequest)
}

// Show makes one call, whose outcome has it as source too. It is for a file in Python, JavaScript or Go.
func (r *Runner) Show(ctx context.Context, input core.Bindings) (Outcome, error) {
	outcomes, err := r.call(ctx, []core.Bindings{input}, r.timeout, r.spelling.AppendShowing)
	if err != nil {
		return Outcome{}, err
	}
	return outcomes[0], nil
}

func (r *Runner) call(ctx context.Context, inputs []core.Bindings, limit time.Duration,
	appendRequest func([]byte, int, core.Bindings) []byte) ([]Outcome, error) {
	if r.stream == nil {
		if err := r.start(ctx); err != nil {
			return nil, err
		}
	}
	var requests []byte
	first := r.lastID + 1
	for _, input := range inputs {
		r.lastID++
		requests = appendRequest(requests, r.lastID, input)
	}
	// If the write fails, the process has ended, and reading tells how.
	go func(to *os.File) { _, _ = to.Write(requests) }(r.stream.Requests)

	outcomes := make([]Outcome, 0, len(inputs))
	for id := first; id <= r.lastID; id++ {
		reply, err := r.await(limit, func(reply wire.Reply) bool { return reply.ID == id })
		if err != nil {
			out, err := r.halt(err)
			return append(outcomes, ended(out, err, limit)), ctx.Err()
		}
		outcome := r.outcome(reply)
		outcome.Call, outcome.Holds = reply.Call, reply.Holds
		outcomes = append(outcomes, outcome)
	}
	return outcomes, nil
}

func (r *Runner) outcome(reply wire.Reply) Outcome {
	if reply.Refused != nil {
		return Outcome{Kind: Refused, Reason: wire.Excerpt(r.redact(*reply.Refused))}
	} else if reply.Error != nil {
		return Outcome{Kind: Raised, Reason: wire.Excerpt(r.redact(*reply.Error))}
	}
	v, err := wire.Decode(reply.Result, r.function.Result.T)
	if err != nil {
		return Outcome{Kind: WrongType, Reason: r.redact(err.Error()), Counts: r.anyResult}
	}
	return Outcome{Kind: Returned, Value: v, Unordered: lo.Ternary(wire.HasSet(reply.Result), reply.Result, nil)}
}

var lastWords = regexp.MustCompile(`(?im)^.*(fatal|panic|error|overflow).*$`)

func ended(out proc.Output, limit error, timeout time.Duration) Outcome {
	switch {
	case errors.Is(limit, proc.ErrTimeout):
		return Outcome{Kind: Stopped, Reason: fmt.Sprintf("timed out after %v", timeout)}
	case limit != nil:
		return Outcome{Kind: Stopped, Reason: limit.Error()}
	}
	out.Stderr = lastWords.FindString(out.Stderr)
	return Outcome{Kind: Crashed, Reason: wire.Excerpt(out.Failure().Error())}
}

// Timeout returns the time that one call is meant to take at most.
func (r *Runner) Timeout() time.Duration { return r.timeout }

// Reset ends the process, so that the next Call is made by a fresh one.
func (r *Runner) Reset() {
	if r.stream != nil {
		_, _ = r.halt(nil)
	}
}

// Close ends the process, and removes the runner's files.
func (r *Runner) Close() {
	r.Reset()
	r.cleanUp()
	if r.scratch != "" {
		_ = os.RemoveAll(r.scratch)
	}
}
