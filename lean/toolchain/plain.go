package toolchain

import (
	"context"
	"encoding/json"
	"strings"

	"github.com/tightspec/tightspec/sys/proc"
	"github.com/tightspec/tightspec/sys/tools"
)

// Check gives a file of no project to plain lean, and returns what it says.
// Tests use it as a judge that has nothing of ours in it.
func (r *Runner) Check(ctx context.Context, file File) ([]Message, error) {
	lean, err := r.Lean(ctx, file.Path)
	if err != nil {
		return nil, err
	}
	return r.CheckWith(ctx, lean, file)
}

// CheckWith is Check for a given Lean. The user's limits are for the user's files, and do not hold here.
func (r *Runner) CheckWith(ctx context.Context, lean *tools.Lean, file File) ([]Message, error) {
	c := r.command(lean, "lean", nil, "--json", "--stdin", "-Dweak.maxErrors=0")
	c.Stdin, c.Timeout, c.MaxMemory = file.Source, DefaultTimeout, DefaultMaxMemory
	c.Env = append(c.Env, "LEAN_BACKTRACE=0")
	out, err := proc.Run(ctx, c)
	var messages []Message
	for line := range strings.Lines(out.Stdout) {
		var m jsonMessage
		if json.Unmarshal([]byte(line), &m) == nil && m.Severity != "" {
			messages = append(messages, m.in(file.Path))
		}
	}
	if explained := out.ExitCode == 1 && Errors(messages) != nil; err == nil && out.ExitCode != 0 && !explained {
		err = proc.Output{Stderr: out.Stderr, ExitCode: out.ExitCode}.Failure()
	}
	return messages, stopped(err)
}
