package main

import (
	"encoding/json"
	"fmt"
	"os"
	"os/exec"
	"path/filepath"
	"runtime"
	"strconv"
	"strings"
	"syscall"
	"testing"
	"time"

	"github.com/tightspec/tightspec/report"
	"github.com/tightspec/tightspec/sys/tools/toolstest"
)

// BenchmarkScale checks 100 and 1,000 distinct specs of the refund's size with an
// empty cache, and the 1,000 again. Give it -benchtime 1x.
func BenchmarkScale(b *testing.B) {
	few, many := refunds(b, 100), refunds(b, 1000)
	for b.Loop() {
		results := b.TempDir()
		small, cold, warm := checkAll(b, few, b.TempDir()), checkAll(b, many, results), checkAll(b, many, results)
		if cold.results != 10*small.results || warm.results != cold.results {
			b.Fatalf("got %d, %d and %d results", small.results, cold.results, warm.results)
		}
		b.ReportMetric(cold.wall.Seconds(), "cold-s")
		b.ReportMetric(cold.processor.Seconds(), "cold-cpu-s")
		b.ReportMetric(float64(max(cold.peak, warm.peak))/1e6, "peak-MB")
		b.ReportMetric(cold.over(small), "1000/100")
		b.ReportMetric(warm.over(cold), "warm/cold")
	}
}

// refunds returns a folder of n specs, each with its own fee and threshold.
func refunds(b *testing.B, n int) string {
	source, err := os.ReadFile("../../specs/refund_guarantees.toml")
	dir := b.TempDir()
	for i := 0; i < n && err == nil; i++ {
		spec := strings.NewReplacer("499", strconv.Itoa(100+i), "5000", strconv.Itoa(3000+7*i)).Replace(string(source))
		err = os.WriteFile(filepath.Join(dir, fmt.Sprintf("refund_%04d.toml", i)), []byte(spec), 0o600)
	}
	if err != nil {
		b.Fatal(err)
	}
	return dir
}

type footprint struct {
	wall, processor time.Duration
	peak            int64 // bytes, of the largest process
	results         int
}

// over returns the ratio of the processor times.
func (f footprint) over(other footprint) float64 {
	return f.processor.Seconds() / other.processor.Seconds()
}

func checkAll(b *testing.B, path, results string, flags ...string) footprint {
	flags = append([]string{"check", path, "--format", "json", "--solver", toolstest.Z3(b)}, flags...)
	cmd := exec.CommandContext(b.Context(), "tightspec", flags...)
	cmd.Env = append(os.Environ(), "TIGHTSPEC_RESULTS="+results)
	start := time.Now()
	out, err := cmd.Output()
	wall, state := time.Since(start), cmd.ProcessState
	var rep report.Report
	if json.Unmarshal(out, &rep) != nil || len(rep.Results) == 0 || len(rep.Errors) > 0 {
		b.Fatalf("got %v and %v, want a report with results", err, rep.Errors)
	}
	peak := state.SysUsage().(*syscall.Rusage).Maxrss
	if runtime.GOOS == "linux" {
		peak *= 1024
	}
	return footprint{wall, state.UserTime() + state.SystemTime(), peak, len(rep.Results)}
}
