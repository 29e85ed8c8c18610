package certify

import (
	"slices"

	"github.com/tightspec/tightspec/core"
	"github.com/tightspec/tightspec/lean/print"
	"github.com/tightspec/tightspec/lean/prove"
	"github.com/tightspec/tightspec/lean/toolchain"
	"github.com/tightspec/tightspec/verdict"
)

// An attempt is one theorem that bears on a result.
type attempt struct {
	prove.Goal
	opening string      // what a person starts from
	written *core.Proof // nil if the proof is searched for
}

// An obligation is what Lean is asked about one result.
type obligation struct {
	result   int
	confirm  attempt  // the verdict; for one that is still open, the property
	deny     *attempt // contradicts the verdict, or its witness
	stronger bool     // as in claim
	opaque   string   // the operations under it that the kernel cannot compute
}

// A plan is the obligations of one spec.
type plan struct {
	*stater
	budget      int
	scripts     map[string]*core.Proof
	obligations []obligation
	lemmas      *conjectures
}

func newPlan(spec *core.Spec, results []verdict.Result, budget int) (*plan, []*core.Error) {
	written, errs := scripts(spec, results)
	p := &plan{stater: newStater(spec), budget: budget, scripts: written}
	p.lemmas = newConjectures(p.Printer, budget)
	// realizable may rest on conforms, and rejects-stubs on determined.
	early := []string{verdict.Conforms, verdict.Determined}
	for stage := range len(early) + 1 {
		for i, r := range results {
			if slices.Index(append(early, r.Check), r.Check) == stage && r.Certifiable() {
				p.add(i, r)
			}
		}
	}
	return p, errs
}

func (p *plan) add(i int, r verdict.Result) {
	c := p.state(r)
	if c.term == nil || len(core.FreeVars(c.term)) > 0 {
		return
	}
	g := guide{printer: p.Printer}
	if r.Witness != nil {
		g.input = r.Witness.Input
	}
	name, asserted := print.Identifier(r.Title()), c
	if r.Verdict() == verdict.Refuted {
		asserted = claim{doc: "This is false: " + lowered(c.doc), term: core.Not(c.term), given: c.given}
		name = negated + name
	}
	opposite := claim{doc: "This contradicts the verdict on " + r.Title() + ".", term: core.Not(asserted.term)}
	if s, ok := g.opening(asserted.term, asserted.given); ok {
		asserted.shortcuts = append(asserted.shortcuts, s.tactic())
		if r.Verdict() == verdict.Refuted {
			asserted.opening = s.tactic()
		}
		if len(asserted.given) > 0 && !slices.ContainsFunc(s.leaves, open) {
			opposite.term = core.Not(core.And(s.leaves...))
		}
	}
	o := obligation{result: i, stronger: c.stronger, opaque: print.OpaqueFloats(c.term)}
	o.confirm = p.attempt(name, asserted, p.share(r))
	if o.confirm.written == nil {
		o.confirm.Lemmas = p.lemmas.about(asserted.term)
	}
	if c.stronger {
		if o.confirm.written == nil {
			o.confirm.Unless = []string{verdict.Determined}
		}
	} else if r.Verdict() == verdict.Refuted && p.scripts[print.Identifier(r.Title())] != nil {
		deny := p.attempt(print.Identifier(r.Title()), c, 0)
		o.deny = &deny
	} else if r.Verdict() == verdict.Refuted || r.Verdict() == verdict.Proved {
		if s, ok := g.opening(opposite.term, nil); ok {
			opposite.shortcuts = []string{s.tactic()}
		}
		deny := p.attempt("against_"+name, opposite, p.budget/20)
		deny.Unless = []string{o.confirm.Name}
		o.deny = &deny
	}
	p.obligations = append(p.obligations, o)
}

func open(t core.Term) bool { return len(core.FreeVars(t)) > 0 }

func lowered(sentence string) string { return string(sentence[0]|' ') + sentence[1:] }

// share returns the budget for a result. The checks that a spec has many of get less.
func (p *plan) share(r verdict.Result) int {
	if slices.Contains([]string{verdict.Determined, verdict.Conforms, verdict.Implied}, r.Check) {
		return p.budget
	}
	return p.budget / 3
}

func (p *plan) attempt(name string, c claim, budget int) attempt {
	a := attempt{opening: c.opening, written: p.scripts[name], Goal: prove.Goal{
		Name: p.Claim(name), Doc: c.doc, Statement: p.Prop(c.term), Budget: max(budget, 1),
		Openings: slices.Compact(append(c.shortcuts, c.opening))}}
	if a.written != nil {
		a.Script = lines(c.opening, dedented(a.written.Script))
	}
	return a
}

// corollary restates determinacy for functions, where it is stated for results.
func (p *plan) corollary(results []verdict.Result) []prove.Goal {
	for _, o := range p.obligations {
		r := results[o.result]
		pointwise := len(p.Spec.Laws) == 0 && len(p.Spec.Ensures()) > 0
		if r.Title() == verdict.Determined && r.Verdict() != verdict.Refuted && pointwise {
			c := p.oneFunction(verdict.Witness{})
			return []prove.Goal{{Name: p.Claim("determined_as_functions"), Doc: c.doc, Statement: p.Prop(c.term),
				Script: "exact " + p.lifted(o.confirm.Name, "")}}
		}
	}
	return nil
}

func (p *plan) job(further []prove.Goal) prove.Job {
	goals := slices.Clone(p.lemmas.goals)
	for _, o := range p.obligations {
		goals = append(goals, o.confirm.Goal)
		if o.deny != nil {
			goals = append(goals, o.deny.Goal)
		}
	}
	return prove.Job{File: toolchain.File{Source: p.Preamble()}, Closing: p.Closing(), Goals: append(goals, further...)}
}
