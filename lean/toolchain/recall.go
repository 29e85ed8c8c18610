package toolchain

import (
	"crypto/sha256"
	"encoding/json"
	"errors"
	"fmt"
	"io/fs"
	"maps"
	"os"
	"path/filepath"
	"slices"
	"sync"

	"github.com/tightspec/tightspec/sys/cache"
)

// Caching returns a Runner whose Run keeps its answers in c, which may be nil.
// It is for programs whose answer follows from the file and the request alone.
func (r *Runner) Caching(c *cache.Cache) *Runner {
	caching := *r
	caching.cache = c
	return &caching
}

// Alone returns a Runner for a question that runs code which is not in the file, such as a tactic script.
// That code may read or change anything, so the answer is not kept, and the process ends with it.
func (r *Runner) Alone() *Runner {
	alone := r.Caching(nil)
	alone.alone = true
	return alone
}

// Imported returns a Runner for a question that needs what a file declares, and none of its commands.
// A file that SetUp found built is then not elaborated at all.
func (r *Runner) Imported() *Runner {
	imported := *r
	imported.imported = true
	return &imported
}

// recall returns the answer that is kept for q, or else that of elaborate.
func (r *Runner) recall(q question, elaborate func() (*answer, error)) (*answer, error) {
	if r.cache == nil {
		return elaborate()
	}
	key, err := r.key(q)
	if err != nil {
		return elaborate()
	}
	if kept, ok := r.cache.Get(key); ok {
		return parseAnswer(kept)
	}
	a, err := elaborate()
	if err == nil && a.Sealed {
		// A build may have replaced an import in the meantime.
		if after, _ := r.key(q); after == key {
			r.cache.Put(key, a.text)
		}
	}
	return a, err
}

// key stands for all that the answer about a sealed file depends on.
func (r *Runner) key(q question) (string, error) {
	key := sha256.New()
	fmt.Fprintln(key, q.lean.Banner, q.lean.Prefix, r.options.Timeout, r.options.MaxMemory)
	key.Write(q.modules[len(q.modules)-1].digest)
	direct, errDirect := loaded(q.Setup)
	hidden, errHidden := loaded(q.FullSetup)
	sought, errSought := onLeanPath(q.lean.Lib())
	var own pathList
	if q.Built != nil {
		errSought = errors.Join(errSought, json.Unmarshal(q.Built, &own))
	}
	for _, path := range slices.Concat(direct, hidden, sought, own) {
		fmt.Fprintf(key, "%q %x\n", path, r.digest(path))
	}
	err := errors.Join(errDirect, errHidden, errSought, json.NewEncoder(key).Encode(q))
	return fmt.Sprintf("Lean %x", key.Sum(nil)), err
}

// loaded returns the files that a setup has Lean load: the imports at any depth, and native code.
func loaded(setup json.RawMessage) ([]string, error) {
	if setup == nil {
		return nil, nil
	}
	var given struct {
		ImportArts map[string]pathList
		Dynlibs    pathList
		Plugins    pathList
	}
	err := json.Unmarshal(setup, &given)
	paths := slices.Concat(given.Dynlibs, given.Plugins)
	for _, module := range slices.Sorted(maps.Keys(given.ImportArts)) {
		paths = append(paths, given.ImportArts[module]...)
	}
	return paths, err
}

// A pathList is read from a path, an object with one, or a list of those at any depth. Versions of Lake differ in that.
type pathList []string

func (l *pathList) UnmarshalJSON(data []byte) error {
	var file struct{ Path string }
	if json.Unmarshal(data, &file.Path) == nil || json.Unmarshal(data, &file) == nil && file.Path != "" {
		*l = pathList{file.Path}
		return nil
	}
	var lists []pathList
	err := json.Unmarshal(data, &lists)
	*l = slices.Concat(lists...)
	return err
}

// onLeanPath returns the compiled modules that LEAN_PATH adds to Lean's library,
// and their folders, since even an empty one hides a later namesake.
func onLeanPath(library string) (paths []string, err error) {
	for _, dir := range leanPath() {
		if dir == library {
			continue
		}
		err = errors.Join(err, fs.WalkDir(os.DirFS(dir), ".", func(path string, entry fs.DirEntry, err error) error {
			switch {
			case err != nil:
			case entry.IsDir() || slices.Contains(compiledExtensions, filepath.Ext(path)):
				paths = append(paths, filepath.Join(dir, path))
			case entry.Type() == fs.ModeSymlink:
				err = fmt.Errorf("%s may lead to more modules", path)
			}
			return err
		}))
	}
	return paths, err
}

// digest returns the hash of a file, or nil. It reads the file once in a run,
// unless it changes: all files of a project may import the same gigabytes.
func (m *memory) digest(path string) []byte {
	info, err := os.Stat(path)
	if err != nil {
		return nil
	}
	version := fmt.Sprintln(path, info.Size(), info.ModTime().UnixNano())
	hash, _ := m.digests.LoadOrStore(version, sync.OnceValue(func() []byte { return cache.HashFile(path) }))
	return hash.(func() []byte)()
}

// compiledExtensions are those of the files that an import loads.
var compiledExtensions = []string{".olean", ".server", ".private", ".ir", ".sig"}
