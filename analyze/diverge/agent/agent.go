// Package agent has a user's own coding agent write implementations, each in
// ignorance of the others, and keeps a record from which they can be compared again.
package agent

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"os"
	"path/filepath"
	"regexp"
	"slices"
	"strings"
	"sync"
	"time"

	"github.com/tightspec/tightspec/analyze/code/runner"
	"github.com/tightspec/tightspec/analyze/code/shell"
	"github.com/tightspec/tightspec/core"
	"github.com/tightspec/tightspec/sys/proc"
)

// Options say which agent to run, and how.
type Options struct {
	Command  shell.Command // it reads the prompt on standard input or from $TIGHTSPEC_PROMPT
	Count    int
	Language runner.Language
	Timeout  time.Duration // for one run
	// Dir is a new or empty folder for the record. If it is "", the record goes
	// beside the spec, in the first of NAME.agent-1, NAME.agent-2... that is free.
	Dir string
	// Done is called as each run ends, from its own goroutine.
	Done func()
}

// Write runs the agent, and returns the folder of the record, which Read takes.
// A run that fails is recorded as that, and is no error here.
func Write(ctx context.Context, spec *core.Spec, o Options) (dir string, err error) {
	if strings.TrimSpace(spec.Requirement) == "" {
		return "", core.Errorf(spec.Pos, "--agent needs a requirement to give the agent, and the spec has none")
	}
	text, err := prompt(spec, o.Language)
	if err != nil {
		return "", err
	}
	dir, err = makeDir(o.Dir, spec.Pos.File)
	if err != nil {
		return "", err
	}
	m := manifest{Command: o.Command.Program(), Digest: o.Command.Digest(), Language: o.Language.Name}
	m.Runs = make([]run, o.Count)
	errs := make([]error, o.Count+1)
	m.Prompt, errs[o.Count] = keep(dir, "prompt.txt", text)
	var runs sync.WaitGroup
	for i := range m.Runs {
		runs.Go(func() {
			defer o.Done()
			m.Runs[i], errs[i] = runOnce(ctx, o, text, dir, fmt.Sprint("agent", i+1))
		})
	}
	runs.Wait()
	return dir, errors.Join(append(errs, m.write(dir))...)
}

func makeDir(dir, specPath string) (string, error) {
	for n := 1; dir == ""; n++ {
		next := fmt.Sprintf("%s.agent-%d", strings.TrimSuffix(specPath, filepath.Ext(specPath)), n)
		if _, err := os.Lstat(next); err != nil {
			dir = next
		}
	}
	if entries, _ := os.ReadDir(dir); len(entries) > 0 {
		return "", &core.Error{Pos: core.Pos{File: dir}, Message: "the folder is not empty, and was left as it is: " +
			"compare what it holds with --impl, or name another with --agent-dir"}
	}
	if err := os.MkdirAll(dir, 0o755); err != nil {
		return "", core.Errorf(core.Pos{File: dir}, "cannot make the folder: %v", errors.Unwrap(err))
	}
	return dir, nil
}

// runOnce runs the agent in an empty folder, whose name and neighbours say nothing of other runs.
func runOnce(ctx context.Context, o Options, prompt, dir, name string) (run, error) {
	parent, err := os.MkdirTemp("", "")
	if err != nil {
		return run{}, err
	}
	defer func() { _ = os.RemoveAll(parent) }()
	work := filepath.Join(parent, "work")
	if err := os.Mkdir(work, 0o700); err != nil {
		return run{}, err
	}
	process := shell.Process(anchored(o.Command.Text()))
	process.Dir, process.Stdin, process.Timeout = work, prompt, o.Timeout
	process.Env = []string{"TIGHTSPEC_PROMPT=" + prompt, "PWD=" + work, "OLDPWD=" + work}
	out, failure := proc.Run(ctx, process)
	written := solution(work, out.Stdout, o.Language)
	code := o.Command.RedactCode(written, prompt)
	out.Stdout, out.Stderr = o.Command.Redact(out.Stdout), o.Command.Redact(out.Stderr)
	if failure == nil && out.ExitCode != 0 {
		failure = out.Failure()
	}
	r := run{Name: name, Redacted: code != written}
	var errs [3]error
	r.Stdout, errs[0] = keep(dir, name+".stdout.txt", out.Stdout)
	r.Stderr, errs[1] = keep(dir, name+".stderr.txt", out.Stderr)
	if code != "" {
		r.Code, errs[2] = keep(dir, name+o.Language.Extensions[0], code)
	} else {
		failure = cmp.Or(failure, fmt.Errorf("wrote no %s, and printed no block of code", fileName(o.Language)))
	}
	if failure != nil {
		r.Failure = failure.Error()
	}
	return r, errors.Join(errs[:]...)
}

var leadingWords = regexp.MustCompile(`^(\s*)([\w./-]+)(?:(\s+)([\w./-]+))?(\s|$)`)

// anchored makes the program's path absolute, or its script's, since the
// command runs in another folder than the one in which it was typed.
func anchored(command string) string {
	m := leadingWords.FindStringSubmatch(command)
	if m == nil {
		return command
	}
	for _, i := range []int{2, 4} {
		info, err := os.Stat(m[i])
		if err == nil && info.Mode().IsRegular() && (i == 4 || strings.Contains(m[i], "/")) {
			path, _ := filepath.Abs(m[i])
			m[i] = "'" + strings.ReplaceAll(path, "'", `'\''`) + "'"
		}
	}
	return strings.Join(m[1:], "") + command[len(m[0]):]
}

var codeBlock = regexp.MustCompile("(?ms)^```([\\w+]*)[ \t\r]*\n(.*?)^```")

// solution returns the file that was asked for; or else the only one in the
// language; or else the longest block of code that the agent printed.
func solution(work, printed string, language runner.Language) (code string) {
	entries, _ := os.ReadDir(work) // the agent may have removed it
	inOtherLanguage := func(e os.DirEntry) bool { return !slices.Contains(language.Extensions, filepath.Ext(e.Name())) }
	entries = slices.DeleteFunc(entries, inOtherLanguage)
	for _, e := range entries {
		if e.Name() != fileName(language) && len(entries) > 1 {
			continue
		}
		if text, err := os.ReadFile(filepath.Join(work, e.Name())); err == nil {
			return string(text)
		}
	}
	for _, m := range codeBlock.FindAllStringSubmatch(printed, -1) {
		if len(m[2]) > len(code) {
			code = m[2]
		}
	}
	return code
}
