package audit

import (
	"context"
	"errors"
	"slices"
	"strings"

	"github.com/tightspec/tightspec/check"
	"github.com/tightspec/tightspec/core"
	"github.com/tightspec/tightspec/lean/toolchain"
)

// Options say what an audit takes on trust.
type Options struct {
	Allow          []string // axioms besides the standard ones: see Allows
	ReplayPackages bool     // send what is used of the dependencies through the kernel too
}

// A Request is what Tightspec.Audit.run is asked.
type Request struct {
	ReplayPackages bool `json:"replayPackages"`
}

// Request returns the part of the options that Lean's side needs.
func (o Options) Request() Request { return Request{ReplayPackages: o.ReplayPackages} }

// TrustNote is what to tell the user of a file that TrustsPackages.
const TrustNote = "dependencies were searched for axioms, and not replayed: --replay-dependencies does that too"

// An Outcome is the audit of one file.
type Outcome struct {
	Results        []check.Result
	Errors         []*core.Error
	Warnings       []*core.Error
	TrustsPackages bool
}

// Run audits the Lean file at path. An error is the tool's own failure.
func Run(ctx context.Context, runner *toolchain.Runner, path string, options Options) (Outcome, error) {
	var found File
	var messages []toolchain.Message
	file, err := toolchain.ReadFile(path)
	if err == nil {
		messages, err = runner.Run(ctx, Program(), file, options.Request(), &found)
	}
	if input, ok := errors.AsType[*core.Error](err); ok {
		return Outcome{Errors: []*core.Error{input}}, nil
	}
	if stopped, ok := errors.AsType[*toolchain.Stopped](err); ok {
		return Outcome{Results: []check.Result{Unfinished(path, stopped)}}, nil
	}
	outcome := Outcome{Results: found.Results(path, options.Allow), TrustsPackages: found.TrustsPackages}
	outcome.Errors, outcome.Warnings = found.Problems(messages)
	return outcome, err
}

// Unfinished returns the result that stands for all theorems of a file on which Lean was stopped.
func Unfinished(path string, stopped *toolchain.Stopped) check.Result {
	message, rest, _ := strings.Cut(stopped.Error(), "\n")
	r := check.Result{Pos: core.Pos{File: path, Line: 1, Column: 1}, Check: check.AxiomClean, Message: message}
	if rest != "" {
		r.Details = []string{rest}
	}
	r.Details = append(r.Details, "no theorem of the file was audited; --lean-timeout and --lean-memory set the limits")
	return r
}

// Problems picks from Lean's messages what the results leave unsaid: its
// errors, text that it never read, and a sorry outside any theorem.
func (f File) Problems(messages []toolchain.Message) (errs, warnings []*core.Error) {
	errs = toolchain.Errors(messages)
	for _, m := range messages {
		inTheorem := func(t Theorem) bool { return t.Pos.In(m.Pos.File) == m.Pos }
		switch {
		case m.Severity != toolchain.Warning:
		case strings.HasPrefix(m.Text, "using 'exit'"):
			errs = append(errs, &core.Error{Pos: m.Pos, Message: "#exit keeps Lean from reading the rest of the file, so nothing there was checked"})
		case strings.HasPrefix(m.Text, "declaration uses") && !slices.ContainsFunc(f.Theorems, inTheorem):
			warnings = append(warnings, &core.Error{Pos: m.Pos, Message: m.Text})
		}
	}
	return errs, warnings
}
