package main

import (
	"os"
	"os/exec"
	"path/filepath"
	"regexp"
	"strings"
	"testing"

	"github.com/tightspec/tightspec/tools/toolstest"
)

// Each example is a file, then a command on it with part of what that prints.
func TestReadmeExamples(t *testing.T) {
	readme, err := os.ReadFile("../../README.md")
	if err != nil {
		t.Fatal(err)
	}
	examples := regexp.MustCompile("(?s)```(?:toml|lean)\n(.*?)```\n\n```\n\\$ tightspec check (\\S+)\n(.*?)```").FindAllStringSubmatch(string(readme), -1)
	if len(examples) < 2 {
		t.Fatalf("found %d examples, want one for TOML and one for Lean", len(examples))
	}
	for _, example := range examples {
		source, name, want := example[1], example[2], example[3]
		dir := t.TempDir()
		if err := os.WriteFile(filepath.Join(dir, name), []byte(source), 0o600); err != nil {
			t.Fatal(err)
		}
		cmd := exec.CommandContext(t.Context(), "tightspec", "check", name, "--solver", toolstest.Z3(t), "--lean", toolstest.Lean(t))
		cmd.Dir = dir
		if out, _ := cmd.CombinedOutput(); !strings.Contains(string(out), want) || cmd.ProcessState.ExitCode() != 1 {
			t.Errorf("%s: exit %d, want 1 and\n%s\nin\n%s", name, cmd.ProcessState.ExitCode(), want, out)
		}
	}
}
