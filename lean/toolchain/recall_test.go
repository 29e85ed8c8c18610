package toolchain

import (
	"fmt"
	"os"
	"path/filepath"
	"slices"
	"testing"
	"testing/fstest"

	"github.com/tightspec/tightspec/sys/tools"
)

func TestEachInputIsInTheKey(t *testing.T) {
	dir := t.TempDir()
	t.Setenv("LEAN_PATH", filepath.Join(dir, "path"))
	write := func(name, text string) {
		path := filepath.Join(dir, name)
		if os.MkdirAll(filepath.Dir(path), 0o700) != nil || os.WriteFile(path, []byte(text), 0o600) != nil {
			t.Fatal("cannot write", path)
		}
	}
	setup := func(options string) []byte {
		return fmt.Appendf(nil, `{"importArts": {"A": [["%[1]s/A.olean"], ["%[1]s/A.ir"]]}, "dynlibs": ["%[1]s/lib.so"],
			"plugins": [{"path": "%[1]s/plugin.so"}], "options": {%s}}`, dir, options)
	}
	program := func(text string) []*module {
		sources := fstest.MapFS{"Main.lean": {Data: []byte("import Below")}, "in/Below.lean": {Data: []byte(text)}}
		modules, err := Program{Sources: sources, Main: "Main"}.modules()
		if err != nil {
			t.Fatal(err)
		}
		return modules
	}
	r := New(Options{})
	full := fmt.Appendf(nil, `{"importArts": {"B": [["%s/B.olean.private"]]}}`, dir)
	q := question{setups: setups{Setup: setup(""), FullSetup: full}, lean: &tools.Lean{}, modules: program("")}
	changes := map[string]func(){
		"path":           func() { q.Path = "B.lean" },
		"source":         func() { q.Source = "def a := 1" },
		"request":        func() { q.Request = true },
		"options":        func() { q.Setup = setup(`"autoImplicit": false`) },
		"packages":       func() { q.Packages = []string{"deps"} },
		"program":        func() { q.modules = program("-- new") },
		"Lean's version": func() { q.lean.Banner = "Lean (version 4.99.0)" },
		"Lean's folder":  func() { q.lean.Prefix = "/opt/lean" },
		"time limit":     func() { r.options.Timeout++ },
		"memory limit":   func() { r.options.MaxMemory++ },
	}
	for _, name := range []string{"A.olean", "A.ir", "B.olean.private", "lib.so", "plugin.so", "path/C/D.olean"} {
		write(name, "old")
		changes[name] = func() { write(name, "newer") }
	}
	key := func() string {
		key, err := r.key(q)
		if err != nil {
			t.Fatal(err)
		}
		return key
	}
	for name, change := range changes {
		before := key()
		if write("A.olean.unrelated", name); key() != before {
			t.Error("the key changed by itself")
		}
		if change(); key() == before {
			t.Errorf("the key does not depend on the %s", name)
		}
	}
}

func TestEachVersionOfLakeTellsWhatIsLoaded(t *testing.T) {
	for _, setup := range []string{
		`{"importArts": {"A": ["A.olean", "A.ir"]}, "plugins": ["p.so"], "dynlibs": ["d.so"]}`,
		`{"importArts": {"A": [["A.olean"], ["A.ir"]]}, "plugins": [{"path": "p.so"}], "dynlibs": ["d.so"]}`,
	} {
		if got, err := loaded([]byte(setup)); err != nil || !slices.Equal(got, []string{"d.so", "p.so", "A.olean", "A.ir"}) {
			t.Errorf("%s: got %v, %v", setup, got, err)
		}
	}
	if got, err := loaded([]byte(`{"plugins": [{"file": "p.so"}]}`)); err == nil {
		t.Errorf("got %v from a form that is not known", got)
	}
}
