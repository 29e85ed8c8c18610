package toolchain

import (
	"bytes"
	"context"
	"encoding/json"
	"errors"
	"fmt"
	"os"
	"path/filepath"
	"regexp"
	"slices"
	"sync"

	"github.com/tightspec/tightspec/sys/paths"
	"github.com/tightspec/tightspec/sys/tools"
)

// A workspace is a Lake project as Lake is shown it: in a mirror, with each
// dependency given as a path. Lake then has no cause to run git.
type workspace struct {
	root    string   // the project's real path
	dir     string   // where Lake runs
	fetched []string // the real paths of the dependencies that Lake fetched, and of their builds
	mirror  *mirror
	builds  string // see layout

	mu         sync.Mutex // for mirror and configured
	configured bool       // Lake has run here
}

// The files that a workspace adds at the top of its mirror.
const (
	packagesFile = "tightspec-packages.json"
	curlFile     = ".curlrc"
	importerFile = "TightspecImporter.lean" // of no package, and given its header by us
)

// A local is a dependency, and the folder that has it.
type local struct {
	dependency
	dir      string
	checkout string // the fetched repository that holds it, or ""
}

// A layout says how the packages of a workspace are mirrored.
type layout struct {
	linked  linkRule
	scratch string // the folder whose packages need no mirror, so that Lake works in them as they are; or ""
	builds  string // the folder in the cache whose builds stand in for the user's; or ""
}

func (l layout) isScratch(dir string) bool { return l.scratch != "" && paths.Within(l.scratch, dir) }

// workspace returns the workspace of the project that holds the file at path.
// It is made once, by open, so a later build of the project is not seen.
func (r *Runner) workspace(path string, open func(root string) (*workspace, error)) (*workspace, error) {
	root := realPath(Root(path))
	r.opening.Lock()
	defer r.opening.Unlock()
	if r.workspaces[root] == nil {
		w, err := open(root)
		if errors.Is(err, context.Canceled) || errors.Is(err, context.DeadlineExceeded) {
			return nil, stopped(err)
		} else if err != nil {
			return nil, inputError(path, "%v", err)
		}
		r.workspaces[root] = w
	}
	return r.workspaces[root], nil
}

// Close ends the processes and removes the temporary files of the Runner, and of those made from it.
// A project that is read after that is seen as it is then.
func (r *Runner) Close() {
	r.pool.close()
	r.opening.Lock()
	defer r.opening.Unlock()
	for _, w := range r.workspaces {
		w.mirror.remove()
	}
	clear(r.workspaces)
	_ = os.RemoveAll(r.scratch)
	r.scratch = ""
}

// Scratch returns a folder that lasts until Close, or "" if there can be none.
func (r *Runner) Scratch() string {
	r.opening.Lock()
	defer r.opening.Unlock()
	if r.scratch == "" {
		r.scratch, _ = os.MkdirTemp("", "tightspec-")
	}
	return r.scratch
}

// openProject returns the workspace of a project of the user's. Lake builds there only under Options.Rebuild.
func (r *Runner) openProject(ctx context.Context, lean *tools.Lean, root string) (*workspace, error) {
	m, err := readDependencies(root)
	if err != nil {
		return nil, err
	}
	var locals []local
	for _, d := range m.Packages {
		if d.Type == "path" {
			locals = append(locals, local{dependency: d, dir: m.loadedFrom(root, d)})
			continue
		}
		err := d.verify(ctx, m.folder(root))
		if errors.Is(err, errNoRevision) {
			const cure = "mend that before you run Lake, which deletes a dependency in which git fails"
			return nil, fmt.Errorf("%w: %s", err, cure)
		} else if err != nil {
			return nil, fmt.Errorf("%w: run `lake build` in %s, which fetches it anew", err, root)
		}
		checkout := d.checkout(m.folder(root))
		locals = append(locals, local{d, filepath.Join(checkout, d.SubDir), checkout})
	}
	if !r.options.Rebuild {
		return newWorkspace(ctx, root, locals, layout{linked: whenReading})
	}
	builds, err := r.builds(ctx, lean)
	if err != nil {
		return nil, err
	}
	return newWorkspace(ctx, root, locals, layout{linked: whenBuilding, builds: builds})
}

// newWorkspace mirrors the project at root and its dependencies.
func newWorkspace(ctx context.Context, root string, locals []local, l layout) (_ *workspace, err error) {
	m, err := newMirror()
	if err != nil {
		return nil, err
	}
	defer func() {
		if err != nil {
			m.remove()
		}
	}()
	w := &workspace{root: root, mirror: m, builds: l.builds}
	packages := append([]local{{dir: root}}, locals...)
	lakefiles := make([]lakefile, len(packages))
	for i, p := range packages {
		config, err := readLakefile(p.dir, p.ConfigFile)
		if err != nil {
			return nil, err
		}
		lakefiles[i] = config
		if field := lakefiles[i].fixedFolder(l.isScratch(p.dir)); field != "" {
			return nil, fmt.Errorf("the lakefile in %s sets %s to what may be an absolute path, "+
				"so Lake cannot be kept apart from your files: write it as a relative path, in quotes", p.dir, field)
		}
	}
	// One package's folder may hold another's files, and the root's choice is the default for all.
	if slices.ContainsFunc(lakefiles, lakefile.sharesArtifacts) {
		l.linked = never
	}
	if err := w.replaceBuilds(packages, l); err != nil {
		return nil, err
	}
	given := []dependency{}
	for i, p := range packages {
		dir := p.dir
		if !l.isScratch(dir) {
			if err := m.addPackage(ctx, p, lakefiles[i], l.linked); err != nil {
				return nil, err
			}
			dir = m.image(realPath(dir))
		}
		if i == 0 {
			w.dir = dir
			continue
		}
		if p.checkout != "" {
			w.fetched = append(w.fetched, realPath(p.checkout))
		}
		p.Type, p.Dir, p.Copy, p.Rev, p.SubDir = "path", dir, false, "", ""
		given = append(given, p.dependency)
	}
	list, err := json.Marshal(struct {
		Version string `json:"version"`
		manifest
	}{"1.1.0", manifest{Packages: given}})
	return w, errors.Join(err,
		os.WriteFile(filepath.Join(m.dir, packagesFile), list, 0o600),
		os.WriteFile(filepath.Join(m.dir, importerFile), nil, 0o600),
		os.WriteFile(filepath.Join(m.dir, curlFile), []byte("proto = \"=file\"\n"), 0o600))
}

// addPackage mirrors a package, with what it has built and what its lakefile names.
func (m *mirror) addPackage(ctx context.Context, p local, file lakefile, linked linkRule) error {
	dir := realPath(p.dir)
	paths := []string{dir}
	if p.checkout != "" {
		paths = append(paths, realPath(p.checkout))
	}
	state, _ := os.ReadDir(filepath.Join(dir, ".lake")) // a package need not be built
	for _, entry := range state {
		if entry.Name() != "packages" { // those that are required are added by themselves
			paths = append(paths, filepath.Join(dir, ".lake", entry.Name()))
		}
	}
	for _, path := range file.paths() {
		paths = append(paths, filepath.Join(dir, path))
	}
	for _, path := range paths {
		if err := m.add(ctx, path, linked); err != nil {
			return err
		}
	}
	return nil
}

// file returns the path by which Lake knows the project's file at an absolute path.
func (w *workspace) file(path string) (string, error) {
	if w.dir == w.root {
		return path, nil
	}
	w.mu.Lock()
	defer w.mu.Unlock()
	return w.mirror.detach(path)
}

var jsonString = regexp.MustCompile(`"(?:[^"\\]|\\.)*"`)

// unmirror returns a setup with the user's own files in the place of their
// images, so that it is the same from run to run. What Lake made anew stays in the mirror.
func (r *Runner) unmirror(w *workspace, setup []byte) json.RawMessage {
	return jsonString.ReplaceAllFunc(setup, func(literal []byte) []byte {
		var image string
		_ = json.Unmarshal(literal, &image) // Lake's JSON is valid
		original, ok := w.mirror.original(image)
		if ok && w.mirror.isReplaced(original) {
			original = realPath(image) // in the cache
		} else if !ok || !r.sameContent(image, original) {
			return literal
		}
		literal, _ = json.Marshal(original) // a string always encodes
		return literal
	})
}

func (r *Runner) sameContent(image, original string) bool {
	if _, err := os.Readlink(image); err == nil {
		return true
	}
	return bytes.Equal(r.digest(image), r.digest(original))
}

// packages returns the folders that hold the compiled modules of fetched dependencies, as setups spell them.
func (w *workspace) packages(setups ...json.RawMessage) []string {
	var folders []string
	name := []byte(filepath.Base(w.mirror.dir))
	inMirror := slices.ContainsFunc(setups, func(setup json.RawMessage) bool { return bytes.Contains(setup, name) })
	for _, dir := range w.fetched {
		if paths.Within(dir, w.root) { // a link to the repository that the project itself is in
			dir = filepath.Join(dir, ".lake")
		}
		folders = append(folders, dir)
		if inMirror {
			folders = append(folders, w.mirror.image(dir))
		}
	}
	return folders
}
