package check

import (
	"context"
	"fmt"
	"slices"
	"strings"
	"sync"

	"github.com/tightspec/tightspec/core"
	"github.com/tightspec/tightspec/core/words"
	"github.com/tightspec/tightspec/decide"
	"github.com/tightspec/tightspec/verdict"
)

// Every theorem, axiom and proof field is judged by itself, with each function that it names
// at its own body. Most are healthy, so each question first goes to the evaluator, for the example
// that clears the statement. Only what that leaves goes to a solver, and an advisory check asks it briefly.
//
// A polymorphic statement has two readings. Examples are sought in its sample, at Int, and proofs in
// the general one.

// A statementCheck asks one question about a declaration.
type statementCheck struct {
	name string
	// run returns no draft where the question does not arise.
	run func(*theorem) []verdict.Draft
	// counts says that a finding is a fault. Those of the other checks are advice, unless they say otherwise.
	counts bool
}

func statementChecks() []statementCheck {
	return []statementCheck{
		{verdict.Satisfiable, (*theorem).satisfiable, true},
		{verdict.Holds, (*theorem).holds, true},
		{verdict.Nontrivial, (*theorem).nontrivial, false},
		{verdict.Nondegenerate, (*theorem).nondegenerate, false},
		{verdict.WellDefined, (*theorem).wellDefined, false},
		{verdict.NoTruncation, (*theorem).noTruncation, false},
		{verdict.NoAutobound, (*theorem).noAutobound, false},
	}
}

// OfSpecs reports whether Run gives the results of that check.
func OfSpecs(name string) bool {
	return slices.ContainsFunc(Checks(), func(c Check) bool { return c.Name == name })
}

// A Statement is a declaration, with what its checks need to know of the rest of its project.
type Statement struct {
	*core.Declaration
	// Background are the axioms, and the theorems with no clean proof, that constrain its unknowns.
	Background []*core.Declaration
	Library    core.Library
	// Targets names the functions in whose spec it is.
	Targets []string
	// Counts says that it is in a spec whose open results change the exit code.
	Counts bool
	// Conformed says that conforms has sought a counterexample to it with every effort, and found none.
	Conformed bool
	// Tested says that it was all that conforms sought to break, on all its values, so evaluation has had its turn.
	Tested bool
	// Autobinding says that its file leaves variables to Lean as a habit: see Autobinding.
	Autobinding bool
}

// Basis returns all that bears on the results of s, for core.FingerprintOf.
func (s Statement) Basis() []any {
	basis := []any{s.Targets, s.Counts, s.Conformed, s.Tested, s.Autobinding}
	for _, d := range append([]*core.Declaration{s.Declaration}, s.Background...) {
		alone := *d
		alone.Specs = nil
		basis = append(basis, alone)
	}
	return basis
}

// A theorem is one run of the checks over a statement.
type theorem struct {
	Statement
	ctx     context.Context
	decider *decide.Decider
	sparing bool
	// general and sample are nil where there is no such reading.
	general, sample *reading
	// example is the search for values that meet the hypotheses, with the reading in which it ended.
	example func() (verdict.Evidence, *reading)
	under   verdict.Premises
	// thorough says that the check at hand was asked for by name, so it answers where it finds nothing too.
	thorough bool
}

// A reading is a statement in core terms.
type reading struct {
	core.Theorem
	*pass // over a spec with no function
	// free is the pass in which the unknowns of the hypotheses are functions, and of has the hypotheses for it.
	free *pass
	of   premises
}

// RunTheorem runs the checks of a theorem, an axiom or a proof field. The results have it for their
// subject, and no function. If a definition under it is faulty, there are none.
func RunTheorem(ctx context.Context, s Statement, options Options) ([]verdict.Result, []*core.Error) {
	d := decide.New(options.Decide)
	t := newTheorem(options.credited(ctx, d, theoremCredit), s, d, options.Sparing)
	for _, r := range t.readings() {
		if errs := r.validate(); len(errs) > 0 {
			return nil, errs
		}
	}
	var results []verdict.Result
	for _, c := range statementChecks() {
		if options.wants(c.name) {
			t.thorough = slices.Contains(options.Only, c.name)
			results = append(results, t.run(c)...)
		}
	}
	return results, nil
}

func newTheorem(ctx context.Context, s Statement, d *decide.Decider, sparing bool) *theorem {
	t := &theorem{Statement: s, ctx: ctx, decider: d, sparing: sparing}
	t.example = sync.OnceValues(t.seekExample)
	t.under = newPass(ctx, &core.Spec{Pos: s.Pos}, d, "").under
	if s.Conclusion != nil {
		t.general = t.read(s.Theorem, "")
		t.under = t.general.under
	}
	if s.Sample != nil && s.Sample.Conclusion != nil {
		t.sample = t.read(*s.Sample, "sample-")
		t.sample.under = t.sample.under.Instantiated()
	}
	if !t.absurd() {
		t.under = t.under.Given(s.Name, t.met)
	}
	return t
}

func (t *theorem) read(statement core.Theorem, prefix string) *reading {
	isLibrary := func(def *core.Def) bool { return def.Library }
	defs := slices.DeleteFunc(core.Definitions([]core.Term{statement.Formula()}), isLibrary)
	r := &reading{Theorem: statement}
	r.pass = newPass(t.ctx, &core.Spec{Pos: t.Pos, Defs: defs, Library: t.Library}, t.decider, prefix)
	r.free, r.of = r.pass, premises{
		subject: t.Name, noun: hypothesesOf(t.Name), pos: t.Pos, effort: decide.Glance,
		vars: statement.Vars, clauses: statement.Hypotheses, conclusion: statement.Conclusion,
	}
	all := unknownsOf(append([]*core.Declaration{t.Declaration}, t.Background...))
	if all.reachedBy(core.All(statement.Hypotheses)) {
		r.free = r.beside(all.spec(t.Pos, t.Background, t.Library), "")
		r.of.clauses, r.of.conclusion = all.liftEach(statement.Hypotheses), all.lift(statement.Conclusion)
	}
	r.sparing, r.free.sparing = t.sparing, t.sparing
	return r
}

func hypothesesOf(name string) string { return "the hypotheses of " + name }

// readings lists the sample, and then the general reading.
func (t *theorem) readings() []*reading {
	return slices.DeleteFunc([]*reading{t.sample, t.general}, func(r *reading) bool { return r == nil })
}

// absurd reports whether the statement is there to say that its hypotheses clash.
func (t *theorem) absurd() bool { return t.Form.Absurd }

// ask returns the open draft of a check.
func (t *theorem) ask(check string) verdict.Draft { return verdict.Ask(t.Pos, "", check, t.Name) }

// run judges the drafts of a check, and marks those that are only advice.
func (t *theorem) run(c statementCheck) (results []verdict.Result) {
	var drafts []verdict.Draft
	if err := core.Attempt(func() { drafts = c.run(t) }); err != nil {
		drafts = []verdict.Draft{t.ask(c.name).Unknown("%v", err)}
	}
	for _, d := range drafts {
		r := t.under.Judge(d)
		// The clash of the hypotheses is reported once.
		if r.Moot() && c.name != verdict.Satisfiable && !t.thorough {
			continue
		}
		r.Advisory = t.advisory(c, r)
		results = append(results, r)
	}
	return results
}

func (t *theorem) advisory(c statementCheck, r verdict.Result) bool {
	switch {
	case r.Verdict() != verdict.Refuted:
		// Nothing can be tried of a constant that has no body, and what conforms leaves open counts there.
		return !c.counts || !t.Counts || len(t.Unknowns) > 0 || t.Conformed
	case c.name == verdict.Nontrivial:
		return !t.Form.Hollow
	}
	return !c.counts || r.Advisory
}

// A question is a search that can be put to either reading of a statement.
type question struct {
	name, meaning string
	effort        decide.Effort
	credit        float64 // if not 0, the general reading has one of its own for this
	// formula is what is sought, over the variables of the reading.
	formula func(*reading) core.Term
}

// search returns an example from either reading, or else what the general one came to.
func (t *theorem) search(q question) (verdict.Evidence, *reading) {
	if t.sample == nil {
		return t.searchGeneral(q), t.general
	}
	formula := q.formula(t.sample)
	if probed := t.decider.Probe(t.ctx, t.sample.Vars, formula); probed.Settled() {
		return probed, t.sample
	}
	general := t.searchGeneral(q)
	if general.Settled() {
		return general, t.general
	}
	a := t.sample.find(q.name, q.meaning, t.sample.Vars, formula, q.effort)
	if a.Outcome() == verdict.Found || a.Failed() {
		return a, t.sample
	}
	return general, t.general
}

func (t *theorem) searchGeneral(q question) verdict.Evidence {
	r := t.general
	if r == nil {
		return verdict.Undecided(t.obstacle())
	}
	formula := q.formula(r)
	p := r.pass
	if q.credit > 0 {
		p = p.credited(q.credit)
	}
	a := p.find(q.name, q.meaning, r.Vars, formula, q.effort)
	if empty := perhapsEmpty(r.Vars, formula); empty != nil {
		return a.OnlyExample(fmt.Sprintf("it holds if %s has a value, but that may be empty", empty))
	}
	return a
}

// obstacle says what part of the statement does not translate, or gives "".
func (t *theorem) obstacle() string { return obstacleOf(t.Declaration) }

func obstacleOf(d *core.Declaration) string {
	switch {
	case d.Conclusion == nil:
		return "its statement cannot be read: " + words.FirstLine(d.Unread)
	case len(d.Opaque) == 0:
		return ""
	}
	first := d.Opaque[0]
	return fmt.Sprintf("%s cannot be looked into: %s", first.Name, words.FirstLine(first.Reason))
}

// open explains a search that came to nothing by what does not translate, if anything.
func (t *theorem) open(a verdict.Evidence) verdict.Evidence {
	if reason := t.obstacle(); reason != "" {
		return a.Because(reason)
	}
	return a
}

// atSample returns the words that say so of values from the sample.
func (t *theorem) atSample(r *reading) string {
	if r != nil && r == t.sample {
		return ", with " + r.Types.String()
	}
	return ""
}

// lemma reports whether the statement is a proved fact about Lean's own operations alone. What those
// do at their edges, such as a / 0, is then part of what was proved, and nothing of the user's rests on it.
func (t *theorem) lemma() bool { return t.Clean && len(t.Reaches) == 0 }

// quote returns a statement as a line of a finding.
func quote(d *core.Declaration) []string {
	if text := strings.Join(strings.Fields(d.Text), " "); text != "" {
		return []string{d.Name + ": " + text}
	}
	return nil
}

// finding returns d if it says more than that the statement is clear, or if the check was asked for by name.
func (t *theorem) finding(d verdict.Draft) []verdict.Draft {
	if t.thorough || d.Verdict() == verdict.Refuted || d.Failed() {
		return []verdict.Draft{d}
	}
	return nil
}
