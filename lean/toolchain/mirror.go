package toolchain

import (
	"context"
	"errors"
	"io"
	"io/fs"
	"os"
	"path/filepath"
	"runtime"
	"slices"
	"strings"

	"golang.org/x/sync/errgroup"

	"github.com/tightspec/tightspec/sys/paths"
)

// A mirror stands in for the user's files, in a temporary folder, so that Lake never works among them.
//
// Even with --no-build, Lake writes traces, hashes and compiled lakefiles, and
// replaces stale modules from its cache. So each folder of a mirror is its own,
// and no link in it leads to a folder of the user's. Each file is a copy, or a
// link where Lake only reads or unlinks it. What a mirror lacks, Lake cannot reach.
//
// The image of a file has the file's whole path under the mirror's folder, so
// relative paths between packages keep their meaning.
type mirror struct {
	dir     string
	added   map[string]bool // by real path
	folders []string        // the images of those added, each after its parent
	// replaced has the user's folders whose images lead to folders of ours.
	replaced []string
	// work makes or removes the files of several folders at once: a large library has 100,000.
	work errgroup.Group
}

// A linkRule reports whether a link may stand for the file at path.
type linkRule func(path string) bool

// whenReading is the rule for a Lake that builds nothing.
func whenReading(path string) bool {
	return !slices.Contains([]string{".trace", ".hash"}, filepath.Ext(path)) && filepath.Base(path) != manifestFile
}

// whenBuilding links only what Lean compiled of a module, which Lake unlinks before it builds that again.
// A lakefile's own targets may write in place, and each has a trace beside it.
func whenBuilding(path string) bool {
	compiled := []string{".olean", ".server", ".private", ".ilean", ".ir", ".sig", ".c", ".bc"}
	return slices.Contains(compiled, filepath.Ext(path)) && exists(path+".hash") && !exists(path+".trace")
}

func never(string) bool { return false }

// isLeftOut reports whether Lake does without a file, and would write to it or unpack it over others.
func isLeftOut(name string) bool {
	ends := []string{".nobuild", ".olean.lock", ".setup.json", ".rsp", ".ltar"}
	return slices.ContainsFunc(ends, func(end string) bool {
		return strings.HasSuffix(name, end)
	})
}

func newMirror() (*mirror, error) {
	dir, err := os.MkdirTemp("", "tightspec-lake-")
	if err != nil {
		return nil, err
	}
	dir = realPath(dir)
	m := &mirror{dir: dir, added: map[string]bool{dir: true}}
	m.work.SetLimit(runtime.GOMAXPROCS(0))
	return m, nil
}

func (m *mirror) remove() {
	for _, folder := range slices.Backward(m.folders) {
		m.work.Go(func() error { return os.RemoveAll(folder) })
	}
	_ = m.work.Wait() // the next step takes what is left
	_ = os.RemoveAll(m.dir)
}

// image returns where the mirror has an absolute path.
func (m *mirror) image(path string) string { return filepath.Join(m.dir, path) }

// original is the inverse of image. It reports false for a path outside the mirror.
func (m *mirror) original(image string) (string, bool) {
	return strings.TrimPrefix(image, m.dir), paths.Within(m.dir, image)
}

// add mirrors the file or the folder at path, but for hidden folders under it.
// It leaves out what is missing or unreadable: Lake says so if it needs that.
func (m *mirror) add(ctx context.Context, path string, linked linkRule) error {
	info, err := os.Stat(path)
	if err != nil {
		return nil
	}
	parent := filepath.Dir(path)
	if err := m.reach(parent); err != nil {
		return err
	}
	path = filepath.Join(realPath(parent), filepath.Base(path))
	if m.isReplaced(path) {
		return nil
	}
	if info.IsDir() {
		err = m.addFolder(ctx, path, linked)
	} else if info.Mode().IsRegular() {
		m.addFiles([]string{path}, linked)
	}
	return errors.Join(err, m.work.Wait())
}

// replace makes the image of the user's folder dir a link to a folder of ours. It comes before any add.
func (m *mirror) replace(dir, ours string) error {
	if m.isReplaced(dir) {
		return nil
	}
	m.replaced = append(m.replaced, dir)
	if err := errors.Join(os.MkdirAll(ours, 0o755), os.MkdirAll(filepath.Dir(m.image(dir)), 0o700)); err != nil {
		return err
	}
	return os.Symlink(ours, m.image(dir))
}

func (m *mirror) isReplaced(path string) bool {
	return slices.ContainsFunc(m.replaced, func(dir string) bool { return paths.Within(dir, path) })
}

// reach makes the image of a folder, with the links that lead to it and nothing in it.
func (m *mirror) reach(dir string) error {
	actual := realPath(dir)
	if err := os.MkdirAll(m.image(actual), 0o700); err != nil || actual == dir {
		return err
	}
	parent := filepath.Dir(dir)
	if err := m.reach(parent); err != nil {
		return err
	}
	err := os.Symlink(m.image(actual), m.image(filepath.Join(realPath(parent), filepath.Base(dir))))
	if errors.Is(err, fs.ErrExist) {
		return nil
	}
	return err
}

// addFiles starts to mirror files whose folder is real, and is in the mirror.
func (m *mirror) addFiles(paths []string, linked linkRule) {
	paths = slices.DeleteFunc(paths, func(path string) bool { return m.added[path] || isLeftOut(path) })
	for _, path := range paths {
		m.added[path] = true
	}
	m.work.Go(func() error {
		for _, path := range paths {
			place := copyFile
			if linked(path) {
				place = os.Symlink
			}
			if err := place(path, m.image(path)); err != nil {
				return err
			}
		}
		return nil
	})
}

// addFolder starts to mirror a folder, or a link to one, whose parent is real.
func (m *mirror) addFolder(ctx context.Context, path string, linked linkRule) error {
	if err := errors.Join(ctx.Err(), m.reach(path)); err != nil {
		return err
	}
	dir := realPath(path)
	leadsUp := dir != path && paths.Within(dir, path) // following it could take in the whole disk
	if m.added[dir] || leadsUp || m.isReplaced(dir) {
		return nil
	}
	m.added[dir] = true
	m.folders = append(m.folders, m.image(dir))
	var files []string
	entries, _ := os.ReadDir(dir)
	for _, entry := range entries {
		path, kind := filepath.Join(dir, entry.Name()), entry.Type()
		if kind == fs.ModeSymlink {
			info, err := os.Stat(path)
			if err != nil {
				continue
			}
			kind = info.Mode().Type()
		}
		if kind.IsRegular() {
			files = append(files, path)
		} else if kind.IsDir() && !strings.HasPrefix(entry.Name(), ".") {
			if err := m.addFolder(ctx, path, linked); err != nil {
				return err
			}
		}
	}
	m.addFiles(files, linked)
	return nil
}

// detach makes the image of a file a copy, and returns its path. Lake knows a module by its real path.
func (m *mirror) detach(path string) (string, error) {
	dir := filepath.Dir(path)
	if err := m.reach(dir); err != nil {
		return "", err
	}
	image := m.image(filepath.Join(realPath(dir), filepath.Base(path)))
	if !exists(path) {
		return image, nil
	}
	// Another Lake may be reading the image.
	spare := filepath.Join(m.dir, "detached")
	if err := copyFile(path, spare); err != nil {
		return "", err
	}
	return image, os.Rename(spare, image)
}

// copyFile makes a new file, so it never writes through a link.
func copyFile(from, to string) error {
	source, err := os.Open(from)
	if err != nil {
		return nil // left out, as add says
	}
	defer func() { _ = source.Close() }()
	info, err := source.Stat()
	if err != nil {
		return err
	}
	target, err := os.OpenFile(to, os.O_WRONLY|os.O_CREATE|os.O_EXCL, info.Mode().Perm()|0o600)
	if err != nil {
		return err
	}
	_, err = io.Copy(target, source)
	return errors.Join(err, target.Close())
}

func exists(path string) bool {
	_, err := os.Stat(path)
	return err == nil
}

// realPath resolves the links in path, if it exists.
func realPath(path string) string {
	if actual, err := filepath.EvalSymlinks(path); err == nil {
		return actual
	}
	return path
}
