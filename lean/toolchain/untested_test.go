package toolchain_test

import (
	"errors"
	"fmt"
	"os"
	"path/filepath"
	"strings"
	"testing"
	"testing/fstest"

	"github.com/tightspec/tightspec/lean/toolchain"
	"github.com/tightspec/tightspec/sys/tools"
	"github.com/tightspec/tightspec/sys/tools/toolstest"
)

// renamed returns a Finder of the real Lean, which calls itself another version.
func renamed(t *testing.T, version string) tools.Finder {
	const script = "#!/bin/sh\nif [ $1 = --version ]; then echo 'Lean (version %s, Release)'; else exec '%s' \"$@\"; fi\n"
	path := filepath.Join(t.TempDir(), "lean")
	if err := os.WriteFile(path, fmt.Appendf(nil, script, version, toolstest.Lean(t)), 0o700); err != nil {
		t.Fatal(err)
	}
	return tools.Finder{LeanPath: path, CacheDir: t.TempDir()}
}

// programOf returns a program of these modules, which starts at Main.
func programOf(modules map[string]string) toolchain.Program {
	sources := fstest.MapFS{}
	for name, source := range modules {
		sources[name+".lean"] = &fstest.MapFile{Data: []byte(source + "\n")}
	}
	return toolchain.Program{Sources: sources, Main: "Main"}
}

func compile(t *testing.T, r *toolchain.Runner, program toolchain.Program) error {
	t.Helper()
	t.Setenv("LEAN_CC", "false") // saves the link
	lean, err := r.Lean(t.Context(), "")
	if err != nil {
		t.Fatal(err)
	}
	return r.Compile(t.Context(), lean, program, nil)
}

func TestTheAdviceForAnOldLeanWorks(t *testing.T) {
	finder := renamed(t, "4.9.1")
	_, err := toolchain.New(toolchain.Options{Finder: finder}).Lean(t.Context(), "")
	wantInputError(t, err, "4.9.1, is older than 4.24, the first that tightspec supports: "+
		"run `tightspec setup --pinned lean` and add --rebuild")

	t.Setenv("PATH", filepath.Dir(toolstest.Lean(t)))
	lean, err := toolchain.New(toolchain.Options{Finder: finder, Rebuild: true}).Lean(t.Context(), "")
	if err != nil || !lean.Tested() {
		t.Errorf("got %v, %v; want the tested Lean", lean, err)
	}
}

func TestAnOptionalModuleThatDoesNotCompileIsLeftOut(t *testing.T) {
	program := programOf(map[string]string{
		"Main":   "import Sound\nimport Above\n#guard sound",
		"Sound":  "def sound := true",
		"Above":  "import Broken",
		"Broken": "#check Nat.fromALaterLean",
	})
	program.Optional = map[string]string{"Sound": "the one", "Above": "the other"}
	var waits int
	options := toolchain.Options{Finder: renamed(t, "4.24.0"), Waiting: func(string) { waits++ }}
	for range 2 {
		r := toolchain.New(options)
		err := compile(t, r, program)
		said := r.Warnings()
		if err != nil || len(said) != 1 || !strings.Contains(said[0], "Lean 4.24.0 does not compile it: the other") {
			t.Fatalf("got %v and %q; want only the other left out", err, said)
		}
	}
	if waits != 1 {
		t.Errorf("%d runs had to compile, want only the first", waits)
	}

	program.Needs = "Above"
	_, err := toolchain.New(options).Run(t.Context(), program, toolchain.File{}, nil, new(string))
	if _, ok := errors.AsType[*toolchain.Stopped](err); !ok || !strings.Contains(err.Error(), "the other") {
		t.Errorf("a question for it: got %v, want Lean stopped", err)
	}

	tested := toolchain.Options{Finder: toolstest.Finder(t)}
	tested.Finder.CacheDir = t.TempDir()
	if err := compile(t, toolchain.New(tested), program); err == nil || !strings.Contains(err.Error(), "Broken does not") {
		t.Errorf("with the tested Lean: got %v, want a failure", err)
	}

	program.Optional = nil
	wantInputError(t, compile(t, toolchain.New(options), program), "add --rebuild")
}

// All of the program is compiled in this way, so every test with Lean holds it to the older `do`.
func TestTheTestedLeanRefusesWhatTheOlderDoCannotRead(t *testing.T) {
	finder := toolstest.Finder(t)
	finder.CacheDir = t.TempDir()
	program := programOf(map[string]string{"Main": "def main : IO Unit := do IO.println (← if true then pure 1 else pure 2)"})
	err := compile(t, toolchain.New(toolchain.Options{Finder: finder}), program)
	if err == nil || !strings.Contains(err.Error(), "legacy `do` elaborator") {
		t.Errorf("got %v, want it refused", err)
	}
}

func TestAnUntestedLeanMakesUpForWhatItLacks(t *testing.T) {
	program := programOf(map[string]string{"Main": `import TightspecVersion
#guard (either% Nat.fromALaterLean 1 : Nat) == 1
#guard (either% 2 1 : Nat) == 2
supply Nat.supplied : Nat := 3
supply Nat.zero : Nat := 3
#guard Nat.supplied == 3 && Nat.zero == 0
def known : Lean.Name → Bool | ` + "``Nat.add | ``Nat.fromALaterLean => true | _ => false\n" +
		"#guard known `Nat.add && !known `Nat.fromALaterLean"})
	if err := compile(t, toolchain.New(toolchain.Options{Finder: renamed(t, "4.24.0")}), program); err != nil {
		t.Error(err)
	}
}
