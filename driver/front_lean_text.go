package driver

import (
	"crypto/sha256"
	"fmt"
	"maps"
	"os"
	"path/filepath"
	"regexp"
	"slices"
	"strings"

	"github.com/tightspec/tightspec/lean/settings"
	"github.com/tightspec/tightspec/lean/toolchain"
	"github.com/tightspec/tightspec/sys/cache"
)

// digests holds the digest of each Lake project that has been read.
type digests map[string]string

// sameText reports whether two Lean files, and all that decides their meaning, have the same text.
func (leanFiles) sameText(s digests, before, after *version, then, now string) bool {
	if !isLean(now) {
		return false
	}
	digest := s.digest(before, then)
	return digest != "" && digest == s.digest(after, now) && s.sameFetched(then, now)
}

// sameFetched reports whether the projects of two files have fetched the same texts.
// A manifest pins a revision, and says nothing of what was edited since.
func (s digests) sameFetched(then, now string) bool {
	if toolchain.Root(then) == "" || toolchain.Root(now) == "" {
		return true
	}
	_, ours, _ := toolchain.Dependencies(toolchain.Root(then)) // Lake has read them
	_, theirs, _ := toolchain.Dependencies(toolchain.Root(now))
	return slices.EqualFunc(ours, theirs, func(a, b string) bool {
		isBorrowed := !isFolder(a) // by the copy of a commit
		return isBorrowed || s.packageDigest(a) == s.packageDigest(b)
	})
}

func (s digests) packageDigest(dir string) string {
	if _, known := s[dir]; !known {
		hash := sha256.New()
		for _, path := range packageFiles(dir) {
			fmt.Fprintf(hash, "%q %x\n", strings.TrimPrefix(path, dir), cache.HashFile(path))
		}
		s[dir] = string(hash.Sum(nil))
	}
	return s[dir]
}

// digest is empty where the meaning of a file rests on texts that cannot be listed.
func (s digests) digest(v *version, path string) string {
	root := toolchain.Root(path)
	if root == "" {
		return digestOf(map[string]string{"file": path, "settings": settings.Path(path)})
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
// requires by path, by their names from its root.
func projectFiles(root string) map[string]string {
	root, _ = filepath.EvalSymlinks(root)        // it has been read
	byPath, _, _ := toolchain.Dependencies(root) // Lake has read them
	dirs := append([]string{root}, byPath...)
	files := map[string]string{}
	for _, dir := range dirs {
		for _, path := range packageFiles(dir) {
			name, _ := filepath.Rel(root, path) // both are absolute
			files[name] = path
		}
	}
	return files
}

// packageFiles returns the Lean files of a package, and the files that may configure it.
func packageFiles(dir string) []string {
	paths, _ := walk([]string{dir}, "", isLean) // a package may have none
	configuration := []string{settingsName, "lakefile.toml", "lakefile.lean", "lake-manifest.json", "lean-toolchain"}
	for _, name := range configuration {
		paths = append(paths, filepath.Join(dir, name))
	}
	return paths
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
