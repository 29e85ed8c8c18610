// Package gitref copies the files of a git commit into a temporary folder. It
// writes nothing to the repository, its index or its working tree.
package gitref

import (
	"context"
	"errors"
	"fmt"
	"os"
	"path/filepath"
	"strings"

	"github.com/tightspec/tightspec/proc"
)

// A Tree is the copy of a commit.
type Tree struct {
	Top     string // of the working tree
	Dir     string // the copy of Top
	scratch string
}

// Open copies the commit that ref names, in the repository that holds path. Path need not exist any more.
func Open(ctx context.Context, ref, path string) (*Tree, error) {
	dir, _ := existing(path)
	top, err := git(ctx, dir, nil, "rev-parse", "--show-toplevel")
	if err != nil {
		return nil, fmt.Errorf("found no git repository that holds %s: %w", path, err)
	}
	commit, err := git(ctx, top, nil, "rev-parse", "--quiet", "--verify", "--end-of-options", ref+"^{commit}")
	if err != nil {
		return nil, fmt.Errorf("unknown git ref %q: want a commit, a branch or a tag of the repository at %s; a shallow clone may have to fetch it first", ref, top)
	}
	scratch, err := os.MkdirTemp("", "tightspec-base-")
	if err != nil {
		return nil, err
	}
	t := &Tree{Top: top, Dir: filepath.Join(scratch, "tree"), scratch: scratch}
	// An index of its own: `git archive` would leave out what is marked export-ignore.
	env := []string{"GIT_INDEX_FILE=" + filepath.Join(scratch, "index"), "GIT_LFS_SKIP_SMUDGE=1"}
	if _, err = git(ctx, top, env, "read-tree", commit); err == nil {
		_, err = git(ctx, top, env, "checkout-index", "--all", "--prefix="+t.Dir+"/")
	}
	if err != nil {
		return nil, errors.Join(fmt.Errorf("cannot read the files of %s: %w", ref, err), t.Close())
	}
	return t, nil
}

// Close removes the copy.
func (t *Tree) Close() error { return os.RemoveAll(t.scratch) }

// Relative returns a path of the working tree as one from its top.
func (t *Tree) Relative(path string) (string, error) {
	dir, rest := existing(path)
	relative, err := filepath.Rel(t.Top, filepath.Join(dir, rest))
	if err != nil || !filepath.IsLocal(relative) {
		return "", fmt.Errorf("%s is outside the repository at %s", path, t.Top)
	}
	return relative, nil
}

// existing splits path into the real path of its longest leading part that is a folder, and the rest.
func existing(path string) (dir, rest string) {
	dir, _ = filepath.Abs(path) // without a working folder, git fails too
	for ; dir != filepath.Dir(dir); dir, rest = filepath.Dir(dir), filepath.Join(filepath.Base(dir), rest) {
		if info, err := os.Stat(dir); err == nil && info.IsDir() {
			if target, err := filepath.EvalSymlinks(dir); err == nil {
				return target, rest
			}
		}
	}
	return dir, rest
}

func git(ctx context.Context, dir string, env []string, args ...string) (string, error) {
	// These would write to the repository, or run its programs.
	quiet := []string{"-c", "core.splitIndex=false", "-c", "core.sparseCheckout=false", "-c", "core.fsmonitor=false", "-c", "core.hooksPath=" + os.DevNull}
	out, err := proc.Succeed(ctx, proc.Command{Path: "git", Args: append(quiet, args...), Dir: dir, Env: env})
	return strings.TrimSuffix(out, "\n"), err
}
