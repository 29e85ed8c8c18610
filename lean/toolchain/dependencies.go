package toolchain

import (
	"cmp"
	"context"
	"encoding/json"
	"errors"
	"io/fs"
	"os"
	"path/filepath"
	"slices"
	"strings"

	"github.com/tightspec/tightspec/proc"
)

const manifestFile = "lake-manifest.json"

// A manifest is what Lake has recorded of a project's dependencies.
type manifest struct {
	PackagesDir string
	Packages    []dependency
}

type dependency struct{ Name, Type, Rev string }

func readManifest(path string) (m manifest, err error) {
	text, err := readText(path)
	return m, cmp.Or(err, json.Unmarshal([]byte(text), &m))
}

func (m manifest) folder(root string) string {
	packages := cmp.Or(m.PackagesDir, ".lake/packages")
	if actual, err := filepath.EvalSymlinks(root); err == nil && !filepath.IsAbs(packages) {
		return filepath.Join(actual, packages)
	}
	return packages
}

// Packages returns the folder in which the project at root keeps its
// dependencies, or "" if no built project is there.
func Packages(root string) string {
	m, err := readManifest(filepath.Join(root, manifestFile))
	if err != nil {
		return ""
	}
	return m.folder(root)
}

// fetched returns the folders of the dependencies of path's project, as Lake
// spells them. It fails where merely loading the project would have Lake change
// it: write a manifest, or clone, check out or delete a dependency.
func fetched(ctx context.Context, path string) ([]string, error) {
	root := Root(path)
	m, err := readManifest(filepath.Join(root, manifestFile))
	if errors.Is(err, fs.ErrNotExist) {
		return nil, inputError(path, "the project is not built (it has no %s): run `lake build` in %s", manifestFile, root)
	} else if err != nil {
		return nil, inputError(path, "cannot read %s (%v): run `lake update` in %s", manifestFile, err, root)
	}
	packages, folders := m.folder(root), []string{}
	overrides, _ := readManifest(filepath.Join(root, ".lake", "package-overrides.json")) // Lake reports a faulty one
	for _, d := range m.Packages {
		if i := slices.IndexFunc(overrides.Packages, func(o dependency) bool { return o.Name == d.Name }); i >= 0 {
			d = overrides.Packages[i]
		}
		name := strings.NewReplacer("«", "", "»", "").Replace(d.Name)
		switch _, err := os.Stat(filepath.Join(packages, name)); {
		case d.Type != "git":
		case err != nil:
			return nil, inputError(path, "the dependency %s is missing: run `lake build` in %s, which fetches it", name, root)
		case !checkedOut(ctx, filepath.Join(packages, name), d.Rev):
			return nil, inputError(path, "the dependency %s is not at the revision that %s names: run `lake build` in %s, which replaces it",
				name, manifestFile, root)
		default:
			folder, _ := filepath.EvalSymlinks(filepath.Join(packages, name)) // it is there
			folders = append(folders, folder)
		}
	}
	return folders, nil
}

func checkedOut(ctx context.Context, dir, revision string) bool {
	// Lake leaves the head detached, which spares a process.
	if head, err := readText(filepath.Join(dir, ".git", "HEAD")); err == nil && strings.TrimSpace(head) == revision {
		return true
	}
	head, err := proc.Succeed(ctx, proc.Command{Path: "git", Args: []string{"rev-parse", "--verify", "HEAD"}, Dir: dir, Timeout: DefaultTimeout})
	return err == nil && strings.TrimSpace(head) == revision
}
