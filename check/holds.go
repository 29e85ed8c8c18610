package check

import (
	"fmt"
	"slices"

	"github.com/samber/lo"

	"github.com/tightspec/tightspec/core"
	"github.com/tightspec/tightspec/core/eval"
	"github.com/tightspec/tightspec/core/words"
	"github.com/tightspec/tightspec/decide"
	"github.com/tightspec/tightspec/verdict"
)

// testFuel is for the evaluator's search for a counterexample, once a glance has found none.
const testFuel = 1_000_000

// holds looks for a counterexample to a theorem that has no clean proof.
func (t *theorem) holds() []verdict.Draft {
	if t.Clean || t.Kind == core.KindAxiom {
		return nil
	}
	if !t.absurd() && t.vacuous() {
		return t.finding(t.moot(verdict.Holds))
	}
	if t.Certified {
		return []verdict.Draft{t.ask(verdict.Holds).On(decide.Derived(), "its certificates of bv_decide are valid")}
	}
	d := t.truth(t.ask(verdict.Holds))
	if d.Verdict() == verdict.Unknown && !d.Failed() {
		d = t.underAxioms(d)
	}
	return []verdict.Draft{d}
}

func (r *reading) breach() core.Term { return core.And(core.All(r.Hypotheses), core.Not(r.Conclusion)) }

// truth judges the statement whatever its unknowns are.
func (t *theorem) truth(d verdict.Draft) verdict.Draft {
	a, r := t.counterexample()
	if r != nil {
		d.Claim = r.Formula()
	}
	switch a.Outcome() {
	case verdict.Found:
		return t.falsified(d, a, r)
	case verdict.None:
		return d.On(a, "it is true, so it can be proved")
	case verdict.NoneSmall, verdict.Open:
	}
	return d.Absent(t.open(a), "it has no counterexample")
}

func (t *theorem) counterexample() (verdict.Evidence, *reading) {
	q := question{name: verdict.Holds, meaning: "a counterexample to " + t.Name, formula: (*reading).breach}
	// A spec's open results count, and an axiom is trusted by all that follows, so those are worth every effort.
	if (!t.Counts || t.Conformed) && t.Kind != core.KindAxiom || t.unjudged() != "" {
		q.effort = decide.Glance
	}
	hinges := t.hinges()
	if hinges {
		q.effort = decide.Glance
	}
	a, r := t.search(q)
	if !a.Settled() && q.effort == decide.Glance && !t.Tested && !hinges && len(t.readings()) > 0 {
		tested := t.readings()[0]
		found := t.decider.Evaluate(t.ctx, tested.Vars, tested.breach(), testFuel)
		if found.Outcome() == verdict.Found {
			a, r = found, tested
		}
	}
	// What conforms has searched should not be left with no bound at all here.
	if a.Outcome() == verdict.Open && !a.Failed() && t.Conformed && !hinges && t.unjudged() == "" {
		q.effort, q.credit = decide.Full, searchCredit
		a, r = t.search(q)
	}
	if a.Outcome() == verdict.Found {
		m := &eval.Machine{Fuel: eval.Fuel, PerRun: testFuel / 8, Done: t.ctx.Done()}
		a = a.Showing(m.Shrink(t.ctx, r.breach(), a.Example(), shrinkTries))
	}
	return a, r
}

const shrinkTries = 1000

// hinges reports whether the statement is false for some choice of its unknowns. It then has no proof, and
// a counterexample has to do whatever they are, which shows at once or hardly ever.
func (t *theorem) hinges() bool {
	if len(t.Unknowns) == 0 || len(t.readings()) == 0 {
		return false
	}
	r := t.readings()[0]
	free := instancesIn(t.Declaration, r.Formula())
	functions := lo.Map(free.functions, func(f *core.Function, _ int) *core.Var { return f.Var })
	return len(functions) > 0 && r.probe(slices.Concat(functions, r.Vars), free.lift(r.breach())) != nil
}

// falsified words a counterexample.
func (t *theorem) falsified(d verdict.Draft, found verdict.Evidence, r *reading) verdict.Draft {
	input := found.Example().Only(r.Vars)
	line := words.On(input) + failure(written(r.Hypotheses)) + t.atSample(r)
	d = falsehood(d, found, t.Declaration, line)
	d.Details = slices.Insert(d.Details, 1, sides(r.Conclusion, input)...)
	d.Witness = &verdict.Witness{Input: input, Clauses: []string{t.Name}}
	return d
}

func failure(hypotheses bool) string {
	if hypotheses {
		return "the hypotheses hold, and the conclusion fails"
	}
	return "the conclusion fails"
}

// falsehood words the fault that a theorem or an axiom is false. The line gives the counterexample.
func falsehood(d verdict.Draft, found verdict.Evidence, of *core.Declaration, line string) verdict.Draft {
	d = d.On(found, "%s is false", of.Name)
	if of.Kind == core.KindAxiom {
		d = d.On(found, "the axiom %s is false, so anything can be proved from it", of.Name)
	}
	d.Details = append([]string{line}, quote(of)...)
	d.Question = "should a hypothesis rule that out, or should the conclusion change?"
	return d
}

// sides says what the two sides of a comparison come to, in the first part of a conclusion that fails.
func sides(conclusion core.Term, input core.Bindings) []string {
	for _, part := range core.Conjuncts(conclusion) {
		p, ok := part.(*core.Prim)
		holds, _ := eval.Run(part, input)
		if !ok || holds != core.Bool(false) || !slices.Contains([]core.Op{core.OpEq, core.OpLt, core.OpLe}, p.Op) {
			continue
		}
		var said []string
		for _, side := range p.Args {
			value, err := eval.Run(side, input)
			_, isLiteral := side.(*core.Lit)
			if err == nil && !isLiteral && !isPlace(side) && core.Size(side, longestSide) < longestSide {
				said = append(said, fmt.Sprintf("%s is %s", core.Format(side), core.FormatValue(value, side.Type())))
			}
		}
		if len(said) > 0 {
			return []string{"there " + words.List(said)}
		}
	}
	return nil
}

// longestSide is the size from which a term is no help to a reader.
const longestSide = 30

// underAxioms settles an open draft by what the axioms say of the statement's unknowns, if it can.
func (t *theorem) underAxioms(open verdict.Draft) verdict.Draft {
	var axioms []core.Clause
	for _, d := range t.Background {
		if d.Kind == core.KindAxiom && d.Conclusion != nil && !core.Contains(d.Formula(), overAnyType) {
			axioms = append(axioms, core.Clause{Name: d.Name, Text: d.Text, Term: d.Formula()})
		}
	}
	r := t.general
	if len(axioms) == 0 || r == nil || core.Contains(r.Formula(), overAnyType) {
		return open
	}
	excluded := func(vars []*core.Var, formula core.Term) verdict.Evidence {
		const meaning = "values that the axioms allow"
		return r.proof(verdict.Holds, meaning, vars, core.And(core.All(axioms), formula), decide.Glance)
	}
	// Axioms that clash give the statement and its negation alike.
	if excluded(nil, core.True).Outcome() == verdict.None {
		return open
	}
	names := words.List(words.Names(axioms))
	if a := excluded(r.Vars, r.breach()); a.Outcome() == verdict.None {
		return open.On(a, "it follows from %s", names)
	}
	for input := range eval.Take(smallestTried, eval.Inputs(r.Vars, 1)) {
		if a := excluded(nil, core.Not(input.Apply(r.breach()))); a.Outcome() == verdict.None {
			line := words.On(input) + failure(written(r.Hypotheses)) + ", by " + names
			d := falsehood(open, verdict.Not(a, ""), t.Declaration, line)
			d.Claim, d.Witness = nil, &verdict.Witness{Input: input, Clauses: words.Names(axioms)}
			return d
		}
	}
	return open
}

// smallestTried is the number of inputs on which the axioms are asked to refute a statement.
const smallestTried = 6
