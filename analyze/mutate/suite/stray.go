package suite

import (
	"os"
	"path/filepath"
	"regexp"
	"slices"
	"strings"
	"unicode/utf8"

	"github.com/tightspec/tightspec/analyze/code/runner"
	"github.com/tightspec/tightspec/analyze/code/shell"
	"github.com/tightspec/tightspec/core"
)

// readBy lists the files that a program reads without being told to.
var readBy = map[string][]string{
	"make": {"Makefile", "makefile", "GNUmakefile"},
	"npm":  {"package.json"}, "yarn": {"package.json"}, "pnpm": {"package.json"},
	"pytest": {"conftest.py", "tests/conftest.py", "pytest.ini", "pyproject.toml"}, "tox": {"tox.ini"},
}

// dependencies are the folders that hold code of others.
var dependencies = []string{"node_modules", "site-packages", "vendor"}

var wordOfScript = regexp.MustCompile(`[\w./-]+`)

const largestScript = 1 << 20

// Stray returns an error for the first absolute path to the project's own code in the scripts that a
// command runs, or in tests, which are files of the copy. Such a path would leave the copy: the
// original would be tested in the place of each mutant, and the user's tree might be written to.
func (c *Copy) Stray(command shell.Command, tests []string) *core.Error {
	var files []string
	for _, path := range slices.Concat(command.Files(), tests) {
		files = c.withScript(files, path)
	}
	files = c.withScriptsOf(files, command.Text())
	for i := 0; i < len(files); i++ {
		content, _ := os.ReadFile(files[i]) // the suite will say if it cannot be read
		if !utf8.Valid(content) {
			continue
		}
		for n, line := range strings.Split(string(content), "\n") {
			if trimmed := strings.TrimSpace(line); strings.HasPrefix(trimmed, "#") || strings.HasPrefix(trimmed, "//") {
				continue
			}
			if path := c.codeIn(line); path != "" {
				const format = "the absolute path to %s leads out of the copy that is mutated, " +
					"so the original would be tested: make it relative"
				return core.Errorf(core.Pos{File: c.shown(files[i]), Line: n + 1, Column: 1}, format, path)
			}
			if _, isCode := runner.LanguageOf(files[i]); !isCode {
				files = c.withScriptsOf(files, line)
			}
		}
	}
	return nil
}

// withScriptsOf adds to files those that a line of the shell names, or that its programs read.
func (c *Copy) withScriptsOf(files []string, line string) []string {
	for _, word := range wordOfScript.FindAllString(line, -1) {
		for _, path := range append([]string{word}, readBy[filepath.Base(word)]...) {
			files = c.withScript(files, path)
		}
	}
	return files
}

// withScript adds a file to files, if it is a small one that is not there yet.
func (c *Copy) withScript(files []string, path string) []string {
	if !filepath.IsAbs(path) {
		path = filepath.Join(c.original(c.WorkDir), path)
	}
	path = c.original(path)
	info, err := os.Stat(path)
	if err != nil || !info.Mode().IsRegular() || info.Size() > largestScript || isForeign(path) {
		return files
	}
	if slices.Contains(files, path) {
		return files
	}
	return append(files, path)
}

// codeIn returns a folder, a source file or a script of the project to which a line has an absolute path, or "".
func (c *Copy) codeIn(line string) string {
	// The root itself may hold spaces.
	const root = "/\x00"
	for _, match := range absolutePath.FindAllStringSubmatch(strings.ReplaceAll(line, c.from, root), -1) {
		path, inside := c.inProject(strings.ReplaceAll(match[2], root, c.from))
		info, err := os.Stat(path)
		if !inside || err != nil || isForeign(path) {
			continue
		}
		if _, isCode := runner.LanguageOf(path); isCode || info.Mode()&0o111 != 0 || filepath.Ext(path) == ".sh" {
			return path
		}
	}
	return ""
}

// isForeign reports whether a path lies among a project's dependencies, or in a virtual environment.
func isForeign(path string) bool {
	return slices.ContainsFunc(runner.Ancestors(path), func(dir string) bool {
		return slices.Contains(dependencies, filepath.Base(dir)) || exists(filepath.Join(dir, "pyvenv.cfg"))
	})
}

// original undoes inCopy. Any other path stays as it is.
func (c *Copy) original(path string) string { return strings.TrimPrefix(path, c.inCopy("/")) }

// shown returns a path from the working folder, if it lies in that.
func (c *Copy) shown(path string) string {
	if here, err := resolved("."); err == nil && holds(here, path) {
		path, _ = filepath.Rel(here, path) // it has just been made
	}
	return path
}
