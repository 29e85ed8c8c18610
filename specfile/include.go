package specfile

import (
	"os"
	"path/filepath"
	"regexp"
	"slices"
	"strings"

	"github.com/samber/lo"

	"github.com/tightspec/tightspec/core"
	"github.com/tightspec/tightspec/specfile/parse"
	"github.com/tightspec/tightspec/specfile/spell"
	"github.com/tightspec/tightspec/specfile/tomlfile"
)

// MaxIncludeDepth limits a chain of files that include one another.
const MaxIncludeDepth = 16

// A collector gathers the declarations of a file and of all that it includes.
type collector struct {
	*reader
	decls []parse.Decl
	chain []source // the files being read, outermost first
	done  []source
}

// A source is a file, known by its identity so that links do not hide a circle.
type source struct {
	path string
	info os.FileInfo
}

func (s source) same(other source) bool { return os.SameFile(s.info, other.info) }

// definitions declares what the file defines and includes. It reports whether
// all of it was found and parsed, without which unknown names would be noise.
func (r *reader) definitions(path string) bool {
	info, _ := os.Stat(path) // nil for a spec that is in no file
	c, before := &collector{reader: r, chain: []source{{path, info}}}, len(r.errs)
	c.table(path, r.root)
	if len(r.errs) > before {
		return false
	}
	r.ok(r.env.Declare(c.decls)...)
	return true
}

func (c *collector) table(path string, root *tomlfile.Value) {
	for _, v := range root.Get("include").List() {
		if c.ok(v.Want(tomlfile.String)) {
			c.include(filepath.Dir(path), v)
		}
	}
	for _, v := range root.Get("definitions").List() {
		if c.ok(v.Want(tomlfile.String)) {
			c.parse(v.Source)
		}
	}
}

func (c *collector) parse(text parse.Source) {
	decls, errs := parse.Declarations(text, false)
	c.decls = append(c.decls, decls...)
	c.ok(errs...)
}

func (c *collector) include(dir string, v *tomlfile.Value) {
	path := includedPath(dir, v.Source.Text)
	info, err := os.Stat(path)
	file := source{path, info}
	switch start := slices.IndexFunc(c.chain, file.same); {
	case err != nil:
		c.fail(v.Pos, "cannot find the included file %s%s", path, spell.Hint(filepath.Base(path), siblings(path)))
	case !info.Mode().IsRegular():
		c.fail(v.Pos, "cannot include %s: want a plain file", path)
	case start >= 0:
		var circle []string
		for _, s := range c.chain[start:] {
			circle = append(circle, s.path)
		}
		c.fail(v.Pos, "circular include: %s → %s", strings.Join(circle, " → "), path)
	case len(c.chain) > MaxIncludeDepth:
		c.fail(v.Pos, "includes are nested deeper than the limit of %d files", MaxIncludeDepth)
	case !slices.ContainsFunc(c.done, file.same):
		c.chain = append(c.chain, file)
		c.file(path)
		c.chain, c.done = c.chain[:len(c.chain)-1], append(c.done, file)
	}
}

// includedPath returns the file that an include names, as it is written in a file in dir.
func includedPath(dir, written string) string {
	path := filepath.FromSlash(strings.ReplaceAll(written, `\`, "/"))
	if filepath.IsAbs(path) {
		return path
	}
	return filepath.Join(dir, path)
}

// file reads a TOML file's definitions and includes, or a file of bare declarations.
func (c *collector) file(path string) {
	content, err := tomlfile.Load(path)
	if !c.ok(err) {
		return
	}
	if isTOML(path) {
		if root, err := tomlfile.Parse(path, content); c.ok(err) && c.ok(root.Unknown(allKeys...)...) {
			c.table(path, root)
		}
	} else if text, err := tomlfile.Text(path, content); c.ok(err) {
		src := parse.Source{Text: text}
		src.Origin.File = path
		c.parse(src)
	}
}

func isTOML(path string) bool { return strings.EqualFold(filepath.Ext(path), ".toml") }

func siblings(path string) []string {
	entries, _ := os.ReadDir(filepath.Dir(path)) // with none, there is no suggestion
	return lo.Map(entries, func(entry os.DirEntry, _ int) string { return entry.Name() })
}

// Included returns the files that the spec file at path includes, directly or
// not. A slip in a spec hides none of them.
func Included(path string) (paths []string) {
	var seen []source
	for work := []string{path}; len(work) > 0; work = work[1:] {
		info, err := os.Stat(work[0])
		file := source{work[0], info}
		if err != nil || !info.Mode().IsRegular() || slices.ContainsFunc(seen, file.same) {
			continue
		}
		seen = append(seen, file)
		if file.path != path {
			paths = append(paths, file.path)
		}
		if file.path == path || isTOML(file.path) {
			work = append(work, mayInclude(file.path)...)
		}
	}
	return paths
}

// quoted matches a TOML string on one line.
var quoted = regexp.MustCompile(`"([^"\n]+)"|'([^'\n]+)'`)

// mayInclude returns what the file at path includes directly. If its TOML or
// its keys are at fault, any of its strings may have been meant as an include.
func mayInclude(path string) (paths []string) {
	content, err := tomlfile.Load(path)
	if err != nil {
		return nil
	}
	root, err := tomlfile.Parse(path, content)
	if err == nil && len(root.Unknown(allKeys...)) == 0 && !slices.ContainsFunc(root.Items, holdsInclude) {
		return lo.Map(Includes(path), func(include Include, _ int) string { return include.Path })
	}
	for _, match := range quoted.FindAllStringSubmatch(string(content), -1) {
		paths = append(paths, includedPath(filepath.Dir(path), match[1]+match[2]))
	}
	return paths
}

func holdsInclude(table *tomlfile.Value) bool { return table.Get("include") != nil }

// An Include is an entry of a file's `include` key.
type Include struct {
	Pos     core.Pos
	Written string
	Path    string // which need not exist
}

// Includes returns what the TOML file at path includes directly, or nothing if it cannot be read.
func Includes(path string) (includes []Include) {
	content, err := tomlfile.Load(path)
	if err != nil {
		return nil
	}
	root, err := tomlfile.Parse(path, content)
	if err != nil {
		return nil
	}
	for _, v := range root.Get("include").List() {
		if v.Kind == tomlfile.String {
			includes = append(includes, Include{v.Pos, v.Source.Text, includedPath(filepath.Dir(path), v.Source.Text)})
		}
	}
	return includes
}
