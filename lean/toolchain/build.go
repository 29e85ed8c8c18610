package toolchain

import (
	"context"
	"fmt"
	"os"
	"path/filepath"
	"slices"

	"github.com/tightspec/tightspec/sys/git"
	"github.com/tightspec/tightspec/sys/paths"
	"github.com/tightspec/tightspec/sys/tools"
)

// BuildCopy compiles what the file at path imports. The file is in tree, and
// its project borrows the fetched dependencies of the working tree's. All is
// built in tree or in a mirror. A missing manifest, or an import that does not
// compile, is left for reading the file to report.
func (r *Runner) BuildCopy(ctx context.Context, path string, tree *git.Tree) error {
	root := Root(path)
	if !paths.Within(tree.Dir, root) {
		return inputError(path, "the temporary folder is inside the Lake project at %s: set TMPDIR to another", root)
	}
	manifest := filepath.Join(root, manifestFile)
	if !exists(manifest) {
		// A project need not commit its manifest.
		if err := copyFile(tree.Now(manifest), manifest); err != nil || !exists(manifest) {
			return err
		}
	}
	lean, err := r.Lean(ctx, path)
	if err != nil {
		return err
	}
	w, err := r.workspace(path, func(root string) (*workspace, error) { return r.openCopy(ctx, lean, root, tree) })
	if err != nil {
		return err
	}
	lake := r.lake(lean, w, "setup-file", path)
	file, _ := ReadFile(path) // a fault shows when it is read again
	lake.Stdin, err = r.header(ctx, lean, file)
	if err != nil {
		return err
	} else if lake.Stdin != "" {
		lake.Args = append(lake.Args, "-")
	}
	if r.options.Rebuild {
		_, err = r.rebuild(ctx, w, lake)
	} else {
		_, err = w.run(ctx, lake)
	}
	if err != nil {
		return inputError(path, "its imports could not be built: Lake %v", err)
	}
	return nil
}

// openCopy returns the workspace of a project in tree, in which Lake may build.
func (r *Runner) openCopy(ctx context.Context, lean *tools.Lean, root string, tree *git.Tree) (*workspace, error) {
	const cure = "build this version in a `git worktree`, and compare the two folders"
	m, err := readDependencies(root)
	if err != nil {
		return nil, err
	}
	working := workingRoot(root, tree)
	packages := m.folder(working)
	var locals []local
	for _, d := range m.Packages {
		p := local{dependency: d}
		switch dir := from(tree.Now(root), d.Dir); {
		case d.Type == "git":
			p.checkout = d.checkout(packages)
			p.dir, err = filepath.Join(p.checkout, d.SubDir), d.verify(ctx, packages)
		case d.Inherited && paths.Within(m.folder(tree.Now(root)), dir): // part of a fetched repository
			p.dir = from(working, d.Dir)
		case !tree.Holds(dir): // no commit has a version of it, and Lake would take what is there
			p.dir = dir
			r.Warn("the dependency %s is outside the repository, so both versions are read with it as it is now",
				d.Name)
		default:
			p.dir, err = tree.Then(dir)
		}
		if err != nil {
			return nil, fmt.Errorf("this version needs other dependencies than the working tree has, as %w: %s",
				err, cure)
		}
		locals = append(locals, p)
	}
	l := layout{linked: whenBuilding, scratch: tree.Dir}
	if r.options.Rebuild {
		l.builds, err = r.builds(ctx, lean)
		if err != nil {
			return nil, err
		}
	}
	return newWorkspace(ctx, root, locals, l)
}

// workingRoot returns the project of the working tree from which the one at root borrows.
// That is at the same place or, if the project has moved, where its manifest now is.
func workingRoot(root string, tree *git.Tree) string {
	same := tree.Now(root)
	if exists(filepath.Join(same, manifestFile)) {
		return same
	}
	ours, _ := os.ReadFile(filepath.Join(root, manifestFile)) // it has been read
	for _, path := range tree.Working() {
		if filepath.Base(path) != manifestFile {
			continue
		}
		theirs, _ := os.ReadFile(path) // then it is not that one
		if slices.Equal(ours, theirs) {
			return filepath.Dir(path)
		}
	}
	return same
}
