package proc

import (
	"bufio"
	"context"
	"errors"
	"io"
	"os"
	"strings"
	"testing"
	"time"
)

func startScript(ctx context.Context, t *testing.T, script string, channels Channels) *Stream {
	t.Helper()
	s, err := Start(ctx, Command{Path: "/bin/sh", Args: []string{"-c", script}, MaxOutput: 1 << 20}, channels)
	if err != nil {
		t.Fatal(err)
	}
	_ = s.Replies.SetReadDeadline(time.Now().Add(time.Minute))
	return s
}

func TestStreamKeepsRepliesApartFromPrinting(t *testing.T) {
	s := startScript(t.Context(), t, `read x <&3; echo noise; echo "got $x" >&4; exit 5`, Private)
	_, _ = s.Requests.WriteString("this\n")
	replies, _ := io.ReadAll(s.Replies)
	if out, err := s.Stop(time.Minute); string(replies) != "got this\n" || out.Stderr != "noise\n" || out.ExitCode != 5 || err != nil {
		t.Errorf("got %q, %+v, %v", replies, out, err)
	}
}

// The pipe ends only once every process that holds it has.
func TestStreamTakesItsChildrenAlong(t *testing.T) {
	for name, script := range map[string]string{"exit": "sleep 1000 & echo up", "cancel": "sleep 1000 & echo up; wait"} {
		ctx, cancel := context.WithCancel(t.Context())
		s := startScript(ctx, t, script, Standard)
		replies := bufio.NewReader(s.Replies)
		if _, _ = replies.ReadString('\n'); name == "cancel" {
			cancel()
		}
		if _, err := io.ReadAll(replies); err != nil {
			t.Errorf("after %s, a child lives on: %v", name, err)
		}
		_, _ = s.Stop(0)
		cancel()
	}
}

func TestStreamEndsWhenItsOwnerIsKilled(t *testing.T) {
	const variable = "STREAM_TEST_FIFO"
	if path := os.Getenv(variable); path != "" {
		s := startScript(t.Context(), t, `exec 5>"$`+variable+`"; echo up; sleep 1000`, Standard)
		_, _ = bufio.NewReader(s.Replies).ReadString('\n')
		self, _ := os.FindProcess(os.Getpid())
		t.Fatal(self.Kill())
	}
	// cat ends once the stream's process, which holds the other end of the FIFO, has.
	const script = `mkfifo "$` + variable + `"; "$0" -test.run="$1" & cat "$` + variable + `"`
	_, err := Succeed(t.Context(), Command{Path: "/bin/sh", Args: []string{"-c", script, os.Args[0], t.Name()},
		Env: []string{variable + "=" + t.TempDir() + "/fifo"}, Timeout: time.Minute})
	if err != nil {
		t.Error(err)
	}
}

func TestStreamIsKilledForFlooding(t *testing.T) {
	s := startScript(t.Context(), t, "yes", Private)
	_, _ = io.ReadAll(s.Replies)
	if out, err := s.Stop(time.Minute); !errors.Is(err, ErrFlood) || len(out.Stderr) > tailSize {
		t.Errorf("got %v and %d bytes, want ErrFlood and a short tail", err, len(out.Stderr))
	}
}

func TestStreamThatCannotStart(t *testing.T) {
	if _, err := Start(t.Context(), Command{Path: t.TempDir()}, Standard); err == nil || !strings.Contains(err.Error(), "could not start") {
		t.Errorf("got %v", err)
	}
}
