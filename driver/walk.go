package driver

import (
	"errors"
	"os"
	"path/filepath"
	"slices"
	"strings"

	"github.com/samber/lo"

	"github.com/tightspec/tightspec/core"
	"github.com/tightspec/tightspec/lean/toolchain"
)

// A walker gathers files, each once however many paths lead to it.
type walker struct {
	wanted   func(path string) bool
	files    []string
	folders  []string // that were entered
	errs     []*core.Error
	seen     map[string]bool // by real path: whether it is, or holds, a wanted file
	packages []os.FileInfo   // where the Lake projects that were met keep their dependencies
	foreign  bool            // a file of another verifier was passed over
}

// walk returns the files among paths, and the wanted files under the folders
// among them, sorted. A folder with none is an error, which calls them what.
// It skips what is hidden, a project's dependencies, and Lake's and tightspec's own files.
func walk(paths []string, what string, wanted func(path string) bool) ([]string, []*core.Error) {
	w := newWalker(paths, what, wanted)
	return w.files, w.errs
}

// newWalker returns a walker that has been over paths.
func newWalker(paths []string, what string, wanted func(path string) bool) *walker {
	w := &walker{wanted: wanted, seen: map[string]bool{}}
	for _, path := range paths {
		errs := len(w.errs)
		switch info, err := os.Stat(path); {
		case err != nil:
			w.errs = append(w.errs, fileError(path, "cannot read it: %v", errors.Unwrap(err)))
		case !info.IsDir() && isForeign(path):
			w.errs = append(w.errs, fileError(path, "cannot check a %s file: %s", filepath.Ext(path), whatIsRead))
		case !info.IsDir():
			w.visit(path, w.take)
		case !w.visit(path, w.folder) && len(w.errs) == errs:
			hint := lo.Ternary(w.foreign, "; "+whatIsRead, "")
			w.errs = append(w.errs, fileError(path, "nothing to check: found no %s in this folder%s", what, hint))
		}
	}
	slices.Sort(w.files)
	return w
}

// visit calls enter unless path was reached before, and reports whether it has a wanted file.
func (w *walker) visit(path string, enter func(string) bool) bool {
	key, _ := filepath.Abs(path) // without a working folder, reading it fails too
	if target, err := filepath.EvalSymlinks(key); err == nil {
		key = target
	}
	if _, ok := w.seen[key]; !ok {
		w.seen[key] = false // ends a cycle of links
		w.seen[key] = enter(path)
	}
	return w.seen[key]
}

func (w *walker) take(path string) bool {
	w.files = append(w.files, path)
	return true
}

func (w *walker) folder(dir string) (found bool) {
	w.folders = append(w.folders, dir)
	entries, err := os.ReadDir(dir)
	if err != nil {
		w.errs = append(w.errs, fileError(dir, "cannot read the folder: %v", errors.Unwrap(err)))
	}
	if packages, err := os.Stat(toolchain.Packages(dir)); err == nil {
		w.packages = append(w.packages, packages)
	}
	for _, entry := range entries {
		path := filepath.Join(dir, entry.Name())
		// A broken link is taken, so that reading it reports the loss.
		switch info, err := os.Stat(path); {
		case isSkipped(entry.Name()):
		case err == nil && slices.ContainsFunc(w.packages, func(p os.FileInfo) bool { return os.SameFile(p, info) }):
		case err == nil && info.IsDir():
			found = w.visit(path, w.folder) || found
		case (err != nil || info.Mode().IsRegular()) && w.wanted(path):
			found = w.visit(path, w.take) || found
		case isForeign(path):
			w.foreign = true
		}
	}
	return found
}

const whatIsRead = "tightspec reads Lean 4 and its own spec files"

// isForeign reports whether a path is named like the source of another verifier.
func isForeign(path string) bool {
	extensions := []string{".dfy", ".v", ".rs", ".thy", ".fst", ".agda", ".tla", ".mlw"}
	return slices.Contains(extensions, strings.ToLower(filepath.Ext(path)))
}

func isSkipped(name string) bool {
	return strings.HasPrefix(name, ".") ||
		slices.Contains([]string{"lakefile.lean", "lakefile.toml", "lake-packages", settingsName}, name)
}

func fileExists(path string) bool {
	info, err := os.Stat(path)
	return err == nil && !info.IsDir()
}

func isFolder(path string) bool {
	info, err := os.Stat(path)
	return err == nil && info.IsDir()
}
