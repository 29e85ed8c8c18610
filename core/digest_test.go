package core_test

import (
	"path/filepath"
	"strings"
	"testing"

	"github.com/tightspec/tightspec/core"
	"github.com/tightspec/tightspec/specfile"
)

func TestDigestIsTheSameForEachReading(t *testing.T) {
	paths, _ := filepath.Glob("../specs/*.toml")
	if len(paths) == 0 {
		t.Fatal("found no specs")
	}
	for _, path := range paths {
		first, errs := specfile.ReadFile(path)
		if errs != nil {
			continue // one is an example of bad input
		}
		want := core.FingerprintOf(first).Sum
		core.WalkDeep(core.All(first.Closed()), func(d *core.Def) bool { d.Recursive(); return true }, func(core.Term) {})
		if second, _ := specfile.ReadFile(path); core.FingerprintOf(first).Sum != want || core.FingerprintOf(second).Sum != want {
			t.Errorf("%s: the digest changed", path)
		}
	}
}

func TestDigestSeesEachEdit(t *testing.T) {
	const source = `function = "f (a b : Nat) (xs : List Nat) : Nat"
requirement = "prose"
definitions = """
structure P where
  x : Nat := 1
def g (m n : Nat) : Nat := m - n + 100000000000000000000000 + ({} : P).x
"""
ensures.e = "result ≤ g a b + xs.length"
waive.determined = "why"`
	digest := func(source string) [32]byte {
		spec, errs := specfile.Read("spec.toml", []byte(source))
		if errs != nil {
			t.Fatal(errs)
		}
		return core.FingerprintOf(spec).Sum
	}
	for from, to := range map[string]string{"m - n": "n - m", "- n": "* n", "00 +": "01 +", ":= 1": ":= 2",
		"prose": "verse", "why": "how"} {
		if digest(source) == digest(strings.Replace(source, from, to, 1)) {
			t.Errorf("changing %q to %q leaves the digest", from, to)
		}
	}
}

func TestAFingerprintFollowsASpecThatMoves(t *testing.T) {
	const source = "function = \"f (a : Nat) : Nat\"\nensures.e = \"result ≤ 7 / a\"\n"
	of := func(path, source string) core.Fingerprint {
		spec, errs := specfile.Read(path, []byte(source))
		if errs != nil {
			t.Fatal(errs)
		}
		return core.FingerprintOf(spec)
	}
	first, moved := of("a.toml", source), of("a.toml", "\n\n"+source)
	if first.Sum != moved.Sum || first.Sum == of("b.toml", source).Sum {
		t.Fatal("want the sum to depend on the file, and not on the lines")
	}
	for i, pos := range first.Places {
		if pos.Line += 2; pos != moved.Places[i] {
			t.Errorf("place %d is %v, want %v", i, moved.Places[i], pos)
		}
	}
}
