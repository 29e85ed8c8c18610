package driver

import (
	"maps"
	"os"
	"path/filepath"
	"slices"
	"strings"

	"github.com/tightspec/tightspec/core"
	"github.com/tightspec/tightspec/lean/toolchain"
	"github.com/tightspec/tightspec/specfile/spell"
	"github.com/tightspec/tightspec/sys/paths"
)

const settingsName = "tightspec.toml"

// strays returns an error for each file that looks like settings for
// the run, and that no Lean file would read. It looks in the folders that were
// walked, and in those between each Lean file and its project or the working folder.
func (leanFiles) strays(w *walker) (errs []*core.Error) {
	folders := map[string]bool{}
	for _, dir := range w.folders {
		folders[filepath.Clean(dir)] = true
	}
	for _, path := range w.files {
		if isLean(path) {
			addFoldersAbove(folders, path)
		}
	}
	for _, dir := range slices.Sorted(maps.Keys(folders)) {
		entries, _ := os.ReadDir(dir) // the walk reports a folder that cannot be read
		for _, entry := range entries {
			path := filepath.Join(dir, entry.Name())
			if fault := whyUnread(path, entries); fault != "" {
				errs = append(errs, fileError(path, "these settings were not read: %s", fault))
			}
		}
	}
	return errs
}

func addFoldersAbove(folders map[string]bool, path string) {
	root := toolchain.Root(path)
	working, _ := os.Getwd() // without one, only the file's own folder is looked at
	dir := filepath.Dir(path)
	for {
		folders[dir] = true
		parent := filepath.Join(dir, "..")
		if !paths.Within(root, parent) && !paths.Within(working, parent) || paths.Within(dir, parent) {
			return
		}
		dir = parent
	}
}

// whyUnread is empty for settings in their place, and for any other kind of file.
func whyUnread(path string, siblings []os.DirEntry) string {
	name := filepath.Base(path)
	if name != settingsName {
		if isMisspeltSettings(name) && !isInput(path) {
			return "want the name " + settingsName
		}
		return ""
	}
	root := toolchain.Root(path)
	switch {
	case root != "" && paths.Within(filepath.Dir(path), root):
		return ""
	case root != "":
		return "move them to " + filepath.Join(root, settingsName) + ", beside the project's lakefile"
	case slices.ContainsFunc(siblings, func(e os.DirEntry) bool { return isLean(e.Name()) }):
		return ""
	}
	return "move them beside the lakefile, or beside the Lean files if there is no project; a spec file holds its own"
}

func isMisspeltSettings(name string) bool {
	stem, isTOML := strings.CutSuffix(strings.ToLower(strings.TrimPrefix(name, ".")), ".toml")
	_, near := spell.Closest(stem, []string{"tightspec"})
	return isTOML && (near || stem == "tightspec")
}
