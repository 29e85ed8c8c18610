package runner

import (
	"errors"
	"path/filepath"
	"strings"
	"testing"
	"time"

	"github.com/tightspec/tightspec/core"
)

func TestLoadFaults(t *testing.T) {
	for _, c := range [][3]string{
		{"syntax.py", "def f(x)\n", "syntax.py: does not load: SyntaxError"},
		{"import.py", "\nimport no_such_module", "import.py: does not load: line 2: ModuleNotFoundError"},
		{"exits.py", "import os\nos._exit(3)", "exits.py: does not load: before it was ready, it exited with code 3"},
		{"absent.py", "def g(x): pass", "absent.py: has no function named f; found: g"},
		{"twice.py", "def F(x): pass\ndef f_(x): pass", "has several functions named f; found: F, f_"},
		{"arity.py", "def f(x, y): pass", "f cannot take the spec's 1 arguments"},
		{"syntax.js", "\nfunction f(x {", "syntax.js: does not load: line 2: SyntaxError"},
		{"absent.js", "export function g(x) {}", "absent.js: has no function named f; found: g"},
		{"keyword.py", "def f(x, *, y): pass", "missing a required"},
		{"self.py", "class C:\n  def __init__(self, rate): pass\n  def f(self, x): pass", "the first must be the C"},
		{"syntax.go", "package p\nfunc f(x int {", "syntax.go:2:14: does not load: missing ','"},
		{"types.go", "package p\nfunc f(x int) int { return y }", "types.go:2:28: undefined: y"},
		{"absent.go", "package p\nfunc G() {}", "absent.go: has no function named f; found: G"},
		{"arity.go", "package p\nfunc F() {}", "takes 0 arguments, and the spec has 1"},
		{"types.lean", "def f (x : Int) : Int := y", "types.lean:1:26: does not load: Unknown identifier `y`"},
		{"absent.lean", "def g (x : Int) := x", "absent.lean: has no function named f; found: g"},
		{"float.lean", "def f (x : Float32) : Int := 0", "cannot be passed"},
		{"sorry.lean", "def f (x : Int) : Int := sorry", "sorry.lean: f rests on sorry"},
		{"other.rb", "", "run other code with --exec"},
		{"silent.sh", "echo broken >&2; exit 2", "before it was ready, it exited with code 2:\nbroken"},
	} {
		t.Run(c[0], func(t *testing.T) {
			_, err := open(t, write(t, filepath.Join(t.TempDir(), c[0]), c[1]), options(t, "f (x : Int) : Int"))
			if _, ok := errors.AsType[*core.Error](err); !ok || !strings.Contains(err.Error(), c[2]) {
				t.Errorf("got %v, want an input error with %q", err, c[2])
			}
		})
	}
}

func TestMissingInterpreter(t *testing.T) {
	t.Setenv("PATH", t.TempDir())
	for file, tool := range map[string]string{"a.py": "TIGHTSPEC_PYTHON3", "a.js": "TIGHTSPEC_NODE", "a.go": "TIGHTSPEC_GO"} {
		t.Setenv(tool, "")
		_, err := open(t, write(t, filepath.Join(t.TempDir(), file), ""), options(t, "f (x : Int) : Int"))
		if err == nil || !strings.Contains(err.Error(), file+": cannot be run") || !strings.Contains(err.Error(), tool) {
			t.Errorf("got %v, want an error that names %s and %s", err, file, tool)
		}
	}
}

// Each of these dies on 1, floods its output on 2 and loops on 3.
func TestKilledAndRestarted(t *testing.T) {
	for file, code := range map[string]string{
		"a.py": "import os\ndef f(x):\n  if x == 1: os._exit(7)\n  while x == 2: print('y' * 9999)\n  while x == 3: pass\n  return x",
		"a.js": "function f(x) { if (x === 1) process.exit(7); while (x === 2) console.log('y'.repeat(9999)); while (x === 3); return x }",
		"a.go": "package p\nimport (\"os\"; \"fmt\")\nfunc F(x int) int { if x == 1 { os.Exit(7) }; for x == 2 { fmt.Printf(\"%9999d\", x) }; for x == 3 {}; return x }",
		"a.sh": `echo starting; echo '{"ready": true}'
			while IFS=':,[]' read -r _ id _ _ x _; do
				case $x in 1) exit 7;; 2) yes "$(printf %9999d 0)";; 3) sleep 100;; esac
				printf 'noise {"id": %s, "result": %s}\r\n' "$id" "$x"
			done`,
	} {
		t.Run(file, func(t *testing.T) {
			r := load(t, file, code, options(t, "f (x : Int) : Int"))
			expect(t, r, "0", "0", "1", "(crashed: exited with code 7", "4", "4", "2", "(wrote more than the limit on output", "5", "5")
			r.timeout = 50 * time.Millisecond
			expect(t, r, "3", "(timed out after 50ms")
			r.timeout = time.Minute
			expect(t, r, "6", "6")
		})
	}
}

func TestLeanIsKilledAndRestarted(t *testing.T) {
	r := load(t, "a.lean", "module\npartial def f (x : Nat) : Int := if x = 3 then f x else x", options(t, "f (x : Int) : Int"))
	r.timeout = 50 * time.Millisecond
	expect(t, r, "3", "(timed out after 50ms")
	r.timeout = time.Minute
	expect(t, r, "6", "6", "-1", "(refused: an argument does not fit in Lean's Nat")
}

func TestCommandThatIsNeverReady(t *testing.T) {
	r := load(t, "a.sh", `echo '{"ready": true}'; cat`, options(t, "f (x : Int) : Int"))
	r.Reset()
	r.command.Args[1], r.loadTime = "cat", 20*time.Millisecond
	if err := r.start(t.Context()); err == nil || !strings.Contains(err.Error(), `did not write the line {"ready": true}`) {
		t.Errorf("got %v, want to be told of the first line", err)
	}
}
