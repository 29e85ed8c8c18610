package certify_test

import (
	"fmt"
	"os"
	"path/filepath"
	"regexp"
	"slices"
	"strings"
	"testing"

	"github.com/tightspec/tightspec/core"
	"github.com/tightspec/tightspec/lean/certify"
	"github.com/tightspec/tightspec/lean/toolchain"
	"github.com/tightspec/tightspec/specfile"
	"github.com/tightspec/tightspec/sys/tools/toolstest"
	"github.com/tightspec/tightspec/verdict"
	"github.com/tightspec/tightspec/verdict/verdicttest"
)

func options(t *testing.T) certify.Options {
	return certify.Options{Lean: toolchain.New(toolchain.Options{Finder: toolstest.Finder(t)})}
}

func parse(t *testing.T, source string) *core.Spec {
	t.Helper()
	spec, errs := specfile.Read("spec.toml", []byte(source))
	if errs != nil {
		t.Fatal(errs)
	}
	return spec
}

func run(t *testing.T, spec *core.Spec, budget uint, results ...verdict.Result) *certify.Certification {
	t.Helper()
	o := options(t)
	o.Budget = budget
	for i, r := range results {
		results[i] = verdicttest.Under(spec).Judge(r.Draft())
	}
	c, err := certify.Spec(t.Context(), spec, results, o)
	if err != nil {
		t.Fatal(err)
	}
	return c
}

func wantVerdicts(t *testing.T, c *certify.Certification, want ...string) {
	t.Helper()
	for i, r := range c.Results {
		got := fmt.Sprint(r.Verdict(), " ", r.Basis())
		if r.Failed() {
			got += " failed"
		}
		if got != want[i] {
			t.Errorf("%s %s: got %s, want %s\n%s\n%s", r.Check, r.Subject, got, want[i], r.Message, strings.Join(r.Details, "\n"))
		}
	}
}

// Each file in testdata/ladder lists, as `# proves CHECK SUBJECT`, what the search alone has to prove.
func TestTheTactics(t *testing.T) {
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
			var results []verdict.Result
			for _, m := range regexp.MustCompile(`# proves (\S+) ?(.*)`).FindAllStringSubmatch(string(source), -1) {
				results = append(results, verdicttest.Made{Check: m[1], Subject: m[2], Verdict: verdict.Bounded, Bound: "up to 4"}.Result())
			}
			c := run(t, parse(t, string(source)), 0, results...)
			wantVerdicts(t, c, slices.Repeat([]string{"proved kernel"}, len(results))...)
			if c.Results[0].Bound() != "" {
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

func gap(spec *core.Spec, n, a, b int64) *verdict.Witness {
	return &verdict.Witness{Input: core.Bindings{{Var: spec.Only().Params[0], Value: core.IntOf(n)}},
		Results: []core.Value{core.IntOf(a), core.IntOf(b)}}
}

func TestAWrongVerdictIsTheToolsFailure(t *testing.T) {
	t.Parallel()
	spec := parse(t, half)
	wantVerdicts(t, run(t, spec, 8000,
		verdicttest.Made{Check: verdict.Determined, Verdict: verdict.Proved, Evidence: verdict.BySolver}.Result(),
		verdicttest.Made{Check: verdict.RejectsStubs, Verdict: verdict.Proved, Evidence: verdict.BySolver}.Result(),
		verdicttest.Made{Check: verdict.Conforms, Subject: "whole", Verdict: verdict.Proved, Evidence: verdict.BySolver}.Result(),
		verdicttest.Made{Check: verdict.Conforms, Subject: "exact", Verdict: verdict.Refuted, Evidence: verdict.ByReplay}.Result(),
		verdicttest.Made{Check: verdict.Conforms, Subject: "zero", Verdict: verdict.Proved, Evidence: verdict.BySolver}.Result(),
	), "unknown none failed", "unknown none", "unknown none failed", "unknown none failed", "proved kernel")

	// The verdict is right, and its witness is not: half 1 cannot be 1.
	wantVerdicts(t, run(t, spec, 8000,
		verdicttest.Made{Check: verdict.Determined, Verdict: verdict.Refuted, Evidence: verdict.ByReplay, Witness: gap(spec, 1, 0, 1)}.Result(),
	), "unknown none failed")
}

func TestWhatMustStayUnknown(t *testing.T) {
	t.Parallel()
	spec := parse(t, `function = "f (n : Nat) : Nat"
[ensures]
same = "result = n"
[implementations]
same = "n"
`)
	wantVerdicts(t, run(t, spec, 0, verdicttest.Made{Check: verdict.Determined, Moot: true}.Result(), verdicttest.Made{Check: verdict.RejectsStubs, Moot: true}.Result(),
		verdicttest.Made{Check: verdict.Realizable, Failed: true}.Result()), "unknown none", "unknown none", "unknown none failed")

	spec.Dropped = []core.Omission{{Name: "untranslated"}}
	wantVerdicts(t, run(t, spec, 0, verdicttest.Made{Check: verdict.Determined}.Result(), verdicttest.Made{Check: verdict.RejectsStubs}.Result(),
		verdicttest.Made{Check: verdict.Realizable}.Result(), verdicttest.Made{Check: verdict.Conforms, Subject: "same"}.Result(),
	), "proved kernel", "proved kernel", "unknown none", "unknown none")
}
