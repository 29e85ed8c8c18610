package read_test

import (
	"os"
	"path/filepath"
	"regexp"
	"slices"
	"strings"
	"testing"

	"github.com/tightspec/tightspec/check"
	"github.com/tightspec/tightspec/decide"
	"github.com/tightspec/tightspec/lean/read"
	"github.com/tightspec/tightspec/smt"
	"github.com/tightspec/tightspec/sys/tools/toolstest"
	"github.com/tightspec/tightspec/verdict"
)

func run(t *testing.T, target *read.Target, only ...string) []verdict.Result {
	t.Helper()
	solver, err := smt.Open(t.Context(), toolstest.Z3(t))
	if err != nil {
		t.Fatal(err)
	}
	options := decide.Options{Solver: solver, Timeout: decide.DefaultTimeout, Bound: decide.DefaultBound}
	results, errs := check.Run(t.Context(), target.Spec, check.Options{Decide: options, Only: only})
	if errs != nil {
		t.Fatal(errs)
	}
	return results
}

// TestVerdicts holds each file to its lines `-- want CHECK NAME: VERDICT|VERDICT`.
// NAME is a function, a subject, or FUNCTION/SUBJECT; without it, any will do.
func TestVerdicts(t *testing.T) {
	t.Parallel()
	paths, _ := filepath.Glob("testdata/verdicts/*.lean")
	if paths == nil {
		t.Fatal("found no file")
	}
	for _, path := range paths {
		t.Run(filepath.Base(path), func(t *testing.T) {
			t.Parallel()
			source, err := os.ReadFile(path)
			wants := regexp.MustCompile(`(?m)^-- want ([a-z-]+) ?(\S*): ([a-z|]+)$`).FindAllStringSubmatch(string(source), -1)
			if wants == nil {
				t.Fatal("found nothing wanted", err)
			}
			var checks []string
			for _, want := range wants {
				checks = append(checks, want[1])
			}
			file, outcome := load(t, path)
			results := file.Audits()
			for _, target := range outcome.Targets {
				results = append(results, run(t, target, checks...)...)
			}
			for _, want := range wants {
				i := slices.IndexFunc(results, func(r verdict.Result) bool {
					return r.Check == want[1] && slices.Contains([]string{"", r.Function, r.Subject, r.Function + "/" + r.Subject}, want[2])
				})
				if i < 0 {
					t.Errorf("%s: no such result; notes: %s", want[0], notesOn(outcome, strings.Trim(want[2], "/")))
				} else if r := results[i]; r.Failed() || !slices.Contains(strings.Split(want[3], "|"), r.Verdict().String()) {
					t.Errorf("%s: got %s: %s %v", want[0], r.Verdict(), r.Message, r.Details)
				}
			}
		})
	}
}
