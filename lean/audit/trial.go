package audit

import (
	"cmp"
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
	Generic      bool   // another file may have other instances to try it on
}

// isFinal reports whether a trial in another file would add nothing.
func (t trial) isFinal() bool { return t.Defined != "" || t.Input == "" && t.Agreed > 0 && !t.Generic }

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

// Dockets returns the next trials of the replacements that are not proved equal to their functions, or none once all
// are done. Each goes to the first file that rests on it, and to the others only if that trial is not final.
func Dockets(files []Audited, allow []string) (dockets []Docket) {
	type subject struct {
		identity
		pair
	}
	first := map[subject]*Replacement{}
	for _, f := range files {
		docket := Docket{Session: f.Session}
		for i := range f.File.Replaced {
			r := &f.File.Replaced[i]
			if r.Code == "" || r.IsOpaque || f.File.equation(*r, allow) != "" {
				continue
			}
			id := subject{identify(f.Session.File.Path, r.Name, r.describe()), pair{r.Function, r.Code}}
			lead := cmp.Or(first[id], r)
			first[id] = lead
			if !r.docketed && (lead == r || lead.docketed && !lead.trial.isFinal()) {
				docket.open = append(docket.open, r)
			}
		}
		if docket.open != nil {
			dockets = append(dockets, docket)
		}
	}
	for _, docket := range dockets {
		for _, r := range docket.open {
			r.docketed = true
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
