// Package parallel shares a limited number of jobs among all that a run does.
package parallel

import (
	"context"
	"fmt"
	"runtime/debug"

	"golang.org/x/sync/errgroup"
	"golang.org/x/sync/semaphore"
)

// Each calls work for 0 to n - 1, each call holding one of slots; with nil, one
// at a time. No call is left out for a deadline, so that each gives its own
// answer. The error is the first panic.
func Each(slots *semaphore.Weighted, n int, work func(int)) error {
	if slots == nil {
		slots = semaphore.NewWeighted(1)
	}
	var group errgroup.Group
	for i := range n {
		_ = slots.Acquire(context.Background(), 1) // only a context can make it fail
		group.Go(func() (err error) {
			defer slots.Release(1)
			defer func() {
				if cause := recover(); cause != nil {
					err = fmt.Errorf("%v\n%s", cause, debug.Stack())
				}
			}()
			work(i)
			return nil
		})
	}
	return group.Wait()
}
