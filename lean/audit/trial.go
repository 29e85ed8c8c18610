package audit

import (
	"context"
	"encoding/json"
	"errors"
	"strings"
	"time"

	"github.com/tightspec/tightspec/lean/toolchain"
)

const (
	trialRounds = 200              // inputs drawn for one replacement
	trialClock  = 10 * time.Second // for one input
)

// A trialRequest is Tightspec.Trial.Request.
type trialRequest struct {
	Pairs  []pair `json:"pairs"`
	Rounds int    `json:"rounds"`
	Clock  int64  `json:"clock"`
}

type pair struct {
	Function string `json:"function"`
	Code     string `json:"code"`
}

// A trial is how far the search for a difference has come: Tightspec.Trial.Step.
type trial struct {
	Pair, Agreed int
	Input        string // the call last begun; empty once the search has ended with no difference
	Defined, Ran string // the values, where they differ
}

// Try runs each replacement that is not proved equal to its function, in search of an input on
// which they differ. That takes a further Lean process, which the code is free to hang or crash.
func (f *File) Try(ctx context.Context, runner *toolchain.Runner, source toolchain.File, allow []string) error {
	var open []*Replacement
	for i, r := range f.Replaced {
		if r.Code != "" && !r.IsOpaque && f.equation(r, allow) == "" {
			open = append(open, &f.Replaced[i])
		}
	}
	for len(open) > 0 {
		steps, err := search(ctx, runner, source, open)
		if err != nil || len(steps) == 0 {
			return err
		}
		for _, step := range steps {
			open[step.Pair].trial = step
		}
		open = open[steps[len(steps)-1].Pair+1:]
	}
	return nil
}

// search returns the journal of one process, however that ended.
func search(ctx context.Context, runner *toolchain.Runner, file toolchain.File, open []*Replacement) ([]trial, error) {
	request := trialRequest{Rounds: trialRounds, Clock: trialClock.Milliseconds()}
	for _, r := range open {
		request.Pairs = append(request.Pairs, pair{r.Function, r.Code})
	}
	var journal string
	_, err := runner.Run(ctx, toolchain.Base().With(sources, "TightspecTrial"), file, request, &journal)
	if stopped, ok := errors.AsType[*toolchain.Stopped](err); ok {
		journal, err = string(stopped.Journal), nil
	}
	var steps []trial
	for line := range strings.Lines(journal) {
		var step trial
		if json.Unmarshal([]byte(line), &step) == nil { // a crash may cut the last line short
			steps = append(steps, step)
		}
	}
	return steps, err
}
