package audit

import (
	"context"
	"errors"
	"time"

	"github.com/tightspec/tightspec/lean"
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
// which they differ. The code is free to hang or crash the process.
func (f *File) Try(ctx context.Context, session lean.Session, allow []string) error {
	var open []*Replacement
	for i, r := range f.Replaced {
		if r.Code != "" && !r.IsOpaque && f.equation(r, allow) == "" {
			open = append(open, &f.Replaced[i])
		}
	}
	for len(open) > 0 {
		steps, err := search(ctx, session, open)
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
func search(ctx context.Context, session lean.Session, open []*Replacement) ([]trial, error) {
	request := trialRequest{Rounds: trialRounds, Clock: trialClock.Milliseconds()}
	for _, r := range open {
		request.Pairs = append(request.Pairs, pair{r.Function, r.Code})
	}
	steps, _, err := lean.Journal[trial](ctx, session, lean.Try, request, trialClock)
	if _, stopped := errors.AsType[*toolchain.Stopped](err); stopped {
		return steps, nil
	}
	return steps, err
}
