package diverge

import (
	"context"
	"slices"
	"sync"
	"time"

	"github.com/samber/lo"

	"github.com/tightspec/tightspec/analyze/code/runner"
	"github.com/tightspec/tightspec/analyze/diverge/cases"
	"github.com/tightspec/tightspec/analyze/diverge/inputs"
	"github.com/tightspec/tightspec/core"
	"github.com/tightspec/tightspec/core/eval"
	"github.com/tightspec/tightspec/report"
	"github.com/tightspec/tightspec/verdict"
)

// A search is one round of comparing.
type search struct {
	*run
	generator *inputs.Generator
	kept      *store
	counts    report.InputCounts
	tallies   []tally // one for each implementation
	caseRows  []Row
	allFailed int // compared inputs on which no implementation returned
	outOfTime bool
	watch     func(Row) // if not nil, sees each row that is recorded
}

// A tally is what one implementation did over a search.
type tally struct {
	kinds    [runner.WrongType + 1]example
	broken   map[string]*example // by clause
	unjudged map[string]int
}

// An example counts rows of some sort, and keeps one of them.
type example struct {
	count int
	row   Row
}

func (e *example) add(row Row, lightest bool) {
	e.count++
	if e.count == 1 || lightest && lighter(row, e.row) < 0 {
		e.row = row
	}
}

func newSearch(r *run) *search {
	s := &search{run: r, kept: newStore(r.features, r.hints.Numbers), tallies: make([]tally, len(r.impls)),
		generator: inputs.New(r.Function.Params, core.All(r.Function.Requires), r.hints, r.Decide.Seed)}
	for i := range s.tallies {
		s.tallies[i] = tally{broken: map[string]*example{}, unjudged: map[string]int{}}
	}
	return s
}

// rows calls all implementations at once on each of batch.
func (s *search) rows(ctx context.Context, batch []core.Bindings, m manner) []Row {
	columns := make([][]runner.Outcome, len(s.impls))
	var calls sync.WaitGroup
	for i, impl := range s.impls {
		calls.Go(func() { columns[i] = impl.call(ctx, batch, m) })
	}
	calls.Wait()
	rows, outcomes := make([]Row, len(batch)), make([]runner.Outcome, len(columns))
	for k, input := range batch {
		for i := range columns {
			outcomes[i] = columns[i][k]
		}
		rows[k] = s.judge.row(input, outcomes)
	}
	return rows
}

// exploring is the manner of calls whose inputs are not precious.
func (s *search) exploring() manner {
	return manner{hurried: true, allowance: s.Budget / 4, class: func(input core.Bindings) (hash uint64) {
		for _, f := range s.features[:min(len(s.features), 4)] {
			n := f.Of(input)
			hash = inputs.Mix(inputs.Mix(hash, int64(n.Sign())), int64((n.BitLen()+3)/5))
		}
		return hash
	}}
}

func (s *search) record(row Row) {
	s.counts.Run++
	if s.watch != nil {
		s.watch(row)
	}
	answers := 0
	for i, c := range row.Cells {
		t := &s.tallies[i]
		// The first call to be stopped had the whole time-out, and a second try.
		t.kinds[c.Kind].add(row, c.Kind == runner.WrongType || c.Kind == runner.Refused)
		if c.Answered() {
			answers++
		}
		for _, clause := range c.Broken {
			if t.broken[clause] == nil {
				t.broken[clause] = &example{}
			}
			t.broken[clause].add(row, true)
		}
		for _, clause := range c.unjudged {
			t.unjudged[clause]++
		}
	}
	if answers >= min(2, len(s.impls)) {
		s.counts.Compared++
		if !slices.ContainsFunc(row.Cells, func(c Cell) bool { return c.Kind == runner.Returned }) {
			s.allFailed++
		}
		s.kept.add(row)
	}
	if row.Disagrees() {
		s.counts.Disagreeing++
	}
}

// Batches start small, so that slow code is noticed before the budget is far overspent.
const firstBatch, fullBatch = 8, 512

// explore runs the user's cases, the solver's examples, the generated inputs and the bisections.
func (s *search) explore(ctx context.Context) {
	given := lo.Map(s.cases, func(c cases.Case, _ int) core.Bindings { return c.Input })
	for i, row := range s.rows(ctx, given, manner{}) {
		row.Label = s.cases[i].Label
		s.caseRows = append(s.caseRows, row)
		s.admit(row)
	}
	s.runSolved(ctx)

	clock, stop := context.WithTimeout(ctx, s.Budget)
	defer stop()
	var batch []core.Bindings
	size := firstBatch
	flush := func() {
		start := time.Now()
		for _, row := range s.rows(ctx, batch, s.exploring()) {
			s.record(row)
		}
		size = max(min(size*2, fullBatch, int(time.Duration(size)*s.Budget/20/(time.Since(start)+1))), 1)
		batch = nil
	}
	bisected := s.Inputs / 8
	for input := range s.generator.Generate(clock, s.Inputs-bisected) {
		batch = append(batch, input)
		if len(batch) >= size {
			flush()
		}
	}
	flush()
	s.counts.Tried, s.counts.Discarded = s.generator.Tried, s.generator.Discarded
	if narrow(s.counts) && s.input.Outcome() != verdict.None {
		s.rescue(clock)
		s.runSolved(ctx)
	}
	s.bisect(ctx, clock, bisected, min(size, maxLines))
	s.outOfTime = clock.Err() != nil
}

func (s *search) runSolved(ctx context.Context) {
	for _, row := range s.rows(ctx, s.solved, s.exploring()) {
		s.admit(row)
	}
}

// narrow reports whether nearly all generated inputs were discarded.
func narrow(c report.InputCounts) bool { return c.Tried > 0 && c.Discarded*10 >= c.Tried*9 }

// admit records a row whose input did not come from the generator, unless it was run before.
func (s *search) admit(row Row) {
	if s.generator.Fresh(row.Input) {
		s.generator.Learn(row.Input)
		s.record(row)
	}
}

const shrinkTries = 3000

// shrink returns a row as small as it can find in a short time, of those that keep accepts.
func (s *search) shrink(ctx context.Context, row Row, keep func(Row) bool) Row {
	deadline, m := time.Now().Add(s.Budget/20), manner{hurried: true}
	for i, c := range row.Cells {
		if c.Kind == runner.Stopped || c.Kind == runner.Skipped {
			m.without = append(m.without, s.impls[i])
		}
	}
	try := func(input core.Bindings) bool {
		if time.Now().After(deadline) || ctx.Err() != nil || !s.generator.Meets(input) {
			return false
		}
		smaller := s.rows(ctx, []core.Bindings{input}, m)[0]
		if m.without == nil {
			s.admit(smaller)
		}
		if !keep(smaller) || slices.ContainsFunc(smaller.Cells, func(c Cell) bool { return c.Kind == runner.Stopped }) {
			return false
		}
		row = smaller
		return true
	}
	shrunk := eval.Shrink(ctx, row.Input, shrinkTries, try)
	if lowered := inputs.Lower(shrunk, try); !eval.SameBindings(lowered, shrunk) {
		eval.Shrink(ctx, lowered, shrinkTries, try)
	}
	return row
}
