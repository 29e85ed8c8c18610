package argue

import (
	"testing"
	"time"

	"github.com/tightspec/tightspec/sys/tools/toolstest"
	"github.com/tightspec/tightspec/verdict"
)

// BenchmarkRecheck gives the processor time of the window argument, solver included, and
// the share of it that a recheck takes: after a reason is reworded, and after each step in
// turn is given a new condition, which changes the obligations of all that use it too.
func BenchmarkRecheck(b *testing.B) {
	window := example(b, "longest_window")
	var full, reworded time.Duration
	byStep := map[string]time.Duration{}
	for b.Loop() {
		options := withSolver(b)
		timed := func(source string) (*Outcome, time.Duration) {
			begun := toolstest.ProcessorTime(b)
			o := argued(b, source, options)
			options.Decide.Solver.Close() // a process that lives on is not counted
			expect(b, o, verdict.Proved)
			return o, toolstest.ProcessorTime(b) - begun
		}
		o, spent := timed(window)
		full += spent
		_, spent = timed(edited(b, window, "why = \"", "why = \"plainly, "))
		reworded += spent
		for _, s := range o.Steps[:len(o.Steps)-1] {
			head := "why = \"" + s.Why + "\"\n"
			old, changed := head, head+"when = \"0 ≤ s.length\"\n"
			if s.When != nil {
				old, changed = head+"when = \"", head+"when = \"0 ≤ s.length ∧ "
			}
			_, spent := timed(edited(b, window, old, changed))
			byStep[s.Name] += spent
		}
	}
	var total, worst time.Duration
	for _, spent := range byStep {
		total, worst = total+spent, max(worst, spent)
	}
	b.ReportMetric(full.Seconds()/float64(b.N), "full-s")
	b.ReportMetric(reworded.Seconds()/full.Seconds(), "reworded/full")
	b.ReportMetric(total.Seconds()/float64(len(byStep))/full.Seconds(), "mean-recheck/full")
	b.ReportMetric(worst.Seconds()/full.Seconds(), "worst-recheck/full")
}
