// Package suite runs a project's own tests in a copy of the project, so that the user's tree is never written to.
package suite

import (
	"context"
	"errors"
	"fmt"
	"io"
	"io/fs"
	"os"
	"path/filepath"
	"slices"
	"strings"

	"github.com/dustin/go-humanize"
	"github.com/gofrs/flock"

	"github.com/tightspec/tightspec/analyze/code/runner"
)

// A Copy is one of a project, with one file that is changed at will.
type Copy struct {
	File    string // the copy of that file
	WorkDir string // the copy of the folder that commands run in
	Scratch string // holds the copy, and is removed with it

	from, to string   // the project's root, and its copy
	roots    []string // all that is copied: the project, and what its links lead to
	size     int64
	lock     *flock.Flock
}

const (
	prefix = "tightspec-copy-"
	// largest is the size beyond which a folder is surely more than one project.
	largest = 4 << 30
)

// New copies the project of a file, together with the working folder if that holds the project.
func New(ctx context.Context, file string) (*Copy, error) {
	file, errFile := resolved(file)
	workDir, errDir := resolved(".")
	temp, errTemp := resolved(os.TempDir())
	if err := errors.Join(errFile, errDir, errTemp); err != nil {
		return nil, err
	}
	removeAbandoned(temp)
	scratch, err := os.MkdirTemp(temp, prefix)
	if err != nil {
		return nil, err
	}
	c := &Copy{from: rootOf(file, workDir), Scratch: scratch, lock: flock.New(filepath.Join(scratch, "lock"))}
	c.to, c.roots = c.inCopy(c.from), []string{c.from}
	if !holds(c.from, workDir) {
		workDir = c.from
	}
	c.File, c.WorkDir = c.inCopy(file), c.inCopy(workDir)
	err = c.lock.Lock()
	for i := 0; err == nil && i < len(c.roots); i++ {
		err = c.fill(ctx, i)
	}
	if err != nil {
		c.Close()
		return nil, fmt.Errorf("cannot copy %s: %w", c.from, err)
	}
	return c, nil
}

func resolved(path string) (string, error) {
	path, err := filepath.Abs(path)
	if err != nil {
		return "", err
	}
	return filepath.EvalSymlinks(path)
}

// holds reports whether path is dir, or lies in it.
func holds(dir, path string) bool {
	relative, err := filepath.Rel(dir, path)
	return err == nil && filepath.IsLocal(relative)
}

// rootOf returns the file's project, or what holds that: the working folder, or a workspace of several packages.
func rootOf(file, workDir string) string {
	root := runner.Project(file)
	for _, dir := range runner.Ancestors(root) {
		manifest, _ := os.ReadFile(filepath.Join(dir, "package.json"))
		workspace := strings.Contains(string(manifest), `"workspaces"`) ||
			exists(filepath.Join(dir, "go.work")) || exists(filepath.Join(dir, "pnpm-workspace.yaml"))
		if workspace || dir == workDir {
			root = dir
		}
	}
	return root
}

func exists(path string) bool {
	_, err := os.Stat(path)
	return err == nil
}

// inCopy returns the twin of an absolute path. The copy keeps whole paths, so relative ones stay right.
func (c *Copy) inCopy(path string) string { return filepath.Join(c.Scratch, "project", path) }

// fill copies the ith root, but for the repository and Python's caches, which could hide a change.
// Dependencies are copied too, not linked: test runners write into node_modules.
func (c *Copy) fill(ctx context.Context, i int) error {
	if err := os.MkdirAll(filepath.Dir(c.inCopy(c.roots[i])), 0o700); err != nil {
		return err
	}
	return filepath.WalkDir(c.roots[i], func(path string, entry fs.DirEntry, err error) error {
		if err != nil || ctx.Err() != nil {
			return errors.Join(err, ctx.Err())
		}
		info, err := entry.Info()
		if err != nil {
			return err
		}
		c.size += info.Size()
		name := entry.Name()
		cache := name == "__pycache__" && !strings.Contains(path, "/site-packages/")
		left := name == ".git" || cache || strings.HasPrefix(name, prefix) || slices.Contains(c.roots[:i], path)
		switch {
		case c.size > largest:
			return fmt.Errorf("it comes to over %s at %s: run this in the project's own folder, "+
				"and with no link to so much", humanize.IBytes(largest), path)
		case left && entry.IsDir():
			return filepath.SkipDir
		case left:
			return nil
		case entry.IsDir():
			return os.MkdirAll(c.inCopy(path), 0o700)
		case entry.Type() == fs.ModeSymlink:
			return c.copyLink(path)
		case entry.Type().IsRegular():
			return copyFile(path, c.inCopy(path), info)
		}
		return nil
	})
}

// copyLink makes a link lead into the copy, and has what it leads to copied too, lest the suite write there.
// Only a program outside is left where it is, as an interpreter finds its library by its own path.
func (c *Copy) copyLink(path string) error {
	target, err := os.Readlink(path)
	if err != nil {
		return err
	}
	if !filepath.IsAbs(target) {
		target = filepath.Join(filepath.Dir(path), target)
	}
	if final, err := filepath.EvalSymlinks(path); err == nil {
		target = final
	}
	info, err := os.Stat(target)
	copied := slices.ContainsFunc(c.roots, func(root string) bool { return holds(root, target) })
	switch {
	case err != nil || copied:
	case info.IsDir() || info.Mode().IsRegular() && info.Mode()&0o111 == 0:
		c.roots = append(c.roots, target)
	default:
		return os.Symlink(target, c.inCopy(path))
	}
	return os.Symlink(c.inCopy(target), c.inCopy(path))
}

func copyFile(from, to string, info fs.FileInfo) error {
	in, err := os.Open(from)
	if err != nil {
		return err
	}
	out, err := os.OpenFile(to, os.O_WRONLY|os.O_CREATE|os.O_EXCL, info.Mode().Perm()|0o600)
	if err != nil {
		return errors.Join(err, in.Close())
	}
	_, err = io.Copy(out, in)
	return errors.Join(err, in.Close(), out.Close(), os.Chtimes(to, info.ModTime(), info.ModTime()))
}

// Naming returns the copy's files in the changed file's language that are named like tests and hold a word.
func (c *Copy) Naming(word string) (paths []string) {
	_ = filepath.WalkDir(c.to, func(path string, entry fs.DirEntry, err error) error { // these give only hints
		if err != nil || slices.Contains(dependencies, entry.Name()) {
			return filepath.SkipDir
		}
		relative := strings.ToLower(strings.TrimPrefix(path, c.to))
		_, isCode := runner.LanguageOf(path)
		if isCode && path != c.File && (strings.Contains(relative, "test") || strings.Contains(relative, "spec")) {
			text, _ := os.ReadFile(path)
			if strings.Contains(strings.ToLower(string(text)), strings.ToLower(word)) {
				paths = append(paths, path)
			}
		}
		return nil
	})
	return paths
}

// Close removes the copy.
func (c *Copy) Close() {
	_ = os.RemoveAll(c.Scratch) // what is left goes in a later run
	_ = c.lock.Close()
}

// removeAbandoned removes the copies of runs that were killed: they have files, and nobody holds their lock.
func removeAbandoned(temp string) {
	roots, _ := fs.Glob(os.DirFS(temp), prefix+"*/project") // the pattern is sound
	for _, root := range roots {
		scratch := filepath.Join(temp, filepath.Dir(root))
		lock := flock.New(filepath.Join(scratch, "lock"))
		if free, _ := lock.TryLock(); free {
			_ = os.RemoveAll(scratch)
			_ = lock.Close()
		}
	}
}
