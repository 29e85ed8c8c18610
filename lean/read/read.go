package read

import (
	"context"
	"errors"
	"fmt"
	"regexp"
	"slices"

	"github.com/samber/lo"

	"github.com/tightspec/tightspec/core"
	"github.com/tightspec/tightspec/core/words"
	"github.com/tightspec/tightspec/lean"
	"github.com/tightspec/tightspec/lean/audit"
	"github.com/tightspec/tightspec/lean/oracle"
	"github.com/tightspec/tightspec/lean/settings"
	"github.com/tightspec/tightspec/lean/toolchain"
	"github.com/tightspec/tightspec/report"
	"github.com/tightspec/tightspec/specfile/tomlfile"
	"github.com/tightspec/tightspec/verdict"
)

// Options say what to read.
type Options struct {
	Audit     audit.Options
	Functions []string // the targets; with none and no Specs, they are found
	Specs     []string // names and * patterns of predicates on functions and of interfaces, to be checked as specs
	// AssumeHypotheses takes the hypotheses that a target's theorems share as its preconditions.
	AssumeHypotheses bool
	// KeepRestated keeps in a spec the theorems that only repeat a body.
	KeepRestated bool
	// Shapes asks for the shapes of the statements too, by which two versions are compared.
	Shapes bool
	// WholeProject reads the other files of a Lake project too, for what they say of the given ones.
	WholeProject bool
	// NeedsSpec makes it an error to name a function of which nothing is said.
	NeedsSpec bool
	// Tests gives each spec the #guards and the closed examples about its functions.
	Tests bool
}

// isAsked reports whether the options name what is to be judged.
func (o Options) isAsked() bool { return len(o.Functions)+len(o.Specs) > 0 }

// specs returns the names and patterns that choose specs: those of the options, or else those of the settings.
func (o Options) specs(config *settings.File) []string {
	if o.isAsked() {
		return o.Specs
	}
	return lo.Map(config.Specs, func(v *tomlfile.Value, _ int) string { return settings.TextOf(v) })
}

// A Remark is a message about a place.
type Remark struct {
	Pos     core.Pos
	Message string
	Topic   report.Topic
}

// Remarks are what reading has to tell the user, besides results.
type Remarks struct {
	Errors          []*core.Error
	Warnings, Notes []Remark
}

func (r *Remarks) reject(pos core.Pos, format string, args ...any) {
	r.Errors = append(r.Errors, core.Errorf(pos, format, args...))
}

func (r *Remarks) warn(pos core.Pos, format string, args ...any) {
	r.Warnings = append(r.Warnings, Remark{Pos: pos, Message: fmt.Sprintf(format, args...)})
}

func (r *Remarks) note(pos core.Pos, format string, args ...any) {
	r.noteOn("", pos, format, args...)
}

func (r *Remarks) noteOn(topic report.Topic, pos core.Pos, format string, args ...any) {
	r.Notes = append(r.Notes, Remark{pos, fmt.Sprintf(format, args...), topic})
}

// A File is what Lean found in one file.
type File struct {
	Remarks
	// Elsewhere says that the file was not given, and is read only for what it says of those that were.
	Elsewhere bool

	runner   *toolchain.Runner
	source   toolchain.File
	settings *settings.File
	trust    audit.Options // for the proofs of --certify
	reply    *reply        // nil if Lean could not read it
	audits   []verdict.Result
}

// Elaborate has Lean read the file at path. An error is the tool's own failure.
func Elaborate(
	ctx context.Context, runner *toolchain.Runner, path string, config *settings.File, options Options,
) (*File, error) {
	f := &File{runner: runner, source: toolchain.File{Path: path}, settings: config, trust: options.Audit}
	found, messages, err := f.run(ctx, runner, options)
	if input, ok := errors.AsType[*core.Error](err); ok {
		f.Errors = append(f.Errors, input)
		return f, nil
	}
	if stopped, ok := errors.AsType[*toolchain.Stopped](err); ok {
		f.audits = append(f.audits, audit.Unfinished(path, stopped))
		return f, nil
	}
	if err == nil {
		f.accept(found, messages, options)
	}
	return f, err
}

// Elaborated reports whether Lean read the file to its end.
func (f *File) Elaborated() bool { return f.reply != nil }

// Audited returns the audit of a file that Lean has read, so that its replacements can be tried.
func (f *File) Audited() (_ audit.Audited, ok bool) {
	if !f.Elaborated() {
		return audit.Audited{}, false
	}
	return audit.Audited{File: &f.reply.Audit, Session: lean.Session{Runner: f.runner, File: f.source}}, true
}

// Audits returns the results of the audit, with what the trials have shown so far.
func (f *File) Audits() []verdict.Result {
	if !f.Elaborated() {
		return f.audits
	}
	return f.reply.Audit.Results(f.source.Path, f.trust.Allow)
}

// acting matches the terms with which a setting could look outside Lean.
var acting = regexp.MustCompile(`include_str|by_elab|run_tac|bv_check`)

func (f *File) run(
	ctx context.Context, runner *toolchain.Runner, options Options,
) (*reply, []toolchain.Message, error) {
	session, err := lean.Open(runner, f.source.Path)
	if err != nil {
		return nil, nil, err
	}
	f.source = session.File
	copies, err := oracle.For(ctx, runner, f.source.Path)
	if err != nil {
		return nil, nil, err
	}
	ask := request{Library: signatures(copies.Usable()), Specs: options.specs(f.settings),
		Functions: slices.Clone(options.Functions), Settings: map[string]SourceSettings{},
		Audit: options.Audit.Request(), Tests: options.Tests}
	for _, s := range f.settings.Entries {
		ask.Settings[s.Name] = sourceOf(s)
		if acting.MatchString(fmt.Sprint(sourceOf(s))) {
			session = session.Alone()
		}
		if s.Theorems != nil || s.Implementations != nil {
			ask.Functions = append(ask.Functions, s.Name)
		}
	}
	var found reply
	messages, err := session.Ask(ctx, lean.Read, ask, &found)
	return &found, messages, err
}

// accept records Lean's reply. An error in a proof or a body is only a warning,
// since people check specs before they prove them.
func (f *File) accept(found *reply, messages []toolchain.Message, options Options) {
	f.reply, f.audits = found, found.Audit.Results(f.source.Path, options.Audit.Allow)
	for _, t := range found.Theorems {
		t.clean, t.file = f.isClean(t), f
	}
	within := map[core.Pos]string{}
	for _, fault := range found.Faults {
		within[f.pos(fault.Line, fault.Column)] = fault.Within
	}
	for _, e := range audit.Problems(messages) {
		if name := within[e.Pos]; name != "" {
			reason := words.FirstLine(e.Message)
			f.warn(e.Pos, "%s does not compile, which leaves the statements as they are: %s", name, reason)
		} else {
			f.Errors = append(f.Errors, e)
		}
	}
	if found.Audit.TrustsPackages {
		f.note(core.Pos{}, audit.TrustNote)
	}
}

// isClean reports whether the audit passed the proof of t. It lists each definition that does not pass.
func (f *File) isClean(t *theorem) bool {
	if t.Kind == isField {
		return f.passes(t.Owner)
	}
	return t.Kind == isTheorem && f.reply.Audit.Clean(t.Name, f.trust.Allow)
}

// passes reports whether the audit has nothing against a definition.
func (f *File) passes(name string) bool {
	return !slices.ContainsFunc(f.audits, func(r verdict.Result) bool {
		return r.Check == verdict.AxiomClean && r.Subject == name && r.Verdict() != verdict.Proved
	})
}

func (f *File) pos(line, column int) core.Pos {
	return toolchain.Position{Line: line, Column: column}.In(f.source.Path)
}

// Statements returns a key for all that f declares, but for its proofs and its layout.
func (f *File) Statements() string {
	key := fmt.Sprintln(f.reply.Names, f.reply.Imports, f.trust.Request())
	for _, th := range f.reply.Theorems {
		key += fmt.Sprintln(th.ID, th.Meaning, th.clean)
	}
	return key
}
