// Package survey measures a Lean file command by command: lines, time, and
// what rests on what. It judges no proof: that is the audit's work.
package survey

import (
	"cmp"
	"context"
	"slices"
	"time"

	"github.com/samber/lo"

	"github.com/tightspec/tightspec/core"
	"github.com/tightspec/tightspec/lean"
	"github.com/tightspec/tightspec/lean/toolchain"
	"github.com/tightspec/tightspec/verdict"
)

// A Command is one command of a file.
type Command struct {
	File           string
	Line, LastLine int
	IsTest         bool   // a #guard or an example
	Computes       bool   // a def that gives no proposition and no type
	Failed         bool   // a test whose claim is shown to be false
	Idle           string // why a test is neither shown true nor false, such as a proof by sorry
	// The lines that hold code: in all, before the proof or body, and in it.
	Lines, StatementLines, ProofLines int

	Declares []string
	Uses     []string // the constants that it rests on directly, syntax and macros too, but for Lean's own
	States   []string // those that its theorems' statements name, or its claim if it is a test
	// Times has one for each repeat: to elaborate it, and have the kernel check it.
	Times []time.Duration `json:"nanoseconds"`

	module *module
}

// A module is what Lean says of a file.
type module struct {
	Name     string   `json:"module"`
	Imports  []string // at any depth
	Commands Commands
}

// Commands are those of one or more files.
type Commands []*Command

// File describes each command of the file at path, and times it so many times.
// An error is one of package toolchain's.
func File(ctx context.Context, runner *toolchain.Runner, path string, repeats int) (Commands, error) {
	session, err := lean.Open(runner, path)
	if err != nil {
		return nil, err
	}
	var m module
	if _, err := session.Alone().Ask(ctx, lean.Survey, repeats, &m); err != nil {
		return nil, err
	}
	for _, c := range m.Commands {
		c.File, c.module = path, &m
	}
	return m.Commands, nil
}

// Where returns the commands that keep accepts.
func (cs Commands) Where(keep func(*Command) bool) Commands {
	var kept Commands
	for _, c := range cs {
		if keep(c) {
			kept = append(kept, c)
		}
	}
	return kept
}

// At returns the command around a place, or nil.
func (cs Commands) At(pos core.Pos) *Command {
	around := func(c *Command) bool { return c.File == pos.File && c.Line <= pos.Line && pos.Line <= c.LastLine }
	return first(cs.Where(around))
}

// Idle says why the test at a place is idle, or gives "".
func (cs Commands) Idle(pos core.Pos) string {
	if c := cs.At(pos); c != nil {
		return c.Idle
	}
	return ""
}

// Declaring returns the command that declares a name as seen from a file, or nil.
// Modules that do not import each other may declare the same name.
func (cs Commands) Declaring(name, file string) *Command {
	all := cs.Where(func(c *Command) bool { return slices.Contains(c.Declares, name) })
	from := first(cs.Where(func(c *Command) bool { return c.File == file }))
	imported := func(c *Command) bool { return from != nil && slices.Contains(from.module.Imports, c.module.Name) }
	return cmp.Or(first(all.Where(func(c *Command) bool { return c.File == file })), first(all.Where(imported)))
}

// Name reports whether the statement or the claim of c names what one of definitions declares.
func (cs Commands) Name(c *Command, definitions Commands) bool {
	return slices.ContainsFunc(definitions, func(d *Command) bool {
		return slices.ContainsFunc(c.States, func(name string) bool {
			return slices.Contains(d.Declares, name) && cs.Declaring(name, c.File) == d
		})
	})
}

// TestsOf returns the tests whose claim names what one of definitions declares, in whichever file.
func (cs Commands) TestsOf(definitions Commands) Commands {
	return cs.Where(func(c *Command) bool { return c.IsTest && cs.Name(c, definitions) })
}

// Fields returns the functions that a record of them is built from.
func (cs Commands) Fields(record *Command) []string {
	return lo.Filter(record.Uses, func(name string, _ int) bool {
		c := cs.Declaring(name, record.File)
		return c != nil && c != record && c.Computes
	})
}

func first(cs Commands) *Command {
	if len(cs) == 0 {
		return nil
	}
	return cs[0]
}

// Under returns roots, and the commands that they rest on at any depth.
func (cs Commands) Under(roots ...*Command) Commands {
	reached := slices.Clone(roots)
	for i := 0; i < len(reached); i++ {
		for _, name := range reached[i].Uses {
			if c := cs.Declaring(name, reached[i].File); c != nil && !slices.Contains(reached, c) {
				reached = append(reached, c)
			}
		}
	}
	return reached
}

// Failure is Found if Lean showed the test to be false.
func (c *Command) Failure() verdict.Evidence {
	if !c.Failed {
		return verdict.Evidence{}
	}
	return verdict.Witnessed(verdict.ByReplay, nil)
}
