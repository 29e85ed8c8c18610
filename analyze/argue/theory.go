package argue

import (
	"fmt"
	"slices"
	"strings"

	"github.com/samber/lo"

	"github.com/tightspec/tightspec/core"
	"github.com/tightspec/tightspec/lean/certify"
	"github.com/tightspec/tightspec/lean/print"
	"github.com/tightspec/tightspec/lean/prove"
)

// A theory is an argument in Lean. Each obligation is a lemma. Each step has a
// second one, its sequent, whose proof only applies lemmas and inducts, as the
// wiring says. The last theorem is the spec, so the kernel checks the wiring too.
type theory struct {
	*print.Theory
	*run
	lemmas    map[*obligation]lemma
	sequents  map[*node]string
	assembled []prove.Goal // the sequents, and last the theorem
	names     map[*core.Var]string
	outcome   *prove.Outcome
}

func newTheory(r *run) *theory {
	t := &theory{
		Theory: print.NewTheory(r.Spec), run: r,
		lemmas: map[*obligation]lemma{}, sequents: map[*node]string{}, names: map[*core.Var]string{},
	}
	for _, o := range r.obligations {
		t.lemmas[o] = t.state(o)
	}
	var claimed []*node
	for _, n := range r.order {
		if n.statement != nil {
			sequent, _ := r.sequent(n)
			claimed, t.sequents[n] = append(claimed, n), t.Claim("holds_"+n.Name)
			t.assembled = append(t.assembled, prove.Goal{Name: t.sequents[n], Statement: t.Prop(sequent)})
		}
	}
	functions := lo.Map(r.Unknowns(), func(v *core.Var, _ int) core.Term { return r.about(v) })
	name := r.implementation().Name
	t.assembled = append(t.assembled, prove.Goal{Name: t.Claim(print.Identifier("conforms " + name)),
		Doc: "The implementation " + name + " meets the spec.", Statement: t.Prop(t.Meets(functions))})

	everything := lo.Map(r.obligations, func(o *obligation, _ int) core.Term { return o.formula() })
	names, release := t.Bind(r.Argument.Vars, core.And(everything...))
	defer release()
	for i, v := range r.Argument.Vars {
		t.names[v] = names[i]
	}
	for i, n := range claimed {
		t.assembled[i].Script = t.derive(n)
	}
	t.assembled[len(claimed)].Script = t.finish()
	return t
}

// A lemma is an obligation in Lean.
type lemma struct {
	prove.Goal
	start string // of every proof: it gives the variables and the premises their names
}

func (t *theory) state(o *obligation) lemma {
	g := prove.Goal{Name: t.Claim(print.Identifier(o.title)), Doc: o.node.Why, Statement: t.Prop(o.formula())}
	names, release := t.Bind(o.vars, o.formula())
	release()
	add := func(name string) {
		names = append(names, core.Primed(name, func(quoted string) bool { return slices.Contains(names, quoted) }))
	}
	for _, p := range o.premises {
		add(p.name)
	}
	if o.node.When != nil {
		add("when")
	}
	start := intro(names)
	if o.script != nil {
		g.Script = certify.Written(start, o.script)
	}
	// The ladder opens every definition, which hides the shape that a small step has.
	for _, open := range t.openness(o) {
		if opening := strings.TrimSpace(start + "\n" + t.grind(o, open)); !slices.Contains(g.Openings, opening) {
			g.Openings = append(g.Openings, opening)
		}
	}
	g.Openings = append(g.Openings, start)
	return lemma{g, start}
}

// grind returns that tactic, given the open definitions that o reaches.
func (t *theory) grind(o *obligation, open func(*core.Def) bool) string {
	var names []string
	core.WalkDeep(o.formula(), func(d *core.Def) bool {
		if d.Library || !open(d) {
			return false
		}
		names = append(names, t.Defined(d))
		return true
	}, func(core.Term) {})
	if names == nil {
		return "grind"
	}
	return "grind [" + strings.Join(names, ", ") + "]"
}

func intro(names []string) string {
	if len(names) == 0 {
		return ""
	}
	return "intro " + strings.Join(names, " ")
}

// A scope is what a proof has at hand.
type scope struct {
	vars  []*core.Var
	facts map[*fact]string
}

func (s scope) with(vars []*core.Var) scope { return scope{slices.Concat(s.vars, vars), s.facts} }

func (t *theory) namesOf(vars []*core.Var) []string {
	return lo.Map(vars, func(v *core.Var, _ int) string { return t.names[v] })
}

// argument prints a term. Any value will do for a variable that is not at hand.
func (t *theory) argument(term core.Term, s scope) string {
	absent := map[*core.Var]core.Term{}
	for _, v := range core.FreeVars(term) {
		if !slices.Contains(s.vars, v) {
			absent[v] = &core.Prim{Op: core.OpDefault, T: v.T}
		}
	}
	return t.Value(core.Subst(term, absent))
}

// apply returns the proof of an obligation's goal.
func (t *theory) apply(o *obligation, s scope) string {
	words := []string{t.lemmas[o].Name}
	for _, v := range o.vars {
		if t.names[v] == "" { // a field of a base, or a variable of a law
			words = append(words, "_")
		} else {
			words = append(words, t.argument(v, s))
		}
	}
	for _, p := range o.premises {
		switch {
		case p.fact != nil:
			words = append(words, s.facts[p.fact])
		case p.cover != nil:
			words = append(words, "("+t.apply(p.cover, s)+")")
		case p.whole != nil:
			words = append(words, t.sequents[p.whole])
		default:
			words = append(words, "("+t.instance(p, s.with(p.general))+")")
		}
	}
	return strings.Join(words, " ")
}

// instance returns the proof of a premise that is a step.
func (t *theory) instance(p premise, s scope) string {
	words := []string{t.sequents[p.step]}
	if len(p.general) > 0 {
		words = slices.Concat([]string{"fun"}, t.namesOf(p.general), []string{"=>"}, words)
	}
	_, vars := t.sequent(p.step)
	for _, v := range vars {
		words = append(words, t.argument(core.Subst(v, p.with), s))
	}
	for _, f := range p.step.open {
		words = append(words, s.facts[f])
	}
	return strings.Join(words, " ")
}

// derive returns the script of a step's sequent.
func (t *theory) derive(n *node) string {
	_, vars := t.sequent(n)
	s, names := scope{vars, map[*fact]string{}}, t.namesOf(vars)
	for i, f := range n.open {
		s.facts[f] = fmt.Sprintf("«fact %d»", i+1)
		names = append(names, s.facts[f])
	}
	own := t.of[n]
	script := "exact " + t.apply(own[len(own)-1], s)
	if n.scheme != nil {
		script = t.induction(n, s)
	}
	return strings.TrimSpace(intro(names) + "\n" + script)
}

func (t *theory) induction(n *node, s scope) string {
	on, ctors := n.Induction.Var, n.Induction.Var.T.Ctors()
	head, grows := "induction "+t.names[on], core.Quote(ctors[n.scheme.ctor].Name)
	if n.scheme.fromEnd {
		head, grows = head+" using Ladder.snoc_induction", "snoc"
	}
	lines := []string{head + " with"}
	s.vars = slices.DeleteFunc(slices.Clone(s.vars), func(v *core.Var) bool { return v == on })
	for i, b := range n.scheme.bases {
		lines = append(lines, "| "+core.Quote(ctors[b.ctor].Name)+" => exact "+t.apply(t.of[n][i], s))
	}
	var hypotheses []string
	for _, part := range n.scheme.parts {
		if part.T.Equal(on.T) {
			hypotheses = append(hypotheses, fmt.Sprintf("«hypothesis %d»", len(hypotheses)+1))
		}
	}
	s.facts[n.scheme.hypothesis] = tuple(hypotheses)
	pattern := strings.Join(slices.Concat([]string{grows}, t.namesOf(n.scheme.parts), hypotheses), " ")
	step := t.apply(t.of[n][len(n.scheme.bases)], s.with(n.scheme.parts))
	return strings.Join(append(lines, "| "+pattern+" => exact "+step), "\n")
}

// tuple returns the proof of a conjunction from those of its parts.
func tuple(parts []string) string {
	if len(parts) == 1 {
		return parts[0]
	}
	return "⟨" + strings.Join(parts, ", ") + "⟩"
}

// finish returns the script of the theorem that the implementation meets the spec.
func (t *theory) finish() string {
	var parts []string
	for i, o := range t.of[t.spec] {
		s, binders := scope{facts: map[*fact]string{}}, slices.Repeat([]string{"_"}, len(o.vars))
		if i == 0 && len(t.run.Ensures()) > 0 {
			s.vars = t.Only().Params
			binders = t.namesOf(s.vars)
			for k, f := range t.requires {
				s.facts[f] = "«the requires»" + strings.Repeat(".2", k)
				if k+1 < len(t.requires) {
					s.facts[f] += ".1"
				}
			}
			if len(t.requires) > 0 {
				binders = append(binders, "«the requires»")
			}
		}
		proof := t.apply(o, s)
		if len(binders) > 0 {
			proof = "fun " + strings.Join(binders, " ") + " => " + proof
		}
		parts = append(parts, proof)
	}
	return "exact " + tuple(parts)
}
