package smt

import (
	"crypto/sha256"
	"fmt"
	"slices"
	"strings"
	"sync"
)

// A memo has what a solver printed for the queries of this run. Several checks and several readings of a
// spec come to the same query, and the solver would take the same steps to the same answer.
type memo struct {
	mu    sync.Mutex
	said  map[[sha256.Size]byte]said
	bytes int
}

type said struct {
	output string
	rlimit int64
	// finished says that the limit was not reached, so that a larger one gives the same.
	finished bool
	late     bool // the clock ended it, and there is no output
}

const (
	largestMemo = 16 << 20
	entryBytes  = 100
)

// key stands for a query, whatever its limit is.
func (q query) key() [sha256.Size]byte {
	isLimit := func(arg string) bool { return strings.Contains(arg, "rlimit") }
	return sha256.Sum256(fmt.Append(nil, slices.DeleteFunc(slices.Clone(q.args), isLimit), q.input))
}

// get returns the reply that the solver would give, if that is known.
func (m *memo) get(q query) (Reply, bool) {
	m.mu.Lock()
	s, ok := m.said[q.key()]
	m.mu.Unlock()
	if s.late {
		return q.late(), q.rlimit == s.rlimit
	}
	reply := readReply(s.output, q.script, q.rlimit)
	// Only Z3 tells how many steps it took.
	within := s.finished && reply.Spent > 0 && reply.Spent < 1
	return reply, ok && (within || s.rlimit == q.rlimit)
}

// put returns the reply in output, and keeps that unless the solver is at fault.
func (m *memo) put(q query, output string) Reply {
	reply := readReply(output, q.script, q.rlimit)
	if reply.Broken {
		return reply
	}
	m.keep(q, said{output: output, rlimit: q.rlimit, finished: reply.Spent < 1})
	return reply
}

// putLate returns the reply to a query that outlasted its clock, and keeps it, so that the clock is waited for once.
func (m *memo) putLate(q query) Reply {
	m.keep(q, said{rlimit: q.rlimit, late: true})
	return q.late()
}

func (m *memo) keep(q query, s said) {
	m.mu.Lock()
	defer m.mu.Unlock()
	m.bytes += len(s.output) + entryBytes
	if m.said == nil || m.bytes > largestMemo {
		m.said, m.bytes = map[[sha256.Size]byte]said{}, 0
	}
	m.said[q.key()] = s
}
