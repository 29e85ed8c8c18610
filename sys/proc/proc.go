// Package proc is the one place that starts processes. Each has a deadline and
// a limit on its output, and neither it nor a child of it outlives the call.
package proc

import (
	"bytes"
	"cmp"
	"context"
	"errors"
	"fmt"
	"os"
	"os/exec"
	"path/filepath"
	"strings"
	"syscall"
	"time"
)

// A Command is a process to run to its end.
type Command struct {
	Path      string
	Args      []string
	Dir       string
	Env       []string // added to this process's own
	Stdin     string
	Timeout   time.Duration // 0 leaves only the context's deadline
	MaxOutput int           // bytes on each stream; 0 means DefaultMaxOutput
	MaxMemory int64         // bytes resident, mapped files apart; 0 means no limit
}

// DefaultMaxOutput is the limit on each stream of a Command that sets none.
const DefaultMaxOutput = 64 << 20

// Output is what a process wrote, and how it ended.
type Output struct {
	Stdout, Stderr string
	ExitCode       int // -1 after a signal
}

// Why a process was killed.
var (
	ErrTimeout = errors.New("ran out of time")
	ErrFlood   = errors.New("wrote more than the limit on output")
	ErrMemory  = errors.New("ran out of memory")
)

// Run runs c. A non-zero exit is no error. After an error, Output holds what
// was written until then.
func Run(ctx context.Context, c Command) (Output, error) {
	ctx, stop := context.WithCancelCause(ctx)
	defer stop(nil)
	if c.Timeout > 0 {
		defer time.AfterFunc(c.Timeout, func() { stop(ErrTimeout) }).Stop()
	}
	limit := cmp.Or(c.MaxOutput, DefaultMaxOutput)
	stdout, stderr := &capped{limit: limit, stop: stop}, &capped{limit: limit, stop: stop}

	cmd := exec.CommandContext(ctx, c.Path, c.Args...)
	cmd.Dir, cmd.Env = c.Dir, append(os.Environ(), c.Env...)
	cmd.Stdin, cmd.Stdout, cmd.Stderr = strings.NewReader(c.Stdin), stdout, stderr
	cmd.SysProcAttr = ownGroup()
	cmd.Cancel = func() error { return syscall.Kill(-cmd.Process.Pid, syscall.SIGKILL) }
	cmd.WaitDelay = time.Second
	err := cmd.Start()
	if err == nil {
		if c.MaxMemory > 0 {
			go watchMemory(ctx, cmd.Process.Pid, c.MaxMemory, stop)
		}
		err = cmd.Wait()
		_ = cmd.Cancel() // children that it left behind; usually there are none
	}

	out := Output{stdout.text.String(), stderr.text.String(), cmd.ProcessState.ExitCode()}
	switch {
	case errors.Is(context.Cause(ctx), context.DeadlineExceeded):
		return out, ErrTimeout
	case ctx.Err() != nil:
		return out, context.Cause(ctx)
	case cmd.ProcessState == nil:
		return out, fmt.Errorf("could not start: %w", err)
	}
	return out, nil
}

// Succeed runs a command that should exit with 0, and returns its standard
// output. An error names the program, and holds the end of what it wrote.
func Succeed(ctx context.Context, c Command) (string, error) {
	out, err := Run(ctx, c)
	if err == nil && out.ExitCode != 0 {
		err = out.Failure()
	}
	if err != nil {
		err = fmt.Errorf("%s %w", filepath.Base(c.Path), err)
	}
	return out.Stdout, err
}

// Failure describes how the process ended, with the last lines that it wrote.
func (o Output) Failure() error {
	ending := fmt.Sprintf("exited with code %d", o.ExitCode)
	if o.ExitCode < 0 {
		ending = "was ended by a signal"
	}
	said := strings.TrimSpace(o.Stdout + o.Stderr)
	if said == "" {
		return errors.New(ending)
	}
	lines := strings.Split(said, "\n")
	return fmt.Errorf("%s:\n%.4000s", ending, strings.Join(lines[max(0, len(lines)-20):], "\n"))
}

type capped struct {
	text  bytes.Buffer
	limit int
	stop  context.CancelCauseFunc
}

func (w *capped) Write(p []byte) (int, error) {
	if w.text.Len()+len(p) > w.limit {
		w.stop(ErrFlood)
		return len(p), nil
	}
	return w.text.Write(p)
}
