package toolchain

import (
	"context"
	"crypto/sha256"
	"embed"
	"errors"
	"fmt"
	"io"
	"io/fs"
	"os"
	"path/filepath"
	"slices"

	"github.com/tightspec/tightspec/sys/proc"
	"github.com/tightspec/tightspec/sys/tools"
)

//go:embed *.lean
var base embed.FS

// A Program is Lean code of ours: modules, each after those that it imports.
// To be run, the last must define main as a call of Tightspec.serve.
type Program []module

type module struct {
	name    string
	sources fs.FS
}

func (m module) read() ([]byte, error) { return fs.ReadFile(m.sources, m.name+".lean") }

func (m module) hash(key io.Writer, source []byte) {
	fmt.Fprintf(key, "%s %d\n%s", m.name, len(source), source)
}

// Base returns the modules that every program starts from. It imports TightspecElab.
func Base() Program { return Program{}.With(base, "TightspecFile", "TightspecSealed", "TightspecElab") }

// With returns p and further modules, each the file NAME.lean in sources. A
// name has no dot, since Lean seeks all modules of one root in one folder.
func (p Program) With(sources fs.FS, names ...string) Program {
	p = slices.Clone(p)
	for _, name := range names {
		p = append(p, module{name, sources})
	}
	return p
}

// The files beside each compiled module.
const (
	starter = "Start.lean" // imports it, and no more
	cSource = "module.c"
)

// compile returns a folder in the cache for each module of p. Its name stands
// for the toolchain and all source up to that module, so programs that start
// alike share their work, and nothing in the cache is ever stale.
func (r *Runner) compile(ctx context.Context, lean *tools.Lean, p Program, path string) ([]string, error) {
	var dirs []string
	key := sha256.New()
	fmt.Fprintln(key, lean.Banner, lean.Prefix)
	for _, m := range p {
		source, err := m.read()
		if err != nil {
			return nil, err
		}
		m.hash(key, source)
		var failed error
		dir, err := r.build(ctx, fmt.Sprintf("%s-%.10x", m.name, key.Sum(nil)), func(dir string) error {
			failed = r.compileModule(ctx, lean, m.name, source, dir, dirs)
			return failed
		})
		switch {
		case ctx.Err() != nil:
			return nil, stopped(ctx.Err())
		case failed != nil && lean.Version != tools.Lean4().Version:
			return nil, inputError(path, "Lean %s is not supported: move the project to Lean %s, or run "+
				"`tightspec setup lean` and name that Lean with --lean. %v",
				lean.Version, tools.Lean4().Version, failed)
		case failed != nil:
			return nil, failed
		case err != nil:
			return nil, inputError(path, "%v", err)
		}
		dirs = append(dirs, dir)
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

func (r *Runner) compileModule(ctx context.Context, lean *tools.Lean, name string, source []byte,
	dir string, imports []string) error {
	err := errors.Join(
		os.WriteFile(filepath.Join(dir, name+".lean"), source, 0o644),
		os.WriteFile(filepath.Join(dir, starter), []byte("import "+name+"\n"), 0o644))
	if err != nil {
		return err
	}
	c := r.command(lean, "lean", imports, "-o", name+".olean", "-c", cSource, name+".lean")
	c.Dir, c.Timeout, c.MaxMemory = dir, DefaultTimeout, DefaultMaxMemory // the user's limits are for the user's files
	out, err := proc.Run(ctx, c)
	if err == nil && out.ExitCode != 0 {
		err = fmt.Errorf("%s does not compile:\n%.3000s", name, out.Stdout+out.Stderr)
	}
	return err
}
