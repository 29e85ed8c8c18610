// Package runner calls a function that is written in another language, in one
// long-lived process. The code runs with the user's own rights.
package runner

import (
	"bytes"
	"cmp"
	"context"
	"encoding/json"
	"errors"
	"os"
	"path/filepath"
	"regexp"
	"slices"
	"strings"
	"time"

	"github.com/samber/lo"

	"github.com/tightspec/tightspec/analyze/code/shell"
	"github.com/tightspec/tightspec/analyze/code/source"
	"github.com/tightspec/tightspec/analyze/code/wire"
	"github.com/tightspec/tightspec/core"
	"github.com/tightspec/tightspec/lean/toolchain"
	"github.com/tightspec/tightspec/sys/proc"
)

// A Language is one that has a runner built in.
type Language struct {
	Name       string
	Extensions []string // the usual one first
	// Values says how the spec's types look in the language.
	Values string

	comments source.Comments
	prepare  func(context.Context, *Runner, Options) error // sets the runner's command
	// describe reads the function's signature from its types. It is nil where that is not done.
	describe func(context.Context, *Runner, Options) (wire.Signature, error)
}

// Languages returns the languages that have a runner built in.
func Languages() []Language {
	const data = "A constructor without fields is its name as a string; one with fields is {name: {field: value}}; " +
		"Except is {\"ok\": value} or {\"error\": value}."
	const python = "Int and Nat are int, Char and String are str, List and Array are list, a tuple is a tuple, " +
		"Option is the value or None, and a structure is a dict. " + data
	const javaScript = "Int and Nat are numbers, Char and String are strings, List, Array and " +
		"tuples are arrays, Option is the value or null, and a structure is an object. " + data
	const golang = "Int and Nat are int64, Char is rune, List and Array are slices, Option is a pointer, and a " +
		"structure or a tuple is a struct. An enumeration is a type with named constants. " +
		"Any other inductive type is a struct " +
		"with a field for each constructor: a pointer to a struct of its fields, or a bool."
	const lean = "Declare the types in the file, as they are given."
	return []Language{
		{"Python", []string{".py"}, python, source.Hashes, preparePython, describePython},
		{"JavaScript", []string{".js", ".mjs", ".cjs"}, javaScript, source.Slashes, prepareJavaScript, nil},
		{"Go", []string{".go"}, golang, source.Slashes, prepareGo, describeGo},
		{"Lean", []string{".lean"}, lean, source.Dashes, prepareLean, nil},
	}
}

// LanguageOf returns the language that a file's extension stands for.
func LanguageOf(path string) (Language, bool) {
	extension := strings.ToLower(filepath.Ext(path))
	return lo.Find(Languages(), func(l Language) bool { return slices.Contains(l.Extensions, extension) })
}

// Options say what to call, and within which limits.
type Options struct {
	Spec    *core.Spec        // of one function, which wire.Crosses accepts
	Name    string            // of the function, if it is not the spec's
	Timeout time.Duration     // for one call; 0 means DefaultTimeout
	Lean    *toolchain.Runner // needed for Lean files
	// Author is a command whose private words may be in the file, and must not come out of it.
	Author shell.Command

	// Copy, if set, is the file to load in the place of the one that is named, and Dir the folder to run in.
	Copy, Dir string
	// Temp is the folder for the runner's own files, or "" for the system's.
	Temp string
	// Source, if set, is loaded as the file's text.
	Source string
	// AnyResult lets a value of the wrong type count as a result.
	AnyResult bool
	// Optional has Infer take in the optional parameters too.
	Optional bool
}

// The limits on an implementation.
const (
	DefaultTimeout = 2 * time.Second
	loadTimeout    = 2 * time.Minute
	execTimeout    = 30 * time.Second // for a command to say that it is ready
	maxOutput      = 16 << 20         // bytes a call, printed or replied
	maxMemory      = 2 << 30
)

// Open loads the function from a source file. A fault of the file or of its
// language's set-up is a *core.Error.
func Open(ctx context.Context, path string, o Options) (*Runner, error) {
	r, language, err := read(path, o)
	if err != nil {
		return nil, err
	}
	written := source.Scan(r.code, language.comments)
	r.Fingerprint, r.spelling = o.Name+" "+written.Fingerprint(), written.Spelling(o.Spec.Datas)
	r.Text = source.Scan(o.Author.RedactCode(r.code, ""), language.comments)
	err = language.prepare(ctx, r, o)
	if err == nil {
		err = r.start(ctx)
	}
	if err != nil {
		r.Close()
		return nil, err
	}
	r.Guesses = r.greeting.Guesses
	r.Place = cmp.Or(r.Place, r.greeting.Place)
	r.Siblings = append(r.Siblings, language.Scan(r.greeting.Sources)...)
	return r, nil
}

// read returns a runner that has the file's text and a folder of its own, and has yet to be prepared.
func read(path string, o Options) (*Runner, Language, error) {
	r := newRunner(path, o, proc.Private, loadTimeout)
	code, err := os.ReadFile(path)
	if err != nil {
		return nil, Language{}, r.fault("cannot be read: %v", errors.Unwrap(err))
	}
	language, ok := LanguageOf(path)
	if !ok {
		return nil, language, r.fault("is not Python (.py), JavaScript (.js), Go (.go) or Lean (.lean): " +
			"run other code with --exec")
	}
	r.code, r.command.Dir = strings.TrimPrefix(cmp.Or(o.Source, string(code)), "\uFEFF"), o.Dir
	r.file, err = filepath.Abs(cmp.Or(o.Copy, path))
	if err == nil {
		r.scratch, err = os.MkdirTemp(o.Temp, "tightspec-")
	}
	return r, language, err
}

// mostScanned bounds the bytes that Scan takes, since constants are only hints.
const mostScanned = 64 << 10

// Scan returns the texts of as many of some files in the language as are worth reading for their constants.
func (l Language) Scan(paths []string) (texts []source.Text) {
	left := mostScanned
	for _, path := range paths {
		other, _ := LanguageOf(path)
		code, err := os.ReadFile(path)
		if err == nil && other.Name == l.Name && len(code) <= left {
			texts = append(texts, source.Scan(string(code), l.comments))
			left -= len(code)
		}
	}
	return texts
}

// largestHint is the size beyond which a file that a command names is not source.
const largestHint = 1 << 20

// Exec starts a shell command that speaks the protocol on its standard input
// and output. Constants become inputs, which reports show. So its Text holds
// only the source files that it names: not the command, nor a file of keys.
func Exec(ctx context.Context, command shell.Command, o Options) (*Runner, error) {
	r := newRunner(command.String(), o, proc.Standard, execTimeout)
	var code string
	for _, path := range command.Files() {
		code += r.sourceIn(path)
	}
	r.Text = source.Scan(code, source.Unknown)
	r.Fingerprint = source.Scan(command.Text()+"\n"+code, source.Unknown).Fingerprint()
	r.command, r.redact = shell.Process(command.Text()), command.Redact
	return r, r.start(ctx)
}

var identifier = regexp.MustCompile(`[\pL\pN_-]+`)

// sourceIn returns the text of a file if it names the function or the protocol's first reply, and otherwise "".
func (r *Runner) sourceIn(path string) string {
	info, err := os.Stat(path)
	if err != nil || info.Size() > largestHint {
		return ""
	}
	code, err := os.ReadFile(path)
	if err != nil || bytes.ContainsRune(code, 0) {
		return ""
	}
	function := wire.Fold(r.spelling.Describe(r.function).Function)
	for _, word := range identifier.FindAllString(string(code), -1) {
		if word == "ready" || wire.Fold(word) == function {
			return string(code) + "\n"
		}
	}
	return ""
}

// name returns that of the function to look for, or "" if neither the user nor a spec gives one.
func (r *Runner) name(o Options) string {
	if r.function == nil {
		return o.Name
	}
	return cmp.Or(o.Name, r.spelling.Describe(r.function).Function)
}

func (r *Runner) signature() string {
	text, _ := json.Marshal(r.spelling.Describe(r.function)) // it holds only strings and numbers
	return string(text)
}

func (r *Runner) fault(format string, args ...any) error {
	return core.Errorf(core.Pos{File: r.origin}, format, args...)
}
