package toolchain

import (
	"context"
	"os"
	"path/filepath"

	"github.com/tightspec/tightspec/proc"
)

// BuildCopy compiles what the file at path imports. It is for a temporary copy
// of another version of the Lake project at original, whose dependencies it
// borrows and never fetches. An import that does not compile is left for reading the file to report.
func (r *Runner) BuildCopy(ctx context.Context, path, original string) error {
	const manifest = "lake-manifest.json"
	root := Root(path)
	theirs, _ := readText(filepath.Join(original, manifest)) // the project may be gone
	ours, err := readText(filepath.Join(root, manifest))
	if err != nil && theirs != "" {
		if ours, err = theirs, os.WriteFile(filepath.Join(root, manifest), []byte(theirs), 0o600); err != nil {
			return err
		}
	}
	// With another manifest, Lake would move the borrowed dependencies to other commits.
	packages := filepath.Join(".lake", "packages")
	if _, err := os.Stat(filepath.Join(original, packages)); err == nil && ours == theirs && os.Mkdir(filepath.Join(root, ".lake"), 0o700) == nil {
		if err := os.Symlink(filepath.Join(original, packages), filepath.Join(root, packages)); err != nil {
			return err
		}
	}
	if ours != "" && checkFetched(path, root) != nil {
		return inputError(path, "this version needs other dependencies than the working tree has: build it in a `git worktree`, and compare the two folders")
	}
	lean, err := r.Lean(ctx, path)
	if err != nil {
		return err
	}
	lake := r.command(lean, "lake", nil, "setup-file", path, "--no-cache")
	lake.Dir, lake.Env = root, append(lake.Env, "GIT_ALLOW_PROTOCOL=none")
	if _, err = proc.Run(ctx, lake); err != nil {
		return inputError(path, "its imports could not be built: Lake %v", err)
	}
	return nil
}
