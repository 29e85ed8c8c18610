package bench

import (
	"os"
	"path/filepath"
	"slices"
	"strings"
	"testing"
	"time"

	"github.com/tightspec/tightspec/core"
	"github.com/tightspec/tightspec/report/cost"
	"github.com/tightspec/tightspec/specfile"
)

func TestTimingIsTheMedianWithItsRange(t *testing.T) {
	const ms = time.Millisecond
	if got := *timingOf([]time.Duration{90 * ms, ms, 3 * ms}); got != (cost.Timing{Median: 3, Min: 1, Max: 90, Runs: 3}) {
		t.Errorf("got %v", got)
	}
	if got := timingOf([]time.Duration{4 * ms, 2 * ms}).Median; got != 3 || timingOf(nil) != nil {
		t.Errorf("got the median %v, and %v for no runs", got, timingOf(nil))
	}
}

func TestStride(t *testing.T) {
	items := []int{0, 1, 2, 3, 4, 5, 6, 7, 8, 9}
	for n, want := range map[int][]int{0: items, 1: {0}, 3: {0, 3, 6}, 5: {0, 2, 4, 6, 8}, 11: items} {
		if got := Stride(items, n); !slices.Equal(got, want) {
			t.Errorf("%d: got %v, want %v", n, got, want)
		}
	}
}

func TestLinesLeaveOutCommentsAndBlanks(t *testing.T) {
	for source, want := range map[string]int{
		"a\n\n  -- b\nc -- d\n": 2, "/- a\nb -/\nc": 1, "\"--\"\n\"/-\"\nx\n\"-/\"": 4, "'\"' -- \"\n-- \"": 1,
		"/- a /- b -/\nc -/\nd": 1, "/-- a\nb -/\nc": 1, "\"a\n-- b\n/- c\"\nd\n-- -/": 4, "«a--b»\n«/-»\nc -- -/": 3,
	} {
		if got := countLines(source); got != want {
			t.Errorf("%q: got %d, want %d", source, got, want)
		}
	}
}

const withHelpers = `function = "f (n : Nat) : Nat"
definitions = """
def shared (n : Nat) : Nat :=
  n + 1
-- Only the spec has this.
def own : Nat → Nat
| 0 => 1

| n + 1 => shared (own n)
/- a /- nested -/
  comment -/
def idle := 3
def scripted (n : Nat) : Nat :=
  n
"""
[ensures]
same = "result = own n"
[implementations]
plain = "shared n"
`

func TestHelpersAreThoseWrittenOnlyForTheProof(t *testing.T) {
	hashes := map[string]bool{}
	for _, source := range []string{withHelpers, "\ufeff" + strings.ReplaceAll(withHelpers, "\n", "\r\n")} {
		path := filepath.Join(t.TempDir(), "f.toml")
		if err := os.WriteFile(path, []byte(source), 0o644); err != nil {
			t.Fatal(err)
		}
		spec, errs := specfile.ReadFile(path)
		if errs != nil {
			t.Fatal(errs)
		}
		for script, want := range map[string]int{"": 3, "simp [scripted, shared] -- idle": 5} {
			if got := helperLines(spec, spec.Ensures(), script, spec.Implementations[0].Bodies); got != want {
				t.Errorf("with the script %q: got %d, want %d", script, got, want)
			}
		}
		hashes[Hashes([]Subject{SpecSubject(spec)})[path]] = true
	}
	if len(hashes) != 1 || hashes[""] {
		t.Errorf("got the hashes %v, want one", hashes)
	}
}

// Their proofs are scripts/lab's to check.
func TestTheTwentyAreWhole(t *testing.T) {
	list, _ := textOf("../specs/cost/README.md")
	paths, _ := filepath.Glob("../specs/cost/*.toml")
	paths = slices.DeleteFunc(paths, func(path string) bool { return filepath.Base(path) == RecordFile })
	if len(paths) != 20 {
		t.Fatalf("got %d specs", len(paths))
	}
	for _, path := range paths {
		spec, errs := specfile.ReadFile(path)
		if errs != nil {
			t.Fatal(errs)
		}
		m := &meter{spec: spec, options: Options{Repeats: 1}}
		m.runTests()
		repeats := core.Eq(spec.Functions[0].Result, spec.Implementations[0].Bodies[0])
		if !strings.Contains(list, "`"+strings.TrimSuffix(filepath.Base(path), ".toml")+"`") || m.Row.Tests == nil || m.Results != nil ||
			slices.ContainsFunc(spec.Ensures(), func(c core.Clause) bool { return core.Same(c.Term, repeats) }) {
			t.Errorf("%s is not on the list, lacks tests, fails one (%v), or repeats its implementation", path, m.Results)
		}
	}
}
