package argue

import (
	"fmt"
	"math/rand/v2"
	"slices"
	"strings"
	"testing"

	"github.com/tightspec/tightspec/core"
	"github.com/tightspec/tightspec/core/eval"
	"github.com/tightspec/tightspec/decide"
	"github.com/tightspec/tightspec/specfile"
	"github.com/tightspec/tightspec/verdict"
)

const (
	randomHead = `function = "f (n : Nat) : Nat"
[requires]
small = "n < 3"
[ensures]
less = "result < 2"
[implementations]
wrong = "n"
[argument]
variables = "(i j : Nat)"
`
	randomSteps = 4
)

// randomStep returns step k of an argument in which one step is an induction.
func randomStep(random *rand.Rand, k, induction int) string {
	pick := func(choices ...string) string { return choices[random.IntN(len(choices))] }
	formula := func() string {
		return pick("i = 0", "i ≤ 1", "i < 3", "i + 1 < 3", "n < 3", "n + 1 < 3", "i ≤ n", "i + 1 ≤ n", "0 ≤ i", "0 < 3", "i ≤ j", "n = 0", "False")
	}
	earlier := func() string {
		return fmt.Sprint("s", random.IntN(k), pick("", "", "", " (i := i + 1)", " (i := n)", " (n := i)", " (n := n + 1)"))
	}
	step := fmt.Sprintf("[steps.s%d]\nwhy = \"-\"\nclaim = %q\n", k, formula()) +
		pick("", "", "", fmt.Sprintf("when = %q\n", formula())) + pick("", "", fmt.Sprintf("hypothesis = \"s%d\"\n", induction))
	switch k {
	case induction:
		return step + fmt.Sprintf("induction = %q\nbase = %q\nstep = %q\n", pick("i", "i", "n", "i := j + 1"), earlier(), earlier())
	case 0:
		return step + pick("", "uses = \"small\"\n")
	}
	return step + fmt.Sprintf("uses = [%q%s]\n", earlier(), pick("", `, "small"`))
}

// Whatever the wiring, a step whose obligations are valid, with all below it, is true wherever
// its open facts are. A search changes one step at a time, towards arguments with more such steps.
func TestRandomWiringProvesNothingFalse(t *testing.T) {
	random, decider, known := rand.New(rand.NewPCG(1, 2)), decide.New(withSolver(t).Decide), map[string]bool{}
	valid := func(vars []*core.Var, formula core.Term) bool {
		text := core.Format(formula)
		if _, ok := known[text]; !ok {
			known[text] = eval.Search(t.Context(), vars, core.Not(formula), 3000, 1).Example == nil && (!decide.HasQuantifier(formula) ||
				decider.Find(t.Context(), decide.Goal{Vars: vars, Formula: core.Not(formula), Effort: decide.Glance, NoExample: true}).Outcome() == verdict.None)
		}
		return known[text]
	}
	// standing returns how many steps stand, and whether an induction is among them; or -1 for bad wiring.
	standing := func(source string) (count int, inductive bool) {
		spec, errs := specfile.Read("a.toml", []byte(source))
		if errs != nil {
			t.Fatal(errs)
		}
		g, errs := wire(spec)
		if errs != nil {
			return -1, false
		}
		stands := map[*core.Step]bool{}
		invalid := func(o *obligation) bool { return !valid(o.vars, implication(o.conditions(), o.goal)) }
		for _, n := range g.order {
			if slices.ContainsFunc(n.supports(), func(e core.Edge) bool { return !stands[e.Step] }) || slices.ContainsFunc(g.obligations(n), invalid) {
				continue
			}
			if _, vars := g.sequent(n); !valid(vars, implication(termsOf(n.open), n.statement)) {
				t.Fatalf("%s stands, and is false:\n%s", n.Name, source)
			}
			stands[n.Step], count, inductive = true, count+1, inductive || n.scheme != nil
		}
		if stands[g.last().Step] && !slices.ContainsFunc(g.conclusion(g.goal()), invalid) {
			t.Fatalf("a wrong program is proved:\n%s", source)
		}
		return count, inductive
	}
	inductions := 0
	for round := range 20 {
		steps, induction, best := make([]string, randomSteps), 2+round%2, -1
		for range 500 {
			next := slices.Clone(steps)
			for k := range next {
				if best < 0 || random.IntN(randomSteps) == 0 {
					next[k] = randomStep(random, k, induction)
				}
			}
			count, inductive := standing(randomHead + strings.Join(next, ""))
			if inductive && !slices.Equal(next, steps) {
				inductions++
			}
			if count >= best {
				steps, best = next, count
			}
		}
	}
	if t.Logf("an induction stood in %d arguments", inductions); inductions < 100 {
		t.Error("too few inductions stood for the test to mean much")
	}
}
