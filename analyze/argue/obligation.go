package argue

import (
	"fmt"
	"slices"

	"github.com/samber/lo"

	"github.com/tightspec/tightspec/core"
	"github.com/tightspec/tightspec/lean/certify"
	"github.com/tightspec/tightspec/lean/print"
	"github.com/tightspec/tightspec/report"
	"github.com/tightspec/tightspec/specfile/spell"
)

// An obligation is one inference: for all values of vars, the premises give the goal.
type obligation struct {
	title    string // its name under [proofs]
	node     *node
	vars     []*core.Var
	premises []premise
	goal     core.Term
	fault    string   // what is so on a counterexample
	assumed  []string // the assumptions that it may rest on too
	script   *core.Proof

	outcome
}

// A premise is a formula with the reason that it may be used.
type premise struct {
	name string
	term core.Term

	// One of these is set.
	fact  *fact
	step  *node
	whole *node // a step with its open facts as conditions
	cover *obligation

	with    map[*core.Var]core.Term // for a step: the values at which it is used
	general []*core.Var             // and the variables for all values of which
}

func (o *obligation) conditions() []core.Term {
	return lo.Map(o.premises, func(p premise, _ int) core.Term { return p.term })
}

// formula is the obligation as a closed formula.
func (o *obligation) formula() core.Term {
	return core.Forall(o.vars, implication(o.conditions(), o.goal))
}

// breach is the condition on vars under which the inference fails.
func (o *obligation) breach() core.Term {
	return core.Statement{Guards: o.conditions(), Body: o.goal}.Breach()
}

// mentioned returns the argument's variables that are free in terms, in their order.
func (g *graph) mentioned(terms ...core.Term) []*core.Var {
	return slices.DeleteFunc(slices.Clone(g.Argument.Vars), func(v *core.Var) bool {
		return !slices.ContainsFunc(terms, func(t core.Term) bool { return core.Mentions(t, v) })
	})
}

func termsOf(facts []*fact) []core.Term {
	return lo.Map(facts, func(f *fact, _ int) core.Term { return f.term })
}

// sequent returns all that a step shows, as a closed formula, and its variables.
func (g *graph) sequent(n *node) (core.Term, []*core.Var) {
	body := implication(termsOf(n.open), n.statement)
	vars := g.mentioned(body)
	return core.Forall(vars, body), vars
}

// infer returns the obligation that the edges give goal. The variables of own
// and of the edges' open facts have one value throughout. Any other variable
// of a premise is free of conditions, so the premise holds for all its values.
func (g *graph) infer(n *node, title, fault string, edges []core.Edge, goal core.Term, own ...core.Term) *obligation {
	o := &obligation{title: title, node: n, goal: goal, fault: fault}
	own = append(slices.Clip(own), goal)
	for _, e := range edges {
		own = append(own, termsOf(g.brings(e))...)
	}
	fixed := g.mentioned(own...)
	isFixed := func(v *core.Var) bool { return slices.Contains(fixed, v) }
	for _, e := range edges {
		switch used := g.nodes[e.Step]; {
		case e.Kind == core.Hypothesis:
			hypothesis := used.scheme.hypothesis
			o.premises = append(o.premises, premise{name: "hypothesis", term: hypothesis.term, fact: hypothesis})
		case e.Requires != nil:
			o.premises = append(o.premises, premise{name: e.Name, term: e.Requires.Term, fact: g.brings(e)[0]})
		case used == nil: // a definition
		case used.statement == nil:
			o.assumed = append(o.assumed, used.Name)
		default:
			p := premise{name: e.Name, step: used, with: g.values(e)}
			instance := core.Subst(used.statement, p.with)
			p.general = slices.DeleteFunc(g.mentioned(instance), isFixed)
			p.term = core.Forall(p.general, instance)
			o.premises = append(o.premises, p)
		}
	}
	o.vars = g.mentioned(append(o.conditions(), goal)...)
	return o
}

func (g *graph) values(e core.Edge) map[*core.Var]core.Term {
	return lo.Associate(e.With, func(a core.Assignment) (*core.Var, core.Term) { return a.Var, g.about(a.Value) })
}

// obligations returns what must be valid for a step's sequent to follow from those that it uses.
func (g *graph) obligations(n *node) []*obligation {
	title, given := certify.StepTitle+" "+n.Name, n.edges(core.Premise, core.Hypothesis)
	switch {
	case n.statement == nil:
		return nil
	case n.scheme != nil:
		return g.inductive(n, title, given)
	case len(n.edges(core.Branch)) == 0:
		return []*obligation{g.infer(n, title, "its premises hold and its claim does not", n.Edges, n.statement)}
	}
	var cases []core.Term
	for _, e := range n.edges(core.Branch) {
		cases = append(cases, core.Subst(g.about(e.Step.When.Term), g.values(e)))
	}
	covered := g.about(provided(n.Step, core.Or(cases...)))
	own := append(termsOf(n.open), n.statement)
	cover := g.infer(n, certify.CoverTitle+" "+n.Name, "no branch applies", given, covered, own...)
	// That the branches cover is a premise, so that a missing one is a single fault.
	split := g.infer(n, title, "a branch applies and does not give the claim", n.Edges, n.statement, covered)
	split.premises = append(split.premises, premise{name: "covered", term: covered, cover: cover})
	split.vars = g.mentioned(append(split.conditions(), n.statement)...)
	return []*obligation{cover, split}
}

// inductive returns an obligation for each base, and then one for the step.
func (g *graph) inductive(n *node, title string, given []core.Edge) (all []*obligation) {
	on := n.Induction
	fault := func(kind string, value core.Term) string {
		return fmt.Sprintf("its %s does not give the claim for %s := %s", kind, on.Var.Name, core.Format(value))
	}
	for i, b := range n.scheme.bases {
		name := certify.BaseTitle + " " + n.Name
		if len(n.scheme.bases) > 1 {
			name += " " + on.Var.T.Ctors()[b.ctor].Name
		}
		edges := append(slices.Clip(given), n.edges(core.BaseCase)[i])
		o := g.infer(n, name, fault("base case", b.value), edges, n.at(b.value))
		o.vars = append(o.vars, b.fields...)
		all = append(all, o)
	}
	edges := slices.Concat(given, []core.Edge{{Kind: core.Hypothesis, Step: n.Step}}, n.edges(core.InductionStep))
	return append(all, g.infer(n, title, fault("induction step", on.Value), edges, n.at(on.Value)))
}

// conclusion returns the obligations that the last step gives the ensures, and the laws.
func (g *graph) conclusion(n *node) (all []*obligation) {
	whole := func(clauses []core.Clause) core.Term {
		return conjunction(lo.Map(clauses, func(c core.Clause, _ int) core.Term { return g.about(c.Term) }))
	}
	last := g.last()
	if len(g.Ensures()) > 0 {
		fault := "the last step holds and " + g.term("the ensures do not", "the goal does not")
		all = append(all, g.infer(n, certify.ConclusionTitle+" ensures", fault, n.Edges, whole(g.Ensures())))
	}
	if len(g.Laws) > 0 {
		// A law speaks of all inputs, so it gets the preconditions only as conditions.
		const fault = "the last step holds and the laws do not"
		o := &obligation{title: certify.ConclusionTitle + " laws", node: n, goal: whole(g.Laws), fault: fault}
		if last.statement == nil {
			o.assumed = []string{last.Name}
		} else {
			sequent, _ := g.sequent(last)
			o.premises = []premise{{name: last.Name, term: sequent, whole: last}}
		}
		for q, ok := o.goal.(*core.Quant); ok && !q.Exists; q, ok = o.goal.(*core.Quant) {
			o.vars, o.goal = append(o.vars, q.Var), q.Body
		}
		all = append(all, o)
	}
	return all
}

// aim names what the argument is to show.
func (g *graph) aim() string { return g.term("the spec", "the goal") }

// goal returns the node for the spec, which uses the last step and may assume every precondition.
func (g *graph) goal() *node {
	last := g.last()
	n := &node{Step: &core.Step{Name: report.SpecNode, Pos: last.Pos, Why: "the last step gives " + g.aim()}}
	for _, c := range g.Requires() {
		n.Edges = append(n.Edges, core.Edge{Kind: core.Premise, Name: c.Name, Requires: &c})
	}
	n.Edges = append(n.Edges, core.Edge{Kind: core.Premise, Name: last.Name, Step: last.Step})
	return n
}

// placeScripts gives each written proof to its obligation.
func placeScripts(spec *core.Spec, all []*obligation) []*core.Error {
	errs := certify.Misnamed(spec)
	for i, proof := range spec.Proofs {
		if !certify.Argued(spec, proof) {
			continue
		}
		var titles []string
		var target *obligation
		for _, o := range all {
			titles = append(titles, o.title)
			name := print.Identifier(o.title)
			if name == print.Identifier(proof.Name) || name == print.Identifier(certify.StepTitle+" "+proof.Name) {
				target = o
			}
		}
		switch {
		case target == nil:
			hint := spell.Hint(proof.Name, titles)
			errs = append(errs, core.Errorf(proof.Pos, "[proofs] names no obligation %q%s", proof.Name, hint))
		case target.script != nil:
			const format = "%q and %q are proofs of one obligation: keep one"
			errs = append(errs, core.Errorf(proof.Pos, format, target.script.Name, proof.Name))
		default:
			target.script = &spec.Proofs[i]
		}
	}
	return errs
}
