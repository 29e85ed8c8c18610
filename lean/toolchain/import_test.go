package toolchain_test

import (
	"os"
	"path/filepath"
	"slices"
	"testing"

	"github.com/tightspec/tightspec/lean/toolchain"
)

// An importReport is the reply of testdata/TightspecSameImport.lean.
type importReport struct {
	Process        int
	Names, Differs []string
}

func importOf(t *testing.T, r *toolchain.Runner, path string) (got importReport) {
	t.Helper()
	file, err := toolchain.ReadFile(path)
	if err != nil {
		t.Fatal(err)
	}
	program := toolchain.Program{Sources: os.DirFS("testdata"), Main: "TightspecSameImport"}
	messages, err := r.Run(t.Context(), program, file, nil, &got)
	if err != nil || toolchain.Errors(messages) != nil || len(got.Differs) > 0 {
		t.Fatalf("%s: %v, %v; its imports differ from Lean's in %q", path, err, messages, got.Differs)
	}
	return got
}

// library returns the folder of the modules of a built project, which also has some empty files.
func library(t *testing.T, modules map[string]string, empty ...string) string {
	files := map[string]string{
		"lakefile.toml": "name = 'L'\ndefaultTargets = ['L']\nlean_lib = [{name = 'L', globs = ['L.+']}]\n",
	}
	for name, text := range modules {
		files["L/"+name+".lean"] = text
	}
	for _, name := range empty {
		files[name] = ""
	}
	dir := folder(t, files)
	shell(t, dir, "lake build")
	return filepath.Join(dir, "L")
}

func TestModulesShareAProcessAndImportAsLeanDoes(t *testing.T) {
	// Each comparison copies all that is imported, so most of these import little.
	dir := library(t, map[string]string{
		"Base": `module
prelude
public import Init.Core
@[expose] public def My.twice (n : Nat) := n + n
public def My.slow (n : Nat) := n
public def My.fast (n : Nat) := n
@[csimp] public theorem My.quick : @My.slow = @My.fast := by rfl
@[simp] public theorem My.twice_eq : My.twice n = n + n := rfl
public instance : Inhabited Nat := ⟨7⟩
namespace My
scoped notation "double" n => My.twice n`,
		"Uses": "module\nprelude\npublic import L.Base\nimport Init.Data.Nat.Basic\nopen My\n" +
			"public theorem My.uses : (double n) = n + n := by simp",
		"Meta":  "module\nprelude\nmeta import L.Uses\nimport all L.Base\nimport all Init.Data.Cast",
		"Rival": "module\npublic def My.twice := 2\ndef double := 1",
		"Plain": "prelude\nimport L.Uses\nexample : (default : Nat) = 7 := rfl",
	})
	r, process := runner(t), 0
	for _, name := range []string{"Base", "Uses", "Rival", "Meta", "Plain", "Base"} {
		path := filepath.Join(dir, name+".lean")
		r.SetUp(t.Context(), []string{path})
		for _, runner := range []*toolchain.Runner{r, r.Imported()} {
			got := importOf(t, runner, path)
			if process != 0 && got.Process != process {
				t.Errorf("%s got a process of its own", name)
			}
			if slices.Contains(got.Names, "My.slow") == (name == "Rival") {
				t.Errorf("%s sees %q", name, got.Names)
			}
			process = got.Process
		}
	}
}

func TestAnImportThatWasRebuiltIsLoadedAnew(t *testing.T) {
	dir := library(t, map[string]string{
		"Base": "prelude\ninductive My.old", "A": "prelude\nimport L.Base", "B": "prelude\nimport L.Base",
	})
	r := runner(t)
	r.SetUp(t.Context(), []string{filepath.Join(dir, "A.lean"), filepath.Join(dir, "B.lean")})
	importOf(t, r, filepath.Join(dir, "A.lean"))
	shell(t, filepath.Dir(dir), "echo 'prelude inductive My.new' > L/Base.lean; lake build")
	if got := importOf(t, r, filepath.Join(dir, "B.lean")); !slices.Contains(got.Names, "My.new") {
		t.Errorf("got %q, want My.new", got.Names)
	}
}

func TestAnInitializerClosesItsProcess(t *testing.T) {
	dir := library(t, map[string]string{
		"Base":  "initialize My.counter : IO.Ref Nat ← IO.mkRef 0",
		"Uses":  "import L.Base",
		"Apart": "def My.apart := 1",
	})
	r := runner(t)
	closed := importOf(t, r, filepath.Join(dir, "Uses.lean"))
	if next := importOf(t, r, filepath.Join(dir, "Apart.lean")); next.Process == closed.Process {
		t.Error("a module was read in a process that had run an initializer which it does not import")
	}
}

func TestAModuleThatIsNotSealedIsImportedOnlyIfItCameOutAsBuilt(t *testing.T) {
	const clock = "def My.a := 1\n#eval IO.monoNanosNow\n"
	dir := library(t, map[string]string{
		"Same":  clock,
		"Other": clock + `def My.text := include_str "../text"`,
	}, "text")
	shell(t, filepath.Dir(dir), "echo changed > text")
	r := runner(t)
	for name, want := range map[string]bool{"Same": false, "Other": true} {
		file, _ := toolchain.ReadFile(filepath.Join(dir, name+".lean"))
		r.SetUp(t.Context(), []string{file.Path})
		stampOf(t, r, file)
		// Only the file's commands have anything to say.
		messages, err := r.Imported().Run(t.Context(), names(), file, "?", new(stamp))
		if elaborated := len(messages) > 0; err != nil || elaborated != want {
			t.Errorf("%s: got %v, %v; want it elaborated: %v", name, messages, err, want)
		}
	}
}

func TestImportsThatAreNotSealedShareAProcessWithNoOtherFile(t *testing.T) {
	dir := library(t, map[string]string{
		"Base": `@[extern "abs"] opaque My.size : UInt32 → UInt32`, "Uses": "import L.Base", "Sealed": "def My.a := 1",
	})
	r := runner(t)
	processOf := func(r *toolchain.Runner, name string) int {
		file, _ := toolchain.ReadFile(filepath.Join(dir, name+".lean"))
		r.SetUp(t.Context(), []string{file.Path})
		return stampOf(t, r, file).Process
	}
	read := []int{processOf(r, "Base"), processOf(r, "Uses")}
	base, uses := processOf(r.Imported(), "Base"), processOf(r.Imported(), "Uses")
	others := append(read, processOf(r, "Sealed"), processOf(r.Imported(), "Sealed"))
	if base != uses || slices.Contains(others, base) {
		t.Errorf("the imports were in processes %d and %d, and the other questions in %v", base, uses, others)
	}
}

func TestModulesThatRunInitializersAreImportedTogetherUnlessTheyClash(t *testing.T) {
	for rival, together := range map[string]bool{"def My.b := 2": true, "def My.a := 2": false} {
		dir := library(t, map[string]string{
			"Base": "initialize My.counter : IO.Ref Nat ← IO.mkRef 0",
			"A":    "import L.Base\ndef My.a := 1",
			"B":    "import L.Base\n" + rival,
		})
		r := runner(t)
		var files []toolchain.File
		for _, name := range []string{"A", "B"} {
			file, _ := toolchain.ReadFile(filepath.Join(dir, name+".lean"))
			r.SetUp(t.Context(), []string{file.Path})
			stampOf(t, r, file)
			files = append(files, file)
		}
		among := r.Imported().Among()
		if a, b := stampOf(t, among, files[0]), stampOf(t, among, files[1]); (a.Process == b.Process) != together {
			t.Errorf("beside %s: got the processes %d and %d, want one: %v", rival, a.Process, b.Process, together)
		}
	}
}
