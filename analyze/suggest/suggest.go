package suggest

import (
	"context"
	"slices"
	"sync"

	"github.com/samber/lo"
	"golang.org/x/sync/semaphore"

	"github.com/tightspec/tightspec/check"
	"github.com/tightspec/tightspec/core"
	"github.com/tightspec/tightspec/decide"
	"github.com/tightspec/tightspec/sys/parallel"
	"github.com/tightspec/tightspec/verdict"
)

// Advice is all that was found for one spec.
type Advice struct {
	Results []verdict.Result // realizable, and determined for the spec or for each field
	Regions []Region
	// Complete says that the regions are proved to cover every input that meets the preconditions.
	Complete   bool
	Properties []Property
	Closings   []Closing
	Redundant  []Redundancy
	Notes      []string
	// PasteInto is the file at whose end the clauses go, if they go into no section. The caller sets it.
	PasteInto string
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
	*run
	inquiry check.Inquiry

	f          *core.Function // of a spec that has only one; nil for several
	pre        core.Term      // its preconditions
	allowed    core.Term      // what the clauses about single inputs demand of the result
	pointwise  bool           // and any result that they allow is that of some function
	determined verdict.Result
	conforming []bool // by implementation
}

// A run is what the advisers on a spec and on its sample share.
type run struct {
	Options
	ctx     context.Context
	full    *decide.Decider // for the spec's own checks
	decider *decide.Decider // for guesses

	mu     sync.Mutex
	faults []string
}

// about returns an adviser on a spec that has passed check.Validate.
func (r *run) about(spec *core.Spec) *adviser {
	a := &adviser{Spec: spec, run: r, inquiry: check.NewInquiry(r.ctx, spec, r.full)}
	if len(spec.Functions) == 1 {
		a.f, a.pre = spec.Only(), core.All(spec.Only().Requires)
	}
	a.conforming = make([]bool, len(spec.Implementations))
	a.each(len(a.conforming), func(i int) { a.conforming[i] = a.inquiry.Conforms(i).Verdict() == verdict.Proved })
	return a
}

// Run advises on a spec. If check.Validate finds errors, there is no advice.
func Run(ctx context.Context, spec *core.Spec, options Options) (*Advice, []*core.Error) {
	full := decide.New(options.Decide)
	if errs := check.Validate(ctx, spec, full); len(errs) > 0 {
		return nil, errs
	}
	options.Decide.Timeout = full.Timeout / guessShare
	a := (&run{Options: options, ctx: ctx, full: full, decider: decide.New(options.Decide)}).about(spec)
	realizable, each := a.inquiry.Realizable(), a.inquiry.DeterminedEach()
	a.determined = a.inquiry.Determined()
	advice := &Advice{Results: append([]verdict.Result{realizable}, each...)}
	switch open := a.open(each); {
	case realizable.Moot() || realizable.Verdict() == verdict.Refuted:
		advice.Notes = []string{"there is nothing to suggest until some input and some function meet the spec: " +
			"`tightspec check` shows the clash"}
	case len(spec.Dropped) > 0:
		advice.Notes = []string{"part of the spec could not be read, so nothing is suggested that might clash with it"}
		advice.Closings, advice.Redundant = a.drafted(open, new([]string)), a.redundancies()
	default:
		a.allowed, a.pointwise = a.inquiry.Allowed()
		a.pointwise = a.pointwise && (len(spec.Laws) == 0 || realizable.Verdict() == verdict.Proved)
		a.advise(advice, open)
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

// open returns the functions that are not shown to be determined, but for those that an unread clause may be about.
func (a *adviser) open(results []verdict.Result) []*core.Function {
	return lo.Filter(a.Judged(), func(f *core.Function, _ int) bool {
		unsettled := func(r verdict.Result) bool { return !r.Holds() && (!a.Interface || r.Function == f.Var.Name) }
		unread := func(o core.Omission) bool { return o.Functions == nil || slices.Contains(o.Functions, f.Var.Name) }
		return slices.ContainsFunc(results, unsettled) && !slices.ContainsFunc(a.Dropped, unread)
	})
}

// advise starts with the closings, so that they get their time if it runs out.
func (a *adviser) advise(advice *Advice, open []*core.Function) {
	var taken []string
	advice.Closings = a.drafted(open, &taken)
	lone := a.f != nil && !a.Interface
	if !a.Interface {
		advice.Regions, advice.Complete = a.chart()
	}
	isEnough := func(c Closing) bool { return c.Determined.Holds() && !a.rulesOutAll(c.Trial) && a.f.Own != nil }
	if lone && len(open) > 0 && !slices.ContainsFunc(advice.Closings, isEnough) {
		advice.Closings = append(advice.Closings, a.choicesIn(advice.Regions, advice.Complete, &taken)...)
	}
	advice.Redundant, advice.Properties = a.redundancies(), a.properties(lo.Ternary(a.Interface, open, a.Judged()))
	if len(open) == 0 {
		return
	}
	advice.Closings = append(advice.Closings, a.closingProperties(advice.Properties)...)
	advice.Closings = lo.UniqBy(advice.Closings, func(c Closing) string { return c.Text })
	slices.SortStableFunc(advice.Closings, a.compareClosings)
	if lone && len(advice.Closings) == 0 {
		advice.Closings = a.atWitness()
	}
	if !slices.ContainsFunc(advice.Closings, func(c Closing) bool { return c.Determined.Holds() }) {
		advice.Notes = append(advice.Notes, "no one clause was shown to close the whole gap: add one, and run again")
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
