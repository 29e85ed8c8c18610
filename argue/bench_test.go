package argue

import (
	"testing"
	"time"

	"github.com/tightspec/tightspec/core"
	"github.com/tightspec/tightspec/tools/toolstest"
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
			begun := toolstest.ProcessorTime(b)
			o := argued(b, source, options)
			expect(b, o, core.Proved)
			return o, toolstest.ProcessorTime(b) - begun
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
