package toolstest

import (
	"syscall"
	"testing"
	"time"
)

// ProcessorTime returns what this process and its finished children have used.
// Unlike the clock, it does not grow with load.
func ProcessorTime(t testing.TB) (total time.Duration) {
	for _, who := range []int{syscall.RUSAGE_SELF, syscall.RUSAGE_CHILDREN} {
		var usage syscall.Rusage
		if err := syscall.Getrusage(who, &usage); err != nil {
			t.Fatal(err)
		}
		total += time.Duration(usage.Utime.Nano() + usage.Stime.Nano())
	}
	return total
}
