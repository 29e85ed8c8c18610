package diverge

import (
	"context"
	"errors"
	"fmt"
	"slices"
	"strings"
	"time"

	"github.com/samber/lo"

	"github.com/tightspec/tightspec/analyze/code/runner"
	"github.com/tightspec/tightspec/analyze/code/source"
	"github.com/tightspec/tightspec/core"
	"github.com/tightspec/tightspec/report"
	"github.com/tightspec/tightspec/verdict"
)

// An Original is real code whose results on many inputs are known, so that
// changed copies of it can be compared with it at the cost of their own calls alone.
type Original struct {
	*runner.Runner
	run     *run
	impl    *implementation
	path    string
	loading runner.Options
	known   []Row
}

// Observe runs the function of a file. The constants of further texts, such as its tests, are tried too. If the
// function does not load, breaks the spec or cannot be compared with, there are errors and there is no Original.
func Observe(ctx context.Context, file runner.Target, loading runner.Options, o Options,
	further []source.Text) (*Original, report.Diagnostics, error) {
	r := newRun(loading.Spec, o)
	impl := &implementation{Implementation: Implementation{file.String(), core.Pos{File: file.Path}}}
	impl.timedOut, r.sampling, r.Budget = true, true, observingBudget
	loaded, err := runner.Open(ctx, file.Path, loading)
	if fault, ok := errors.AsType[*core.Error](err); ok {
		return nil, report.Diagnostics{Errors: []*core.Error{fault}}, nil
	} else if err != nil {
		return nil, r.Diagnostics, err
	}
	impl.runner, r.impls = loaded, []*implementation{impl}
	original := &Original{Runner: loaded, run: r, impl: impl, path: file.Path, loading: loading}
	r.collectHints(further...)
	r.solve(ctx)
	s := newSearch(r)
	s.watch = func(row Row) {
		if cell := row.Cells[0]; cell.Answered() && !cell.Costly() {
			original.known = append(original.known, row)
		}
	}
	conforms, repeatable := s.test(ctx, nil)
	if repeatable {
		r.add(conforms)
	}
	for _, result := range r.Results {
		if result.Verdict() == verdict.Refuted || result.Check == verdict.Repeatable {
			r.Reject(result.Pos, "%s, so it is not mutated\n%s", result.Message, strings.Join(result.Details, "\n"))
		}
	}
	if r.Errors != nil || ctx.Err() != nil {
		impl.close()
		return nil, r.Diagnostics, ctx.Err()
	}
	impl.vetted = true
	slices.SortStableFunc(original.known, lighter)
	return original, r.Diagnostics, nil
}

// A Contrast is what came of comparing a changed copy with its original. In each
// of its rows the original's cell comes first. It holds a process until it is closed.
type Contrast struct {
	// Difference is the search for an input on which they differ.
	Difference verdict.Evidence
	// Rows are some on which they do: the plainest, which was confirmed, and then others.
	Rows []Row
	// Region has conditions that hold of the differences that were seen.
	Region []string

	// Breach is the search for values on which the copy breaks a clause. It is never None.
	Breach verdict.Evidence
	Clause core.Clause
	Calls  []Row // those that show the breach: one, but for a law

	changed *runner.Runner
}

// Show returns the changed copy's outcome on an input, with its source.
func (c *Contrast) Show(ctx context.Context, input core.Bindings) (runner.Outcome, error) {
	return c.changed.Show(ctx, input)
}

// Close ends the changed copy's process.
func (c *Contrast) Close() {
	if c.changed != nil {
		c.changed.Close()
	}
}

// Allowed reports whether a cell is shown to meet every clause that looks at one call.
func (c Cell) Allowed() bool { return c.Broken == nil && c.unjudged == nil }

// The limits on observing, and on one contrast.
const (
	observingBudget = 12 * time.Second
	contrastBudget  = 8 * time.Second
	batchSize       = 256
	mostRows        = 8
)

// Against compares the file's function, with text for the file's, with the original.
func (o *Original) Against(ctx context.Context, text string) (*Contrast, error) {
	loading := o.loading
	loading.Source, loading.AnyResult = text, true
	changed, err := runner.Open(ctx, o.path, loading)
	if fault, ok := errors.AsType[*core.Error](err); ok {
		return &Contrast{Difference: verdict.Undecided("it " + fault.Message)}, nil
	} else if err != nil {
		return nil, err
	}
	r, c := *o.run, &Contrast{changed: changed}
	// Many mutants loop, so they get the short time-out from the start.
	r.impls = []*implementation{o.impl, {runner: changed, timedOut: true}}
	r.Budget, r.Inputs, r.Diagnostics = contrastBudget, r.Inputs/4, report.Diagnostics{}
	s := newSearch(&r)
	var differing []Row
	s.watch = func(row Row) {
		if row.Disagrees() {
			differing = append(differing, row)
		}
	}
	s.replay(ctx, o.known)
	if differing == nil { // the change has constants and thresholds of its own
		r.collectHints()
		s.generator = s.generator.With(r.hints)
		s.explore(ctx)
	}
	// The short time-out may only have met a busy machine.
	if stopped := &s.tallies[1].kinds[runner.Stopped]; differing == nil && stopped.count > 0 {
		again := s.rows(ctx, []core.Bindings{stopped.row.Input}, manner{})[0]
		s.record(again)
		if again.Cells[1].Kind != runner.Stopped || again.Cells[0].Kind == runner.Stopped {
			stopped.count = 0
		}
	}
	if differing == nil {
		c.Difference = verdict.Undecided(s.likeness())
		return c, ctx.Err()
	}
	slices.SortStableFunc(differing, lighter)
	s.contrast(ctx, c, slices.Clone(differing))
	return c, ctx.Err()
}

// replay calls the changed copy on the inputs of the original's rows, for as long as the budget lasts.
func (s *search) replay(ctx context.Context, known []Row) {
	deadline := time.Now().Add(s.Budget)
	for rows := range slices.Chunk(known, batchSize) {
		if time.Now().After(deadline) {
			return
		}
		batch := lo.Map(rows, func(row Row, _ int) core.Bindings { return row.Input })
		for i, outcome := range s.impls[1].call(ctx, batch, s.exploring()) {
			s.admit(s.judge.row(batch[i], []runner.Outcome{rows[i].Cells[0].Outcome, outcome}))
		}
	}
}

// likeness says what a search that found no difference saw.
func (s *search) likeness() string {
	if stopped := s.tallies[1].kinds[runner.Stopped]; stopped.count > 0 {
		return "no result was found to differ, but it may never end: it was stopped on " + show(stopped.row.Input)
	}
	if refused := s.tallies[1].kinds[runner.Refused]; refused.count > 0 {
		return fmt.Sprintf("no result was found to differ, but on %s %s",
			show(refused.row.Input), refused.row.Cells[1].Reason)
	}
	return "no input was found on which it differs, which does not show that there is none"
}

// contrast fills in c from the rows that differ, which are sorted by weight.
func (s *search) contrast(ctx context.Context, c *Contrast, differing []Row) {
	breaks := func(row Row) bool { return row.Disagrees() && row.Cells[1].Broken != nil && row.Cells[0].Allowed() }
	keep := Row.Disagrees
	if slices.ContainsFunc(differing, breaks) {
		keep = breaks
	}
	differing = lo.Filter(differing, func(row Row, _ int) bool { return keep(row) })
	plainest := s.shrink(ctx, differing[0], keep)
	var violations []violation
	if !breaks(plainest) {
		violations = s.testLaws(ctx)
	}
	if s.confirm(ctx, []group{{row: plainest}}, nil, violations) != nil {
		c.Difference = verdict.Undecided("it seemed to differ on " + show(plainest.Input) +
			", but does not answer the same twice")
		return
	}
	c.Difference = observed(plainest.Input)
	c.Rows = append([]Row{plainest}, differing[:min(len(differing), mostRows)]...)
	switch {
	case breaks(plainest):
		c.Breach, c.Calls = observed(plainest.Input), []Row{plainest}
		c.Clause, _ = lo.Find(s.judge.clauses, func(clause core.Clause) bool {
			return clause.Name == plainest.Cells[1].Broken[0]
		})
	case violations != nil:
		v := violations[0]
		c.Breach, c.Clause, c.Calls = observed(v.values), v.law, v.calls
	default:
		if o := s.outline(ctx, plainest); !o.vague && o.holds(o.whole, plainest) {
			c.Region = o.describe(o.whole)
		}
	}
}
