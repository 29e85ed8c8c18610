package suite

import (
	"context"
	"errors"
	"fmt"
	"os"
	"path/filepath"
	"regexp"
	"strings"
	"time"

	"github.com/samber/lo"

	"github.com/tightspec/tightspec/analyze/code/runner"
	"github.com/tightspec/tightspec/analyze/code/shell"
	"github.com/tightspec/tightspec/sys/proc"
	"github.com/tightspec/tightspec/verdict"
)

// A Suite is a command that tests a copy, and passes if it exits with 0.
type Suite struct {
	*Copy
	command  shell.Command
	original string
	fixed    time.Duration // the user's limit on one run, or 0
	slowest  time.Duration // of the runs of the original
	written  time.Time     // the time that the file was last given
}

// A Run is what came of testing one text of the file.
type Run struct {
	Passed bool
	// Stopped says that it passed a limit, and was ended with all its children.
	Stopped bool
	// Failure is the search for a way in which the tests do not pass. It is never None.
	Failure verdict.Evidence

	took time.Duration
	said error // how it failed
}

// The limits on a run.
const (
	longest   = 30 * time.Minute // of the original
	slack     = 3                // a mutant may take so many times as long, and grace more
	grace     = time.Second
	maxOutput = 256 << 20
)

// Open returns the suite of a copy, which must pass on the file's original text. A limit of 0 follows from that run.
func Open(ctx context.Context, c *Copy, command shell.Command, original string, limit time.Duration) (*Suite, error) {
	s := &Suite{Copy: c, command: command, original: original, fixed: limit}
	if err := s.Recheck(ctx); err != nil {
		return nil, fmt.Errorf("the suite fails on the original, so nothing is mutated: %w", err)
	}
	return s, nil
}

// Recheck returns how the suite fails on the original, or nil.
func (s *Suite) Recheck(ctx context.Context) error {
	run, err := s.run(ctx, s.original, lo.CoalesceOrEmpty(s.fixed, longest))
	if err != nil {
		return err
	}
	s.slowest = max(s.slowest, run.took)
	return run.said
}

func (s *Suite) limit() time.Duration { return lo.CoalesceOrEmpty(s.fixed, slack*s.slowest+grace) }

// Test runs the suite with text in the file. A run that is stopped may only have
// met a busy machine, so the original is then timed again, and a longer limit gets a new try.
func (s *Suite) Test(ctx context.Context, text string) (Run, error) {
	for {
		limit := s.limit()
		run, err := s.run(ctx, text, limit)
		if err != nil || !run.Stopped {
			return run, err
		}
		if err := s.Recheck(ctx); err != nil {
			return run, fmt.Errorf("the suite no longer passes on the original: %w", err)
		}
		if 2*s.limit() < 3*limit {
			return run, nil
		}
	}
}

func (s *Suite) run(ctx context.Context, text string, limit time.Duration) (Run, error) {
	if err := s.write(text); err != nil {
		return Run{}, err
	}
	process := shell.Process(s.redirected(s.command.Text()))
	process.Dir, process.Env, process.MaxOutput = s.WorkDir, s.environment(), maxOutput
	began := time.Now()
	// Unlike Run, Start ends the children too if this process is killed.
	stream, err := proc.Start(ctx, process, proc.Private)
	if err != nil {
		return Run{}, err
	}
	out, flooded := stream.Stop(limit)
	run := Run{Passed: out.ExitCode == 0 && flooded == nil, took: time.Since(began)}
	out.Stderr = s.command.Redact(strings.ReplaceAll(out.Stderr, s.to, s.from))
	switch {
	case run.Passed:
		return run, ctx.Err()
	case flooded != nil:
		run.said = fmt.Errorf("it %w", flooded)
	case run.took >= limit:
		run.Stopped, run.said = true, fmt.Errorf("it was stopped after %v", limit)
	default:
		run.said = errors.New("it " + out.Failure().Error())
	}
	run.Failure = verdict.Witnessed(verdict.ByReplay, nil)
	return run, ctx.Err()
}

// write gives each text a second of its own, since caches of compiled code go by a file's size and time.
func (s *Suite) write(text string) error {
	s.written = lo.Latest(s.written.Add(time.Second), time.Now())
	err := os.Remove(s.File) // the suite may have made it a link
	if err == nil || errors.Is(err, os.ErrNotExist) {
		err = os.WriteFile(s.File, []byte(text), 0o700)
	}
	return errors.Join(err, os.Chtimes(s.File, s.written, s.written))
}

// absolutePath matches a word that may be one, with the character before it.
var absolutePath = regexp.MustCompile(`(^|[\s:;&|(<>"'=])([/~$][^\s:;&|()<>"']*)`)

// redirected returns text with the copy in the place of each absolute path into the project.
func (s *Suite) redirected(text string) string {
	// The root itself may hold spaces.
	text = regexp.MustCompile(`(^|[\s:;&|(<>"'=])`+regexp.QuoteMeta(s.from)+`(/|$|[\s:;&|)<>"'])`).
		ReplaceAllString(text, "${1}"+strings.ReplaceAll(s.to, "$", "$$")+"${2}")
	return absolutePath.ReplaceAllStringFunc(text, func(match string) string {
		parts := absolutePath.FindStringSubmatch(match)
		if path, inside := s.inProject(parts[2]); inside {
			return parts[1] + s.inCopy(path)
		}
		return match
	})
}

// inProject returns the place in the user's own tree to which a word of the shell is an absolute path, if it is one.
func (c *Copy) inProject(word string) (string, bool) {
	if rest, home := strings.CutPrefix(word, "~/"); home {
		word = "$HOME/" + rest
	}
	path := os.Expand(word, func(name string) string { return lo.Ternary(name == "PWD", ".", os.Getenv(name)) })
	if !filepath.IsAbs(path) {
		return "", false
	}
	final := followed(path)
	return final, holds(c.from, final) && !holds(c.Scratch, final)
}

// followed returns an absolute path without links, as far as it exists.
func followed(path string) string {
	if final, err := filepath.EvalSymlinks(path); err == nil || path == "/" {
		return final
	}
	return filepath.Join(followed(filepath.Dir(path)), filepath.Base(path))
}

// environment leads the variables that point into the project to the copy. For Python it puts the
// copy first on the path, since a package that is installed for development points to the user's tree.
func (s *Suite) environment() (changed []string) {
	for _, name := range []string{"PATH", "PYTHONPATH", "NODE_PATH", "VIRTUAL_ENV", "GOWORK"} {
		if value := os.Getenv(name); value != "" {
			changed = append(changed, name+"="+s.redirected(value))
		}
	}
	changed = append(changed, "PWD="+s.WorkDir, "OLDPWD="+s.WorkDir, "PYTHONDONTWRITEBYTECODE=1")
	if filepath.Ext(s.File) != ".py" {
		return changed
	}
	dirs := runner.Ancestors(s.File)
	root, _ := lo.Find(dirs, func(dir string) bool { return !exists(filepath.Join(dir, "__init__.py")) })
	path := []string{s.redirected(os.Getenv("PYTHONPATH")), root}
	if src := filepath.Join(runner.Project(s.File), "src"); holds(src, s.File) {
		path = append(path, src)
	}
	return append(changed, "PYTHONPATH="+strings.Join(lo.Compact(path), ":"))
}
