package report

import (
	"fmt"
	"slices"

	"github.com/tightspec/tightspec/core"
	"github.com/tightspec/tightspec/core/words"
)

// An Argument is the graph behind the results that argue gives for one file.
type Argument struct {
	Place
	Function       string  `json:"function"`
	Implementation string  `json:"implementation"`
	Verdict        Verdict `json:"verdict"`
	Steps          []Step  `json:"steps"` // the last stands for the spec
}

// A Step is a node of an argument.
type Step struct {
	Name      string  `json:"name"`
	Line      int     `json:"line"`
	Why       string  `json:"why"`
	When      string  `json:"when,omitempty"`
	Claim     string  `json:"claim,omitempty"`
	Induction string  `json:"induction,omitempty"`
	Edges     []Edge  `json:"edges"`
	Verdict   Verdict `json:"verdict"`
	State     State   `json:"state"`
	Was       State   `json:"was,omitempty"` // in the last run on the file
	Reused    bool    `json:"reused"`
	Unused    bool    `json:"unused,omitempty"`
}

// An Edge is one thing that a step uses.
type Edge struct {
	Kind   core.EdgeKind     `json:"kind"`
	To     string            `json:"to"`
	Target string            `json:"target"` // step, precondition or definition
	With   map[string]string `json:"with,omitempty"`
}

// ToStep is the target of an edge that leads to another step.
const ToStep = "step"

// SpecNode is the name of the step that stands for the spec, which no other can have.
const SpecNode = "the spec"

// A State is how a step stands in its argument.
type State string

// The states.
const (
	StepStands  State = "stands"  // it follows from its premises, and they stand
	StepBroken  State = "broken"  // it does not follow from its premises
	StepOpen    State = "open"    // neither was shown
	StepAssumed State = "assumed" // it has no claim
	StepBlocked State = "blocked" // it follows from its premises, and one of them does not stand
)

// AddArgument appends an argument, with notes on how it differs from the last run's.
func (r *Report) AddArgument(a Argument) {
	r.Arguments = append(r.Arguments, a)
	for _, line := range a.changes() {
		r.Note(core.Pos{File: a.File}, "%s", line)
	}
}

// named returns the names of the steps that match.
func (a Argument) named(match func(Step) bool) (names []string) {
	for _, s := range a.Steps {
		if match(s) {
			names = append(names, s.Name)
		}
	}
	return names
}

// changes says, a sentence a line, how this run differs from earlier ones.
func (a Argument) changes() (lines []string) {
	say := func(format string, names []string) {
		if names != nil {
			lines = append(lines, fmt.Sprintf(format, words.List(names)))
		}
	}
	if slices.ContainsFunc(a.Steps, func(s Step) bool { return s.Reused }) {
		again := a.named(func(s Step) bool { return !s.Reused && s.State != StepAssumed })
		say("checked again: %s; the other obligations are unchanged since an earlier run", again)
		if again == nil {
			lines = append(lines, "no obligation has changed since an earlier run; --no-cache checks them all again")
		}
	}
	fault := func(s State) bool { return s == StepBroken || s == StepOpen }
	broke := a.named(func(s Step) bool { return s.State == StepBroken && s.Was != "" && s.Was != StepBroken })
	lost := a.named(func(s Step) bool { return s.State == StepOpen && s.Was != "" && !fault(s.Was) })
	say("broken since the last run: %s", broke)
	say("no longer proved: %s", lost)
	if broke != nil || lost != nil {
		say("still standing: %s", a.named(func(s Step) bool { return s.State == StepStands }))
	}
	mended := a.named(func(s Step) bool { return fault(s.Was) && (s.State == StepStands || s.State == StepBlocked) })
	say("mended since the last run: %s", mended)
	return lines
}
