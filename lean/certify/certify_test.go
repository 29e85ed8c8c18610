package certify_test

import (
	"fmt"
	"os"
	"path/filepath"
	"regexp"
	"slices"
	"strings"
	"testing"

	"github.com/tightspec/tightspec/check"
	"github.com/tightspec/tightspec/core"
	"github.com/tightspec/tightspec/lean/certify"
	"github.com/tightspec/tightspec/lean/toolchain"
	"github.com/tightspec/tightspec/syntax"
	"github.com/tightspec/tightspec/tools/toolstest"
)

func options(t *testing.T) certify.Options {
	return certify.Options{Lean: toolchain.New(toolchain.Options{Finder: toolstest.Finder(t)})}
}

func read(t *testing.T, source string) *core.Spec {
	t.Helper()
	spec, errs := syntax.Read("spec.toml", []byte(source))
	if errs != nil {
		t.Fatal(errs)
	}
	return spec
}

func run(t *testing.T, spec *core.Spec, budget uint, results ...check.Result) *certify.Certification {
	t.Helper()
	o := options(t)
	o.Budget = budget
	c, err := certify.Spec(t.Context(), spec, results, o)
	if err != nil {
		t.Fatal(err)
	}
	return c
}

func wantVerdicts(t *testing.T, c *certify.Certification, want ...string) {
	t.Helper()
	for i, r := range c.Results {
		got := fmt.Sprint(r.Verdict, " ", r.Evidence)
		if r.Failed {
			got += " failed"
		}
		if got != want[i] {
			t.Errorf("%s %s: got %s, want %s\n%s\n%s", r.Check, r.Subject, got, want[i], r.Message, strings.Join(r.Details, "\n"))
		}
	}
}

// Each file in testdata/ladder lists, as `# proves CHECK SUBJECT`, what the search alone has to prove.
func TestTheLadder(t *testing.T) {
	paths, err := filepath.Glob("testdata/ladder/*.toml")
	if len(paths) == 0 {
		t.Fatal("no specs: ", err)
	}
	for _, path := range paths {
		t.Run(filepath.Base(path), func(t *testing.T) {
			t.Parallel()
			source, err := os.ReadFile(path)
			if err != nil {
				t.Fatal(err)
			}
			var results []check.Result
			for _, m := range regexp.MustCompile(`# proves (\S+) ?(.*)`).FindAllStringSubmatch(string(source), -1) {
				results = append(results, check.Result{Check: m[1], Subject: m[2], Verdict: core.Bounded, Bound: "up to 4"})
			}
			c := run(t, read(t, string(source)), 0, results...)
			wantVerdicts(t, c, slices.Repeat([]string{"proved kernel"}, len(results))...)
			if c.Results[0].Bound != "" {
				t.Error("a proved result kept its bound")
			}
			if messages, err := options(t).Lean.Check(t.Context(), toolchain.File{Source: c.Certificate()}); messages != nil || err != nil {
				t.Errorf("plain lean says %v, %v of\n%s", messages, err, c.Certificate())
			}
		})
	}
}

const half = `function = "half (n : Nat) : Nat"
[ensures]
below = "2 * result ≤ n"
[implementations]
exact = "n / 2"
whole = "n"
zero = "0"
`

func gap(spec *core.Spec, n, a, b int64) *check.Witness {
	return &check.Witness{Input: core.Bindings{{Var: spec.Functions[0].Params[0], Value: core.IntOf(n)}},
		Results: []core.Value{core.IntOf(a), core.IntOf(b)}}
}

func TestAWrongVerdictIsTheToolsFailure(t *testing.T) {
	t.Parallel()
	spec := read(t, half)
	wantVerdicts(t, run(t, spec, 8000,
		check.Result{Check: check.Determined, Verdict: core.Proved, Evidence: core.BySolver},
		check.Result{Check: check.RejectsStubs, Verdict: core.Proved, Evidence: core.BySolver},
		check.Result{Check: check.Conforms, Subject: "whole", Verdict: core.Proved, Evidence: core.BySolver},
		check.Result{Check: check.Conforms, Subject: "exact", Verdict: core.Refuted, Evidence: core.ByReplay},
		check.Result{Check: check.Conforms, Subject: "zero", Verdict: core.Proved, Evidence: core.BySolver},
	), "unknown none failed", "unknown none", "unknown none failed", "unknown none failed", "proved kernel")

	// The verdict is right, and its witness is not: half 1 cannot be 1.
	wantVerdicts(t, run(t, spec, 8000,
		check.Result{Check: check.Determined, Verdict: core.Refuted, Evidence: core.ByReplay, Witness: gap(spec, 1, 0, 1)},
	), "unknown none failed")
}

func TestWhatMustStayUnknown(t *testing.T) {
	t.Parallel()
	spec := read(t, `function = "f (n : Nat) : Nat"
[ensures]
same = "result = n"
[implementations]
same = "n"
`)
	wantVerdicts(t, run(t, spec, 0, check.Result{Check: check.Determined, Moot: true}, check.Result{Check: check.RejectsStubs, Moot: true},
		check.Result{Check: check.Realizable, Failed: true}), "unknown none", "unknown none", "unknown none failed")

	spec.Dropped = []core.Omission{{Name: "untranslated"}}
	wantVerdicts(t, run(t, spec, 0, check.Result{Check: check.Determined}, check.Result{Check: check.RejectsStubs},
		check.Result{Check: check.Realizable}, check.Result{Check: check.Conforms, Subject: "same"},
	), "proved kernel", "proved kernel", "unknown none", "unknown none")
}
