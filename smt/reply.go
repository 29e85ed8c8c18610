package smt

import (
	"fmt"
	"strconv"
	"strings"

	"github.com/tightspec/tightspec/core"
)

// A Status is a solver's answer.
type Status int

// The answers. Whatever is not a clear sat or unsat is Unknown.
const (
	Unknown Status = iota
	Sat
	Unsat
)

// A Reply is what a solver said of a script.
type Reply struct {
	Status Status
	// Model is set for Sat. With Unknown it may hold the solver's guess.
	Model Model
	// Reason says why the status is Unknown.
	Reason string
	// Broken says that the solver died or did not keep to the protocol.
	Broken bool
	// Late says that the solver was killed by the clock.
	Late bool
	// Spent is the share of the budget that was used, where the solver tells.
	Spent float64
}

// A Model gives values to constants.
type Model map[*Term]core.Value

// Of returns the value of a Bool, Int or Float constant. One that the script does not
// mention gets a value of its domain.
func (m Model) Of(constant *Term) core.Value {
	switch {
	case m[constant] != nil:
		return m[constant]
	case constant.sort == Bool:
		return core.Bool(false)
	case constant.sort == Float:
		return core.Float{}
	case constant.span.Contains(core.Int{}):
		return core.Int{}
	}
	return constant.span.Lo
}

// marker is echoed after the answer, so that stray text cannot pass for one.
const marker = "tightspec-answered"

func readReply(output string, script Script, rlimit int64) Reply {
	said := readAll(output)
	// Z3 goes on after an error, and answers for the assertions that it could read.
	if len(said) > 0 && len(said[0].list) > 1 && said[0].list[0].atom == "error" {
		return readError(said[0].list[1].atom)
	}
	status, known := Unknown, false
	if len(said) > 1 && said[1].atom == marker {
		status, known = map[string]Status{"sat": Sat, "unsat": Unsat, "unknown": Unknown}[said[0].atom]
	}
	if !known {
		return Reply{Reason: "gave no answer, but printed " + excerpt(output), Broken: true}
	}
	reply := Reply{Status: status}
	for _, e := range said[2:] {
		if used, ok := e.tagged(":rlimit"); ok {
			steps, _ := strconv.ParseFloat(used.atom, 64)
			reply.Spent = steps / float64(rlimit)
		} else if why, ok := e.tagged(":reason-unknown"); ok && why.atom == "resourceout" {
			reply.Spent = 1
		} else if model := readModel(e, script.constants); model != nil {
			reply.Model = model
		}
	}
	switch {
	case status == Sat && len(script.constants) == 0:
		reply.Model = Model{}
	case status == Sat && reply.Model == nil && reply.Spent < 1:
		return Reply{Reason: "said sat, but gave no model that can be read", Broken: true}
	case status != Unsat && reply.Spent >= 1 && (status == Unknown || reply.Model == nil):
		return Reply{Reason: "used up its budget", Spent: 1}
	case status == Unknown:
		reply.Reason = "gave up"
	}
	return reply
}

// readError goes by the end of a message, as the rest may quote a user's names.
func readError(message string) Reply {
	switch {
	case strings.HasSuffix(message, "resource limit exceeded"), strings.HasSuffix(message, "canceled"):
		return Reply{Reason: "used up its budget", Spent: 1}
	case strings.HasSuffix(message, "out of memory"):
		return outOfMemory()
	}
	return Reply{Reason: "reported an error: " + excerpt(message), Broken: true}
}

func outOfMemory() Reply {
	return Reply{Reason: fmt.Sprintf("needed more than the limit of %d GiB of memory", maxMemory>>30), Broken: true}
}

func readModel(e sexpr, constants []*Term) Model {
	if len(e.list) != len(constants) || len(constants) == 0 {
		return nil
	}
	model := Model{}
	for i, c := range constants {
		text, _ := e.list[i].tagged(c.fun.name)
		v := text.value(c.sort)
		if n, ok := v.(core.Int); v == nil || ok && !c.fun.domain.holds(n) {
			return nil
		}
		model[c] = v
	}
	return model
}

func (d Domain) holds(n core.Int) bool {
	return d.Range.Contains(n) && (!d.Gap.Finite() || !d.Gap.Contains(n))
}

func excerpt(text string) string { return fmt.Sprintf("%.120q", strings.TrimSpace(text)) }
