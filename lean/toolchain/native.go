package toolchain

import (
	"context"
	"io/fs"
	"os"
	"path/filepath"
	"runtime"
	"slices"
	"strings"

	"golang.org/x/sync/errgroup"

	"github.com/tightspec/tightspec/sys/proc"
	"github.com/tightspec/tightspec/sys/tools"
)

// start returns the command that runs a compiled program, given its modules' folders.
//
// An interpreted program must first import all of Lean, which costs several
// times what a small file does. So the program is linked once, with the C
// compiler that toolchains bring, and is interpreted only where that fails.
func (r *Runner) start(ctx context.Context, lean *tools.Lean, modules []string) proc.Command {
	last := modules[len(modules)-1]
	const name = "tightspec-lean"
	dir, err := r.build(ctx, filepath.Base(last)+"-native", func(dir string) error {
		if executable := filepath.Join(dir, name); !r.link(ctx, lean, modules, executable) {
			_ = os.Remove(executable) // the empty folder keeps later runs from trying again
		}
		return ctx.Err()
	})
	executable := filepath.Join(dir, name)
	if _, missing := os.Stat(executable); err != nil || missing != nil {
		return r.command(lean, "lean", modules, "--run", filepath.Join(last, starter))
	}
	// It needs none of the modules' folders, in each of which Lean would seek every import.
	c := r.command(lean, "lean", nil)
	c.Path = executable
	return c
}

// link reports whether it could make an executable that starts.
func (r *Runner) link(ctx context.Context, lean *tools.Lean, modules []string, executable string) bool {
	leanc := func(args ...string) error {
		c := r.command(lean, "leanc", nil, args...)
		c.Timeout = DefaultTimeout
		_, err := proc.Succeed(ctx, c)
		return err
	}
	objects := make([]string, len(modules))
	var group errgroup.Group
	group.SetLimit(runtime.GOMAXPROCS(0))
	for i, module := range modules {
		group.Go(func() error {
			const name = "module.o"
			dir, err := r.build(ctx, filepath.Base(module)+"-object", func(dir string) error {
				// The time goes into Lean's own library, so optimising would only slow the first run.
				return leanc("-c", "-O0", "-DNDEBUG", "-o", filepath.Join(dir, name), filepath.Join(module, cSource))
			})
			objects[i] = filepath.Join(dir, name)
			return err
		})
	}
	flags := []string{"-leanshared", "-o", executable, "-Wl,-rpath," + lean.Lib()}
	// Versions of Lean cut their shared library into different numbers of parts.
	libraries := []string{"-lInit_shared"}
	parts, _ := fs.Glob(os.DirFS(lean.Lib()), "libleanshared*") // the pattern is valid
	for _, part := range slices.Backward(parts) {
		name, _, _ := strings.Cut(strings.TrimPrefix(part, "lib"), ".")
		libraries = append(libraries, "-l"+name)
	}
	if group.Wait() != nil || leanc(slices.Concat(flags, objects, libraries)...) != nil {
		return false
	}
	// Given no job, a program that has started says so.
	out, _ := proc.Run(ctx, proc.Command{Path: executable, Timeout: DefaultTimeout})
	return strings.Contains(out.Stderr, "uncaught exception")
}
