package proc

import (
	"context"
	"errors"
	"fmt"
	"io"
	"os"
	"os/exec"
	"strings"
	"sync"
	"syscall"
	"time"
)

// A Stream is a long-lived process that reads requests and writes replies.
// Its user sets deadlines on the two pipes, and must call Stop.
type Stream struct {
	Requests, Replies *os.File

	stop    context.CancelCauseFunc
	ended   chan struct{}
	printed *tail
	code    int
	cause   error
}

// Channels says where a Stream's process finds its two pipes.
type Channels int

const (
	// Standard is standard input and standard output.
	Standard Channels = iota
	// Private is descriptors 3 and 4, out of the way of what the process prints.
	Private
)

// keeper leads the process group, and kills it once its own input closes. That
// happens however this process ends, even by SIGKILL.
const keeper = "read _; kill -9 0"

// Start starts c, whose Timeout is not used, nor Stdin on Standard channels.
// MaxOutput limits what the process prints between two calls of Forget.
func Start(ctx context.Context, c Command, channels Channels) (*Stream, error) {
	leader := exec.Command("/bin/sh", "-c", keeper)
	leader.SysProcAttr = &syscall.SysProcAttr{Setpgid: true}
	_, err := leader.StdinPipe()
	if err == nil {
		err = leader.Start()
	}
	if err != nil {
		return nil, fmt.Errorf("could not start: %w", err)
	}
	ctx, stop := context.WithCancelCause(ctx)
	killed := make(chan struct{})
	context.AfterFunc(ctx, func() {
		_ = syscall.Kill(-leader.Process.Pid, syscall.SIGKILL)
		_ = leader.Wait()
		close(killed)
	})

	s := &Stream{stop: stop, ended: make(chan struct{}), printed: &tail{limit: c.MaxOutput, stop: stop}}
	cmd := exec.CommandContext(ctx, c.Path, c.Args...)
	cmd.Dir, cmd.Env = c.Dir, append(os.Environ(), c.Env...)
	cmd.Stdin, cmd.WaitDelay = strings.NewReader(c.Stdin), time.Second
	cmd.SysProcAttr = &syscall.SysProcAttr{Setpgid: true, Pgid: leader.Process.Pid}
	drained, err := s.launch(cmd, channels)
	if err != nil {
		stop(nil)
		<-killed
		s.close()
		return nil, fmt.Errorf("could not start: %w", err)
	}
	if c.MaxMemory > 0 {
		go watchMemory(ctx, cmd.Process.Pid, c.MaxMemory, stop)
	}
	go func() {
		_ = cmd.Wait()
		s.code, s.cause = cmd.ProcessState.ExitCode(), context.Cause(ctx)
		stop(nil)
		<-killed
		drained()
		close(s.ended)
	}()
	return s, nil
}

// launch starts cmd on new pipes, and returns a function that waits for the
// last of what it printed.
func (s *Stream) launch(cmd *exec.Cmd, channels Channels) (drained func(), err error) {
	in, requests, errIn := os.Pipe()
	replies, out, errOut := os.Pipe()
	printed, prints, errPrint := os.Pipe()
	s.Requests, s.Replies = requests, replies
	if channels == Private {
		cmd.Stdout, cmd.Stderr, cmd.ExtraFiles = prints, prints, []*os.File{in, out}
	} else {
		cmd.Stdin, cmd.Stdout, cmd.Stderr = in, out, prints
	}
	err = errors.Join(errIn, errOut, errPrint)
	if err == nil {
		err = cmd.Start()
	}
	_, _, _ = in.Close(), out.Close(), prints.Close()
	copied := make(chan struct{})
	go func() {
		_, _ = io.Copy(s.printed, printed)
		_ = printed.Close()
		close(copied)
	}()
	return func() {
		_ = printed.SetReadDeadline(time.Now().Add(time.Second))
		<-copied
	}, err
}

// Forget discards what the process has printed so far.
func (s *Stream) Forget() { s.printed.reset() }

// Stop gives the process a while to end by itself, then kills it with all its
// children. Output holds the end of what it printed. The error is ErrFlood or
// ErrMemory if it had been killed for that.
func (s *Stream) Stop(grace time.Duration) (Output, error) {
	_ = s.Requests.Close()
	select {
	case <-s.ended:
	case <-time.After(grace):
	}
	s.stop(nil)
	<-s.ended
	s.close()
	out := Output{Stderr: string(s.printed.last), ExitCode: s.code}
	if errors.Is(s.cause, ErrFlood) || errors.Is(s.cause, ErrMemory) {
		return out, s.cause
	}
	return out, nil
}

func (s *Stream) close() { _, _ = s.Requests.Close(), s.Replies.Close() }

// A tail keeps the end of what is written to it.
type tail struct {
	mu           sync.Mutex
	last         []byte
	count, limit int
	stop         context.CancelCauseFunc
}

// tailSize is room for a long stack trace, and for the cause that precedes it.
const tailSize = 128 << 10

func (t *tail) Write(p []byte) (int, error) {
	t.mu.Lock()
	defer t.mu.Unlock()
	t.count += len(p)
	if t.limit > 0 && t.count > t.limit {
		t.stop(ErrFlood)
	}
	t.last = append(t.last, p...)
	if len(t.last) > tailSize {
		t.last = t.last[:copy(t.last, t.last[len(t.last)-tailSize/2:])]
	}
	return len(p), nil
}

func (t *tail) reset() {
	t.mu.Lock()
	defer t.mu.Unlock()
	t.last, t.count = t.last[:0], 0
}
