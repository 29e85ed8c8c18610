package diverge

import (
	"cmp"
	"context"
	"slices"
	"time"

	"github.com/tightspec/tightspec/analyze/code/runner"
	"github.com/tightspec/tightspec/analyze/code/shell"
	"github.com/tightspec/tightspec/analyze/code/source"
	"github.com/tightspec/tightspec/analyze/code/wire"
	"github.com/tightspec/tightspec/analyze/diverge/cases"
	"github.com/tightspec/tightspec/analyze/diverge/inputs"
	"github.com/tightspec/tightspec/check"
	"github.com/tightspec/tightspec/core"
	"github.com/tightspec/tightspec/decide"
	"github.com/tightspec/tightspec/lean/toolchain"
	"github.com/tightspec/tightspec/report"
	"github.com/tightspec/tightspec/verdict"
)

// Options say what to compare, beside the spec's own implementations.
type Options struct {
	Files    []string        // source files as PATH or PATH:NAME, and folders of them
	Commands []shell.Command // programs that speak the protocol
	Cases    []string        // case tables

	Inputs  int           // how many to generate
	Timeout time.Duration // for one call; 0 means runner.DefaultTimeout
	Budget  time.Duration // for exploring; 0 means DefaultBudget
	Lean    *toolchain.Runner
	Decide  decide.Options // its seed is also that of the random inputs
}

// The defaults of Options.
const (
	DefaultInputs = 20_000
	DefaultBudget = time.Minute
)

// A Comparison is all that a run found.
type Comparison struct {
	Function        *core.Function
	Implementations []Implementation // those that were compared
	Rows            []Row
	Counts          report.InputCounts

	Results []verdict.Result
	report.Diagnostics
}

// An Implementation is the name under which one is shown, and where it came from.
type Implementation struct {
	Name string
	Pos  core.Pos
}

// A Row is one input, with a cell for each implementation.
type Row struct {
	Label string
	Input core.Bindings
	Cells []Cell
}

// A Cell is what one implementation did.
type Cell struct {
	runner.Outcome
	// Side is equal for results that count as the same, and NoSide for an outcome that is no result.
	Side   int
	Broken []string // the clauses that the result breaks

	unjudged []string // those that could not be evaluated
}

// NoSide is the side of a cell that cannot be compared.
const NoSide = -1

type run struct {
	Comparison
	Options
	spec     *core.Spec
	impls    []*implementation
	authors  map[string]shell.Command // of the files that came from an agent's record
	hints    *inputs.Hints
	features []inputs.Feature
	cases    []cases.Case
	judge    *judge

	decider *decide.Decider
	solved  []core.Bindings // inputs that the decider found
	queries []equivalence
	input   verdict.Evidence // the search for one that meets the preconditions
	// sampling says that some inputs will do, so those that take the code too long are only left out.
	sampling bool
	outside  bool // some implementation is not in the spec language, whether or not it loaded
}

// Check returns why a spec's implementations cannot be compared, or nil.
func Check(spec *core.Spec) error {
	if len(spec.Functions) != 1 {
		return core.Errorf(spec.Pos, "diverge compares one function, and the spec has %d", len(spec.Functions))
	}
	if err := wire.Crosses(spec.Only()); err != nil {
		return &core.Error{Pos: spec.Only().Pos, Message: err.Error()}
	}
	return nil
}

func newRun(spec *core.Spec, o Options) *run {
	o.Budget = cmp.Or(o.Budget, DefaultBudget)
	return &run{
		Comparison: Comparison{Function: spec.Only()}, Options: o,
		spec: spec, features: inputs.Features(spec.Only().Params), judge: newJudge(spec),
		decider: decide.New(o.Decide), outside: len(o.Files)+len(o.Commands) > 0,
	}
}

// Run compares the implementations of a spec that Check accepts. Bad input is
// among the comparison's errors; an error here is the tool's own, or ctx's.
func Run(ctx context.Context, spec *core.Spec, o Options) (*Comparison, error) {
	r := newRun(spec, o)
	r.Errors = check.Validate(ctx, spec, r.decider)
	if r.Errors != nil {
		return &r.Comparison, ctx.Err()
	}
	loaded, err := r.load(ctx, spec.Implementations)
	defer closeAll(loaded)
	if err != nil {
		return nil, err
	}
	r.impls = slices.Clone(loaded)
	r.readCases()
	if len(r.impls) < 2 {
		r.Reject(spec.Pos, "diverge needs two implementations or more, and has %s: "+
			"give them with --impl, --exec or --agent, or under [implementations]", cmp.Or(only(r.impls), "none"))
		return &r.Comparison, nil
	}
	r.warnOfCopies()
	r.collectHints()
	r.solve(ctx)
	for done := false; !done && ctx.Err() == nil; {
		done = r.round(ctx)
	}
	r.reportStops(loaded)
	return &r.Comparison, ctx.Err()
}

func only(impls []*implementation) string {
	if len(impls) == 0 {
		return ""
	}
	return "only " + impls[0].Name
}

// round compares the implementations that are left, and reports whether that was the last word.
func (r *run) round(ctx context.Context) bool {
	if len(r.impls) < 2 {
		r.add(r.draft(verdict.Agrees, "", r.Function.Pos,
			"fewer than two implementations answer the same twice, so nothing was compared"))
		return true
	}
	s := newSearch(r)
	s.explore(ctx)
	if r.setAside(s.repeat(ctx, s.sample(), false)) {
		return false
	}
	groups, breaches := s.group(ctx), s.breaches(ctx)
	violations := s.testLaws(ctx)
	if r.setAside(s.confirm(ctx, groups, breaches, violations)) {
		return false
	}
	s.conclude(ctx, groups, breaches, violations)
	return true
}

func (r *run) readCases() {
	for _, path := range r.Cases {
		table := cases.ReadFile(path, r.spec)
		r.Errors, r.Warnings = append(r.Errors, table.Errors...), append(r.Warnings, table.Warnings...)
		for _, c := range table.Cases {
			clause, unmet := r.judge.unmet(c.Input)
			if !unmet {
				r.cases = append(r.cases, c)
			} else if !c.Total {
				r.Reject(c.Pos, "the case %s does not meet the precondition %s", c.Input, clause)
			}
		}
	}
}

// collectHints gathers the constants of the spec and the implementations, and then of further texts.
func (r *run) collectHints(further ...source.Text) {
	var terms []core.Term
	for _, c := range slices.Concat(r.spec.Clauses(), r.spec.Expect, r.spec.Tests) {
		terms = append(terms, c.Term)
	}
	texts := []source.Text{source.ScanProse(r.spec.Requirement)}
	for _, impl := range r.impls {
		if impl.body != nil {
			terms = append(terms, impl.body)
		} else {
			texts = append(texts, impl.runner.Text)
			further = append(further, impl.runner.Siblings...)
		}
	}
	r.hints = inputs.HintsOf(terms, append(texts, further...))
}

func (r *run) ask(check, subject string, pos core.Pos) verdict.Draft {
	return verdict.Ask(pos, r.Function.Var.Name, check, subject)
}

// draft returns one whose verdict is unknown.
func (r *run) draft(check, subject string, pos core.Pos, format string, args ...any) verdict.Draft {
	return r.ask(check, subject, pos).Unknown(format, args...)
}

// judged puts a draft to the gate. Validate has seen to termination, and nothing here is said of every solution.
func (r *run) judged(d verdict.Draft) verdict.Result {
	input := func() verdict.Evidence { return r.input }
	open := func() verdict.Evidence { return verdict.Evidence{} }
	return verdict.Of(r.spec, input, open, func() string { return "" }).Judge(d)
}

func (r *run) add(d verdict.Draft) { r.Results = append(r.Results, r.judged(d)) }
