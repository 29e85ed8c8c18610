package toolchain_test

import (
	"errors"
	"maps"
	"os"
	"path/filepath"
	"strings"
	"testing"
	"testing/fstest"
	"time"

	"github.com/tightspec/tightspec/core"
	"github.com/tightspec/tightspec/lean/toolchain"
	"github.com/tightspec/tightspec/sys/proc"
	"github.com/tightspec/tightspec/sys/tools/toolstest"
)

func runner(t testing.TB) *toolchain.Runner {
	r := toolchain.New(toolchain.Options{Finder: toolstest.Finder(t)})
	t.Cleanup(r.Close)
	return r
}

func names() toolchain.Program {
	return toolchain.Program{Sources: os.DirFS("testdata"), Main: "TightspecNames"}
}

func folder(t *testing.T, files map[string]string) string {
	t.Helper()
	tree, dir := fstest.MapFS{}, filepath.Join(t.TempDir(), "a folder")
	for name, text := range files {
		tree[name] = &fstest.MapFile{Data: []byte(text)}
	}
	if err := os.CopyFS(dir, tree); err != nil {
		t.Fatal(err)
	}
	return dir
}

func run(t *testing.T, r *toolchain.Runner, path string) (map[string]int, []toolchain.Message, error) {
	t.Helper()
	file, err := toolchain.ReadFile(path)
	if err != nil {
		return nil, nil, err
	}
	var lines map[string]int
	messages, err := r.Run(t.Context(), names(), file, "my", &lines)
	return lines, messages, err
}

func wantInputError(t *testing.T, err error, want string) {
	t.Helper()
	if _, ok := errors.AsType[*core.Error](err); !ok || !strings.Contains(err.Error(), want) {
		t.Errorf("got %T %v, want an input error with %q", err, err, want)
	}
}

func TestAFileWithAnErrorIsStillRead(t *testing.T) {
	source := "\ufeffdef myA := 1\r\ndef größe : Nat := true\r\n#eval IO.println \"{}\"\r\ndef myB := 2\r\n"
	path := filepath.Join(folder(t, map[string]string{"A.lean": source}), "A.lean")
	r := runner(t)
	lines, messages, err := run(t, r, path)
	if want := map[string]int{"myA": 1, "myB": 4}; err != nil || !maps.Equal(lines, want) {
		t.Fatalf("got %v, %v; want %v", lines, err, want)
	}
	file, _ := toolchain.ReadFile(path)
	plain, err := r.Check(t.Context(), file)
	if err != nil {
		t.Fatal(err)
	}
	for _, said := range [][]toolchain.Message{messages, plain} {
		errs := toolchain.Errors(said)
		if len(errs) != 1 || !strings.HasPrefix(errs[0].Error(), path+":2:20: Type mismatch") {
			t.Errorf("got %v, want a type mismatch at 2:20", errs)
		}
	}
}

func TestBadInputNamesItsCure(t *testing.T) {
	const lakefile = "name = \"p\"\n"
	for want, files := range map[string]map[string]string{
		"A.lean:1:8: found bytes that are not UTF-8":                                  {"A.lean": "-- grö \xdfe"},
		"A.lean:1:1: unknown module prefix 'Mathlib': the file is in no Lake project": {"A.lean": "import Mathlib"},
		"no lake-manifest.json): run `lake build`":                                    {"A.lean": "", "lakefile.toml": lakefile},
		"A.lean:1:2: found a NUL":                                                     {"A.lean": "-\x00-\x00"},
		"lakefile.toml:2:3: found a NUL": {
			"A.lean": "", "lakefile.toml": lakefile + "# \x00", "lake-manifest.json": `{"packages": []}`,
		},
		"run `lake update`": {"A.lean": "", "lakefile.toml": lakefile, "lake-manifest.json": "{"},
		"neither git nor a path: run `lake update`": {
			"A.lean": "", "lakefile.toml": lakefile, "lake-manifest.json": `{"version": 6, "packages": [{"git": {"name": "dep"}}]}`,
		},
		"the dependency dep is missing: run `lake build`": {
			"A.lean": "", "lakefile.toml": lakefile, "lake-manifest.json": `{"packages": [{"name": "dep", "type": "git"}]}`,
		},
		"the dependency dep is not at the revision that lake-manifest.json names": {
			"A.lean": "", "lakefile.toml": lakefile, ".lake/packages/dep/.git/HEAD": "4567def",
			"lake-manifest.json": `{"packages": [{"name": "dep", "type": "git", "rev": "0123abc"}]}`,
		},
	} {
		_, _, err := run(t, runner(t), filepath.Join(folder(t, files), "A.lean"))
		wantInputError(t, err, want)
	}
}

func TestLakeProject(t *testing.T) {
	const manifest = `{"version": "1.1.0", "name": "p", "lakeDir": ".lake", "packagesDir": ".lake/packages", "packages": [{"name": "dep", "inherited": false, `
	dir := folder(t, map[string]string{
		"lakefile.toml": `name = "p"
moreLeanArgs = ["-DwarningAsError=true", "-D", "autoImplicit=true"]
require = [{name = "dep", git = "nowhere"}]
lean_lib = [{name = "P", srcDir = "the source", leanOptions = {autoImplicit = false}}]`,
		"lake-manifest.json":           manifest + `"type": "git", "url": "nowhere", "rev": "0123abc"}]}`,
		".lake/package-overrides.json": manifest + `"type": "path", "dir": "dep"}]}`,
		"dep/lakefile.toml":            `name = "dep"`,
		"the source/P.lean":            "import P.Base\ndef myUse := base\ndef loose (x : α) := x\ndef late : Nat := sorry\n",
		"the source/P/Base.lean":       "def base := 1\n",
	})
	r, path := runner(t), filepath.Join(dir, "the source", "P.lean")
	_, _, err := run(t, r, path)
	wantInputError(t, err, "run `lake build P.Base`")

	lake := filepath.Join(filepath.Dir(toolstest.Lean(t)), "lake")
	if _, err := proc.Succeed(t.Context(), proc.Command{Path: lake, Args: []string{"build", "P.Base"}, Dir: dir}); err != nil {
		t.Fatal(err)
	}
	lines, messages, err := run(t, runner(t), path)
	if errs := toolchain.Errors(messages); err != nil || lines["myUse"] != 2 || len(errs) == 0 || errs[0].Pos.Line != 3 || errs[len(errs)-1].Pos.Line != 4 {
		t.Errorf("got %v, %v, %v; want myUse read, α refused by leanOptions, and sorry by moreLeanArgs", lines, errs, err)
	}
}

func TestLeanIsStoppedAtItsLimits(t *testing.T) {
	endless := toolchain.File{Source: "#eval IO.sleep 600000"}
	for want, options := range map[error]toolchain.Options{
		proc.ErrTimeout: {Timeout: 300 * time.Millisecond},
		proc.ErrMemory:  {MaxMemory: 1 << 20},
	} {
		options.Finder = toolstest.Finder(t)
		_, err := toolchain.New(options).Run(t.Context(), names(), endless, "my", new(map[string]int))
		if _, ok := errors.AsType[*toolchain.Stopped](err); !ok || !errors.Is(err, want) {
			t.Errorf("got %v, want Lean stopped as it %v", err, want)
		}
	}
}

func TestAFileThatEndsLeanIsNoSuccess(t *testing.T) {
	file := toolchain.File{Source: "#eval (IO.Process.exit 0 : IO Unit)"}
	_, err := runner(t).Run(t.Context(), names(), file, "my", new(map[string]int))
	if _, ok := errors.AsType[*toolchain.Stopped](err); !ok {
		t.Errorf("got %v, want Lean stopped", err)
	}
}

func TestAProgramsFailureIsNotTheUsers(t *testing.T) {
	_, err := runner(t).Run(t.Context(), names(), toolchain.File{}, "", new(map[string]int))
	if err == nil || err.Error() != "the Lean program failed: no start given" {
		t.Errorf("got %v", err)
	}
}

func TestWithNoCCompilerTheProgramIsInterpreted(t *testing.T) {
	t.Setenv("LEAN_CC", "false")
	finder := toolstest.Finder(t)
	finder.CacheDir = t.TempDir()
	var lines map[string]int
	file := toolchain.File{Source: "def myA := 1"}
	if _, err := toolchain.New(toolchain.Options{Finder: finder}).Run(t.Context(), names(), file, "my", &lines); lines["myA"] != 1 {
		t.Errorf("got %v, %v; want myA on line 1", lines, err)
	}
}
