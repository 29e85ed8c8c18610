// Package library_test holds the library, the reader of expressions, the
// evaluator and the printer to the one oracle for all four: Lean itself.
package library_test

import (
	"encoding/json"
	"strings"
	"testing"

	"github.com/tightspec/tightspec/lean/oracle"
	"github.com/tightspec/tightspec/lean/toolchain"
	"github.com/tightspec/tightspec/sys/proc"
	"github.com/tightspec/tightspec/sys/tools"
	"github.com/tightspec/tightspec/sys/tools/toolstest"
)

// A message is something that Lean said about a line.
type message struct {
	Severity, Data string
	Pos            struct{ Line int }
}

func runLean(t *testing.T, source string) []message {
	t.Helper()
	out, err := proc.Run(t.Context(), proc.Command{
		Path: toolstest.Lean(t), Args: []string{"--stdin", "--json", "-DmaxErrors=1000000"},
		Env: []string{"LEAN_BACKTRACE=0"}, Stdin: source,
	})
	if err != nil || out.ExitCode != 0 && out.ExitCode != 1 {
		t.Fatalf("lean: %v: %v", err, out.Failure())
	}
	var messages []message
	for line := range strings.Lines(out.Stdout) {
		var m message
		if err := json.Unmarshal([]byte(line), &m); err != nil {
			t.Fatalf("lean wrote %q: %v", line, err)
		}
		messages = append(messages, m)
	}
	return messages
}

func tested(t *testing.T) (*toolchain.Runner, *tools.Lean) {
	t.Helper()
	runner := toolchain.New(toolchain.Options{Finder: toolstest.Finder(t)})
	lean, err := runner.Lean(t.Context(), "")
	if err != nil {
		t.Fatal(err)
	}
	return runner, lean
}

func askLean(t *testing.T, header string, questions []oracle.Question) []oracle.Answer {
	t.Helper()
	runner, lean := tested(t)
	answers, err := oracle.Ask(t.Context(), runner, lean, header, questions)
	if err != nil {
		t.Fatal(err)
	}
	return answers
}
