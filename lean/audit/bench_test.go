package audit_test

import (
	"os"
	"path/filepath"
	"testing"
	"time"

	"github.com/tightspec/tightspec/sys/proc"
	"github.com/tightspec/tightspec/sys/tools/toolstest"
)

// BenchmarkAudit compares the audit with lean followed by leanchecker, on each
// file that AUDIT_FILES matches, or else on this package's own.
func BenchmarkAudit(b *testing.B) {
	pattern := os.Getenv("AUDIT_FILES")
	if pattern == "" {
		pattern = "testdata/*.lean"
	}
	files, err := filepath.Glob(pattern)
	if err != nil || files == nil {
		b.Fatalf("%s matches no file: %v", pattern, err)
	}
	run(b, files[0]) // compiles the program, which a user pays for once
	var ours, theirs cost
	for b.Loop() {
		for _, file := range files {
			ours.add(b, func() { run(b, file) })
			theirs.add(b, func() { leanAndChecker(b, file) })
		}
	}
	b.ReportMetric(ours.processor.Seconds()/float64(b.N), "audit-cpu-s")
	b.ReportMetric(theirs.processor.Seconds()/float64(b.N), "lean+checker-cpu-s")
	b.ReportMetric(ours.processor.Seconds()/theirs.processor.Seconds(), "cpu-ratio")
	b.ReportMetric(ours.wall.Seconds()/theirs.wall.Seconds(), "wall-ratio")
}

func leanAndChecker(b *testing.B, file string) {
	lean, dir := toolstest.Lean(b), b.TempDir()
	bin := filepath.Dir(lean)
	compile := []string{"--root", filepath.Dir(file), "-o", filepath.Join(dir, "Subject.olean"), file}
	if _, err := proc.Succeed(b.Context(), proc.Command{Path: lean, Args: compile}); err != nil {
		b.Fatal(err)
	}
	// It fails on a fake, which is its job.
	_, err := proc.Run(b.Context(), proc.Command{
		Path: filepath.Join(bin, "leanchecker"), Args: []string{"Subject"},
		Env: []string{"LEAN_PATH=" + dir, "LEAN_SYSROOT=" + filepath.Dir(bin)},
	})
	if err != nil {
		b.Fatal(err)
	}
}

type cost struct{ wall, processor time.Duration }

func (c *cost) add(b *testing.B, work func()) {
	start, before := time.Now(), toolstest.ProcessorTime(b)
	work()
	c.wall += time.Since(start)
	c.processor += toolstest.ProcessorTime(b) - before
}
