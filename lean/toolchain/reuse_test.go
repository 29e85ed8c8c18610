package toolchain_test

import (
	"errors"
	"fmt"
	"os"
	"path/filepath"
	"testing"
	"time"

	"github.com/tightspec/tightspec/lean/toolchain"
	"github.com/tightspec/tightspec/sys/cache"
	"github.com/tightspec/tightspec/sys/proc"
	"github.com/tightspec/tightspec/sys/tools/toolstest"
)

// A stamp tells one elaboration from another.
type stamp struct{ Process, Time int }

func stampOf(t testing.TB, r *toolchain.Runner, file toolchain.File) (s stamp) {
	t.Helper()
	if messages, err := r.Run(t.Context(), names(), file, "?", &s); err != nil || toolchain.Errors(messages) != nil {
		t.Fatal(err, messages)
	}
	return s
}

func TestAFileThatCanLookOutsideIsNotKeptAndEndsItsProcess(t *testing.T) {
	dir := t.TempDir()
	r := runner(t).Caching(cache.Open(dir))
	stored := func() int {
		entries, _ := filepath.Glob(filepath.Join(dir, "*", "*-a"))
		return len(entries)
	}
	plain := toolchain.File{Source: `structure P where (x : Nat) deriving Repr, DecidableEq
partial def spin (n : Nat) : Nat := spin n
notation "twice" n => n + n
def main : IO Unit := IO.println "never run"
#eval twice 1
#eval 1 < 2
#guard (P.mk 1).x = 1`}
	if first := stampOf(t, r, plain); first != stampOf(t, r, plain) {
		t.Error("a sealed file was elaborated twice")
	}
	last := 0
	for _, source := range []string{
		`def text := include_str "testdata/TightspecNames.lean"`,
		"macro \"probe\" : command => `(#eval (\"x\" : System.FilePath).pathExists)\nprobe",
		"#guard_msgs (drop all) in #eval do let _ ← IO.monoMsNow",
		"#guard (unsafe unsafeBaseIO IO.monoMsNow) > 0",
		"import Lean.Elab.Term\nelab \"now\" : term => Lean.mkNatLit <$> IO.monoMsNow",
	} {
		s := stampOf(t, r, toolchain.File{Path: "A.lean", Source: source})
		if stored() != 1 || s.Process == last {
			t.Fatalf("after %q, %d answers are kept, and process %d follows %d", source, stored(), s.Process, last)
		}
		last = s.Process
	}
}

func TestFilesShareAProcessAndNothingElse(t *testing.T) {
	r := runner(t)
	first := stampOf(t, r, toolchain.File{Source: "def myA := 1\nnotation \"myB\" => 2\nset_option autoImplicit false\nnamespace N"})
	var lines map[string]int
	messages, err := r.Run(t.Context(), names(), toolchain.File{Source: "\ndef myA := 2\ndef myB (x : α) := x"}, "my", &lines)
	if err != nil || messages != nil || lines["myA"] != 2 || lines["myB"] != 3 {
		t.Errorf("got %v, %v, %v; want no trace of the first file", lines, messages, err)
	}
	if next := stampOf(t, r, toolchain.File{}); next.Process != first.Process {
		t.Error("files with the same imports did not share a process")
	}
	messages, err = r.Run(t.Context(), names(), toolchain.File{Source: "prelude\nimport Init.Prelude\n#check List.zip"}, "my", &lines)
	if err != nil || toolchain.Errors(messages) == nil {
		t.Errorf("got %v, %v; a file with other imports was given the same environment", messages, err)
	}
}

func TestAFileIsElaboratedOnceForAllQuestions(t *testing.T) {
	r := runner(t)
	clock := toolchain.File{Source: "#eval IO.monoNanosNow"}
	said := func(r *toolchain.Runner) string {
		messages, err := r.Run(t.Context(), names(), clock, "?", new(stamp))
		if err != nil || len(messages) != 1 {
			t.Fatal(messages, err)
		}
		return messages[0].Text
	}
	first := said(r)
	if second, third := said(r), said(r.Alone()); second != first || third != first {
		t.Errorf("the file was elaborated at %s, %s and %s", first, second, third)
	}
	if said(r) == first {
		t.Error("the process went on after a question that was to be its last")
	}
}

func TestAFileIsStillHeldAfterOthers(t *testing.T) {
	r := runner(t)
	first := toolchain.File{Source: "def one := 1"}
	before := stampOf(t, r, first)
	stampOf(t, r, toolchain.File{Source: "def two := 2"})
	if after := stampOf(t, r, first); after.Process != before.Process {
		t.Errorf("process %d took over from %d", after.Process, before.Process)
	}
	stampOf(t, r, toolchain.File{Source: "#eval IO.monoNanosNow"})
	if after := stampOf(t, r, first); after.Process == before.Process {
		t.Error("a process answered about an earlier file after one that is not sealed")
	}
}

func TestAStopIsNotKept(t *testing.T) {
	dir := t.TempDir()
	stampOf(t, runner(t), toolchain.File{}) // compiles the program
	r := toolchain.New(toolchain.Options{Finder: toolstest.Finder(t), Timeout: 100 * time.Millisecond})
	endless := toolchain.File{Source: "partial def spin (n : Nat) : Nat := spin (n + 1)\n#eval spin 0"}
	if _, err := r.Caching(cache.Open(dir)).Run(t.Context(), names(), endless, "?", new(stamp)); !errors.Is(err, proc.ErrTimeout) {
		t.Errorf("got %v, want a time-out", err)
	}
	if entries, _ := filepath.Glob(filepath.Join(dir, "*", "*")); entries != nil {
		t.Errorf("kept %v", entries)
	}
}

func TestADamagedAnswerIsAMiss(t *testing.T) {
	dir := t.TempDir()
	r := runner(t).Caching(cache.Open(dir))
	first := stampOf(t, r, toolchain.File{})
	entries, _ := filepath.Glob(filepath.Join(dir, "*", "*-d"))
	if len(entries) != 1 || os.WriteFile(entries[0], []byte(`{"reply": {}}`), 0o600) != nil {
		t.Fatalf("cannot damage %v", entries)
	}
	if next := stampOf(t, r, toolchain.File{}); next.Time <= first.Time {
		t.Errorf("got %v after %v, want a new answer", next, first)
	}
}

// BenchmarkSharing compares the processor time of small files in one process with that in one each.
func BenchmarkSharing(b *testing.B) {
	file := toolchain.File{Source: "theorem small (n : Nat) : n / 2 ≤ n := by omega"}
	stampOf(b, runner(b), file) // compiles the program
	cost := func(r *toolchain.Runner) float64 {
		before := toolstest.ProcessorTime(b)
		for i := range 20 {
			stampOf(b, r, toolchain.File{Source: fmt.Sprint(file.Source, " -- ", i)})
		}
		r.Close()
		return (toolstest.ProcessorTime(b) - before).Seconds()
	}
	for b.Loop() {
		b.ReportMetric(cost(runner(b))/cost(runner(b).Alone()), "cpu-ratio")
	}
}

func TestLintersRunOnlyWhereAWarningCanBeAnError(t *testing.T) {
	r := runner(t)
	for before, want := range map[string]int{"": 0, "set_option warningAsError true\n": 1, "#guard_msgs in\n": 1} {
		file := toolchain.File{Source: before + "def one (unused : Nat) := 1"}
		messages, err := r.Run(t.Context(), names(), file, "?", new(stamp))
		if err != nil || len(toolchain.Errors(messages)) != want || want == 0 && messages != nil {
			t.Errorf("after %q: got %v, %v; want %d errors", before, messages, err, want)
		}
	}
}
