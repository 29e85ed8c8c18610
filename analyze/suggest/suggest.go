package suggest

import (
	"context"
	"slices"
	"sync"

	"golang.org/x/sync/semaphore"

	"github.com/tightspec/tightspec/check"
	"github.com/tightspec/tightspec/core"
	"github.com/tightspec/tightspec/decide"
	"github.com/tightspec/tightspec/sys/parallel"
	"github.com/tightspec/tightspec/verdict"
)

// Advice is all that was found for one spec.
type Advice struct {
	Results []verdict.Result // realizable and determined
	Regions []Region
	// Complete says that the regions are proved to cover every input that meets the preconditions.
	Complete   bool
	Properties []Property
	Closings   []Closing
	Redundant  []Redundancy
	Notes      []string
}

// Options are the means and limits of Run.
type Options struct {
	Decide decide.Options
	// Slots lets trials run in parallel, each holding one.
	Slots *semaphore.Weighted
}

// A guess gets this part of the time that the spec's own checks get.
const guessShare = 4

type adviser struct {
	*core.Spec
	Options
	ctx     context.Context
	decider *decide.Decider // for guesses
	inquiry check.Inquiry

	f          *core.Function // of a spec that has only one; nil for several
	pre        core.Term      // its preconditions
	allowed    core.Term      // what the clauses about single inputs demand of the result
	pointwise  bool           // and any result that they allow is that of some function
	determined verdict.Result
	conforming []bool // by implementation

	mu     sync.Mutex
	faults []string
}

// Run advises on a spec. If check.Validate finds errors, there is no advice.
func Run(ctx context.Context, spec *core.Spec, options Options) (*Advice, []*core.Error) {
	full := decide.New(options.Decide)
	options.Decide.Timeout = full.Timeout / guessShare
	a := &adviser{Spec: spec, Options: options, ctx: ctx, decider: decide.New(options.Decide),
		inquiry: check.NewInquiry(ctx, spec, full)}
	if len(spec.Functions) == 1 {
		a.f, a.pre = spec.Only(), core.All(spec.Only().Requires)
	}
	if errs := check.Validate(ctx, spec, full); len(errs) > 0 {
		return nil, errs
	}
	realizable := a.inquiry.Realizable()
	a.determined = a.inquiry.Determined()
	advice := &Advice{Results: []verdict.Result{realizable, a.determined}}
	switch {
	case len(spec.Dropped) > 0:
		advice.Notes = []string{"part of the spec could not be read, and any suggestion might clash with it"}
		advice.Redundant = a.redundancies()
	case realizable.Moot() || realizable.Verdict() == verdict.Refuted:
		advice.Notes = []string{"there is nothing to suggest until some input and some function meet the spec: " +
			"`tightspec check` shows the clash"}
	default:
		a.allowed, a.pointwise = a.inquiry.Allowed()
		a.pointwise = a.pointwise && (len(spec.Laws) == 0 || realizable.Verdict() == verdict.Proved)
		a.conforming = make([]bool, len(spec.Implementations))
		a.each(len(a.conforming), func(i int) { a.conforming[i] = a.inquiry.Conforms(i).Verdict() == verdict.Proved })
		a.advise(advice)
	}
	if ctx.Err() != nil {
		const note = "the time for this spec ran out, so there may be more to suggest: a larger --budget would tell"
		advice.Notes = append(advice.Notes, note)
	}
	slices.Sort(a.faults)
	for _, fault := range slices.Compact(a.faults) {
		failure := verdict.Ask(spec.Pos, spec.Name(), "suggest", "").On(verdict.Failure(fault), "")
		advice.Results = append(advice.Results, verdict.Alone(failure))
	}
	return advice, nil
}

func (a *adviser) advise(advice *Advice) {
	advice.Regions, advice.Complete = a.chart()
	open := !a.determined.Holds()
	if open {
		advice.Closings = a.closings(advice.Regions, advice.Complete)
	}
	advice.Redundant, advice.Properties = a.redundancies(), a.properties()
	if open {
		advice.Closings = append(advice.Closings, a.closingProperties(advice.Properties)...)
		slices.SortStableFunc(advice.Closings, func(x, y Closing) int { return y.rank() - x.rank() })
		if len(advice.Closings) == 0 {
			advice.Closings = a.atWitness()
		}
		if !slices.ContainsFunc(advice.Closings, func(c Closing) bool { return c.Determined.Holds() }) {
			const note = "no clause was found that closes the whole gap; an implementation that conforms would give one"
			advice.Notes = append(advice.Notes, note)
		}
	}
}

// each calls work for 0 to n - 1 in parallel.
func (a *adviser) each(n int, work func(i int)) {
	if err := parallel.Each(a.Slots, n, work); err != nil {
		a.note(true, err.Error())
	}
}

// note records the tool's failure, if there was one.
func (a *adviser) note(failed bool, reason string) {
	if failed {
		a.mu.Lock()
		defer a.mu.Unlock()
		a.faults = append(a.faults, reason)
	}
}

func (a *adviser) find(meaning string, vars []*core.Var, formula core.Term, effort decide.Effort) verdict.Evidence {
	goal := a.goal(meaning, vars, formula)
	goal.Effort = effort
	answer := a.decider.Find(a.ctx, goal)
	a.note(answer.Failed(), answer.Reason())
	return answer
}

// never reports whether a glance proves that no values make formula true.
func (a *adviser) never(meaning string, vars []*core.Var, formula core.Term) bool {
	return a.decider.Never(a.ctx, a.goal(meaning, vars, formula))
}

func (a *adviser) goal(meaning string, vars []*core.Var, formula core.Term) decide.Goal {
	return decide.Goal{Name: "suggest", Meaning: meaning, Vars: vars, Formula: formula, Library: a.Library}
}

// onInputs reports whether t mentions no variable but the parameters.
func (a *adviser) onInputs(t core.Term) bool { return core.Over(t, a.f.Params...) }

// A Grade is the search for a fault in part of a suggestion. It does not count in the exit code.
type Grade struct{ verdict.Evidence }

// Verdict returns what the search makes of the claim that there is no fault.
func (g Grade) Verdict() verdict.Verdict { return g.Absence() }

func undecided(reason string) Grade { return Grade{verdict.Undecided(reason)} }

func (a *adviser) grade(r verdict.Result) Grade {
	a.note(r.Failed(), r.Message)
	return Grade{r.Evidence().Because(r.Message)}
}
