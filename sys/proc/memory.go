package proc

import (
	"context"
	"fmt"
	"os"
	"runtime"
	"strconv"
	"time"
)

// watchMemory stops a run once its process holds more than limit bytes. A
// limit on address space would not do: Lean reserves far more than it uses.
func watchMemory(ctx context.Context, pid int, limit int64, stop context.CancelCauseFunc) {
	tick := time.NewTicker(100 * time.Millisecond)
	defer tick.Stop()
	for {
		select {
		case <-ctx.Done():
			return
		case <-tick.C:
			if resident(ctx, pid) > limit {
				stop(ErrMemory)
			}
		}
	}
}

// resident returns the bytes that a process holds, or 0 once it is gone.
func resident(ctx context.Context, pid int) int64 {
	if runtime.GOOS != "linux" {
		var kilobytes int64
		out, _ := Run(ctx, Command{Path: "ps", Args: []string{"-o", "rss=", "-p", strconv.Itoa(pid)}})
		_, _ = fmt.Sscan(out.Stdout, &kilobytes)
		return kilobytes << 10
	}
	var size, pages, shared int64
	statm, _ := os.ReadFile(fmt.Sprintf("/proc/%d/statm", pid))
	_, _ = fmt.Sscan(string(statm), &size, &pages, &shared)
	return (pages - shared) * int64(os.Getpagesize())
}
