package toolchain

import (
	"context"
	"encoding/json"
	"strings"

	"github.com/tightspec/tightspec/sys/proc"
)

// Check gives a file of no project to plain lean, and returns what it says.
// Tests use it as a judge that has nothing of ours in it.
func (r *Runner) Check(ctx context.Context, file File) ([]Message, error) {
	lean, err := r.Lean(ctx, file.Path)
	if err != nil {
		return nil, err
	}
	c := r.command(lean, "lean", nil, "--json", "--stdin", "-DmaxErrors=0")
	c.Stdin = file.Source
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
