package report

import "slices"

// An Exit is the exit code of a command.
type Exit int

// The exit codes.
const (
	ExitOK        Exit = 0
	ExitRefuted   Exit = 1
	ExitBadInput  Exit = 2
	ExitUndecided Exit = 3
	ExitFailed    Exit = 4
)

// Worst returns the one of two exit codes that a run with both ends in.
func Worst(a, b Exit) Exit {
	order := []Exit{ExitOK, ExitUndecided, ExitRefuted, ExitBadInput, ExitFailed}
	return order[max(slices.Index(order, a), slices.Index(order, b))]
}

// Exit returns the report's exit code. Accept is the weakest verdict that
// passes: Proved, Bounded or Unknown.
func (r *Report) Exit(accept Verdict) Exit {
	exit := ExitOK
	for _, e := range r.Errors {
		exit = Worst(exit, ExitBadInput)
		if e.ToolFailed {
			return ExitFailed
		}
	}
	for _, result := range r.Results {
		if r.counts(result) {
			exit = Worst(exit, result.exit(accept))
		}
	}
	return exit
}

func (r *Report) counts(result Result) bool { return r.Strict || !result.Advisory }

func (r Result) exit(accept Verdict) Exit {
	switch {
	case r.ToolFailed:
		return ExitFailed
	case r.excused() || r.Verdict == Proved:
		return ExitOK
	case r.Verdict == Refuted:
		return ExitRefuted
	case accept == Unknown || accept == Bounded && r.Verdict == Bounded:
		return ExitOK
	}
	return ExitUndecided
}
