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

// Audited is the audit of a file, with the session in which more can be asked.
type Audited struct {
	File    *File
	Session lean.Session
}

// A Docket has the replacements that are to be tried in one file.
type Docket struct {
	Session lean.Session
	open    []*Replacement
}

// Dockets gives each replacement that is not proved equal to its function to the first file that rests on it.
// Distinct keeps the result of that file.
func Dockets(files []Audited, allow []string) (dockets []Docket) {
	type trying struct {
		identity
		pair
	}
	given := map[trying]bool{}
	for _, f := range files {
		docket := Docket{Session: f.Session}
		for i, r := range f.File.Replaced {
			id := trying{identify(f.Session.File.Path, r.Name, r.describe()), pair{r.Function, r.Code}}
			if r.Code != "" && !r.IsOpaque && !given[id] && f.File.equation(r, allow) == "" {
				given[id], docket.open = true, append(docket.open, &f.File.Replaced[i])
			}
		}
		if docket.open != nil {
			dockets = append(dockets, docket)
		}
	}
	return dockets
}

// Try runs each replacement in search of an input on which it differs from its function, and records
// the outcome in the audit. The code is free to hang or crash the process.
func (d Docket) Try(ctx context.Context) error {
	for open := d.open; len(open) > 0; {
		steps, err := search(ctx, d.Session, open)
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
