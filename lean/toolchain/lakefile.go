package toolchain

import (
	"path/filepath"
	"regexp"
	"strings"
)

// A lakefile is the text of a package's configuration, in either language, less its comment lines.
// It is searched for what a mirror must hold. What it means is left to Lake.
type lakefile string

var (
	commentLine = regexp.MustCompile(`(?m)^\s*(--|#).*$`)
	quoted      = regexp.MustCompile(`"([^"\n]*)"|'([^'\n]*)'`)
	// folderField matches a field that names a folder: its name, and the start of its value.
	folderField = regexp.MustCompile(
		`(?m)(?:^|[{,;]|\bwhere)\s*["']?(src|build|leanLib|nativeLib|bin|ir)Dir["']?\s*:?=\s*([^=\s][^\s,;]*)`)
	// relativeFolder matches a value that starts with a relative path. What is joined to it is taken to stay relative.
	relativeFolder = regexp.MustCompile(`^(["'][^/]|default\w+Dir\b)`)
)

// readLakefile reads the lakefile in dir. A manifest may give it a name of its own.
func readLakefile(dir, name string) (lakefile, error) {
	var all string
	for _, name := range append(lakefiles(), name, name+".lean", name+".toml") {
		text, err := readText(filepath.Join(dir, name))
		// Lake reports a missing file. One that is not text could hide a folder that must be mirrored.
		if isUndecodable(err) {
			return "", err
		}
		all += text + "\n"
	}
	return lakefile(commentLine.ReplaceAllString(all, "")), nil
}

// paths returns the strings that may name something which is outside the package, or hidden in it.
func (l lakefile) paths() (paths []string) {
	for _, match := range quoted.FindAllStringSubmatch(string(l), -1) {
		text := match[1] + match[2]
		if !filepath.IsAbs(text) && (strings.HasPrefix(text, ".") || strings.Contains(text, "/.")) {
			paths = append(paths, text)
		}
	}
	return paths
}

// fixedFolder returns a field whose folder may stay where it is when the package is mirrored, or "".
// It looks at the folders that Lake writes to and, with sources, at those that it reads.
func (l lakefile) fixedFolder(sources bool) string {
	for _, match := range folderField.FindAllStringSubmatch(string(l), -1) {
		if (sources || match[1] != "src") && !relativeFolder.MatchString(match[2]) {
			return match[1] + "Dir"
		}
	}
	return ""
}

// sharesArtifacts reports whether Lake may put the compiled files into its cache, which changes their modes.
func (l lakefile) sharesArtifacts() bool { return strings.Contains(string(l), "enableArtifactCache") }
