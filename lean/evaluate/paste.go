package evaluate

import (
	"context"
	"slices"
	"strings"

	"github.com/tightspec/tightspec/core"
	"github.com/tightspec/tightspec/lean"
	"github.com/tightspec/tightspec/lean/read"
	"github.com/tightspec/tightspec/lean/toolchain"
)

// Compile reports which of some commands Lean accepts at the end of a copy of the file.
func Compile(ctx context.Context, file *read.File, commands []string) ([]bool, error) {
	session := file.Session()
	var lines []int // where each command starts, and where the last one ends
	mark := func() { lines = append(lines, strings.Count(session.File.Source, "\n")+1) }
	session.File.Source += "\n"
	for _, command := range commands {
		mark()
		// An unfinished command is blamed at the next token, which must not be the next command's.
		session.File.Source += command + "\nsection\nend\n"
	}
	mark()
	nothing := request[standGoal]{[]standGoal{}, DefaultBudget, clock.Milliseconds(), file.Trust().Request()}
	_, messages, err := lean.Journal[Reply[bool]](ctx, session, lean.Stand, nothing, clock)
	accepted := make([]bool, len(commands))
	for i := range accepted {
		within := func(e *core.Error) bool { return lines[i] <= e.Pos.Line && e.Pos.Line < lines[i+1] }
		accepted[i] = err == nil && !slices.ContainsFunc(toolchain.Errors(messages), within)
	}
	return accepted, err
}
