package core

// A GaveUp is the reason why work was abandoned: it grew too large, or its time
// ran out. It unwinds the work as a panic, and becomes a verdict of unknown.
type GaveUp string

func (g GaveUp) Error() string { return string(g) }

// The reasons that are common to all kinds of work.
const (
	TooLarge  GaveUp = "the formula is too large to work on"
	OutOfTime GaveUp = "the time for this spec ran out"
)

// Attempt runs work, and returns the GaveUp that unwound it, or nil.
func Attempt(work func()) (err error) {
	defer func() {
		cause := recover()
		if reason, ok := cause.(GaveUp); ok {
			err = reason
		} else if cause != nil {
			panic(cause)
		}
	}()
	work()
	return nil
}

// A Meter ends work that takes too many steps, or outlasts a context. A nil
// Meter ends none. It is not safe for concurrent use.
type Meter struct {
	Left int             // steps
	Done <-chan struct{} // or nil

	unchecked int // steps that may be taken before the next look at Done
}

const stepsBetweenChecks = 1024

// Spend counts steps of work, and gives up if that was too much or too late.
func (m *Meter) Spend(steps int) {
	if m == nil {
		return
	}
	m.Left -= steps
	m.unchecked -= steps
	if m.Left < 0 || m.unchecked < 0 {
		m.check()
	}
}

func (m *Meter) check() {
	if m.Left < 0 {
		panic(TooLarge)
	}
	m.unchecked = stepsBetweenChecks
	select {
	case <-m.Done:
		panic(OutOfTime)
	default:
	}
}
