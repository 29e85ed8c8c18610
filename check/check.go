package check

import (
	"context"
	"fmt"
	"runtime/debug"
	"slices"
	"strings"
	"sync"

	"golang.org/x/sync/semaphore"

	"github.com/tightspec/tightspec/core"
	"github.com/tightspec/tightspec/decide"
)

// A Check asks one question about a spec.
type Check struct {
	Name string // appears in flags, JSON and fixtures
	Doc  string // the property that a healthy spec has
	run  func(*pass) []Result
}

// Checks returns the checks that Run knows, in the order of their results.
func Checks() []Check {
	return []Check{
		{Satisfiable, "some input meets the preconditions", (*pass).satisfiable},
		{Nondegenerate, "the preconditions do not covertly force a collection to be empty or a parameter to one value", (*pass).nondegenerate},
		{Reachable, "the condition of each implication in a clause can hold", (*pass).reachable},
		{WellDefined, "no clause divides by zero or reads out of range", (*pass).wellDefined},
		{Realizable, "some function meets the whole spec", func(p *pass) []Result { return []Result{p.realizable()} }},
		{RejectsStubs, "no do-nothing function meets the spec, unless it is the only solution", (*pass).rejectsStubs},
		{Determined, "any two functions that meet the spec agree where the preconditions hold", (*pass).determinedAll},
		{Conforms, "each implementation meets the spec", (*pass).conforms},
		{Implied, "every function that meets the spec has each expected property", (*pass).implied},
		{Test, "each test passes on the implementations, or with none, fits the spec", (*pass).tests},
	}
}

// All returns Checks, and those that come with reading Lean.
func All() []Check {
	return append(Checks(),
		Check{Name: AxiomClean, Doc: "each Lean declaration passes the kernel, and uses allowed axioms only"},
		Check{Name: RunsAsProved, Doc: "the code that Lean compiles for a function is the code that was proved"})
}

// Options say which checks to run, and with what.
type Options struct {
	Decide     decide.Options
	Only, Skip []string
	// Slots, if not nil, lets checks run in parallel, each holding one.
	Slots *semaphore.Weighted
}

func (o Options) wants(name string) bool {
	return (len(o.Only) == 0 || slices.Contains(o.Only, name)) && !slices.Contains(o.Skip, name)
}

// Run runs the checks on a spec. If Validate finds errors, there are no results.
func Run(ctx context.Context, spec *core.Spec, options Options) ([]Result, []*core.Error) {
	if options.Slots == nil {
		options.Slots = semaphore.NewWeighted(1)
	}
	// A slot is waited for even past the deadline, so that every check gives its results.
	hold := func() (release func()) {
		_ = options.Slots.Acquire(context.WithoutCancel(ctx), 1)
		return func() { options.Slots.Release(1) }
	}
	p := newPass(ctx, spec, decide.New(options.Decide), "")
	if errs := func() []*core.Error { defer hold()(); return p.validate() }(); len(errs) > 0 {
		return nil, errs
	}
	checks := slices.DeleteFunc(Checks(), func(c Check) bool { return !options.wants(c.Name) })
	results := make([][]Result, len(checks))
	var group sync.WaitGroup
	for i, c := range checks {
		release := hold()
		group.Go(func() {
			defer release()
			defer func() {
				if cause := recover(); cause != nil {
					results[i] = []Result{p.result(c.Name, "", spec.Pos).Panicked(cause)}
				}
			}()
			results[i] = p.run(c)
		})
	}
	group.Wait()
	return slices.Concat(results...), nil
}

// Panicked returns r as the tool's failure. Call it where cause was recovered, so that the stack is the panic's.
func (r Result) Panicked(cause any) Result {
	r.Failed, r.Message = true, fmt.Sprint(cause)
	r.Details = strings.Split(strings.TrimSpace(string(debug.Stack())), "\n")
	return r
}

// Waive marks the results that a waiver covers, and returns the waivers that match none.
// An inexcusable result is left as it is, with a line that says why.
func Waive(results []Result, waivers []core.Waiver) (unused []core.Waiver) {
	for _, w := range waivers {
		used := false
		for i := range results {
			r := &results[i]
			if r.Check != w.Check || w.Subject != "" && w.Subject != r.Subject || r.Verdict == core.Proved || r.Failed {
				continue
			}
			used = true
			switch {
			case r.Inexcusable:
				r.Details = append(slices.Clip(r.Details), "its waiver does not apply: nothing excuses what the kernel rejects")
			case r.Waived == "" || w.Subject != "":
				r.Waived = w.Reason
			}
		}
		if !used {
			unused = append(unused, w)
		}
	}
	return unused
}
