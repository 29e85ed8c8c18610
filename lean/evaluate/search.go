package evaluate

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"slices"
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
	// runClock is shorter, since compiled code has no other limit.
	runClock = 20 * time.Second
	// runShare multiplies the budget, since each sample has to be compiled.
	runShare = 4
)

// Options say what is trusted, and how hard Lean tries.
type Options struct {
	Audit  audit.Options // how far the imports are trusted; no axiom is allowed whatever it says
	Budget int           // for one goal; 0 means DefaultBudget

	clock time.Duration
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
	// Function names one in full whose result at the values is wanted.
	Function string `json:"function"`
	// Run lets compiled code stand in where the kernel is stuck. What is found then rests on replay alone.
	Run bool `json:"run"`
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
	Gives    string   // and what Goal.Function gives there, if Lean can show that
	Clash    []string // if there are None: the hypotheses that the proof needs, by name, or else as text
	Tests    int      // if it is Open: the distinct samples that met all but the last condition
	Opaque   []string // if it is Open: the user's constants without a value, where evaluation was stuck
}

// Example returns the values in words.
func (a Answer) Example() string {
	return strings.Join(lo.Map(a.Values, func(v Value, _ int) string { return v.Name + " = " + v.Text }), ", ")
}

// Input returns the values for a verdict.Written. A variable that another shadows gets a prime.
func (a Answer) Input() map[string]string {
	input := map[string]string{}
	for _, v := range a.Values {
		for input[v.Name] != "" {
			v.Name += "'"
		}
		input[v.Name] = v.Text
	}
	return input
}

// Search returns an answer for each goal. An error is the tool's failure, or the context's own.
func Search(ctx context.Context, session lean.Session, goals []Goal, options Options) ([]Answer, error) {
	if slices.ContainsFunc(goals, func(g Goal) bool { return g.Run }) {
		options.clock, options.Budget = runClock, runShare*cmp.Or(options.Budget, DefaultBudget)
	}
	entries, err := Ask[entry](ctx, session, lean.Search, goals, options)
	return lo.Map(entries, func(e Reply[entry], i int) Answer { return answerOf(goals[i], e) }), err
}

// An entry is Tightspec.Evaluate.Answer.
type entry struct {
	Found, Excluded bool
	Values          []Value
	Gives           string
	Clash           []string
	Tests           int
	Stuck           bool
	Unvalued        []string
	Doubt           string
}

func answerOf(goal Goal, reply Reply[entry]) Answer {
	e := reply.Answer
	switch {
	case e.Found:
		basis := lo.Ternary(goal.Run, verdict.ByReplay, verdict.ByKernel)
		return Answer{Evidence: verdict.Witnessed(basis, nil), Values: e.Values, Gives: e.Gives}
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
	clock := cmp.Or(options.clock, clock)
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
