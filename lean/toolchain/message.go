package toolchain

import (
	"strings"

	"github.com/tightspec/tightspec/core"
)

// A Severity says how grave a message is.
type Severity string

// The severities, as Lean names them.
const (
	Error   Severity = "error"
	Warning Severity = "warning"
	Info    Severity = "information"
)

// A Message is something that Lean said about a file.
type Message struct {
	Pos, End core.Pos
	Severity Severity
	Text     string
}

// Errors returns the messages that are errors.
func Errors(messages []Message) []*core.Error {
	var errs []*core.Error
	for _, m := range messages {
		if m.Severity == Error {
			errs = append(errs, &core.Error{Pos: m.Pos, Message: m.Text})
		}
	}
	return errs
}

// A Position is Lean's own, whose columns count from 0.
type Position struct{ Line, Column int }

// In returns the position as a place in the file at path.
func (p Position) In(path string) core.Pos {
	return core.Pos{File: path, Line: p.Line, Column: p.Column + 1}
}

// jsonMessage is a line of `lean --json`.
type jsonMessage struct {
	Pos      Position
	EndPos   *Position
	Severity Severity
	Data     string
}

func (m jsonMessage) in(path string) Message {
	end := m.Pos
	if m.EndPos != nil {
		end = *m.EndPos
	}
	return Message{m.Pos.In(path), end.In(path), m.Severity, strings.TrimSpace(m.Data)}
}
