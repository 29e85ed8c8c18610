package bench

import (
	"os"
	"path/filepath"
	"slices"

	"github.com/tightspec/tightspec/core"
	"github.com/tightspec/tightspec/report/cost"
	"github.com/tightspec/tightspec/specfile/spell"
	"github.com/tightspec/tightspec/specfile/tomlfile"
)

// RecordFile is the name of the optional record beside the specs.
const RecordFile = "authoring.toml"

// RecordOf returns where the record for the functions of a file would be.
func RecordOf(file string) string { return filepath.Join(filepath.Dir(file), RecordFile) }

// ReadRecords gives each subject what the record in its folder says of it. An
// entry for a function that is not among subjects is a stray.
func ReadRecords(subjects []Subject) (errs, strays []*core.Error) {
	folders := map[string][]*Subject{}
	var paths []string
	for i := range subjects {
		path := RecordOf(subjects[i].Pos.File)
		if folders[path] == nil {
			paths = append(paths, path)
		}
		folders[path] = append(folders[path], &subjects[i])
	}
	for _, path := range paths {
		if _, err := os.Lstat(path); err != nil {
			continue
		}
		r := &recordReader{}
		r.read(path, folders[path])
		if r.errs != nil {
			for _, s := range folders[path] {
				s.record = nil
			}
		}
		errs, strays = append(errs, r.errs...), append(strays, r.strays...)
	}
	return errs, strays
}

type recordReader struct{ errs, strays []*core.Error }

func (r *recordReader) ok(errs ...*core.Error) bool {
	errs = slices.DeleteFunc(errs, func(e *core.Error) bool { return e == nil })
	r.errs = append(r.errs, errs...)
	return len(errs) == 0
}

func (r *recordReader) read(path string, subjects []*Subject) {
	source, err := tomlfile.Load(path)
	if !r.ok(err) {
		return
	}
	root, err := tomlfile.Parse(path, source)
	if !r.ok(err) || !r.ok(root.Unknown("authorship", "functions")...) {
		return
	}
	shared := cost.Record{Authorship: r.text(root, "authorship")}
	var names []string
	for _, s := range subjects {
		s.recordFile, names = path, append(names, s.Function)
		if shared.Authorship != "" {
			s.record = &shared
		}
	}
	functions := root.Get("functions")
	if functions == nil || !r.ok(functions.Want(tomlfile.Table)) {
		return
	}
	for _, entry := range functions.Items {
		keys := []string{"test_minutes", "test_attempts", "proof_minutes", "proof_attempts", "inexpressible"}
		if !r.ok(entry.Want(tomlfile.Table)) || !r.ok(entry.Unknown(keys...)...) {
			continue
		}
		own := cost.Record{
			Authorship:  shared.Authorship,
			TestMinutes: r.count(entry, "test_minutes"), TestAttempts: r.count(entry, "test_attempts"),
			ProofMinutes: r.count(entry, "proof_minutes"), ProofAttempts: r.count(entry, "proof_attempts"),
			Inexpressible: r.text(entry, "inexpressible"),
		}
		if !slices.Contains(names, entry.Key) {
			message := "no function beside this record is named " + entry.Key + spell.Hint(entry.Key, names)
			r.strays = append(r.strays, &core.Error{Pos: entry.KeyPos, Message: message})
		}
		for _, s := range subjects {
			if s.Function == entry.Key {
				s.record = &own
			}
		}
	}
}

func (r *recordReader) text(table *tomlfile.Value, key string) string {
	if v := table.Get(key); v != nil && r.ok(v.Want(tomlfile.String)) {
		return v.Source.Text
	}
	return ""
}

func (r *recordReader) count(table *tomlfile.Value, key string) *int {
	v := table.Get(key)
	if v == nil || !r.ok(v.Want(tomlfile.Integer)) {
		return nil
	}
	if v.Integer < 0 {
		r.ok(&core.Error{Pos: v.Pos, Message: key + ": got a negative number, want 0 or more"})
	}
	return new(int(v.Integer))
}
