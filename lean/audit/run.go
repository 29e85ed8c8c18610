package audit

import (
	"context"
	"errors"
	"strings"

	"github.com/tightspec/tightspec/core"
	"github.com/tightspec/tightspec/lean"
	"github.com/tightspec/tightspec/lean/toolchain"
	"github.com/tightspec/tightspec/verdict"
)

// Options say what an audit takes on trust. The zero value takes the least.
type Options struct {
	Allow         []string // axioms besides the standard ones: see Allows
	TrustPackages bool     // do not send what is used of the dependencies through the kernel
	// Records is a folder in which to keep which imported declarations the kernel has accepted, or empty.
	Records string
}

// A Request is what Tightspec.Audit.run is asked.
type Request struct {
	TrustPackages bool   `json:"trustPackages"`
	Records       string `json:"records"`
	Allows        bool   `json:"allows"`
}

// Request returns the part of the options that Lean's side needs.
func (o Options) Request() Request {
	return Request{TrustPackages: o.TrustPackages, Records: o.Records, Allows: len(o.Allow) > 0}
}

// TrustNote is what to tell the user of a file that TrustsPackages.
const TrustNote = "dependencies were searched for axioms and not replayed, as --replay-dependencies=false asks"

// An Outcome is the audit of one file. Its replacements are yet to be tried: see Dockets.
type Outcome struct {
	Audited
	Errors []*core.Error

	stopped *toolchain.Stopped
}

// Run audits the Lean file at path. An error is the tool's own failure.
func Run(ctx context.Context, runner *toolchain.Runner, path string, options Options) (Outcome, error) {
	var messages []toolchain.Message
	session, err := lean.Open(runner, path)
	outcome := Outcome{Audited: Audited{&File{}, session}}
	if err == nil {
		messages, err = session.Ask(ctx, lean.Audit, options.Request(), outcome.File)
	}
	if input, ok := errors.AsType[*core.Error](err); ok {
		outcome.Errors = []*core.Error{input}
		return outcome, nil
	}
	if stopped, ok := errors.AsType[*toolchain.Stopped](err); ok {
		outcome.stopped = stopped
		return outcome, nil
	}
	outcome.Errors = Problems(messages)
	return outcome, err
}

// Results judges all that the audit found.
func (o Outcome) Results(allow []string) []verdict.Result {
	if o.stopped != nil {
		return []verdict.Result{Unfinished(o.Session.File.Path, o.stopped)}
	}
	return o.File.Results(o.Session.File.Path, allow)
}

// Unfinished returns the result that stands for all theorems of a file on which Lean was stopped.
func Unfinished(path string, stopped *toolchain.Stopped) verdict.Result {
	message, rest, _ := strings.Cut(stopped.Error(), "\n")
	r := verdict.Ask(core.Pos{File: path, Line: 1, Column: 1}, "", verdict.AxiomClean, "").Unknown("%s", message)
	if rest != "" {
		r.Details = []string{rest}
	}
	r.Details = append(r.Details, "no theorem of the file was audited; --lean-timeout and --lean-memory set the limits")
	return verdict.Alone(r)
}

// Problems picks from Lean's messages what the results leave unsaid: its errors, and text that it never read.
func Problems(messages []toolchain.Message) []*core.Error {
	errs := toolchain.Errors(messages)
	for _, m := range messages {
		if m.Severity == toolchain.Warning && strings.HasPrefix(m.Text, "using 'exit'") {
			const message = "#exit keeps Lean from reading the rest of the file, so nothing there was checked"
			errs = append(errs, &core.Error{Pos: m.Pos, Message: message})
		}
	}
	return errs
}
