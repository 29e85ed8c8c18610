package mutate

import (
	"fmt"
	"slices"

	"github.com/tightspec/tightspec/core"
	"github.com/tightspec/tightspec/decide"
	"github.com/tightspec/tightspec/verdict"
)

// A trial is the work on the mutants of one implementation.
type trial struct {
	*run
	impl     core.Implementation
	original program
	conforms verdict.Result
	suite    []preparedTest
	edges    []core.Term // the boundaries of the implementation

	differs  *search
	breaches []*search // one for the ensures, and one for each statement of a law
}

// A breach is what came of looking for values on which a mutant breaks the spec.
type breach struct {
	verdict.Evidence
	search *search // that found them; nil where the mutant never returns
}

const outOfTime = "the time for this spec ran out; a larger --budget may help"

func (t *trial) triage() []*Mutant {
	mutants := Generate(t.Spec, t.impl)
	t.prepareSearches()
	t.edges = t.boundaries()
	t.each(len(mutants), func(i int) { t.glance(mutants[i]) })

	unrejected := func(keep func(*Mutant) bool) []*Mutant {
		done := func(m *Mutant) bool { return m.breach.Outcome() == verdict.Found || !keep(m) }
		return slices.DeleteFunc(slices.Clone(mutants), done)
	}
	open := func(keep func(*Mutant) bool) []*Mutant {
		return unrejected(func(m *Mutant) bool { return t.ctx.Err() == nil && keep(m) })
	}
	alike := open(func(m *Mutant) bool { return !m.difference.Settled() })
	for i, a := range t.settle(t.differs, alike) {
		alike[i].difference = a
	}
	// Without laws or up_to, the spec sees nothing of a function that a difference would not show.
	blind := len(t.Laws) == 0 && len(t.UpTo()) == 0
	suspect := func(m *Mutant) bool { return m.difference.Outcome() == verdict.Found || !blind }
	for _, m := range open(suspect) {
		m.breach.Evidence = verdict.All()
	}
	for _, s := range t.breaches {
		suspects := unrejected(suspect)
		for i, a := range t.settle(s, suspects) {
			suspects[i].breach.add(s, a)
		}
	}

	t.each(len(mutants), func(i int) {
		m := mutants[i]
		m.Result = t.under.Judge(verdict.Ask(m.Pos, t.Name(), verdict.Mutant, fmt.Sprintf("%s#%d", t.impl.Name, i+1)))
		t.runTests(m)
		t.classify(m)
	})
	if !t.options.ClassesOnly {
		t.offerTests(mutants)
		t.askQuestions(mutants)
	}
	return mutants
}

// add takes in the answer of one more search. That nothing is found is known only as well as in the weakest.
func (b *breach) add(s *search, a verdict.Evidence) {
	decides := verdict.All(a, b.Evidence).Outcome() == a.Outcome()
	if !b.Failed() && (a.Failed() || decides) {
		b.Evidence, b.search = a, s
	}
}

func (t *trial) prepareSearches() {
	pre, seed := core.All(t.Requires()), t.decider.Seed
	var given []core.Bindings
	if len(t.Functions) == 1 {
		for _, test := range t.suite {
			given = append(given, inputsOf(t.Only(), test.Term)...)
		}
	}
	if len(t.Ensures()) > 0 {
		f := t.Only()
		const meaning = "an input on which a mutant breaks an ensures"
		s := &search{ctx: t.ctx, meaning: meaning, vars: f.Params, clauses: f.Ensures,
			formula: func(p program) core.Term { return core.And(pre, core.Not(t.ofResult(p, core.All(f.Ensures)))) }}
		s.fill(t.original, pre, given, seed)
		t.breaches = append(t.breaches, s)
	}
	for _, law := range t.Laws {
		for _, statement := range core.Statements(law.Term) {
			broken := statement.Breach()
			s := &search{ctx: t.ctx, meaning: "values on which a mutant breaks the law " + law.Name,
				vars: statement.Vars, clauses: []core.Clause{law}, law: statement,
				formula: func(p program) core.Term { return t.about(p, broken) }}
			guard := core.And(slices.DeleteFunc(slices.Clone(statement.Guards), t.callsUnknown)...)
			s.fill(t.original, guard, nil, seed)
			t.breaches = append(t.breaches, s)
		}
	}
	t.differs = &search{ctx: t.ctx, meaning: "an input on which a mutant differs from the implementation",
		formula: func(p program) core.Term { return t.inquiry.Differ(t.original.fns, p.fns) }}
	for _, f := range t.Functions {
		t.differs.vars = append(t.differs.vars, f.Params...)
	}
	t.differs.fill(t.original, pre, given, seed)
}

func (r *run) callsUnknown(t core.Term) bool { return core.Mentions(t, r.Unknowns()...) }

// call returns the ith function of p applied to its parameters.
func (r *run) call(p program, i int) core.Term {
	return core.App(p.fns[i], core.Terms(r.Functions[i].Params)...)
}

// ofResult returns condition with what p gives for the result.
func (r *run) ofResult(p program, condition core.Term) core.Term {
	return &core.Let{Var: r.Only().Result, Value: r.call(p, 0), Body: condition}
}

// glance tries a mutant on the pools, and readies it for a solver if it survives them.
func (t *trial) glance(m *Mutant) {
	m.total = len(m.doubtful()) == 0
	if t.ctx.Err() != nil {
		return
	}
	for _, s := range t.breaches {
		if a := s.among(s.pool, s.formula(m.program)); a.Settled() {
			m.breach = breach{a, s}
			return
		}
	}
	if !m.total && len(t.Functions) == 1 {
		m.breach.Evidence = t.differs.among(t.differs.pool, m.loops(t.call(m.program, 0)))
		if m.breach.Settled() {
			return
		}
	}
	m.total = m.total || t.terminates(m.program)
	differs := t.differs.formula(m.program)
	m.difference = t.differs.among(t.differs.pool, differs)
	if m.difference.Settled() || !m.total || isSimple(t.differs.vars, differs) {
		return
	}
	// This saves an induction. If the original meets the mutant's equation too, they
	// are one function, because an equation that terminates has one solution.
	const meaning = "values on which a change alters the function around it"
	if a := t.find(meaning, core.FreeVars(m.alters), m.alters, decide.Glance); a.Outcome() == verdict.None {
		m.difference = a
	}
}
