package toolchain

import (
	"context"
	"crypto/sha256"
	"errors"
	"fmt"
	"os"
	"path/filepath"
	"runtime"
	"sync"

	"golang.org/x/sync/errgroup"

	"github.com/tightspec/tightspec/sys/proc"
	"github.com/tightspec/tightspec/sys/tools"
)

// The files beside each compiled module.
const (
	starter = "Start.lean" // imports it, and no more
	cSource = "module.c"
)

// A compileError says that Lean rejects a module of ours.
type compileError struct{ error }

// compile returns a folder in the cache for each module. Its name stands for the
// toolchain and all source under that module, so nothing in the cache is ever stale.
// Modules that do not import each other are compiled side by side.
func (r *Runner) compile(ctx context.Context, lean *tools.Lean, modules []*module, path string) ([]string, error) {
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
			key := sha256.Sum256(fmt.Appendln(nil, m.digest, lean.Banner, lean.Prefix))
			return r.build(ctx, fmt.Sprintf("%s-%.10x", m.name, key), func(dir string) error {
				return r.compileModule(ctx, lean, m, dir, imports)
			})
		})
	}
	dirs := make([]string, len(modules))
	var group errgroup.Group
	for i, m := range modules {
		group.Go(func() (err error) {
			dirs[i], err = compiled[m]()
			return err
		})
	}
	err := group.Wait()
	_, rejected := errors.AsType[compileError](err)
	switch {
	case ctx.Err() != nil:
		return nil, stopped(ctx.Err())
	case rejected && lean.Version != tools.Lean4().Version:
		return nil, inputError(path, "Lean %s is not supported: move the project to Lean %s, or run "+
			"`tightspec setup lean` and name that Lean with --lean. %v",
			lean.Version, tools.Lean4().Version, err)
	case rejected:
		return nil, err
	case err != nil:
		return nil, inputError(path, "%v", err)
	}
	return dirs, nil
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
	c := r.command(lean, "lean", imports, "-o", m.name+".olean", "-c", cSource, m.name+".lean")
	c.Dir, c.Timeout, c.MaxMemory = dir, DefaultTimeout, DefaultMaxMemory // the user's limits are for the user's files
	out, err := proc.Run(ctx, c)
	if err == nil && out.ExitCode != 0 {
		err = fmt.Errorf("%s does not compile:\n%.3000s", m.name, out.Stdout+out.Stderr)
	}
	if err != nil {
		return compileError{err}
	}
	return nil
}
