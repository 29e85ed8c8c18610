// Package settings reads tightspec.toml, which says of the names in Lean files what their source cannot:
// preconditions, when two results count as the same, which theorems are a spec, and what is waived.
package settings

import (
	"os"
	"path/filepath"
	"slices"
	"strings"

	"github.com/tightspec/tightspec/core"
	"github.com/tightspec/tightspec/lean/toolchain"
	"github.com/tightspec/tightspec/specfile"
	"github.com/tightspec/tightspec/specfile/spell"
	"github.com/tightspec/tightspec/specfile/tomlfile"
	"github.com/tightspec/tightspec/verdict"
)

// FileName is the name of every settings file.
const FileName = "tightspec.toml"

// A File is what one tightspec.toml says. The zero value says nothing.
type File struct {
	Dir string
	// Specs are the names and patterns that stand for --spec.
	Specs   []*tomlfile.Value
	Entries []*Entry
}

// An Entry is the table of one Lean name.
type Entry struct {
	Name     string
	Pos      core.Pos
	Requires []*tomlfile.Value
	UpTo     *tomlfile.Value
	Theorems []*tomlfile.Value // not nil if the key is there
	// Implementations are further functions that are meant to meet its spec.
	Implementations []*tomlfile.Value
	Skip            bool
	Waivers         []core.Waiver // of the checks of a spec
	Audits          []core.Waiver // of the checks of the audit
}

// Path returns the settings file for the Lean file at path, or "" if
// there is none. It is at the root of the Lake project; without one, beside the file.
func Path(path string) string {
	dir := filepath.Dir(path)
	if root := toolchain.Root(path); root != "" {
		absolute, _ := filepath.Abs(dir) // Root has just found it
		up, _ := filepath.Rel(absolute, root)
		dir = filepath.Join(dir, up)
	}
	if _, err := os.Lstat(filepath.Join(dir, FileName)); err != nil {
		return ""
	}
	return filepath.Join(dir, FileName)
}

// Read reads the settings file at path. The empty path has no settings.
func Read(path string) (*File, []*core.Error) {
	s := &File{Dir: filepath.Dir(path)}
	if path == "" {
		return s, nil
	}
	source, err := tomlfile.Load(path)
	if err != nil {
		return s, []*core.Error{err}
	}
	root, err := tomlfile.Parse(path, source)
	if err != nil {
		return s, []*core.Error{err}
	}
	var errs []*core.Error
	for _, v := range root.Items {
		switch {
		case v.Kind == tomlfile.Table:
			errs = append(errs, s.table(v.Key, v)...)
		case v.Key == "specs":
			s.Specs = v.List()
			for _, item := range s.Specs {
				errs = append(errs, item.Want(tomlfile.String))
			}
		default:
			errs = append(errs, core.Errorf(v.KeyPos, "found the key `%s` at the top, want it under the name "+
				"of a function or a theorem, as in [Shop.refund]%s", v.Key, spell.Hint(v.Key, []string{"specs"})))
		}
	}
	return s, slices.DeleteFunc(errs, func(e *core.Error) bool { return e == nil })
}

// table reads the settings of name, and of the names in its namespace. Some errors are nil.
func (s *File) table(name string, table *tomlfile.Value) (errs []*core.Error) {
	entry := s.Of(name)
	own := len(table.Items) == 0
	for _, v := range table.Items {
		if v.Kind == tomlfile.Table && v.Key != "waive" {
			errs = append(errs, s.table(name+"."+v.Key, v)...)
			continue
		}
		own, errs = true, append(errs, entry.read(v)...)
	}
	if own && !slices.Contains(s.Entries, entry) {
		entry.Pos, s.Entries = table.KeyPos, append(s.Entries, entry)
	}
	return errs
}

func (e *Entry) read(v *tomlfile.Value) (errs []*core.Error) {
	texts := func() []*tomlfile.Value {
		for _, item := range v.List() {
			errs = append(errs, item.Want(tomlfile.String))
		}
		return append([]*tomlfile.Value{}, v.List()...)
	}
	switch v.Key {
	case "requires":
		e.Requires = texts()
	case "theorems":
		e.Theorems = texts()
	case "implementations":
		e.Implementations = texts()
	case "up_to":
		e.UpTo, errs = v, append(errs, v.Want(tomlfile.String))
	case "skip":
		e.Skip, errs = v.Boolean, append(errs, v.Want(tomlfile.Boolean))
	case "waive":
		if err := v.Want(tomlfile.Table); err != nil {
			return []*core.Error{err}
		}
		for _, item := range v.Items {
			w, err := specfile.Waiver(item)
			errs = append(errs, err)
			if w.Check == verdict.AxiomClean || w.Check == verdict.RunsAsProved {
				e.Audits = append(e.Audits, w)
			} else {
				e.Waivers = append(e.Waivers, w)
			}
		}
	default:
		errs = append(errs, &core.Error{Pos: v.KeyPos, Message: "unknown key `" + v.Key + "`" +
			spell.Choices(v.Key, []string{"requires", "up_to", "theorems", "implementations", "skip", "waive"})})
	}
	return errs
}

// Of returns the settings of a name, which are empty if it has none.
func (s *File) Of(name string) *Entry {
	if i := slices.IndexFunc(s.Entries, func(e *Entry) bool { return e.Name == name }); i >= 0 {
		return s.Entries[i]
	}
	return &Entry{Name: name}
}

// UpToObservers reports whether up_to is the word "observers", and no Lean function.
func (e *Entry) UpToObservers() bool { return e.UpTo != nil && TextOf(e.UpTo) == "observers" }

// Skips reports whether the settings skip a name.
func (s *File) Skips(name string) bool { return s.Of(name).Skip }

// TextOf returns the Lean source that a string of the file holds.
func TextOf(v *tomlfile.Value) string { return strings.TrimSpace(v.Source.Text) }
