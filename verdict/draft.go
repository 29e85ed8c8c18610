package verdict

import (
	"cmp"
	"fmt"
	"runtime/debug"
	"strings"

	"github.com/tightspec/tightspec/core"
)

// A standing is how far an answer is established.
type standing struct {
	evidence Evidence // the search for a fault
	moot     bool
}

// Verdict returns what the evidence makes of the property.
func (s standing) Verdict() Verdict { return s.evidence.Absence() }

// Evidence returns the search for a fault behind the verdict.
func (s standing) Evidence() Evidence { return s.evidence }

// Basis returns the kind of the evidence.
func (s standing) Basis() Basis { return s.evidence.basis }

// Bound returns how far a Bounded answer was searched.
func (s standing) Bound() string { return s.evidence.bound }

// Failed reports whether the tool contradicted itself. The verdict is then Unknown.
func (s standing) Failed() bool { return s.evidence.failed }

// Moot reports whether the verdict stays Unknown whatever can be proved of the claim.
func (s standing) Moot() bool { return s.moot }

// Holds reports whether the verdict is Proved or Bounded.
func (s standing) Holds() bool { return s.evidence.Holds() }

// A Draft is an answer that has yet to be judged under its premises.
type Draft struct {
	Account
	standing
}

// Ask returns the open draft for one check of one subject.
func Ask(pos core.Pos, function, check, subject string) Draft {
	return Draft{Account: Account{Pos: pos, Function: function, Check: check, Subject: subject}}
}

// On rests d on a search for a fault, with that message. If the search is Open, its reason is the message.
func (d Draft) On(e Evidence, format string, args ...any) Draft {
	d.standing = standing{evidence: e}
	d.Message = fmt.Sprintf(format, args...)
	if e.outcome == Open {
		d.Message = cmp.Or(e.reason, d.Message)
	}
	return d
}

// Absent is On for a search that found no fault. claim says what then holds, and the bound is added to it.
func (d Draft) Absent(e Evidence, claim string) Draft {
	if e.outcome == NoneSmall {
		return d.On(e, "%s, for %s", claim, e.bound)
	}
	if e.outcome == Open {
		claim = ""
	}
	return d.On(e, "%s", claim)
}

// Unknown returns d with no verdict, for a reason.
func (d Draft) Unknown(format string, args ...any) Draft {
	return d.On(Undecided(fmt.Sprintf(format, args...)), "")
}

// Blank returns the open draft of the same question.
func (d Draft) Blank() Draft {
	blank := Ask(d.Pos, d.Function, d.Check, d.Subject)
	blank.Advisory = d.Advisory
	return blank
}

// Withheld returns the same question as unknown, for a reason that no proof of its claim would lift.
func (d Draft) Withheld(reason string) Draft {
	d = d.Blank().Unknown("%s", reason)
	d.moot = true
	return d
}

// Panicked returns d as the tool's failure. Call it where cause was recovered, so that the stack is the panic's.
func (d Draft) Panicked(cause any) Draft {
	d = d.On(Failure(fmt.Sprint(cause)), "")
	d.Details = strings.Split(strings.TrimSpace(string(debug.Stack())), "\n")
	return d
}
