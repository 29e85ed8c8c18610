package proc_test

import (
	"context"
	"errors"
	"strings"
	"testing"
	"time"

	"github.com/tightspec/tightspec/sys/proc"
)

func shell(script string) proc.Command { return proc.Command{Path: "sh", Args: []string{"-c", script}} }

func TestAnExitCodeIsNoError(t *testing.T) {
	c := shell("cat; echo $WORD >&2; exit 3")
	c.Stdin, c.Env = "in", []string{"WORD=err"}
	if out, err := proc.Run(t.Context(), c); err != nil || out != (proc.Output{Stdout: "in", Stderr: "err\n", ExitCode: 3}) {
		t.Errorf("got %+v, %v", out, err)
	}
	if _, err := proc.Succeed(t.Context(), c); err == nil || err.Error() != "sh exited with code 3:\ninerr" {
		t.Errorf("Succeed: got %v", err)
	}
}

func TestLimits(t *testing.T) {
	for want, c := range map[error]proc.Command{
		proc.ErrTimeout: {Path: "sleep", Args: []string{"600"}, Timeout: 10 * time.Millisecond},
		proc.ErrFlood:   {Path: "yes", MaxOutput: 1000},
		proc.ErrMemory:  {Path: "sleep", Args: []string{"600"}, MaxMemory: 1},
	} {
		if out, err := proc.Run(t.Context(), c); !errors.Is(err, want) || len(out.Stdout) > 1000 {
			t.Errorf("got %d bytes and %v, want %v", len(out.Stdout), err, want)
		}
	}
}

func TestAnInterruptIsNoTimeOut(t *testing.T) {
	ctx, cancel := context.WithCancel(t.Context())
	time.AfterFunc(10*time.Millisecond, cancel)
	if _, err := proc.Run(ctx, shell("sleep 600")); !errors.Is(err, context.Canceled) {
		t.Errorf("got %v", err)
	}
}

func TestNoChildOutlivesTheCall(t *testing.T) {
	out, err := proc.Run(t.Context(), shell("sleep 600 >/dev/null 2>&1 & echo $!"))
	if err != nil {
		t.Fatal(err)
	}
	// A killed child takes a moment to go, and stays a zombie until init reaps it.
	wait := shell("while ps -o stat= -p " + strings.TrimSpace(out.Stdout) + " | grep -qv Z; do sleep 0.05; done")
	wait.Timeout = time.Minute
	if _, err := proc.Succeed(t.Context(), wait); err != nil {
		t.Errorf("the child lives on: %v", err)
	}
}
