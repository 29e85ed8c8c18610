package toolchain

import (
	"cmp"
	"context"
	"encoding/json"
	"errors"
	"fmt"
	"io/fs"
	"os"
	"path/filepath"
	"slices"
	"strings"

	"github.com/tightspec/tightspec/sys/git"
)

const (
	manifestFile  = "lake-manifest.json"
	overridesFile = ".lake/package-overrides.json"
)

// A manifest is what Lake has recorded of a project's dependencies, at any depth.
type manifest struct {
	PackagesDir string       `json:"packagesDir,omitempty"`
	Packages    []dependency `json:"packages"`
}

// A dependency is an entry of a manifest.
type dependency struct {
	Name         string `json:"name"`
	Scope        string `json:"scope,omitempty"`
	Inherited    bool   `json:"inherited"`
	ConfigFile   string `json:"configFile,omitempty"`
	ManifestFile string `json:"manifestFile,omitempty"`

	Type   string `json:"type"`             // git or path
	Dir    string `json:"dir,omitempty"`    // of a path, from the project's root
	Copy   bool   `json:"copy,omitempty"`   // of a path, from Lean 4.35: Lake uses a copy among the packages
	Rev    string `json:"rev,omitempty"`    // of git
	SubDir string `json:"subDir,omitempty"` // of git
}

func readManifest(path string) (m manifest, err error) {
	text, err := readText(path)
	return m, cmp.Or(err, json.Unmarshal([]byte(text), &m))
}

// folder returns where Lake fetches to, for the project at root.
func (m manifest) folder(root string) string {
	return from(realPath(root), cmp.Or(m.PackagesDir, ".lake/packages"))
}

// loadedFrom returns the folder from which Lake loads a dependency by path, for the project at root.
func (m manifest) loadedFrom(root string, d dependency) string {
	if copied := d.checkout(m.folder(root)); d.Copy && exists(copied) {
		return copied
	}
	return from(root, d.Dir)
}

// from returns path, which starts at dir unless it is absolute.
func from(dir, path string) string {
	if filepath.IsAbs(path) {
		return filepath.Clean(path)
	}
	return filepath.Join(dir, path)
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

// Dependencies returns the folders of the packages that the project at root
// requires by path, and of those that Lake fetched.
func Dependencies(root string) (byPath, fetched []string, err error) {
	m, err := readDependencies(root)
	for _, d := range m.Packages {
		if d.Type == "git" {
			fetched = append(fetched, d.checkout(m.folder(root)))
		} else {
			byPath = append(byPath, from(realPath(root), d.Dir))
		}
	}
	return byPath, fetched, err
}

// readDependencies returns the manifest of the project at root, with its overrides applied.
func readDependencies(root string) (manifest, error) {
	m, err := readManifest(filepath.Join(root, manifestFile))
	if errors.Is(err, fs.ErrNotExist) {
		return m, fmt.Errorf("the project is not built (it has no %s): run `lake build` in %s", manifestFile, root)
	} else if err != nil {
		return m, fmt.Errorf("cannot read %s (%w): run `lake update` in %s", manifestFile, err, root)
	}
	overrides, err := readManifest(filepath.Join(root, overridesFile))
	if err != nil && !errors.Is(err, fs.ErrNotExist) {
		return m, fmt.Errorf("cannot read %s in %s: %w", overridesFile, root, err)
	}
	for _, override := range overrides.Packages {
		m.Packages = slices.DeleteFunc(m.Packages, func(d dependency) bool { return d.Name == override.Name })
		m.Packages = append(m.Packages, override)
	}
	if slices.ContainsFunc(m.Packages, func(d dependency) bool { return d.Type != "git" && d.Type != "path" }) {
		return m, fmt.Errorf("%s has a dependency that is neither git nor a path: run `lake update` in %s",
			manifestFile, root)
	}
	return m, nil
}

// checkout returns the folder of a git dependency, among packages.
func (d dependency) checkout(packages string) string {
	return filepath.Join(packages, strings.NewReplacer("«", "", "»", "").Replace(d.Name))
}

var errNoRevision = errors.New("git cannot tell the revision")

// verify fails unless a git dependency is among packages, at its revision. Lake, given a path, takes whatever is there.
func (d dependency) verify(ctx context.Context, packages string) error {
	dir := d.checkout(packages)
	if _, err := os.Stat(dir); err != nil {
		return fmt.Errorf("the dependency %s is missing", filepath.Base(dir))
	}
	head, err := git.Head(ctx, dir)
	switch {
	case err != nil:
		return fmt.Errorf("%w of the dependency %s (%w)", errNoRevision, filepath.Base(dir), err)
	case head != d.Rev:
		return fmt.Errorf("the dependency %s is not at the revision that %s names", filepath.Base(dir), manifestFile)
	}
	return nil
}
