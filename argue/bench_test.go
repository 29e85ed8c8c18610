package argue

import (
	"syscall"
	"testing"
	"time"

	"github.com/tightspec/tightspec/core"
)

// BenchmarkRecheck gives the processor time of the window argument, solver included, and
// the share of it that a recheck takes after each step in turn is given a new condition.
func BenchmarkRecheck(b *testing.B) {
	window := example(b, "longest_window")
	var full, total, worst time.Duration
	edits := 0
	for b.Loop() {
		options := withSolver(b)
		timed := func(source string) (*Outcome, time.Duration) {
			begun := processorTime(b)
			o := argued(b, source, options)
			expect(b, o, core.Proved)
			return o, processorTime(b) - begun
		}
		o, spent := timed(window)
		full += spent
		for _, s := range o.Steps[:len(o.Steps)-1] {
			head := "why = \"" + s.Why + "\"\n"
			old, changed := head, head+"when = \"0 ≤ s.length\"\n"
			if s.When != nil {
				old, changed = head+"when = \"", head+"when = \"0 ≤ s.length ∧ "
			}
			_, spent := timed(edited(b, window, old, changed))
			total, worst, edits = total+spent, max(worst, spent), edits+1
		}
	}
	each := full.Seconds() / float64(b.N)
	b.ReportMetric(each, "full-s")
	b.ReportMetric(total.Seconds()/float64(edits)/each, "mean-recheck/full")
	b.ReportMetric(worst.Seconds()/each, "worst-recheck/full")
}

func processorTime(b *testing.B) (total time.Duration) {
	for _, who := range []int{syscall.RUSAGE_SELF, syscall.RUSAGE_CHILDREN} {
		var usage syscall.Rusage
		if err := syscall.Getrusage(who, &usage); err != nil {
			b.Fatal(err)
		}
		total += time.Duration(usage.Utime.Nano() + usage.Stime.Nano())
	}
	return total
}
