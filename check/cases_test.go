package check_test

import (
	"os"
	"path/filepath"
	"regexp"
	"slices"
	"strings"
	"testing"

	"github.com/tightspec/tightspec/check"
	"github.com/tightspec/tightspec/decide"
	"github.com/tightspec/tightspec/smt"
	"github.com/tightspec/tightspec/specfile"
	"github.com/tightspec/tightspec/sys/tools/toolstest"
	"github.com/tightspec/tightspec/verdict"
)

func withSolver(t testing.TB, path string) check.Options {
	t.Helper()
	solver, err := smt.Open(t.Context(), path)
	if err != nil {
		t.Fatal(err)
	}
	return check.Options{Decide: decide.Options{Solver: solver}}
}

func withZ3(t testing.TB) check.Options { return withSolver(t, toolstest.Z3(t)) }

// A want is a comment in a spec file: # want CHECK [SUBJECT]: VERDICT[|VERDICT...].
var wantLine = regexp.MustCompile(`(?m)^# want ([\w-]+)(?: (\S+))?: (\S+)$`)

// refusals has part of the reason for each file that wants exit 2.
var refusals = map[string]string{
	"trap_endless_definition.toml":      "spin is not shown to terminate: recurse on a part of a parameter",
	"measure_that_stalls.toml":          "on n = 1000000 it calls itself, and the measure n does not fall",
	"generic_measure_fails_at_nat.toml": "on x = 0, n = 0 it calls itself, and the measure n does not fall",
	"up_to_not_transitive.toml":         "up_to is not an equivalence: it is not transitive",
	"up_to_everything.toml":             "up_to equates all results",
}

func worst(results []verdict.Result, name, subject string) string {
	for _, v := range []verdict.Verdict{verdict.Refuted, verdict.Unknown, verdict.Bounded, verdict.Proved} {
		if slices.ContainsFunc(results, func(r verdict.Result) bool {
			return r.Check == name && (subject == "" || r.Subject == subject) && r.Verdict() == v
		}) {
			return v.String()
		}
	}
	return "nothing"
}

// runCases compares each file with its wants. Unless complete, a verdict may fall short, but not be wrong.
func runCases(t *testing.T, pattern string, options check.Options, complete bool) {
	paths, err := filepath.Glob(pattern)
	if err != nil || len(paths) == 0 {
		t.Fatalf("no file matches %s: %v", pattern, err)
	}
	for _, path := range paths {
		t.Run(filepath.Base(path), func(t *testing.T) {
			t.Parallel()
			source, err := os.ReadFile(path)
			if err != nil {
				t.Fatal(err)
			}
			wants := wantLine.FindAllStringSubmatch(string(source), -1)
			if len(wants) == 0 {
				t.Fatal("the file has no want comment")
			}
			options := options
			for _, want := range wants {
				options.Only = append(options.Only, want[1])
			}
			spec, errs := specfile.Read(path, source)
			var results []verdict.Result
			if len(errs) == 0 {
				results, errs = check.Run(t.Context(), spec, options)
			}
			if refused := strings.Contains(string(source), "# want exit: 2"); refused != (len(errs) > 0) && (complete || !refused) {
				t.Fatalf("errors: %v; want some: %v", errs, refused)
			}
			if complete && len(errs) > 0 {
				if want, ok := refusals[filepath.Base(path)]; !ok || !strings.Contains(errs[0].Message, want) {
					t.Errorf("refused with %q, want %q", errs[0].Message, want)
				}
			}
			for _, r := range results {
				if r.Failed() || (r.Bound() != "") != (r.Verdict() == verdict.Bounded) || (r.Basis() == verdict.NoBasis) != (r.Verdict() == verdict.Unknown) {
					t.Errorf("ill-formed or failed result: %+v", r)
				}
			}
			for _, want := range wants {
				got := worst(results, want[1], want[2])
				if want[1] != "exit" && !slices.Contains(strings.Split(want[3], "|"), got) && (complete || got == "proved" || got == "refuted") {
					t.Errorf("%s %s: got %s, want %s", want[1], want[2], got, want[3])
				}
			}
		})
	}
}

func TestExampleLibrary(t *testing.T) {
	t.Parallel()
	runCases(t, "../specs/*.toml", withZ3(t), true)
}

func TestKnownBugsAreRefuted(t *testing.T) {
	t.Parallel()
	runCases(t, "../specs/bugs/*.toml", withZ3(t), true)
}

func TestCasesOfEachKind(t *testing.T) {
	t.Parallel()
	runCases(t, "testdata/*.toml", withZ3(t), true)
}

func TestNothingIsWrongWithCVC5(t *testing.T) {
	t.Parallel()
	options := withSolver(t, toolstest.CVC5(t))
	options.Decide.Timeout = decide.DefaultTimeout / 5
	runCases(t, "../specs/*.toml", options, false)
}

func TestNothingIsWrongWithoutASolver(t *testing.T) {
	t.Parallel()
	runCases(t, "../specs/*.toml", check.Options{}, false)
}
