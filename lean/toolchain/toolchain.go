package toolchain

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"sync"
	"time"

	"github.com/tightspec/tightspec/core"
	"github.com/tightspec/tightspec/sys/cache"
	"github.com/tightspec/tightspec/sys/proc"
	"github.com/tightspec/tightspec/sys/tools"
)

// The limits on one Lean process, where Options sets none.
const (
	DefaultTimeout   = 10 * time.Minute
	DefaultMaxMemory = 8 << 30
)

// Options say which Lean to run, and how far.
type Options struct {
	Finder    tools.Finder
	Timeout   time.Duration // for one process
	MaxMemory int64         // bytes, for one process
	// Rebuild takes the tested Lean whatever a project asks for, and builds a file's imports with it, in the cache.
	Rebuild bool
	// Waiting, if set, is told once of each kind of work that takes minutes and that later runs will not repeat.
	Waiting func(reason string)
}

// A Runner runs Lean. It is safe for parallel use.
type Runner struct {
	options Options
	*memory
	cache    *cache.Cache // or nil
	alone    bool
	imported bool
	among    bool
}

// memory is what a Runner has found out, and has in common with those made from it.
type memory struct {
	digests sync.Map // of files: see digest
	told    sync.Map // the reasons that Options.Waiting has had
	fitted  sync.Map // the modules of each program, which is known by its Main
	started sync.Map // the command that runs it
	acting  sync.Map // for the path of each built file that is not sealed, whether it came out as built
	pool    pool
	crowds  crowds

	mu       sync.Mutex
	found    map[string]*tools.Lean // by the text of lean-toolchain
	warnings []string

	opening    sync.Mutex
	workspaces map[string]*workspace // by the real path of the project
	scratch    string
}

// New returns a Runner. It looks for Lean only when it is first used.
// It must be closed.
func New(options Options) *Runner {
	options.Timeout = cmp.Or(options.Timeout, DefaultTimeout)
	options.MaxMemory = cmp.Or(options.MaxMemory, DefaultMaxMemory)
	shared := &memory{found: map[string]*tools.Lean{}, workspaces: map[string]*workspace{}}
	return &Runner{options: options, memory: shared}
}

// Lean returns the toolchain for the file at path, or for a file of no project
// when path is empty.
func (r *Runner) Lean(ctx context.Context, path string) (*tools.Lean, error) {
	pin, err := Pin(path)
	if err != nil {
		return nil, inputError(path, "%v", err)
	}
	r.mu.Lock()
	defer r.mu.Unlock()
	if r.found[pin] == nil {
		lean, err := r.find(ctx, pin)
		if err != nil {
			return nil, cmp.Or(stopped(ctx.Err()), inputError(path, "%v", err))
		}
		r.found[pin] = lean
	}
	return r.found[pin], nil
}

func (r *Runner) find(ctx context.Context, pin string) (*tools.Lean, error) {
	if r.options.Rebuild {
		return r.options.Finder.TestedLean(ctx)
	}
	lean, err := r.options.Finder.Lean(ctx, pin)
	if err != nil {
		return nil, err
	}
	return lean, checkAge(lean)
}

// wait passes a reason on to Options.Waiting, the first time.
func (r *Runner) wait(reason string) {
	if _, known := r.told.LoadOrStore(reason, true); !known && r.options.Waiting != nil {
		r.options.Waiting(reason)
	}
}

// Versions returns the versions of the toolchains found so far, in order.
func (r *Runner) Versions() []string {
	r.mu.Lock()
	defer r.mu.Unlock()
	var versions []string
	for _, lean := range r.found {
		versions = append(versions, lean.Version)
	}
	slices.Sort(versions)
	return slices.Compact(versions)
}

// Warn records something about a toolchain or a project that bears on the whole run.
func (r *Runner) Warn(format string, args ...any) {
	r.mu.Lock()
	defer r.mu.Unlock()
	r.warnings = append(r.warnings, fmt.Sprintf(format, args...))
	slices.Sort(r.warnings)
	r.warnings = slices.Compact(r.warnings)
}

// Warnings returns what Warn has recorded, each once and in order.
func (r *Runner) Warnings() []string {
	r.mu.Lock()
	defer r.mu.Unlock()
	return slices.Clone(r.warnings)
}

// Stopped is the error of a Lean process that passed a limit or crashed, or of a question that is left out.
type Stopped struct {
	Cause   error
	Journal []byte // what the program had written to Elaborated.journal
}

func (s *Stopped) Error() string { return "Lean " + s.Cause.Error() }
func (s *Stopped) Unwrap() error { return s.Cause }

// stopped wraps the reason why a process was killed. An interrupt stays as it is.
func stopped(err error) error {
	switch {
	case err == nil || errors.Is(err, context.Canceled):
		return err
	case errors.Is(err, context.DeadlineExceeded):
		return &Stopped{Cause: proc.ErrTimeout}
	}
	return &Stopped{Cause: err}
}

func inputError(path, format string, args ...any) error {
	return &core.Error{Pos: core.Pos{File: path}, Message: fmt.Sprintf(format, args...)}
}

// command returns a run of one of lean's programs under the limits. The folders
// of modules come before those of the user's own LEAN_PATH.
func (r *Runner) command(lean *tools.Lean, program string, modules []string, args ...string) proc.Command {
	list := func(entries ...string) string { return strings.Join(entries, string(os.PathListSeparator)) }
	modules = slices.Concat(modules, leanPath())
	env := []string{"LEAN_SYSROOT=" + lean.Prefix, "PATH=" + list(lean.Bin(""), os.Getenv("PATH"))}
	env = append(env, proc.QuickAllocation()...)
	if len(modules) > 0 {
		env = append(env, "LEAN_PATH="+list(modules...))
	}
	return proc.Command{
		Path: lean.Bin(program), Args: args, Env: env,
		Timeout: r.options.Timeout, MaxMemory: r.options.MaxMemory,
	}
}

// leanPath returns the folders on the user's LEAN_PATH. Their links are
// resolved, since Lean's own library is known by its path.
func leanPath() (dirs []string) {
	for _, dir := range filepath.SplitList(os.Getenv("LEAN_PATH")) {
		absolute, _ := filepath.Abs(dir) // or the next step fails
		if dir, err := filepath.EvalSymlinks(absolute); err == nil {
			dirs = append(dirs, dir)
		}
	}
	return dirs
}
