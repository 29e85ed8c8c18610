package runner

import (
	"cmp"
	"encoding/json"
	"os"
	"path/filepath"
	"regexp"
	"slices"
	"strings"

	"github.com/samber/lo"

	"github.com/tightspec/tightspec/analyze/code/gocode"
	"github.com/tightspec/tightspec/analyze/code/wire"
)

// A Target is real code as the user names it: PATH or PATH:NAME.
type Target struct{ Path, Name string }

var targetName = regexp.MustCompile(`^(.+):([\pL_$][\pL\pN_$'.]*)$`)

// ParseTarget reads PATH[:NAME]. A path that exists is taken whole. For the
// folder of a package, the target has the file that the package is loaded from.
func ParseTarget(text string) Target {
	t := Target{Path: text}
	parts := targetName.FindStringSubmatch(text)
	if parts != nil && !exists(text) {
		t = Target{parts[1], parts[2]}
	}
	// Without a name, a folder holds several implementations, unless it is an installed package.
	installed := slices.Contains(strings.Split(filepath.Dir(filepath.Clean(t.Path)), "/"), "node_modules")
	info, err := os.Stat(t.Path)
	if err == nil && info.IsDir() && (t.Name != "" || installed) {
		t.Path = cmp.Or(entryOf(t.Path, t.Name), t.Path)
	}
	return t
}

func (t Target) String() string { return strings.TrimSuffix(t.Path+":"+t.Name, ":") }

// IsCode reports whether the target's file is named like source in a language that has a runner.
func (t Target) IsCode() bool {
	_, ok := LanguageOf(t.Path)
	return ok
}

func exists(path string) bool {
	_, err := os.Stat(path)
	return err == nil
}

// entryOf returns the file that a package is loaded from, or "".
func entryOf(dir, name string) string {
	var manifest struct {
		Exports json.RawMessage
		Main    string
	}
	text, _ := os.ReadFile(filepath.Join(dir, "package.json"))
	_ = json.Unmarshal(text, &manifest) // a package of another language has none
	main := cmp.Or(exported(manifest.Exports), manifest.Main)
	for _, file := range []string{main, main + ".js", main + "/index.js", "index.js", "__init__.py"} {
		if entry := (Target{Path: filepath.Join(dir, file)}); entry.IsCode() && exists(entry.Path) {
			return entry.Path
		}
	}
	return gocode.Declaring(dir, name)
}

// exported returns the main file in the exports of a package.json, under the conditions that Node.js meets.
func exported(exports json.RawMessage) string {
	file, err := wire.Text(exports)
	if err == nil {
		return file
	}
	applies := []string{".", "node", "import", "require", "default"}
	files := lo.FilterMap(wire.Members(exports), func(m wire.Member, _ int) (string, bool) {
		return exported(m.Value), slices.Contains(applies, m.Key)
	})
	return cmp.Or(files...)
}

// Ancestors returns the folders that hold a file, the innermost first.
func Ancestors(file string) (dirs []string) {
	for dir := filepath.Dir(file); dir != file; file, dir = dir, filepath.Dir(dir) {
		dirs = append(dirs, dir)
	}
	return dirs
}

// Project returns the root of the project of a file, whose path is absolute: the nearest folder with a
// manifest or a repository, and failing that the folder that holds the file's package.
func Project(file string) string {
	has := func(names ...string) func(string) bool {
		return func(dir string) bool {
			return slices.ContainsFunc(names, func(name string) bool { return exists(filepath.Join(dir, name)) })
		}
	}
	dirs := Ancestors(file)
	root := slices.IndexFunc(dirs, has("pyproject.toml", "setup.py", "setup.cfg", "package.json", "go.mod", ".git"))
	if root < 0 {
		root = slices.IndexFunc(dirs, func(dir string) bool { return !has("__init__.py")(dir) })
	}
	return dirs[max(root, 0)]
}
