package diverge

import (
	"context"
	"slices"
	"time"

	"github.com/tightspec/tightspec/analyze/code/runner"
	"github.com/tightspec/tightspec/core"
	"github.com/tightspec/tightspec/core/eval"
)

// An implementation is a body in the spec language, or else has a runner.
type implementation struct {
	Implementation
	body   core.Term
	text   string
	runner *runner.Runner

	// retries says that a call which passes a limit is made again, with more time.
	retries bool
	// vetted says that an earlier search found it to answer the same in a fresh process, and to break no law.
	vetted bool

	// What calls that cost a process have taught.
	timedOut bool
	stop     *stop          // the first call that was stopped twice, or else the first that was stopped once
	strikes  map[uint64]int // by the class of the input
	wasted   time.Duration
	lost     error // it could not be started again
}

// A stop is a call that passed a limit, and what came of making it again.
type stop struct {
	input         core.Bindings
	first, second runner.Outcome
}

// hangs reports whether some call was stopped twice.
func (impl *implementation) hangs() bool {
	return impl.stop != nil && impl.stop.second.Kind == runner.Stopped
}

// A manner says how to treat inputs that may cost a process.
type manner struct {
	// class, if not nil, lets an implementation skip inputs like those that
	// have cost it a process twice, and all inputs once it has wasted allowance.
	class     func(core.Bindings) uint64
	allowance time.Duration
	// hurried shortens the time-out of an implementation that has already used a whole one.
	hurried bool
	// without are the implementations that are not called.
	without []*implementation
}

const (
	maxStrikes = 2
	haste      = 20
	// A second try has so many times the time-out, and no less than leastPatience.
	patience      = 5
	leastPatience = 5 * time.Second
)

// call returns an outcome for each input.
func (impl *implementation) call(ctx context.Context, inputs []core.Bindings, m manner) []runner.Outcome {
	outcomes := make([]runner.Outcome, len(inputs))
	if slices.Contains(m.without, impl) {
		return outcomes
	} else if impl.body != nil {
		for i := 0; i < len(inputs) && ctx.Err() == nil; i++ {
			outcomes[i] = impl.evaluate(inputs[i], m)
		}
		return outcomes
	}
	for next := 0; next < len(inputs) && impl.lost == nil && ctx.Err() == nil; {
		var places []int
		var batch []core.Bindings
		for i := next; i < len(inputs); i++ {
			if !impl.avoids(inputs[i], m) {
				places, batch = append(places, i), append(batch, inputs[i])
			}
		}
		if batch == nil {
			break
		}
		start := time.Now()
		got, err := impl.callBatch(ctx, batch, m)
		if err != nil {
			impl.lost = err
			break
		}
		for i, outcome := range got {
			outcomes[places[i]], next = outcome, places[i]+1
		}
		if last := len(got) - 1; got[last].Costly() {
			impl.strike(batch[last], got[last], m, time.Since(start))
		}
	}
	return outcomes
}

// callBatch is Runner.Call, with a second try for a call that is stopped.
func (impl *implementation) callBatch(ctx context.Context, batch []core.Bindings, m manner) ([]runner.Outcome, error) {
	limit := impl.runner.Timeout()
	if m.hurried && impl.timedOut {
		limit /= haste
	}
	got, err := impl.runner.Call(ctx, batch, limit)
	last := len(got) - 1
	if err != nil || got[last].Kind != runner.Stopped || !impl.retries || impl.hangs() {
		return got, err
	}
	again, err := impl.runner.Call(ctx, batch[last:last+1], max(patience*limit, leastPatience))
	if err != nil {
		return nil, err
	}
	if impl.stop == nil || again[0].Kind == runner.Stopped {
		impl.stop = &stop{batch[last], got[last], again[0]}
	}
	got[last] = again[0]
	got[last].Retried = true
	return got, nil
}

func (impl *implementation) evaluate(input core.Bindings, m manner) runner.Outcome {
	if impl.avoids(input, m) {
		return runner.Outcome{}
	}
	start := time.Now()
	v, err := eval.Run(impl.body, input)
	if err == nil {
		return runner.Outcome{Kind: runner.Returned, Value: v}
	}
	stuck := runner.Outcome{Kind: runner.Stopped, Reason: err.Error()}
	impl.strike(input, stuck, m, time.Since(start))
	return stuck
}

func (impl *implementation) avoids(input core.Bindings, m manner) bool {
	if m.class == nil || impl.wasted == 0 {
		return false
	}
	return impl.wasted > m.allowance || impl.strikes[m.class(input)] >= maxStrikes
}

func (impl *implementation) strike(input core.Bindings, outcome runner.Outcome, m manner, cost time.Duration) {
	impl.timedOut = impl.timedOut || outcome.Kind == runner.Stopped
	if m.class == nil {
		return
	}
	if impl.strikes == nil {
		impl.strikes = map[uint64]int{}
	}
	if outcome.Fatal() {
		impl.strikes[m.class(input)]++
	}
	impl.wasted += cost
}

func (impl *implementation) guesses() []string {
	if impl.runner == nil {
		return nil
	}
	return impl.runner.Guesses
}

func (impl *implementation) reset() {
	if impl.runner != nil {
		impl.runner.Reset()
	}
}

func (impl *implementation) close() {
	if impl.runner != nil {
		impl.runner.Close()
	}
}
