package lean

import (
	"context"
	"sync"
)

// A Reach is how much of a file the answers to some questions depend on.
type Reach int

// The reaches. Each includes those before it.
const (
	// Asked is the statements and the definitions that were asked about.
	Asked Reach = iota
	// Declared is all that the file declares, since tactics draw on that.
	Declared
	// Written is its whole text, with the proofs.
	Written
	// Chance is the clock or the machine too.
	Chance
)

// A Trail records the reach of the questions that are asked under a context.
type Trail struct {
	mu    sync.Mutex
	reach Reach
}

type trailKey struct{}

// WithTrail returns a context whose questions are recorded in t.
func WithTrail(ctx context.Context, t *Trail) context.Context {
	return context.WithValue(ctx, trailKey{}, t)
}

// TrailOf returns the trail of a context, or nil.
func TrailOf(ctx context.Context) *Trail {
	t, _ := ctx.Value(trailKey{}).(*Trail)
	return t
}

// Extend records a reach. A nil Trail records nothing.
func (t *Trail) Extend(reach Reach) {
	if t != nil {
		t.mu.Lock()
		defer t.mu.Unlock()
		t.reach = max(t.reach, reach)
	}
}

// Reach returns the greatest so far.
func (t *Trail) Reach() Reach {
	t.mu.Lock()
	defer t.mu.Unlock()
	return t.reach
}

// reach returns what the answer to such a question depends on, or the error in its place.
func (v Verb) reach(err error) Reach {
	switch {
	case err != nil:
		return Chance
	case v == Review:
		return Asked
	case v == Search || v == Gap || v == Try:
		return Declared
	}
	return Written
}
