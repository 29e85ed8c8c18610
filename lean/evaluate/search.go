package evaluate

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"strings"
	"time"

	"github.com/samber/lo"

	"github.com/tightspec/tightspec/core/words"
	"github.com/tightspec/tightspec/lean"
	"github.com/tightspec/tightspec/lean/audit"
	"github.com/tightspec/tightspec/lean/toolchain"
	"github.com/tightspec/tightspec/verdict"
)

const (
	// DefaultBudget is what the search for the values of one goal may spend, in the unit of Lean's maxHeartbeats.
	DefaultBudget = 2_000
	// clock stops a goal that heartbeats do not.
	clock = time.Minute
)

// Options say what is trusted, and how hard Lean tries.
type Options struct {
	Audit  audit.Options // how far the imports are trusted; no axiom is allowed whatever it says
	Budget int           // for one goal; 0 means DefaultBudget
}

// A Want says what values must make of a conclusion.
type Want string

// The wants.
const (
	Ignored Want = ""
	Met     Want = "met"
	Broken  Want = "broken"
)

// A Goal asks for values of all variables of a theorem, types and instances too, that meet its hypotheses.
// Those are numbered from 0: every outer binder whose type is a proposition.
type Goal struct {
	Theorem    string   `json:"name"`  // the name or the ID of a theorem, an axiom or a proof field
	Break      []int    `json:"flip"`  // the hypotheses that must be false instead
	Drop       []int    `json:"drop"`  // those that are ignored
	Conclusion Want     `json:"want"`  // what they must make of the conclusion
	Also       []string `json:"also"`  // further conditions, as Lean source over the variables
	Prove      bool     `json:"prove"` // whether to seek a proof that there are no such values
}

// Counterexample is the goal of values at which a theorem is false.
func Counterexample(theorem string) Goal { return Goal{Theorem: theorem, Conclusion: Broken} }

// Example is the goal of values that meet the hypotheses of a theorem, or a proof that they clash.
func Example(theorem string) Goal { return Goal{Theorem: theorem, Prove: true} }

// A Value is that of one variable, as Lean prints it.
type Value struct{ Name, Type, Text string }

// An Answer is what became of a goal.
type Answer struct {
	// Evidence is Found or None on the kernel's word, or else Open. It holds no example: see Values.
	Evidence verdict.Evidence
	Values   []Value  // if they were Found
	Clash    []string // if there are None: the hypotheses that the proof needs, by name, or else as text
	Tests    int      // if it is Open: the distinct samples that met all but the last condition
	Opaque   []string // if it is Open: the user's constants without a value, where evaluation was stuck
}

// Example returns the values in words.
func (a Answer) Example() string {
	return strings.Join(lo.Map(a.Values, func(v Value, _ int) string { return v.Name + " = " + v.Text }), ", ")
}

// Search returns an answer for each goal. An error is the tool's failure, or the context's own.
func Search(ctx context.Context, session lean.Session, goals []Goal, options Options) ([]Answer, error) {
	entries, err := Ask[entry](ctx, session, lean.Search, goals, options)
	return lo.Map(entries, func(e Reply[entry], _ int) Answer { return answerOf(e) }), err
}

// An entry is Tightspec.Evaluate.Answer.
type entry struct {
	Found, Excluded bool
	Values          []Value
	Clash           []string
	Tests           int
	Stuck           bool
	Unvalued        []string
	Doubt           string
}

func answerOf(reply Reply[entry]) Answer {
	e := reply.Answer
	switch {
	case e.Found:
		return Answer{Evidence: verdict.Witnessed(verdict.ByKernel, nil), Values: e.Values}
	case e.Excluded:
		return Answer{Evidence: verdict.Excluded(verdict.ByKernel), Clash: e.Clash}
	}
	return Answer{Evidence: verdict.Undecided(cmp.Or(reply.Failure, e.reason())), Tests: e.Tests, Opaque: e.Unvalued}
}

func (e entry) reason() string {
	switch {
	case len(e.Unvalued) > 0:
		return "Lean cannot evaluate it: its kernel has no value for " + strings.Join(e.Unvalued, ", ")
	case e.Doubt != "":
		return "Lean found values that passed its tests, but " + e.Doubt
	case e.Tests > 0:
		return fmt.Sprintf("Lean evaluated it on %s, which proves nothing", words.Counted(e.Tests, "sample"))
	case e.Stuck:
		return "Lean's kernel cannot evaluate it"
	}
	return "Lean found no values that meet its hypotheses"
}

// A Reply is what Lean made of one goal of any kind.
type Reply[A any] struct {
	Answer  A
	Failure string // why there is no answer, or ""
}

// A request is Tightspec.Evaluate.Request.
type request[G any] struct {
	Goals  []G           `json:"goals"`
	Budget int           `json:"budget"`
	Clock  int64         `json:"clock"`
	Audit  audit.Request `json:"audit"`
}

// Ask puts goals to a verb that answers with Tightspec.Evaluate.answerEach, and returns a reply for
// each. If the process stops, that costs the goal at hand, and another process takes up the rest.
func Ask[A, G any](
	ctx context.Context, session lean.Session, verb lean.Verb, goals []G, options Options,
) (replies []Reply[A], err error) {
	for len(replies) < len(goals) {
		rest := goals[len(replies):]
		asked := request[G]{rest, cmp.Or(options.Budget, DefaultBudget), clock.Milliseconds(), options.Audit.Request()}
		written, _, err := lean.Journal[Reply[A]](ctx, session, verb, asked, clock)
		stop, stopped := errors.AsType[*toolchain.Stopped](err)
		if err != nil && !stopped || ctx.Err() != nil {
			return nil, cmp.Or(ctx.Err(), err)
		}
		lost := len(rest) // with no first entry, Lean never came to a goal
		if len(written) > 0 {
			replies = append(replies, written[1:]...)
			lost = min(1, len(goals)-len(replies))
		}
		if lost > 0 && !stopped {
			return nil, fmt.Errorf("the Lean program left a goal of %s unanswered", verb)
		}
		for range lost {
			replies = append(replies, Reply[A]{Failure: words.FirstLine(stop.Error())})
		}
	}
	return replies, nil
}
