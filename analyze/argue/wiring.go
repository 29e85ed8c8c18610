package argue

import (
	"fmt"
	"slices"
	"strings"

	"github.com/samber/lo"

	"github.com/tightspec/tightspec/core"
	"github.com/tightspec/tightspec/core/words"
)

// The wiring is natural deduction. Each step stands for a sequent: for all values
// of the variables, its open facts give its statement. A fact is a precondition
// or an induction hypothesis. It is open in the step that cites it and in all
// that use that step, until an induction discharges its own hypothesis or the
// conclusion the preconditions. A variable of an open fact is fixed: no use may
// give it another value, and no induction may range over it.

// A node is a step in its place in the argument.
type node struct {
	*core.Step
	statement core.Term // when → claim, about the program; nil for an assumption
	open      []*fact
	scheme    *scheme // of an induction
}

// A fact is something that a step may take as given, and passes on as a condition.
type fact struct {
	name string
	noun string // for a precondition
	term core.Term
	of   *node // the induction whose hypothesis it is; nil for a precondition
}

func (f *fact) String() string {
	if f.of != nil {
		return "the hypothesis of " + f.name
	}
	return f.noun + " " + f.name
}

// A graph is an argument whose wiring is sound, if there are no errors.
type graph struct {
	*program
	nodes    map[*core.Step]*node
	order    []*node // each after those that it uses
	requires []*fact
	errs     []*core.Error
}

func (g *graph) fail(n *node, pos core.Pos, format string, args ...any) {
	g.errs = append(g.errs, &core.Error{Pos: pos, Message: "step " + n.Name + ": " + fmt.Sprintf(format, args...)})
}

// wire checks all that needs no solver.
func wire(spec *core.Spec) (*graph, []*core.Error) {
	g := &graph{program: newProgram(spec), nodes: map[*core.Step]*node{}}
	if len(spec.Ensures())+len(spec.Laws) == 0 {
		const message = "there is nothing to argue for: the spec has no [ensures] and no [laws]"
		return nil, []*core.Error{{Pos: g.Argument.Pos, Message: message}}
	}
	for _, c := range spec.Requires() {
		noun := g.term("the precondition", "the assumption")
		g.requires = append(g.requires, &fact{name: c.Name, noun: noun, term: c.Term})
	}
	for _, s := range g.Argument.Steps {
		g.nodes[s] = &node{Step: s, statement: g.statement(s)}
	}
	// Each pass relies on those before it.
	for _, pass := range []func(*node){g.checkArity, func(n *node) { g.sort(n, nil) }, g.checkScope, g.checkFixed} {
		for _, s := range g.Argument.Steps {
			pass(g.nodes[s])
		}
		if g.errs != nil {
			return nil, g.errs
		}
	}
	return g, nil
}

func (g *graph) last() *node { return g.nodes[g.Argument.Steps[len(g.Argument.Steps)-1]] }

func (n *node) edges(kinds ...core.EdgeKind) []core.Edge {
	return slices.DeleteFunc(slices.Clone(n.Edges), func(e core.Edge) bool { return !slices.Contains(kinds, e.Kind) })
}

// supports returns the edges to the steps that n rests on. A hypothesis is not one.
func (n *node) supports() []core.Edge {
	noSupport := func(e core.Edge) bool { return e.Step == nil || e.Kind == core.Hypothesis }
	return slices.DeleteFunc(slices.Clone(n.Edges), noSupport)
}

func (g *graph) checkArity(n *node) {
	branches, conjuncts := n.edges(core.Branch), n.edges(core.Conjunct)
	inductive := n.edges(core.BaseCase, core.InductionStep)
	rules := lo.Count([]bool{n.Induction != nil, len(branches) > 0, len(conjuncts) > 0}, true)
	switch {
	case n.Induction == nil && len(inductive) > 0:
		const format = `it has a %s and is no induction: name the variable, as in induction = "i"`
		g.fail(n, inductive[0].Pos, format, inductive[0].Kind)
	case rules > 1:
		g.fail(n, n.Pos, "a step has at most one of induction, cases and conjuncts: cut it in two")
	case rules > 0 && n.Claim == nil:
		g.fail(n, n.Pos, "the claim is missing: an induction, a case split or a conjunction cannot be an assumption")
	case n.Induction != nil:
		g.checkInduction(n)
	case len(conjuncts) > 0 && (len(conjuncts) < 2 || len(conjuncts) != len(spine(n.Claim.Term))):
		const format = "got %s, and the claim has %s: want one step for each of two or more parts joined by ∧"
		g.fail(n, conjuncts[0].Pos, format,
			words.Counted(len(conjuncts), "conjunct"), words.Counted(len(spine(n.Claim.Term)), "part"))
	}
	for _, e := range n.Edges {
		switch {
		case e.Kind == core.Branch && e.Step.When == nil:
			g.fail(n, e.Pos, `its branch %s does not say which case it is: give that step a when = "..."`, e.Name)
		case e.Kind == core.Hypothesis && e.Step.Induction == nil:
			g.fail(n, e.Pos, "%s is no induction, so it has no hypothesis: to use its claim, put it under uses", e.Name)
		case e.Kind == core.Hypothesis && e.With != nil:
			const format = "a hypothesis holds only at the values at hand: " +
				"to use it at others, bind `%s` by ∀ in the claim of %s"
			g.fail(n, e.With[0].Pos, format, e.With[0].Var.Name, e.Name)
		}
		for i, a := range e.With {
			if slices.ContainsFunc(e.With[:i], func(b core.Assignment) bool { return b.Var == a.Var }) {
				g.fail(n, a.Pos, "`%s` is given two values", a.Var.Name)
			}
		}
	}
}

// spine returns the parts of a ∧ b ∧ c.
func spine(t core.Term) []core.Term {
	if args, ok := core.Operands(t, core.OpAnd); ok {
		return append([]core.Term{args[0]}, spine(args[1])...)
	}
	return []core.Term{t}
}

// sort adds n to the order after all that it rests on, and finds its open facts. path leads to it.
func (g *graph) sort(n *node, path []*node) {
	if slices.Contains(g.order, n) {
		return
	}
	path = append(path, n)
	for _, e := range n.supports() {
		at := slices.Index(path, g.nodes[e.Step])
		if at < 0 {
			g.sort(g.nodes[e.Step], path)
			continue
		}
		hint := ""
		if e.Step.Induction != nil && e.Step != n.Step {
			hint = fmt.Sprintf("; within its induction step, write hypothesis = %q", e.Name)
		}
		circle := strings.Join(lo.Map(path[at:], func(n *node, _ int) string { return n.Name }), " uses ")
		g.fail(n, e.Pos, "the argument is circular: %s uses %s%s", circle, e.Name, hint)
	}
	for _, e := range n.Edges {
		for _, f := range g.brings(e) {
			if !slices.Contains(n.open, f) && (f.of != n || e.Kind != core.InductionStep) {
				n.open = append(n.open, f)
			}
		}
	}
	g.order = append(g.order, n)
}

// brings returns the facts that come open with an edge.
func (g *graph) brings(e core.Edge) []*fact {
	switch {
	case e.Kind == core.Hypothesis:
		return []*fact{g.nodes[e.Step].scheme.hypothesis}
	case e.Step != nil:
		return g.nodes[e.Step].open
	case e.Requires != nil:
		i := slices.IndexFunc(g.requires, func(f *fact) bool { return f.name == e.Name })
		return g.requires[i : i+1]
	}
	return nil
}

// below returns the steps that the edges lead to, and all that those rest on.
func (g *graph) below(edges []core.Edge) map[*node]bool {
	found := map[*node]bool{}
	for work := slices.Clone(edges); len(work) > 0; work = work[1:] {
		if n := g.nodes[work[0].Step]; !found[n] {
			found[n], work = true, append(work, n.supports()...)
		}
	}
	return found
}

// checkScope keeps each hypothesis within the induction step that it is for. It
// blames the edge by which one gets out, and not all that follow.
func (g *graph) checkScope(n *node) {
	for _, f := range n.open {
		if n == g.last() && f.of != nil && g.below(f.of.edges(core.InductionStep))[n] {
			g.fail(n, n.Pos, "the last step is the conclusion, and cannot rest on %s: put that induction last", f)
		}
	}
	for _, e := range n.Edges {
		for _, f := range g.brings(e) {
			if f.of == nil || f.of == n && e.Kind == core.InductionStep {
				continue
			}
			within := g.below(f.of.edges(core.InductionStep))
			switch {
			case within[n]:
			case e.Kind == core.Hypothesis:
				const format = "%s is used outside its induction: " +
					"only the step %s, and those that it rests on, may use it"
				g.fail(n, e.Pos, format, f, f.of.edges(core.InductionStep)[0].Name)
			case within[g.nodes[e.Step]]:
				const format = "its %s %s rests on %s, which holds only within that induction's step"
				g.fail(n, e.Pos, format, e.Kind, e.Name, f)
			}
		}
	}
}

// checkFixed keeps the variables of open facts at their values.
func (g *graph) checkFixed(n *node) {
	for _, e := range n.supports() {
		for _, a := range e.With {
			used := g.nodes[e.Step]
			if f := fixing(used.open, a.Var); f != nil {
				const format = "%s cannot be used at another value of `%s`: it rests on %s, which speaks of this one"
				g.fail(n, a.Pos, format, e.Name, a.Var.Name, f)
			} else if used.statement != nil && !core.Mentions(used.statement, a.Var) {
				g.fail(n, a.Pos, "%s says nothing of `%s`", e.Name, a.Var.Name)
			}
		}
	}
	if n.scheme == nil {
		return
	}
	for _, v := range append([]*core.Var{n.Induction.Var}, n.scheme.parts...) {
		if f := fixing(n.open, v); f != nil {
			const format = "the induction cannot range over `%s`: " +
				"it rests on %s, which speaks of one value of it; use a variable of its own"
			g.fail(n, n.Induction.Pos, format, v.Name, f)
			return
		}
	}
}

// fixing returns one of the facts that mentions v, or nil.
func fixing(facts []*fact, v *core.Var) *fact {
	found, _ := lo.Find(facts, func(f *fact) bool { return core.Mentions(f.term, v) })
	return found
}

// unused returns the steps that the last one does not rest on.
func (g *graph) unused() []*node {
	used := g.below([]core.Edge{{Step: g.last().Step}})
	return slices.DeleteFunc(slices.Clone(g.order), func(n *node) bool { return used[n] })
}
