package toolchain_test

import (
	"os"
	"path/filepath"
	"slices"
	"testing"

	"github.com/samber/lo"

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

// processes returns the process in which each of some built modules is read.
func processes(t *testing.T, r *toolchain.Runner, dir string, names ...string) (all []int) {
	t.Helper()
	for _, name := range names {
		file, _ := toolchain.ReadFile(filepath.Join(dir, name+".lean"))
		r.SetUp(t.Context(), []string{file.Path})
		all = append(all, stampOf(t, r, file).Process)
	}
	return all
}

func TestAProcessThatRanAModulesCodeTakesOnlyThoseThatImportIt(t *testing.T) {
	dir := library(t, map[string]string{
		"Size":   `@[extern "abs"] opaque My.size : UInt32 → UInt32`,
		"Count":  "initialize My.count : Nat ← pure 0",
		"A":      "import L.Size",
		"B":      "import L.Count",
		"C":      "import L.B",
		"Acts":   "import L.Size\n#eval IO.monoNanosNow",
		"Sealed": "def My.a := 1",
	})
	r := runner(t)
	got := processes(t, r, dir, "Size", "B", "Sealed", "A", "C", "Acts", "A")
	size, count, clean := got[0], got[1], got[2]
	if len(lo.Uniq(got[:3])) < 3 || !slices.Equal(got[3:6], []int{size, count, size}) || slices.Contains(got[:6], got[6]) {
		t.Errorf("got the processes %v", got)
	}
	if imported := processes(t, r.Imported(), dir, "B", "Sealed"); !slices.Equal(imported, []int{count, clean}) {
		t.Errorf("got the processes %v after %v", imported, got)
	}
}

func TestAModuleThatIsSwayedByItsProcessGetsANewOne(t *testing.T) {
	// The flag is kept in a cell of Lean's own.
	const flag = `import Lean.Elab.Command
open Lean Elab Command
def My.isSet : IO Bool := return (← interpretedModInits.get).contains .anonymous
elab "#set" : command => interpretedModInits.modify (·.insert .anonymous)
elab "#either " fresh:command " or " swayed:command : command => do elabCommand (if ← My.isSet then swayed else fresh)
`
	either := func(fresh, swayed string) string { return "import L.Flag\n#either " + fresh + " or " + swayed }
	dir := library(t, map[string]string{
		"Flag":    flag,
		"Set":     "import L.Flag\n#set",
		"Same":    either("theorem t : True := trivial", "theorem t : True := True.intro |> fun _ => trivial"),
		"Value":   either("def a := 1", "def a := 2"),
		"Proof":   either("theorem t : True := h where h : True := sorry", "theorem t : True := h where h : True := trivial"),
		"Example": either("example : True := sorry", "example : True := trivial"),
		"Code":    either("@[implemented_by Nat.succ] def a (n : Nat) := n", "@[implemented_by Nat.pred] def a (n : Nat) := n"),
		"Stays":   either("@[implemented_by Nat.succ] def a (n : Nat) := n", "@[implemented_by Nat.succ] def a (n : Nat) := n"),
		"Fewer":   either("axiom a : False", "section"),
	})
	for _, name := range []string{"Same", "Stays", "Value", "Proof", "Example", "Code", "Fewer"} {
		got := processes(t, runner(t), dir, "Set", name)
		if shared := got[0] == got[1]; shared != (name == "Same" || name == "Stays") {
			t.Errorf("%s: got the processes %v", name, got)
		}
	}
}

func TestAProcessThatLeftOutInitializersTakesNoFileThatRunsThem(t *testing.T) {
	dir := library(t, map[string]string{
		"Table": "module\npublic initialize My.table : Nat ← pure 5",
		"A":     "module\nimport L.Table",
		"B":     "module\npublic import L.Table",
		"Plain": "import L.Table",
	})
	if got := processes(t, runner(t), dir, "A", "B", "Plain", "A"); got[0] != got[1] || len(lo.Uniq(got)) != 3 {
		t.Errorf("got the processes %v, want a new one at each change of kind", got)
	}
}

func TestModulesWithInitializersShareAProcessAndImportAsLeanDoes(t *testing.T) {
	dir := library(t, map[string]string{
		"Attr":  "module\npublic meta import Lean.Meta.Tactic.Simp.RegisterCommand\nregister_simp_attr mine",
		"Tags":  "module\npublic import L.Attr\n@[mine] public theorem My.tagged : 1 + 1 = 2 := rfl",
		"Uses":  "module\nimport L.Tags\ntheorem My.uses : 1 + 1 = 2 := by simp only [mine]",
		"Plain": "import L.Tags\ntheorem My.plain : 1 + 1 = 2 := by simp only [mine]",
	})
	r := runner(t)
	var all []int
	for _, name := range []string{"Tags", "Uses", "Plain"} {
		path := filepath.Join(dir, name+".lean")
		r.SetUp(t.Context(), []string{path})
		all = append(all, importOf(t, r, path).Process)
	}
	if len(lo.Uniq(all)) > 1 {
		t.Errorf("got the processes %v, want one", all)
	}
}

func TestModulesThatRunInitializersAreImportedTogetherUnlessTheyClash(t *testing.T) {
	for rival, together := range map[string]bool{"def My.b := 2": true, "def My.a := 2": false} {
		dir := library(t, map[string]string{
			"Left":  "initialize My.left : IO.Ref Nat ← IO.mkRef 0",
			"Right": "initialize My.right : IO.Ref Nat ← IO.mkRef 0",
			"A":     "import L.Left\ndef My.a := 1",
			"B":     "import L.Right\n" + rival,
		})
		r := runner(t)
		processes(t, r, dir, "A", "B")
		if got := processes(t, r.Imported().Among(), dir, "A", "B"); (got[0] == got[1]) != together {
			t.Errorf("beside %s: got the processes %v, want one: %v", rival, got, together)
		}
	}
}
