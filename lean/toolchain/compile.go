package toolchain

import (
	"cmp"
	"context"
	"crypto/sha256"
	"errors"
	"fmt"
	"os"
	"path/filepath"
	"runtime"
	"sync"

	"github.com/tightspec/tightspec/report"
	"github.com/tightspec/tightspec/sys/proc"
	"github.com/tightspec/tightspec/sys/tools"
)

// The files beside each compiled module.
const (
	starter   = "Start.lean" // imports it, and no more
	cSource   = "module.c"
	rejection = "rejected.txt" // what an untested Lean has against it, so that it is not tried again
)

// oldDo has every Lean read `do` as those before 4.32 must, so that the tested one refuses what they would.
const oldDo = "-Dweak.backward.do.legacy=true"

// A compileError says that Lean rejects a module of ours.
type compileError struct{ error }

// Compile compiles and links a program, unless the cache has it. That takes minutes.
func (r *Runner) Compile(ctx context.Context, lean *tools.Lean, program Program, progress *report.Progress) error {
	all, err := program.modules()
	if err := cmp.Or(err, checkAge(lean)); err != nil {
		return err
	}
	defer progress.Start("compiling", len(all)+1)() // the last step is the link
	var done sync.Map
	step := func(m *module) {
		if _, known := done.LoadOrStore(m.name, true); !known {
			progress.Step()
		}
	}
	modules, err := r.fit(ctx, lean, program, step)
	if err != nil {
		return err
	}
	dirs, err := r.compile(ctx, lean, modules, "", step)
	if err != nil {
		return err
	}
	r.start(ctx, lean, dirs)
	return ctx.Err()
}

// compile returns a folder in the cache for each module. An error is about the file at path.
func (r *Runner) compile(
	ctx context.Context, lean *tools.Lean, modules []*module, path string, step func(*module),
) ([]string, error) {
	dirs, errs := r.compileEach(ctx, lean, modules, step)
	err := cmp.Or(errs...)
	_, rejected := errors.AsType[compileError](err)
	switch {
	case ctx.Err() != nil:
		return nil, stopped(ctx.Err())
	case rejected && !lean.Tested():
		return nil, inputError(path, "%v\n%v", unsupported(lean, "does not compile tightspec's Lean program"), err)
	case rejected:
		return nil, err
	case err != nil:
		return nil, inputError(path, "%v", err)
	}
	return dirs, nil
}

// compileEach returns the folder of each module, or its error, or that of one below it. It calls step, if
// there is one, on each that has compiled. Modules that do not import each other are compiled side by side.
func (r *Runner) compileEach(
	ctx context.Context, lean *tools.Lean, modules []*module, step func(*module),
) ([]string, []error) {
	slots := make(chan struct{}, runtime.GOMAXPROCS(0))
	compiled := map[*module]func() (string, error){}
	for _, m := range modules {
		compiled[m] = sync.OnceValues(func() (string, error) {
			var imports []string
			for _, below := range m.below {
				dir, err := compiled[below]()
				if err != nil {
					return "", err
				}
				imports = append(imports, dir)
			}
			slots <- struct{}{}
			defer func() { <-slots }()
			return r.compiled(ctx, lean, m, imports)
		})
	}
	dirs, errs := make([]string, len(modules)), make([]error, len(modules))
	var group sync.WaitGroup
	for i, m := range modules {
		group.Go(func() {
			dirs[i], errs[i] = compiled[m]()
			if errs[i] == nil && step != nil {
				step(m)
			}
		})
	}
	group.Wait()
	return dirs, errs
}

// compiled returns the folder of one module. Its name stands for the toolchain
// and all source under that module, so nothing in the cache is ever stale.
func (r *Runner) compiled(ctx context.Context, lean *tools.Lean, m *module, imports []string) (string, error) {
	key := sha256.Sum256(fmt.Appendln(nil, m.digest, lean.Banner, lean.Prefix, oldDo))
	dir, err := r.build(ctx, fmt.Sprintf("%s-%.10x", m.name, key), func(dir string) error {
		r.wait("compiling tightspec's Lean program for Lean " + lean.Version + ": this takes minutes, once")
		err := r.compileModule(ctx, lean, m, dir, imports)
		if _, rejected := errors.AsType[compileError](err); rejected && !lean.Tested() {
			return os.WriteFile(filepath.Join(dir, rejection), []byte(err.Error()), 0o644)
		}
		return err
	})
	if reason, missing := os.ReadFile(filepath.Join(dir, rejection)); err == nil && missing == nil {
		return "", compileError{errors.New(string(reason))}
	}
	return dir, err
}

// build returns the folder of that name in the cache, which fill has been given once, empty.
func (r *Runner) build(ctx context.Context, name string, fill func(dir string) error) (string, error) {
	return r.options.Finder.Build(ctx, filepath.Join("lean", name), func(dir string) error {
		if err := os.MkdirAll(dir, 0o755); err != nil {
			return err
		}
		return fill(dir)
	})
}

func (r *Runner) compileModule(ctx context.Context, lean *tools.Lean, m *module, dir string, imports []string) error {
	err := errors.Join(
		os.WriteFile(filepath.Join(dir, m.name+".lean"), m.source, 0o644),
		os.WriteFile(filepath.Join(dir, starter), []byte("import "+m.name+"\n"), 0o644))
	if err != nil {
		return err
	}
	c := r.command(lean, "lean", imports, oldDo, "-o", m.name+".olean", "-c", cSource, m.name+".lean")
	c.Dir, c.Timeout, c.MaxMemory = dir, DefaultTimeout, DefaultMaxMemory // the user's limits are for the user's files
	if !lean.Tested() {
		c.Env = append(c.Env, "TIGHTSPEC_UNTESTED_LEAN="+lean.Version) // for TightspecVersion.lean
	}
	out, err := proc.Run(ctx, c)
	switch {
	case err != nil:
		return fmt.Errorf("compiling %s: Lean %w", m.name, err)
	case out.ExitCode == 1:
		return compileError{fmt.Errorf("%s does not compile:\n%.3000s", m.name, out.Stdout+out.Stderr)}
	case out.ExitCode != 0: // it was killed, and may do better another time
		return fmt.Errorf("compiling %s: Lean %w", m.name, out.Failure())
	}
	return nil
}
