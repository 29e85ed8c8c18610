package driver

import (
	"crypto/sha256"
	"encoding/json"
	"fmt"
	"maps"
	"os"
	"path/filepath"
	"regexp"
	"slices"

	"github.com/tightspec/tightspec/lean/read"
	"github.com/tightspec/tightspec/lean/toolchain"
)

// sources holds the digest of each Lake project that has been read.
type sources map[string]string

// same reports whether two Lean files, and all that decides their meaning, have the same text.
func (s sources) same(before, after *version, then, now string) bool {
	if !isLean(then) || !isLean(now) {
		return false
	}
	digest := s.digest(before, then)
	return digest != "" && digest == s.digest(after, now)
}

// digest is empty where the meaning of a file rests on texts that cannot be listed.
func (s sources) digest(v *version, path string) string {
	root := toolchain.Root(path)
	if root == "" {
		return digestOf(map[string]string{"file": path, "settings": read.SettingsPath(path)})
	}
	key := fmt.Sprintf("%p %s", v, root)
	if _, known := s[key]; known {
		return s[key]
	}
	s[key] = digestOf(projectFiles(root))
	// The theorems that count are those of the files that were read.
	for _, r := range v.Audits {
		if s[key] != "" && toolchain.Root(r.Pos.File) == root {
			s[key] += " " + r.Subject
		}
	}
	return s[key]
}

// projectFiles returns the files of a Lake project and of the packages that it
// requires by path, by their names from its root. The manifest pins the other packages.
func projectFiles(root string) map[string]string {
	var manifest struct{ Packages []struct{ Type, Dir string } }
	text, _ := os.ReadFile(filepath.Join(root, "lake-manifest.json"))
	_ = json.Unmarshal(text, &manifest) // Lake has read it
	dirs := []string{root}
	for _, p := range manifest.Packages {
		if p.Type == "path" && filepath.IsAbs(p.Dir) {
			dirs = append(dirs, p.Dir)
		} else if p.Type == "path" {
			dirs = append(dirs, filepath.Join(root, p.Dir))
		}
	}
	files := map[string]string{}
	for _, dir := range dirs {
		paths, _ := walk([]string{dir}, "", isLean) // a package may have none
		for _, name := range []string{"tightspec.toml", "lakefile.toml", "lakefile.lean", "lake-manifest.json", "lean-toolchain"} {
			paths = append(paths, filepath.Join(dir, name))
		}
		for _, path := range paths {
			name, _ := filepath.Rel(root, path) // both are absolute
			files[name] = path
		}
	}
	return files
}

// reachesOut matches what takes in a file that is no module, or modules from outside a package.
var reachesOut = regexp.MustCompile(`\binclude_(str|bytes)\b|\bsrcDir\W*"(\.\.|/)`)

// digestOf covers the names and the texts of files. A file that is missing counts as empty.
func digestOf(files map[string]string) string {
	hash := sha256.New()
	for _, name := range slices.Sorted(maps.Keys(files)) {
		text, _ := os.ReadFile(files[name])
		if reachesOut.Match(text) {
			return ""
		} else if len(text) > 0 {
			fmt.Fprintf(hash, "%q %q\n", name, text)
		}
	}
	return string(hash.Sum(nil))
}
