package git

import (
	"context"
	"fmt"
	"maps"
	"os"
	"path/filepath"
	"slices"
	"strings"
)

// The modes of the entries that are no plain files.
const (
	linkMode      = "120000"
	submoduleMode = "160000"
)

// An entry is a line of an index.
type entry struct {
	mode, object string
	sparse       bool // a sparse checkout may leave it out
}

// index returns the entries of the repository's index, by path, or of the one that env names.
func (r repository) index(ctx context.Context, env []string) (map[string]entry, error) {
	out, err := r.git(ctx, env, "ls-files", "-z", "-t", "--stage")
	entries := map[string]entry{}
	for _, record := range records(out) {
		head, path, _ := strings.Cut(record, "\t")
		fields := strings.Fields(head)
		entries[path] = entry{mode: fields[1], object: fields[2], sparse: fields[0] == "S"}
	}
	return entries, err
}

// checkOut copies a commit of repo to the folder at, a path from the top.
func (t *Tree) checkOut(ctx context.Context, repo repository, commit, at string) error {
	dir := filepath.Join(t.Dir, at)
	indexDir, err := os.MkdirTemp(t.scratch, "index-")
	if err != nil {
		return err
	}
	if err := os.MkdirAll(dir, 0o700); err != nil {
		return err
	}
	// An index of its own: `git archive` would heed export-ignore and export-subst.
	env := []string{"GIT_INDEX_FILE=" + filepath.Join(indexDir, "index")}
	copied := repository{repo.gitDir, dir}
	for _, args := range [][]string{{"read-tree", commit}, {"checkout-index", "--all"}} {
		whole := []string{"-c", "core.sparseCheckout=false", "-c", "index.sparse=false"}
		if _, err := copied.git(ctx, env, append(whole, args...)...); err != nil {
			return err
		}
	}
	then, err := copied.index(ctx, env)
	if err != nil {
		return err
	}
	now, err := t.survey(ctx, repo)
	if err != nil {
		return err
	}
	for _, path := range slices.Sorted(maps.Keys(then)) {
		was, is, place := then[path], now[path], filepath.Join(at, path)
		if was.mode == linkMode {
			t.links = append(t.links, place)
		}
		switch {
		case was.mode == submoduleMode:
			if err := t.checkOutSubmodule(ctx, repo, commit, at, path, was, is); err != nil {
				return err
			}
		case is.sparse && !exists(filepath.Join(t.Top, place)):
			gap := Gap{Path: place, Reason: "is left out by the sparse checkout", Same: was.object == is.object}
			t.Gaps = append(t.Gaps, gap)
		}
	}
	return nil
}

// survey notes the files in a repository's working tree, and returns its index. It may have no working tree.
func (t *Tree) survey(ctx context.Context, repo repository) (map[string]entry, error) {
	if repo.top == "" {
		return map[string]entry{}, nil
	}
	out, err := repo.git(ctx, nil, "ls-files", "-z", "--cached", "--others", "--exclude-standard")
	if err != nil {
		return nil, err
	}
	for _, path := range records(out) {
		t.working = append(t.working, filepath.Join(repo.top, path))
	}
	return repo.index(ctx, nil)
}

// checkOutSubmodule copies the submodule that a commit of repo has at path, or notes why it cannot.
func (t *Tree) checkOutSubmodule(ctx context.Context, repo repository, commit, at, path string, was, is entry) error {
	place := filepath.Join(at, path)
	working := filepath.Join(t.Top, place)
	gap := Gap{Path: place}
	// Git leaves an empty folder for one that is not checked out. With no folder, it was deleted.
	entries, err := os.ReadDir(working)
	if is.mode == submoduleMode && len(entries) == 0 && (err == nil || is.sparse) {
		gap.Reason = "is a submodule that is not checked out: run `git submodule update --init --recursive`"
		gap.Same = was.object == is.object
	} else {
		for _, inner := range repo.submodule(ctx, commit, path, working) {
			probe := repository{inner.gitDir, t.scratch}
			if _, err := probe.git(ctx, nil, "cat-file", "-e", was.object+"^{commit}"); err == nil {
				return t.checkOut(ctx, inner, was.object, place)
			}
		}
		gap.Reason = fmt.Sprintf("is a submodule whose commit in %s, %.12s, is not here: fetch it", t.ref, was.object)
	}
	t.Gaps = append(t.Gaps, gap)
	return os.Remove(filepath.Join(t.Dir, place)) // empty, it would pass for a version with no files
}

// submodule returns the repositories that may have the commits of the submodule
// at path: its checkout, and what git keeps of one that was moved or removed.
func (r repository) submodule(ctx context.Context, commit, path, working string) (found []repository) {
	if gitDir, err := git(ctx, "/", nil, "rev-parse", "--resolve-git-dir", filepath.Join(working, ".git")); err == nil {
		found = append(found, repository{gitDir, working})
	}
	modules := []string{"config", "-z", "--blob", commit + ":.gitmodules", "--list"}
	out, _ := repository{r.gitDir, "/"}.git(ctx, nil, modules...) // it may have none
	for _, record := range records(out) {
		key, ok := strings.CutSuffix(record, ".path\n"+path)
		if name := strings.TrimPrefix(key, "submodule."); ok && filepath.IsLocal(name) {
			found = append(found, repository{gitDir: filepath.Join(r.gitDir, "modules", name)})
		}
	}
	return found
}

func exists(path string) bool {
	_, err := os.Lstat(path)
	return err == nil
}
