package main

import (
	"fmt"
	"os"
	"os/exec"
	"path/filepath"
	"strings"
	"testing"

	"github.com/tightspec/tightspec/sys/tools/toolstest"
)

// BenchmarkGrowth sets large inputs beside small ones. Give it -benchtime 1x.
func BenchmarkGrowth(b *testing.B) {
	b.Setenv("TIGHTSPEC_LEAN", toolstest.Lean(b))
	check := func(name, head string, rows int, row func(int) string) footprint {
		path := filepath.Join(b.TempDir(), name)
		for i := range rows {
			head += row(i) + "\n"
		}
		must(b, os.WriteFile(path, []byte(head), 0o600))
		return checkAll(b, path, b.TempDir(), "-j", "1")
	}
	table := func(rows int) footprint {
		return check("table.toml", "function = 'f (x : Nat) : Nat'\n", rows, func(i int) string {
			return fmt.Sprintf("ensures.row%d = 'x = %d → result = %d'", i, i, 7*i%101)
		})
	}
	theorems := func(header string, rows int) footprint {
		return check("Many.lean", header, rows, func(i int) string {
			const pair = "def f%[1]d (x : Nat) := x + %[1]d\ntheorem t%[1]d (x : Nat) (h : 1 < x) : %[1]d < f%[1]d x := "
			return fmt.Sprintf(pair+"by unfold f%[1]d; omega", i)
		})
	}
	theorems("", 1) // so that our Lean program is compiled
	for b.Loop() {
		few := theorems("", 20)
		b.ReportMetric(table(500).over(table(50)), "500/50-clauses")
		b.ReportMetric(theorems("", 200).over(few), "200/20-theorems")
		b.ReportMetric(float64(theorems("module\npublic section\n", 20).peak)/float64(few.peak), "module/plain-memory")
	}
}

// BenchmarkProject builds and checks a copy of the Lake project in $PROJECT. It then changes the module
// at $MODULE, a path within that, as the sed script $EDIT says. Give it -benchtime 1x.
func BenchmarkProject(b *testing.B) {
	project, module, edit := os.Getenv("PROJECT"), os.Getenv("MODULE"), os.Getenv("EDIT")
	if project == "" || module == "" || edit == "" {
		b.Skip("it needs PROJECT, MODULE and EDIT")
	}
	lean := toolstest.Lean(b)
	b.Setenv("TIGHTSPEC_LEAN", lean)
	b.Setenv("PATH", filepath.Dir(lean)+":"+os.Getenv("PATH"))
	for b.Loop() {
		dir, results := b.TempDir(), b.TempDir()
		run := func(args ...string) footprint {
			cmd := exec.CommandContext(b.Context(), args[0], args[1:]...)
			cmd.Dir = dir
			if out, err := cmd.CombinedOutput(); err != nil {
				b.Fatalf("%s: %v\n%s", strings.Join(args, " "), err, out)
			}
			return footprint{processor: cmd.ProcessState.UserTime() + cmd.ProcessState.SystemTime()}
		}
		must(b, os.CopyFS(dir, os.DirFS(project)))
		must(b, os.RemoveAll(filepath.Join(dir, ".lake", "build")))
		build, first := run("lake", "build"), checkAll(b, dir, results, "-j", "1")
		shard := func(which string) float64 {
			return checkAll(b, dir, b.TempDir(), "-j", "1", "--shard", which).over(first)
		}
		b.ReportMetric(first.over(build), "check/build")
		b.ReportMetric(checkAll(b, dir, results, "-j", "1").over(first), "again/first")
		b.ReportMetric(max(shard("1/2"), shard("2/2")), "shard/first")
		run("sed", "-i.old", edit, module)
		run("lake", "build")
		b.ReportMetric(checkAll(b, dir, results, "-j", "1").over(first), "edited/first")
	}
}
