package toolchain

import (
	"context"
	"crypto/sha256"
	"encoding/json"
	"fmt"
	"maps"
	"os"
	"path/filepath"
	"slices"
	"strings"

	"github.com/samber/lo"
)

// setups are what Lake says of one file.
type setups struct {
	Setup     json.RawMessage `json:"setup"`
	FullSetup json.RawMessage `json:"fullSetup"`
	// Built has the paths of the file's own compiled module, if that is up to date.
	Built json.RawMessage `json:"built"`
}

// note returns where the workspace keeps the setups of a file, for as long as that has this text.
// They are kept on disk, since each lists every module under the file.
func (w *workspace) note(path, source string) string {
	return filepath.Join(w.mirror.dir, fmt.Sprintf("setups-%x", sha256.Sum256([]byte(path+"\x00"+source))))
}

func (w *workspace) keep(note string, s setups) error {
	text, err := json.Marshal(s)
	if err != nil {
		return err
	}
	w.mu.Lock()
	defer w.mu.Unlock()
	return os.WriteFile(note, text, 0o600)
}

func (w *workspace) kept(note string) (s setups, ok bool) {
	w.mu.Lock()
	text, err := os.ReadFile(note)
	w.mu.Unlock()
	ok = err == nil && json.Unmarshal(text, &s) == nil
	for _, part := range []*json.RawMessage{&s.FullSetup, &s.Built} {
		if string(*part) == "null" {
			*part = nil
		}
	}
	return s, ok
}

// setupsOf returns the setups of the file of a question. Lake is asked about a file once.
func (r *Runner) setupsOf(ctx context.Context, q question) (s setups, err error) {
	stored, _ := ReadFile(q.Path) // Lake reports a file that is not there
	note := q.workspace.note(q.Path, stored.Source)
	if s, ok := q.workspace.kept(note); ok {
		if q.Source != stored.Source {
			s.Built = nil
		}
		return s, nil
	}
	q.image, err = q.workspace.file(q.Path)
	if err != nil {
		return s, err
	}
	q.Setup, err = r.setup(ctx, q, "")
	if err != nil {
		return s, err
	}
	s.Setup, err = r.withDefines(ctx, q)
	if err != nil {
		return s, err
	}
	s.FullSetup, err = r.fullSetup(ctx, q)
	if err != nil {
		return s, err
	}
	return s, q.workspace.keep(note, s)
}

// SetUp asks Lake about all the built modules among paths at once. Later questions about those use what they hold.
// Any other file, and any fault, is left for its first question.
func (r *Runner) SetUp(ctx context.Context, paths []string) {
	if r.options.Rebuild {
		return
	}
	var questions []question
	for _, path := range lo.Filter(paths, func(path string, _ int) bool { return seemsBuilt(path) }) {
		file, unread := ReadFile(path)
		q, err := r.place(ctx, file)
		if unread != nil || err != nil {
			continue
		}
		if s, _ := q.workspace.kept(q.workspace.note(q.Path, q.Source)); s.Built != nil {
			continue
		}
		if q.image, err = q.workspace.file(q.Path); err == nil {
			questions = append(questions, q)
		}
	}
	for _, project := range lo.PartitionBy(questions, func(q question) *workspace { return q.workspace }) {
		for batch := range slices.Chunk(project, filesForOneLake) {
			r.setUpBuilt(ctx, batch)
		}
	}
}

const filesForOneLake = 100

// Imports returns the name of a module that SetUp found built, and the modules under it at any depth,
// but for Lean's own. It reports false for any other file.
func (r *Runner) Imports(ctx context.Context, path string) (module string, imports []string, built bool) {
	file, unread := ReadFile(path)
	q, err := r.place(ctx, file)
	if unread != nil || err != nil || q.workspace == nil {
		return "", nil, false
	}
	s, _ := q.workspace.kept(q.workspace.note(q.Path, q.Source))
	said, built := s.module()
	return said.Name, slices.Sorted(maps.Keys(said.ImportArts)), built
}

// seemsBuilt reports whether the project of a file has a compiled module that is named like it.
func seemsBuilt(path string) bool {
	root := Root(path)
	absolute, _ := filepath.Abs(path) // without it there is no root
	module, _ := filepath.Rel(root, strings.TrimSuffix(absolute, ".lean"))
	for more := root != ""; more; _, module, more = strings.Cut(module, string(filepath.Separator)) {
		if exists(filepath.Join(root, ".lake", "build", "lib", "lean", module+".olean")) {
			return true
		}
	}
	return false
}

// setUpBuilt keeps the setups of those files that are up to date. Lake answers for all or for none, so it is
// asked about halves where it does not.
func (r *Runner) setUpBuilt(ctx context.Context, files []question) {
	if r.setUpAll(ctx, files) != nil && len(files) > 1 && ctx.Err() == nil {
		r.setUpBuilt(ctx, files[:len(files)/2])
		r.setUpBuilt(ctx, files[len(files)/2:])
	}
}

// A builtModule is what `lake query` says of a file.
type builtModule struct {
	question
	Name     string
	IsModule bool
	imports  []string // at any depth
}

func (r *Runner) setUpAll(ctx context.Context, files []question) error {
	modules, err := r.query(ctx, files)
	if err != nil {
		return err
	}
	// A file that imports them all is given the paths of each, and of all that is under them.
	all := files[0]
	all.image = filepath.Join(all.workspace.mirror.dir, importerFile)
	whole, err := r.setup(ctx, all, importer(lo.Map(modules, func(m builtModule, _ int) string { return m.Name })))
	if err != nil {
		return err
	}
	var given struct{ ImportArts map[string]json.RawMessage }
	if err := json.Unmarshal(whole, &given); err != nil {
		return err
	}
	for _, m := range modules {
		s := setups{Built: given.ImportArts[m.Name]}
		s.Setup, err = r.withDefines(ctx, m.question)
		if err == nil && m.IsModule {
			s.FullSetup, err = withField(m.Setup, "importArts", lo.PickByKeys(given.ImportArts, m.imports))
		}
		if err == nil {
			err = m.workspace.keep(m.workspace.note(m.Path, m.Source), s)
		}
		if err != nil {
			return err
		}
	}
	return nil
}

// query fails unless each of the files is a module that is up to date.
func (r *Runner) query(ctx context.Context, files []question) ([]builtModule, error) {
	w, args := files[0].workspace, []string{"query", "--no-build", "--json"}
	for _, q := range files {
		args = append(args, q.image+":setup", q.image+":transImports", q.image+":olean")
	}
	out, err := w.run(ctx, r.lake(files[0].lean, w, args...))
	if err != nil {
		return nil, err
	}
	answers := strings.Split(strings.TrimSpace(out.Stdout), "\n")
	if out.ExitCode != 0 || len(answers) != 3*len(files) {
		return nil, out.Failure()
	}
	modules := make([]builtModule, len(files))
	for i, q := range files {
		m := &modules[i]
		var said struct {
			Name     string
			IsModule bool
		}
		if err := json.Unmarshal([]byte(answers[3*i]), &said); err != nil {
			return nil, err
		}
		m.question, m.Name, m.IsModule = q, said.Name, said.IsModule
		m.Setup = r.unmirror(w, []byte(answers[3*i]))
		if err := json.Unmarshal([]byte(answers[3*i+1]), &m.imports); err != nil {
			return nil, err
		}
	}
	return modules, nil
}

// withField returns a JSON object with one field set.
func withField[V any](object json.RawMessage, name string, value V) (_ json.RawMessage, err error) {
	var fields map[string]json.RawMessage
	if err := json.Unmarshal(object, &fields); err != nil {
		return nil, err
	}
	fields[name], err = json.Marshal(value)
	if err != nil {
		return nil, err
	}
	return json.Marshal(fields)
}
