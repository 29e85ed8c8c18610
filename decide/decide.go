package decide

import (
	"cmp"
	"context"
	"sync"
	"time"

	"github.com/tightspec/tightspec/core"
	"github.com/tightspec/tightspec/smt"
	"github.com/tightspec/tightspec/verdict"
)

// The limits that apply where Options leaves them zero.
const (
	DefaultTimeout = 10 * time.Second
	DefaultBound   = 6
)

// Options are the means and limits of a Decider.
type Options struct {
	Solver  *smt.Solver   // nil leaves only the evaluator
	Timeout time.Duration // for one query; each rung gets a share of the work that fits in it
	Bound   int           // the size up to which lists and trees are searched
	Seed    uint64
	// Record, if not nil, is given each query, also where there is no solver.
	// It may be called from several goroutines.
	Record func(Query)
	// Disturbed, if not nil, is called when the clock or a fault ends a query, so
	// that another run may answer otherwise. It too may be called from several.
	Disturbed func()
	Second    *Second // or nil
}

// A Query is a file that a solver can run, headed by what its answers mean.
type Query struct{ Name, Script string }

// A Decider may be used from several goroutines.
type Decider struct {
	Options

	mu      sync.Mutex
	asked   map[string]int
	probe   sync.Once
	trouble string // set once the solver has failed a trivial query
}

// New returns a Decider.
func New(options Options) *Decider {
	options.Timeout, options.Bound = cmp.Or(options.Timeout, DefaultTimeout), cmp.Or(options.Bound, DefaultBound)
	return &Decider{Options: options, asked: map[string]int{}}
}

// A Goal asks for values of Vars that make Formula true.
type Goal struct {
	Name    string // names the queries; goals that run at the same time need different ones
	Meaning string // what such values are, as a noun phrase
	Vars    []*core.Var
	Formula core.Term
	// Given says which values are valid inputs. The answer is NoneSmall only if
	// the bound holds one. If it is nil, Formula is read as core.And(given..., fault).
	Given  core.Term
	Effort Effort
	// Guess, if not nil, is tried after the smallest values.
	Guess core.Bindings
	// NoExample says that only None is of use.
	NoExample bool
	// Expected says that there most likely is an example, so every size is searched before an induction is tried.
	Expected bool
	// Unshown says that nobody will read an example, so it need not be small.
	Unshown bool
	// Library, if not nil, allows induction from the end of a list.
	Library core.Library
}

// An Effort says how much of the ladder to climb.
type Effort int

// The efforts, greatest first.
const (
	// Full climbs every rung.
	Full Effort = iota
	// Proof tries every way to a proof, but looks only briefly for an example.
	Proof
	// Glance looks briefly for either.
	Glance
	// Test only evaluates.
	Test
)

// Find climbs the ladder for a goal.
func (d *Decider) Find(ctx context.Context, goal Goal) verdict.Evidence {
	return d.climb(ctx, goal, false)
}

// A climb is the state of one goal on the ladder.
type climb struct {
	*Decider
	Goal
	problem
	kept   encodings
	nested bool // it replays another's example, so its own need no solver

	credit    *credit       // or nil
	long      bool          // it is the second climb of a goal with a credit
	reserve   time.Duration // what a long climb leaves of the credit, for the goals after it
	consulted bool          // a query has gone to the solver
	cut       bool          // a try was shorter than it would be with no credit to mind
	gaveUp    []string      // the scripts of the short tries at a proof that ended before their limit

	answer          verdict.Evidence // the best so far
	covered         bound            // what lies behind a NoneSmall
	size            int              // the largest that a solver has searched
	exhausted       bool             // no greater size will help
	narrow          bool             // numbers must be bounded too
	recursive       bool             // induction may help
	starved         bool             // the evaluator ran out of fuel on the smallest values
	abstract        bool
	knowing         bool // the library has facts about the formula
	hasModel        bool // it is true at some types, or of some opaque definitions, so a solver can do no more
	budgetExhausted bool // the first query was too much already, so a larger one is no use
	reason          string
	doubt           string // why a candidate could be neither confirmed nor rejected
	broken          string
	dispute         string // how a second solver contradicted the first
	confirms        int
	queries         int
}

func (d *Decider) climb(ctx context.Context, goal Goal, nested bool) verdict.Evidence {
	c := &climb{Decider: d, Goal: goal, nested: nested, credit: creditOf(ctx)}
	var answer verdict.Evidence
	err := core.Attempt(func() {
		if ctx.Err() != nil {
			panic(core.OutOfTime)
		}
		c.problem = prepare(goal.Vars, goal.Formula)
		answer = c.again(ctx, c.run(ctx))
		if d.Record != nil && !nested {
			// The evaluator may answer first, and whoever keeps the queries wants one for each goal.
			c.recordIfNone(ctx)
		}
	})
	if ctx.Err() != nil && d.Disturbed != nil {
		d.Disturbed()
	}
	if err != nil {
		return verdict.Undecided(err.Error())
	}
	return answer
}

// again climbs a second time, with long tries, if those might do better than the first answer and can be afforded.
func (c *climb) again(ctx context.Context, first verdict.Evidence) verdict.Evidence {
	if !c.affordsMore(ctx) || !c.cut || first.Settled() || ctx.Err() != nil {
		return first
	}
	long := &climb{Decider: c.Decider, Goal: c.Goal, problem: c.problem, nested: c.nested, credit: c.credit, long: true}
	long.reserve, long.hasModel, long.reason, long.doubt = c.credit.left/2, c.hasModel, c.reason, c.doubt
	long.kept, long.gaveUp = c.kept, c.gaveUp
	second := long.run(ctx)
	if !first.Holds() || second.Settled() || second.Failed() || second.Holds() && long.covered.exceeds(c.covered) {
		return second
	}
	return first
}

// The means of a rung: the evaluator, or a solver that looks for an example or for a proof.
type means int

const (
	evaluation means = iota
	search
	proof
)

func (c *climb) run(ctx context.Context) verdict.Evidence {
	rungs := []struct {
		// The least effort that gives it a try, and a long one where there is a credit to mind.
		effort, long Effort
		means        means
		run          func(context.Context)
	}{
		{Glance, Full, evaluation, func(ctx context.Context) { c.evaluate(ctx, briefFuel) }},
		{Glance, Full, evaluation, c.guess},
		{Glance, Full, evaluation, c.evaluatePatiently},
		{Full, Full, search, c.searchFirst},
		{Full, Full, evaluation, c.evaluateOnCredit},
		{Glance, Glance, proof, c.direct},
		{Glance, Full, search, c.searchBriefly},
		{Proof, Full, proof, c.unfold},
		{Proof, Proof, proof, c.induct},
		{Full, Full, search, c.searchAll},
		{Full, Full, proof, c.saturate},
		{Proof, Full, proof, c.instantiate},
		{Full, Full, search, c.searchLong},
		{Full, Full, evaluation, c.evaluateLast},
	}
	if c.Effort == Test {
		c.evaluate(ctx, testFuel)
		return c.answer.OnlyExample("no test broke it")
	}
	for _, rung := range rungs {
		if ctx.Err() != nil {
			break
		}
		futile := rung.means != proof && c.NoExample || rung.means != evaluation && (c.hasModel || c.spent())
		if c.Effort > rung.effort || c.long && c.Effort > rung.long || futile {
			continue
		}
		rung.run(ctx)
		if c.dispute != "" {
			return verdict.Failure(c.dispute)
		}
		if c.answer.Settled() {
			return c.answer
		}
	}
	if ctx.Err() != nil {
		c.reason = core.OutOfTime.Error()
	}
	if why := cmp.Or(c.broken, c.doubt); why != "" || c.answer.Outcome() == verdict.Open {
		return c.open(cmp.Or(why, c.reason, "no example and no proof was found"))
	}
	return c.bounded(ctx)
}

// open says that nothing is known, and blames the solver if it is broken.
func (c *climb) open(reason string) verdict.Evidence {
	if c.broken != "" {
		return verdict.NoSolver(c.broken)
	}
	return verdict.Undecided(reason)
}
