package main

import (
	"encoding/json"
	"os"
	"os/exec"
	"path/filepath"
	"slices"
	"strings"
	"testing"

	"github.com/tightspec/tightspec/report"
)

// A rule is one that spans all commands, with a file that tempts each to break it.
type rule struct {
	name, file string
	// broken reports whether a result is one that the rule forbids.
	broken func(report.Result) bool
	// says is in the output of check, which shows that the file is read as meant.
	says string
}

func holds(r report.Result) bool { return r.Verdict == report.Proved || r.Verdict == report.Bounded }

func among(r report.Result, checks ...string) bool { return slices.Contains(checks, r.Check) }

func rules() []rule {
	return []rule{
		{"clashing preconditions", "clash.toml", holds, "no input meets the preconditions"},
		{"preconditions that no small input meets", "far.toml", func(r report.Result) bool {
			return holds(r) && r.Evidence != "enumeration" || r.Verdict == report.Refuted && r.Check == "satisfiable"
		}, "a larger --bound may find one"},
		{"no function meets the spec", "unrealizable.toml", func(r report.Result) bool {
			return r.Verdict != report.Unknown && among(r, "determined", "rejects-stubs", "implied")
		}, "no function meets the spec"},
		{"a definition that may not end", "endless.toml", holds, "not shown to terminate"},
		{"a dropped clause", "Dropped.lean", func(r report.Result) bool {
			ofWholeSpec := r.Subject != "proved-theorems" // the dropped theorem is not among those
			return r.Verdict == report.Refuted && ofWholeSpec && among(r, "determined", "rejects-stubs", "mutant") ||
				holds(r) && r.Evidence != "kernel" && among(r, "realizable", "conforms")
		}, "could not be read"},
		{"an instantiation", "Generic.lean", func(r report.Result) bool {
			whole := r.Subject == "" && among(r, "determined", "rejects-stubs")
			return whole && holds(r) || r.Mutant != nil && r.Class == "equivalent"
		}, "pick"},
	}
}

// TestRules takes each rule through each command that gives verdicts on its kind of file.
func TestRules(t *testing.T) {
	variables := toolVariables(t)
	for _, rule := range rules() {
		path := filepath.Join("testdata", "rules", rule.file)
		commands := [][]string{{"check"}, {"suggest"}, {"mutate"}, {"compare", path}, {"bench", "--repeat", "1"}}
		if strings.HasSuffix(path, ".toml") {
			commands = append(commands, []string{"argue", "--no-lean"}, []string{"diverge", "--inputs", "50"})
		}
		for _, command := range commands {
			t.Run(rule.name+"/"+command[0], func(t *testing.T) {
				t.Parallel()
				run := exec.Command("tightspec", append(command, path, "--format", "json", "--timeout", "2")...)
				run.Env = slices.Concat(os.Environ(), variables, []string{"TIGHTSPEC_RESULTS=" + t.TempDir()})
				output, _ := run.Output() // the report says more than the exit code
				var rep report.Report
				must(t, json.Unmarshal(output, &rep))
				if rep.Exit(report.Unknown) == report.ExitFailed || len(rep.Results)+len(rep.Errors) == 0 {
					t.Fatalf("the command failed:\n%s", output)
				}
				if command[0] == "check" && !strings.Contains(string(output), rule.says) {
					t.Errorf("the report lacks %q:\n%s", rule.says, output)
				}
				for _, r := range rep.Results {
					if rule.broken(r) {
						t.Errorf("%s %s is %s by %s: %s", r.Check, r.Subject, r.Verdict, r.Evidence, r.Message)
					}
				}
			})
		}
	}
}
