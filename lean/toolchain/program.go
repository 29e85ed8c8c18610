package toolchain

import (
	"bytes"
	"crypto/sha256"
	"embed"
	"errors"
	"fmt"
	"io/fs"
	"path"
	"regexp"
	"slices"
	"strings"
)

//go:embed *.lean
var base embed.FS

// A Program is Lean code of ours. Each module is a file NAME.lean at any depth of
// Sources. A name has no dot, since Lean seeks all modules of one root in one folder.
type Program struct {
	Sources fs.FS
	Main    string // the module that defines main, as a call of Tightspec.serve from TightspecElab
	// Optional has the imports of Main that it can do without on an untested Lean, and what each is for.
	Optional map[string]string
	Needs    string // the one of those that answers the question at hand, or ""
}

type module struct {
	name   string
	source []byte
	below  []*module // all of ours that it imports, at any depth
	digest []byte    // of its source, and of theirs
}

var importLine = regexp.MustCompile(`(?m)^import (\w+)$`)

// modules returns Main and what it imports of ours, each module after those below it.
// Main does not import those that are left out.
func (p Program) modules(leftOut ...string) (ordered []*module, err error) {
	sources := map[string][]byte{}
	if err := errors.Join(readModules(base, sources), readModules(p.Sources, sources)); err != nil {
		return nil, err
	}
	for _, name := range leftOut {
		sources[p.Main] = bytes.Replace(sources[p.Main], []byte("import "+name+"\n"), nil, 1)
	}
	var visit func(name string) *module
	visit = func(name string) *module {
		if i := slices.IndexFunc(ordered, func(m *module) bool { return m.name == name }); i >= 0 {
			return ordered[i]
		}
		m, hash := &module{name: name, source: sources[name]}, sha256.New()
		fmt.Fprintf(hash, "%s %d\n%s", name, len(m.source), m.source)
		for _, line := range importLine.FindAllStringSubmatch(string(m.source), -1) {
			if sources[line[1]] != nil {
				imported := visit(line[1])
				hash.Write(imported.digest)
				m.include(imported)
			}
		}
		m.digest = hash.Sum(nil)
		ordered = append(ordered, m)
		return m
	}
	visit(p.Main)
	return ordered, nil
}

func (m *module) include(imported *module) {
	for _, other := range append(slices.Clip(imported.below), imported) {
		if !slices.Contains(m.below, other) {
			m.below = append(m.below, other)
		}
	}
}

func readModules(files fs.FS, into map[string][]byte) error {
	return fs.WalkDir(files, ".", func(file string, _ fs.DirEntry, err error) error {
		if name, ok := strings.CutSuffix(path.Base(file), ".lean"); ok && err == nil {
			into[name], err = fs.ReadFile(files, file)
		}
		return err
	})
}
