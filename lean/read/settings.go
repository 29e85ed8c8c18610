package read

import (
	"cmp"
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

const settingsFile = "tightspec.toml"

// Settings are what one tightspec.toml says. The zero value says nothing.
type Settings struct {
	dir     string
	entries []*setting
}

// A setting is the table of one Lean name.
type setting struct {
	name     string
	pos      core.Pos
	requires []*tomlfile.Value
	upTo     *tomlfile.Value
	theorems []*tomlfile.Value // not nil if the key is there
	skip     bool
	waivers  []core.Waiver // of the checks of a spec
	audits   []core.Waiver // of the checks of the audit
}

// SettingsPath returns the settings file for the Lean file at path, or "" if
// there is none. It is at the root of the Lake project; without one, beside the file.
func SettingsPath(path string) string {
	dir := filepath.Dir(path)
	if root := toolchain.Root(path); root != "" {
		absolute, _ := filepath.Abs(dir) // Root has just found it
		up, _ := filepath.Rel(absolute, root)
		dir = filepath.Join(dir, up)
	}
	if _, err := os.Lstat(filepath.Join(dir, settingsFile)); err != nil {
		return ""
	}
	return filepath.Join(dir, settingsFile)
}

// ReadSettings reads the settings file at path. The empty path has no settings.
func ReadSettings(path string) (*Settings, []*core.Error) {
	s := &Settings{dir: filepath.Dir(path)}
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
		if v.Kind != tomlfile.Table {
			errs = append(errs, &core.Error{Pos: v.KeyPos,
				Message: "found the key `" + v.Key + "` at the top, want it under the name of a function or a theorem, as in [Shop.refund]"})
			continue
		}
		errs = append(errs, s.table(v.Key, v)...)
	}
	return s, slices.DeleteFunc(errs, func(e *core.Error) bool { return e == nil })
}

// table reads the settings of name, and of the names in its namespace. Some errors are nil.
func (s *Settings) table(name string, table *tomlfile.Value) (errs []*core.Error) {
	entry := s.of(name)
	own := len(table.Items) == 0
	for _, v := range table.Items {
		if v.Kind == tomlfile.Table && v.Key != "waive" {
			errs = append(errs, s.table(name+"."+v.Key, v)...)
			continue
		}
		own, errs = true, append(errs, entry.read(v)...)
	}
	if own && !slices.Contains(s.entries, entry) {
		entry.pos, s.entries = table.KeyPos, append(s.entries, entry)
	}
	return errs
}

func (e *setting) read(v *tomlfile.Value) (errs []*core.Error) {
	texts := func() []*tomlfile.Value {
		for _, item := range v.List() {
			errs = append(errs, item.Want(tomlfile.String))
		}
		return append([]*tomlfile.Value{}, v.List()...)
	}
	switch v.Key {
	case "requires":
		e.requires = texts()
	case "theorems":
		e.theorems = texts()
	case "up_to":
		e.upTo, errs = v, append(errs, v.Want(tomlfile.String))
	case "skip":
		e.skip, errs = v.Boolean, append(errs, v.Want(tomlfile.Boolean))
	case "waive":
		if err := v.Want(tomlfile.Table); err != nil {
			return []*core.Error{err}
		}
		for _, item := range v.Items {
			w, err := specfile.Waiver(item)
			errs = append(errs, err)
			if w.Check == verdict.AxiomClean || w.Check == verdict.RunsAsProved {
				e.audits = append(e.audits, w)
			} else {
				e.waivers = append(e.waivers, w)
			}
		}
	default:
		errs = append(errs, &core.Error{Pos: v.KeyPos, Message: "unknown key `" + v.Key + "`" +
			spell.Choices(v.Key, []string{"requires", "up_to", "theorems", "skip", "waive"})})
	}
	return errs
}

// of returns the settings of a name, which are empty if it has none.
func (s *Settings) of(name string) *setting {
	if i := slices.IndexFunc(s.entries, func(e *setting) bool { return e.name == name }); i >= 0 {
		return s.entries[i]
	}
	return &setting{name: name}
}

// Skips reports whether the settings skip a name.
func (s *Settings) Skips(name string) bool { return s.of(name).skip }

func textOf(v *tomlfile.Value) string { return strings.TrimSpace(v.Source.Text) }

func (e *setting) source() (out sourceSettings) {
	for _, v := range e.requires {
		out.Requires = append(out.Requires, textOf(v))
	}
	if e.upTo != nil {
		out.UpTo = textOf(e.upTo)
	}
	return out
}

// checkSettings rejects each name that matches nothing, and gathers the waivers of the audit.
func (o *Outcome) checkSettings(files []*File, complete func(dir string) bool) {
	var order []*Settings
	names, unread := map[*Settings][]string{}, map[*Settings]bool{}
	for _, f := range files {
		if !slices.Contains(order, f.settings) {
			order = append(order, f.settings)
		}
		if f.reply == nil {
			unread[f.settings] = true
		} else {
			names[f.settings] = append(names[f.settings], f.reply.Names...)
		}
		for _, r := range f.Audits { // an example, or a replaced function, may not be among those
			if r.Subject != "" && !slices.Contains(names[f.settings], r.Subject) {
				names[f.settings] = append(names[f.settings], r.Subject)
			}
		}
	}
	for _, s := range order {
		// Where only some files were read, a name may belong to another.
		whole := len(s.entries) > 0 && !unread[s] && complete(s.dir)
		for _, e := range s.entries {
			switch {
			case slices.Contains(names[s], e.name):
				o.checkSetting(e, names[s], whole)
			case whole:
				o.reject(e.pos, "`%s` matches nothing that the Lean files declare%s", e.name, hint(e.name, names[s]))
			default:
				o.note(e.pos, "`%s` is not in the files that were read, so its settings were not used%s", e.name, hint(e.name, names[s]))
			}
		}
	}
}

func (o *Outcome) checkSetting(e *setting, names []string, whole bool) {
	for _, v := range e.theorems {
		if whole && !slices.Contains(names, textOf(v)) {
			o.reject(v.Pos, "`%s` matches no theorem%s", textOf(v), hint(textOf(v), names))
		}
	}
	idle := len(e.requires) > 0 || e.upTo != nil || len(e.waivers) > 0
	for _, w := range e.audits {
		w.Subject = cmp.Or(w.Subject, e.name)
		o.Waivers = append(o.Waivers, w)
	}
	if idle && !e.skip && whole && !slices.ContainsFunc(o.Targets, func(t *Target) bool { return t.concerns(e.name) }) {
		o.warn(e.pos, "%s is in no spec that was checked, so its settings had no effect", e.name)
	}
}
