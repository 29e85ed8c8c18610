package mutate

import (
	"context"
	"slices"
	"strings"

	"golang.org/x/sync/semaphore"

	"github.com/tightspec/tightspec/check"
	"github.com/tightspec/tightspec/core"
	"github.com/tightspec/tightspec/core/region"
	"github.com/tightspec/tightspec/decide"
	"github.com/tightspec/tightspec/report"
	"github.com/tightspec/tightspec/sys/parallel"
	"github.com/tightspec/tightspec/verdict"
)

// A Mutant is one change to an implementation, and its fate.
type Mutant struct {
	Change
	Class report.Class
	// Result says it in the common terms. Killed and equivalent are proved; a missing test and a question are refuted.
	Result verdict.Result
	// Rejected says that the spec is shown to reject it.
	Rejected bool
	// Failing are the tests that do not pass on it.
	Failing []core.Clause
	// Group is shared by survivors with one cause, and nil for the others.
	Group *Group

	program
	total bool // it is shown to terminate
	// alters holds where the change alters the innermost function around it, all calls going to the originals.
	alters     core.Term
	breach     breach
	difference verdict.Evidence
	edge       core.Term // for a question: the boundary at which alone it differs, or nil
	undecided  string    // why a test neither passes nor fails
}

// A Group is what answers several survivors at once.
type Group struct {
	Test   core.Term // for missing tests: the one to add
	Source string    // as it is written in the spec's file
	Basis  string    // and how it follows from the spec
	Region string    // for questions: where they differ from the implementation

	region region.Region
	edge   core.Term // the boundary at which alone they differ, or nil
}

// A Triage is the fate of all mutants of one implementation.
type Triage struct {
	Implementation core.Implementation
	Mutants        []*Mutant
}

// An Outcome is all that was found about one spec.
type Outcome struct {
	Triages []Triage
	Tests   []Test
	report.Diagnostics
}

// Options say what to mutate, and with what means.
type Options struct {
	Decide decide.Options
	// Implementations, if not empty, names those to mutate.
	Implementations []string
	// ClassesOnly leaves out the groups and the tests to add, judges no test, and
	// seeks no bound for a mutant that stays unknown.
	ClassesOnly bool
	// Idle, if not nil, says why the test at a place checks nothing when the user runs it, or gives "".
	// Such a test is still judged, and kills no mutant.
	Idle func(core.Pos) string
	// Slots, if not nil, lets mutants be judged in parallel, each holding one.
	Slots *semaphore.Weighted
}

func (o Options) idle(test core.Clause) string {
	if o.Idle == nil {
		return ""
	}
	return o.Idle(test.Pos)
}

// A run is the work on one spec.
type run struct {
	*core.Spec
	Outcome
	ctx     context.Context
	options Options
	decider *decide.Decider
	inquiry check.Inquiry
	sampled bool // the spec is a generic one at particular types
	under   verdict.Premises
}

// Run mutates the implementations of a spec, and judges its tests. Past ctx's deadline, mutants are unknown.
func Run(ctx context.Context, spec *core.Spec, options Options) Outcome {
	r := &run{Spec: spec, ctx: ctx, options: options, decider: decide.New(options.Decide)}
	if spec.Sample != nil {
		r.Spec, r.sampled = spec.Sample, true
		const format = "%s is generic, so it is mutated at particular types, where no mutant can be proved equivalent"
		r.Note(spec.Pos, format, spec.Name())
	}
	r.Errors = check.Validate(ctx, r.Spec, r.decider)
	if r.Errors != nil {
		return r.Outcome
	}
	r.inquiry = check.NewInquiry(ctx, r.Spec, r.decider)
	r.under = r.inquiry.Premises()
	if r.sampled {
		r.under = r.under.Instantiated()
	}
	tests := r.judgeTests()
	if len(r.Implementations) == 0 {
		r.Reject(r.Pos, "%s has no implementation to mutate: "+
			"add one under [implementations] or, in Lean, give it a body that compiles", r.Name())
	}
	for i, impl := range r.Implementations {
		if len(options.Implementations) > 0 && !slices.Contains(options.Implementations, impl.Name) {
			continue
		}
		if t := r.admit(i, tests); t != nil {
			r.Triages = append(r.Triages, Triage{impl, t.triage()})
		}
	}
	if !options.ClassesOnly {
		r.judgeStubs()
	}
	return r.Outcome
}

// admit returns the trial of the ith implementation, or nil if its mutants would mean nothing.
func (r *run) admit(i int, tests []core.Clause) *trial {
	impl := r.Implementations[i]
	if impl.Bodies == nil {
		r.Reject(impl.Pos, "the body of %s cannot be read, so there is no implementation to mutate: "+
			"`tightspec check` says what stands in the way", impl.Name)
		return nil
	}
	t := &trial{run: r, impl: impl, original: program{fns: r.Lambdas(impl.Bodies)}, conforms: r.inquiry.Conforms(i)}
	if t.conforms.Verdict() == verdict.Refuted {
		details := strings.Join(t.conforms.Details, "\n")
		r.Reject(impl.Pos, "%s already breaks its spec, so it is not mutated\n%s", impl.Name, details)
		return nil
	}
	if r.under.Vacuous() {
		r.Reject(impl.Pos, "%s is not mutated, as no input meets the preconditions among all that were searched: "+
			"`tightspec check` says more", impl.Name)
		return nil
	}
	if t.conforms.Moot() && len(r.Dropped) == 0 {
		r.Reject(impl.Pos, "%s is not mutated: %s", impl.Name, t.conforms.Message)
		return nil
	}
	if failing := t.prepareTests(tests); failing != nil {
		for _, test := range failing {
			const format = "%s already fails the test %s, so it is not mutated%s"
			r.Reject(test.Pos, format, impl.Name, test.Name, t.gives(test))
		}
		return nil
	}
	if t.conforms.Verdict() != verdict.Proved {
		r.Note(impl.Pos, "%s is not proved to meet its spec: %s", impl.Name, t.conforms.Message)
	}
	return t
}

func (r *run) find(meaning string, vars []*core.Var, formula core.Term, effort decide.Effort) verdict.Evidence {
	return r.decider.Find(r.ctx, decide.Goal{
		Name: verdict.Mutant, Meaning: meaning, Vars: vars, Formula: formula, Effort: effort, Library: r.Library,
	})
}

// about returns t with a program for the spec's functions.
func (r *run) about(p program, t core.Term) core.Term { return core.Replace(t, r.Unknowns(), p.fns) }

// each calls work for 0 to n-1, in parallel as far as there are slots. A panic reaches the caller.
func (r *run) each(n int, work func(int)) {
	if err := parallel.Each(r.options.Slots, n, work); err != nil {
		panic(err)
	}
}
