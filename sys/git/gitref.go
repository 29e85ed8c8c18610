// Package git copies the files of a git commit, with its submodules, into a
// temporary folder. It writes nothing to a repository, its index or its working tree.
//
// The copy is closed: no link in it leads out, so nothing that is read there
// is of the working tree, and nothing that is built there reaches it. What
// cannot be had of either version is listed as a Gap.
package git

import (
	"context"
	"errors"
	"fmt"
	"os"
	"path/filepath"
	"strings"

	"github.com/tightspec/tightspec/sys/paths"
)

// A Tree is the copy of a commit.
type Tree struct {
	Top  string // of the working tree
	Dir  string // the copy of Top
	Gaps []Gap

	ref     string
	scratch string
	links   []string // from the top
	working []string
}

// A Gap is a file or a folder of which one version is not at hand.
type Gap struct {
	Path   string // from the top
	Reason string // a sentence about Path, less its subject
	// Same says that git knows both versions to be the same.
	Same bool
	// Target is where a link leads that leaves the repository.
	Target string
}

// Open copies the commit that ref names, in the repository that holds path. Path need not exist any more.
func Open(ctx context.Context, ref, path string) (*Tree, error) {
	repo, err := find(ctx, realFolder(path))
	if err != nil {
		return nil, fmt.Errorf("found no git repository that holds %s: %w", path, err)
	}
	commit, err := repo.git(ctx, nil, "rev-parse", "--quiet", "--verify", "--end-of-options", ref+"^{commit}")
	if err != nil {
		return nil, fmt.Errorf("unknown git ref %q: want a commit, a branch or a tag of the repository at %s; "+
			"a shallow clone may have to fetch it first", ref, repo.top)
	}
	scratch, err := os.MkdirTemp("", "tightspec-base-")
	if err != nil {
		return nil, err
	}
	scratch = realFolder(scratch)
	t := &Tree{Top: repo.top, Dir: filepath.Join(scratch, "tree"), ref: ref, scratch: scratch}
	err = t.checkOut(ctx, repo, commit, ".")
	if err == nil {
		err = t.closeLinks()
	}
	if err != nil {
		return nil, errors.Join(fmt.Errorf("cannot read the files of %s: %w", ref, err), t.Close())
	}
	return t, nil
}

// Close removes the copy.
func (t *Tree) Close() error { return os.RemoveAll(t.scratch) }

// Working returns the files of the working tree that git does not ignore. Some may have been deleted.
func (t *Tree) Working() []string { return t.working }

// Now returns the place in the working tree of a path in the copy.
func (t *Tree) Now(path string) string {
	relative, _ := filepath.Rel(t.Dir, path) // both are absolute
	return filepath.Join(t.Top, relative)
}

// Then returns the place in the copy of a path in the working tree. It fails
// where the commit cannot say what was there, which is not to say that nothing was.
func (t *Tree) Then(path string) (string, error) {
	relative, err := t.Relative(path)
	if err != nil {
		return "", err
	}
	then := filepath.Join(t.Dir, relative)
	if _, err := os.Stat(then); err == nil {
		return then, nil
	}
	if gap := t.GapAt(relative); gap != nil {
		return "", fmt.Errorf("%s %s", gap.Path, gap.Reason)
	}
	return then, nil
}

// Holds reports whether a path is in the working tree.
func (t *Tree) Holds(path string) bool {
	_, err := t.Relative(path)
	return err == nil
}

// GapAt returns the gap that a path from the top is in, or leads into, or nil.
func (t *Tree) GapAt(path string) *Gap {
	for range maxLinks {
		for i, gap := range t.Gaps {
			if paths.Within(gap.Path, path) {
				return &t.Gaps[i]
			}
		}
		next := t.followLink(path)
		if next == path {
			break
		}
		path = next
	}
	return nil
}

// Relative returns a path of the working tree as one from its top. Links are
// followed until it is in the repository: from there on, each version has its own.
func (t *Tree) Relative(path string) (string, error) {
	absolute, _ := filepath.Abs(path) // without a working folder, git has failed
	parts := strings.Split(absolute, string(filepath.Separator))
	for i := range parts {
		start, err := filepath.EvalSymlinks("/" + filepath.Join(parts[:i+1]...))
		if err == nil && paths.Within(t.Top, start) {
			return filepath.Rel(t.Top, filepath.Join(start, filepath.Join(parts[i+1:]...)))
		}
	}
	return "", fmt.Errorf("%s is outside the repository at %s", path, t.Top)
}
