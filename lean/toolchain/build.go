package toolchain

import (
	"context"
	"os"
	"path/filepath"

	"github.com/tightspec/tightspec/proc"
)

// BuildCopy compiles what the file at path imports. It is for a temporary copy
// of another version of the Lake project at original, whose dependencies it
// borrows and never fetches. A missing manifest, or an import
// that does not compile, is left for reading the file to report.
func (r *Runner) BuildCopy(ctx context.Context, path, original string) error {
	root := Root(path)
	theirs, _ := readText(filepath.Join(original, manifestFile)) // the project may be gone
	ours, err := readText(filepath.Join(root, manifestFile))
	if err != nil && theirs != "" {
		if ours, err = theirs, os.WriteFile(filepath.Join(root, manifestFile), []byte(theirs), 0o600); err != nil {
			return err
		}
	}
	if ours == "" {
		return nil
	}
	// With another manifest or toolchain, Lake would change the borrowed dependencies.
	ourPin, _ := readPin(path) // a fault in either shows when its file is read
	theirPin, _ := readPin(filepath.Join(original, manifestFile))
	packages := filepath.Join(".lake", "packages")
	if _, err := os.Stat(filepath.Join(original, packages)); err == nil && ours == theirs && ourPin == theirPin && os.Mkdir(filepath.Join(root, ".lake"), 0o700) == nil {
		if err := os.Symlink(filepath.Join(original, packages), filepath.Join(root, packages)); err != nil {
			return err
		}
	}
	if _, err := fetched(ctx, path); err != nil {
		return inputError(path, "this version needs other dependencies than the working tree has: build it in a `git worktree`, and compare the two folders")
	}
	lean, err := r.Lean(ctx, path)
	if err != nil {
		return err
	}
	lake := r.lake(lean, root, "setup-file", path)
	file, _ := ReadFile(path) // a fault shows when it is read again
	if lake.Stdin, err = r.header(ctx, lean, file); err != nil {
		return err
	} else if lake.Stdin != "" {
		lake.Args = append(lake.Args, "-")
	}
	if _, err = proc.Run(ctx, lake); err != nil {
		return inputError(path, "its imports could not be built: Lake %v", err)
	}
	return nil
}
