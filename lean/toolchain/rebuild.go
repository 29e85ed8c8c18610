package toolchain

import (
	"context"
	"crypto/sha256"
	"fmt"
	"path/filepath"
	"time"

	"github.com/gofrs/flock"

	"github.com/tightspec/tightspec/sys/proc"
	"github.com/tightspec/tightspec/sys/tools"
)

// Under Options.Rebuild, Lake builds in the mirror. There the build folder of
// each package is a link into the cache, so a later run builds only what has changed.

// rebuildTimeout is for one Lake, which may have all of a large library to build.
const rebuildTimeout = 12 * time.Hour

// builds returns the folder in the cache that holds what lean has built of the user's packages.
func (r *Runner) builds(ctx context.Context, lean *tools.Lean) (string, error) {
	name := fmt.Sprintf("rebuilt-%.10x", sha256.Sum256(fmt.Appendln(nil, lean.Banner, lean.Prefix)))
	dir, err := r.build(ctx, name, func(string) error { return nil })
	return realPath(dir), err
}

// replaceBuilds gives each mirrored package its own folder among the builds of the layout, if that has any.
func (w *workspace) replaceBuilds(packages []local, l layout) error {
	for _, p := range packages {
		if l.builds == "" || l.isScratch(p.dir) {
			continue
		}
		dir := realPath(p.dir)
		ours := filepath.Join(l.builds, fmt.Sprintf("%s-%.10x", filepath.Base(dir), sha256.Sum256([]byte(dir))))
		if err := w.mirror.replace(filepath.Join(dir, ".lake", "build"), ours); err != nil {
			return err
		}
		if p.checkout != "" {
			w.fetched = append(w.fetched, ours)
		}
	}
	return nil
}

// rebuild runs a Lake that may build. Two would write the same files, so they take turns, across processes too.
func (r *Runner) rebuild(ctx context.Context, w *workspace, lake proc.Command) (proc.Output, error) {
	r.wait("building imports with Lean " + tools.Lean4().Version + " in " + w.builds)
	lock := flock.New(filepath.Join(w.builds, "lock"))
	if _, err := lock.TryLockContext(ctx, 50*time.Millisecond); err != nil {
		return proc.Output{}, err
	}
	defer func() { _ = lock.Close() }()
	lake.Timeout, lake.MaxMemory = rebuildTimeout, 0
	return w.run(ctx, lake)
}
