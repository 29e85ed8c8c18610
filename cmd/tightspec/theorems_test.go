package main

import (
	"encoding/json"
	"fmt"
	"os"
	"os/exec"
	"path/filepath"
	"regexp"
	"slices"
	"strings"
	"testing"

	"github.com/tightspec/tightspec/report"
)

// wanted is a line `-- CHECK SUBJECT: STANDING` or `-- CHECK SUBJECT: STANDING: part of its text`.
var wanted = regexp.MustCompile(`(?m)^-- ([a-z-]+) (\S+): (fault|advice|proved|open|nothing)(?:: (.*))?$`)

func standingOf(r report.Result) string {
	switch {
	case r.Verdict == report.Refuted && r.Advisory:
		return "advice"
	case r.Verdict == report.Refuted:
		return "fault"
	case r.Verdict == report.Proved:
		return "proved"
	}
	return "open"
}

// TestTheorems holds each file to its comments. A finding that no comment wants fails, so the rest are near misses.
func TestTheorems(t *testing.T) {
	variables := toolVariables(t)
	paths, _ := filepath.Glob("testdata/theorems/*.lean")
	if paths == nil {
		t.Fatal("found no file")
	}
	for _, path := range paths {
		t.Run(filepath.Base(path), func(t *testing.T) {
			t.Parallel()
			source, err := os.ReadFile(path)
			must(t, err)
			const ofFunctions = "axiom-clean,determined,rejects-stubs,realizable,conforms,reachable"
			run := exec.Command("tightspec", "check", path, "--format", "json", "--skip", ofFunctions)
			run.Env = slices.Concat(os.Environ(), variables, []string{"TIGHTSPEC_RESULTS=" + t.TempDir()})
			output, _ := run.Output() // the report says more than the exit code
			var rep report.Report
			must(t, json.Unmarshal(output, &rep))
			if len(rep.Errors) > 0 {
				t.Fatal(rep.Errors)
			}
			results := map[string]report.Result{}
			for _, r := range rep.Results {
				title := r.Check + " " + r.Subject
				if _, twice := results[title]; twice || r.ToolFailed {
					t.Errorf("%s is given twice, or failed: %s", title, r.Message)
				}
				results[title] = r
			}
			for _, want := range wanted.FindAllStringSubmatch(string(source), -1) {
				got, text := "nothing", ""
				if r, ok := results[want[1]+" "+want[2]]; ok {
					got, text = standingOf(r), fmt.Sprint(r.Message, r.Details)
				}
				if got != want[3] || !strings.Contains(text, want[4]) {
					t.Errorf("%s\n   got %s: %s", want[0], got, text)
				}
				delete(results, want[1]+" "+want[2])
			}
			for title, r := range results {
				if r.Verdict == report.Refuted {
					t.Errorf("%s is refuted: %s %v", title, r.Message, r.Details)
				}
			}
		})
	}
}
