package report

import (
	"fmt"
	"io"
	"time"

	"github.com/schollz/progressbar/v3"

	"github.com/tightspec/tightspec/core/words"
)

// A Progress shows how far a run is, and erases itself at the end. It is safe
// for parallel use, and a nil one shows nothing.
type Progress struct {
	w   io.Writer
	bar *progressbar.ProgressBar
}

// NewProgress returns a Progress on w, or nil if w is no terminal.
func NewProgress(w io.Writer) *Progress {
	if !IsTerminal(w) {
		return nil
	}
	return &Progress{w: w}
}

// Start shows a stage of so many steps, until the call of finish. Stages do not overlap.
func (p *Progress) Start(stage string, steps int) (finish func()) {
	if p == nil || steps == 0 {
		return func() {}
	}
	p.bar = progressbar.NewOptions(steps,
		progressbar.OptionSetWriter(p.w), progressbar.OptionSetDescription(stage),
		progressbar.OptionSetWidth(30), progressbar.OptionShowCount(), progressbar.OptionSetPredictTime(true),
		progressbar.OptionThrottle(50*time.Millisecond), progressbar.OptionSetRenderBlankState(true),
		progressbar.OptionClearOnFinish())
	return func() { _ = p.bar.Finish() } // a bar that cannot be drawn harms nothing
}

// Say shows a line that stays, in the place of the stage's bar. The bar goes on below it.
func (p *Progress) Say(line string) {
	if p != nil {
		fmt.Fprintf(p.w, "\r\x1b[K%s\n", Plain(line))
	}
}

// Found says a line for each finding among results, ahead of the report.
func (p *Progress) Found(results []Result) {
	for _, r := range results {
		if r.Verdict == Refuted && r.Waived == "" && !r.Advisory {
			p.Say(fmt.Sprintf("%s: %s: %s", r.Place, r.Check, words.FirstLine(r.Message)))
		}
	}
}

// Step records that one step of the stage is done.
func (p *Progress) Step() {
	if p != nil && p.bar != nil {
		_ = p.bar.Add(1)
	}
}
