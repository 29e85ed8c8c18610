package mutate

import (
	"fmt"
	"slices"

	"github.com/tightspec/tightspec/core"
	"github.com/tightspec/tightspec/core/eval"
	"github.com/tightspec/tightspec/core/region"
	"github.com/tightspec/tightspec/decide"
	"github.com/tightspec/tightspec/report"
	"github.com/tightspec/tightspec/verdict"
)

// offerTests gives each mutant that lacks a test one to add: one already offered, if that kills it too.
func (t *trial) offerTests(mutants []*Mutant) {
	var offers []*Group
	verdicts := map[string]*Group{}
	for _, m := range ofClass(mutants, report.MutantMissingTest) {
		if i := slices.IndexFunc(offers, func(g *Group) bool { return t.kills(g.Test, m) }); i >= 0 {
			m.Group = offers[i]
			continue
		}
		m.Group = t.equation(m, verdicts)
		if m.Group == nil {
			m.Group = t.instance(m)
		}
		m.Group.Source = t.Notation.Test(t.Spec, m.Group.Test)
		offers = append(offers, m.Group)
	}
}

func (t *trial) kills(test core.Term, m *Mutant) bool {
	fails, _ := t.fails(preparedTest{core.Clause{Term: test}, mutantFuel, true}, m)
	return fails
}

const maxCandidates = 8

// equation returns a test f input = value that kills m, and whose value the
// spec fixes; or nil. verdicts remembers the equations that were tried.
func (t *trial) equation(m *Mutant, verdicts map[string]*Group) *Group {
	var found *Group
	tried := 0
	try := func(example core.Bindings) bool {
		i := t.differing(m, example)
		f := t.Functions[i]
		v, err := eval.Run(t.call(t.original, i), example)
		if err != nil {
			return false
		}
		test := core.Eq(example.Apply(core.App(f.Var, core.Terms(f.Params)...)), core.Literal(v, f.Result.T))
		if !t.kills(test, m) {
			return false
		}
		key := core.Format(test)
		if _, known := verdicts[key]; !known {
			verdicts[key] = t.founded(test)
		}
		found, tried = verdicts[key], tried+1
		return found != nil || tried >= maxCandidates
	}
	if s := m.breach.search; (s == nil || s.law.Body == nil) && try(m.breach.Example()) {
		return found
	}
	if example := t.pinned(m); example != nil && try(example) {
		return found
	}
	for _, example := range t.differs.pool {
		if try(example) {
			break
		}
	}
	return found
}

// founded returns test as an offer, if the spec implies it.
func (t *trial) founded(test core.Term) *Group {
	switch r := t.inquiry.Implied(core.Clause{Name: "the test", Term: test}); r.Verdict() {
	case verdict.Proved:
		return &Group{Test: test, Basis: "the spec allows no other result there"}
	case verdict.Bounded:
		return &Group{Test: test, Basis: "the spec allows no other result there, among " + r.Bound()}
	default:
		return nil
	}
}

// pinned returns an input on which m differs and the spec allows one result only, or nil.
func (t *trial) pinned(m *Mutant) core.Bindings {
	if !m.total && !t.terminates(m.program) || len(t.Functions) > 1 {
		return nil
	}
	f := t.Only()
	if f.Result.T.Has((*core.Type).Recursive) {
		return nil
	}
	allowed, _ := t.inquiry.Allowed()
	only := core.Forall([]*core.Var{f.Result}, core.Implies(allowed, core.Eq(f.Result, t.call(t.original, 0))))
	const meaning = "an input with one allowed result, on which a mutant differs"
	return t.find(meaning, f.Params, core.And(t.differs.formula(m.program), only), decide.Glance).Example()
}

// instance returns the broken part of the spec, at the values that break it, as a test.
func (t *trial) instance(m *Mutant) *Group {
	s := m.breach.search
	const where = "; in a spec file it goes under [expect]"
	var test core.Term
	switch {
	case s == nil:
		call := t.Only().Call()
		return &Group{Test: m.breach.Example().Apply(core.Eq(call, call)),
			Basis: "the spec is not shown to fix a result there, so this asks only that there be one" + where}
	case s.law.Body == nil:
		f := t.Only()
		test = core.Replace(t.broken(m, s, m.breach.Example()).Term, []*core.Var{f.Result}, []core.Term{f.Call()})
	default:
		onValues := func(g core.Term) bool { return !t.callsUnknown(g) }
		test = core.Implies(core.And(slices.DeleteFunc(slices.Clone(s.law.Guards), onValues)...), s.law.Body)
	}
	return &Group{Test: m.breach.Example().Apply(test),
		Basis: "no input was found where the spec fixes a result that kills it, so this is the clause itself" + where}
}

// askQuestions words each question, and groups those whose inputs the spec's conditions do not tell apart.
// Mutants that differ only at a boundary of the implementation get a question of their own.
func (t *trial) askQuestions(mutants []*Mutant) {
	groups := make([][]*Group, len(t.Functions))
	for _, m := range ofClass(mutants, report.MutantQuestion) {
		w, known := m.Result.Witness, groups[m.function]
		alike := func(g *Group) bool { return g.region.Holds(w.Input, eval.Fuel) }
		edge := t.edgeOf(m)
		i := slices.IndexFunc(known, func(g *Group) bool { return alike(g) && g.edge == edge })
		if i < 0 {
			i, groups[m.function] = len(known), append(known, t.around(m, edge))
		}
		m.Group = groups[m.function][i]
		name := t.Functions[m.function].Var.Name
		m.Result.Question = "what should " + name + " return"
		if len(w.Results) == 2 {
			a, b := core.FormatValue(w.Results[0], w.ResultType), core.FormatValue(w.Results[1], w.ResultType)
			m.Result.Question = fmt.Sprintf("should %s return %s or %s", name, a, b)
		}
		if len(w.Input) > 0 {
			m.Result.Question += " when " + w.Input.String()
		}
		m.Result.Question += "?"
	}
}

// around returns the group of the inputs that are like m's. It only describes, so nothing of it needs proof.
func (t *trial) around(m *Mutant, edge core.Term) *Group {
	allowed, _ := t.inquiry.Allowed()
	cell := region.Around(m.Result.Witness.Input, allowed)
	whole := cell.Term()
	// Conditions are dropped from the last, and those that name a value read best.
	slices.Reverse(cell)
	named := slices.Clone(cell).Widen(func(wider region.Region) bool {
		beyond := core.And(wider.Term(), core.Not(whole))
		return t.decider.Probe(t.ctx, t.Functions[m.function].Params, beyond).Example() == nil
	})
	slices.Reverse(named)
	if edge == nil {
		return &Group{Region: named.String(), region: cell}
	}
	// What the boundary implies need not be said.
	named = slices.DeleteFunc(named, func(condition core.Term) bool { return t.implies(m, edge, condition) })
	return &Group{Region: append(region.Region{edge}, named...).String(), region: cell, edge: edge}
}
