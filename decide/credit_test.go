package decide_test

import (
	"context"
	"fmt"
	"slices"
	"strings"
	"testing"
	"time"

	"github.com/tightspec/tightspec/core"
	"github.com/tightspec/tightspec/decide"
	"github.com/tightspec/tightspec/verdict"
)

// pigeons says that n + 1 numbers from 1 to n all differ.
func pigeons(n int) string {
	var names, parts []string
	for i := range n + 1 {
		x := fmt.Sprint("x", i)
		parts = append(parts, fmt.Sprintf("1 ≤ %s ∧ %s ≤ %d", x, x, n))
		for _, y := range names {
			parts = append(parts, x+" ≠ "+y)
		}
		names = append(names, x)
	}
	return "∃ " + strings.Join(names, " ") + " : Int, " + strings.Join(parts, " ∧ ")
}

func TestOnlyAGoalWithCreditLeftGetsALongTry(t *testing.T) {
	d, hard := decider(t), goal(t, pigeons(6))
	hard.Effort, hard.NoExample = decide.Full, true
	outcome := func(ctx context.Context) verdict.Outcome { return d.Find(ctx, hard).Outcome() }
	if got := outcome(decide.WithCredit(t.Context(), time.Millisecond)); got == verdict.None || got == verdict.Found {
		t.Errorf("with next to no credit: got %v, want it left open", got)
	}
	if got := outcome(decide.WithCredit(t.Context(), time.Minute)); got != verdict.None {
		t.Errorf("with credit: got %v, want a proof", got)
	}
}

func TestAnExampleIsTriedOnTheNextGoal(t *testing.T) {
	ctx := decide.WithCredit(t.Context(), time.Second)
	const rare = "∃ x y : Int, 7 * x + 11 * y = 8641975231 ∧ 3 * x - 5 * y > 500000001 ∧ 2 * y > 70001"
	if a := decider(t).Find(ctx, goal(t, rare)); a.Outcome() != verdict.Found {
		t.Fatalf("got %+v, want an example", a)
	}
	alone := decide.New(decide.Options{})
	if a := alone.Find(t.Context(), goal(t, rare)); a.Outcome() == verdict.Found {
		t.Fatal("the evaluator finds it by itself")
	}
	if a := alone.Find(ctx, goal(t, rare)); a.Outcome() != verdict.Found {
		t.Errorf("under the same credit: got %+v, want the earlier example", a)
	}
	if a := alone.Find(ctx, goal(t, rare+" ∧ x < 0")); a.Outcome() == verdict.Found {
		t.Errorf("got %s, which does not meet the goal", a.Example())
	}
}

func TestALongClimbThatStopsEarlyKeepsTheFirstBound(t *testing.T) {
	const source = "∃ xs : List Int, (xs.mergeSort (· ≤ ·)).sum ≠ xs.reverse.sum"
	d := decider(t)
	short := d.Find(decide.Briefly(decide.WithCredit(t.Context(), time.Second)), goal(t, source))
	long := d.Find(decide.WithCredit(t.Context(), 300*time.Millisecond), goal(t, source))
	if short.Outcome() != verdict.NoneSmall || long.Bound() != short.Bound() {
		t.Errorf("got %q, want the short tries' %q", long.Bound(), short.Bound())
	}
}

func TestAModelOfAnOpaqueDefinitionEndsTheSolversTries(t *testing.T) {
	g := goal(t, "∃ xs : List Int, 0 < xs.sum")
	hidden := &core.Call{Def: &core.Def{Name: "hidden", Result: core.BoolType}}
	g.Formula = core.And(g.Formula, hidden)
	d := decider(t)
	var asked []string
	d.Record = func(q decide.Query) {
		if !strings.Contains(q.Name, "replay") {
			asked = append(asked, q.Name)
		}
	}
	if a := d.Find(t.Context(), g); a.Outcome() != verdict.Open || !strings.Contains(a.Reason(), "hidden is opaque") {
		t.Errorf("got %+v, want it open because of hidden", a)
	}
	if want := []string{"test.01-all-sizes", "test.02-size-2"}; !slices.Equal(asked, want) {
		t.Errorf("got the queries %q, want %q", asked, want)
	}
}

// queriesOf returns the answer to a goal, and the names of the queries that it took.
func queriesOf(ctx context.Context, d *decide.Decider, g decide.Goal) (a verdict.Evidence, asked []string) {
	d.Record = func(q decide.Query) { asked = append(asked, q.Name) }
	return d.Find(ctx, g), asked
}

func TestAFormulaThatBuildsATableIsEvaluatedBeforeItIsEncoded(t *testing.T) {
	g := goal(t, "∃ i : Nat, ((List.range 256).map (fun k => (List.replicate 20 (k + i)).sum)).length = 256")
	g.Effort = decide.Glance
	a, asked := queriesOf(decide.WithCredit(t.Context(), time.Second), decider(t), g)
	if a.Outcome() != verdict.Found || len(asked) > 0 {
		t.Errorf("got %+v after the queries %q, want an example from the evaluator", a, asked)
	}
}

func TestAnExpectedExampleIsSoughtBeforeAnInduction(t *testing.T) {
	g := goal(t, "∃ xs : List Int, xs.length = 5 ∧ 7 * xs.sum = 86419752307")
	isInduction := func(name string) bool { return strings.Contains(name, "induction") }
	for _, g.Expected = range []bool{false, true} {
		a, asked := queriesOf(t.Context(), decider(t), g)
		if a.Outcome() != verdict.Found || slices.ContainsFunc(asked, isInduction) == g.Expected {
			t.Errorf("expected is %t: got %+v after the queries %q", g.Expected, a, asked)
		}
	}
}

func TestAGoalWithCreditGetsAnInductionWithoutFacts(t *testing.T) {
	g := goal(t, `∃ tags : List String, tags.foldl (· ++ ·) "" = "<" ∧ ∀ s ∈ tags, s = "<>"`)
	_, asked := queriesOf(decide.WithCredit(t.Context(), time.Second), decider(t), g)
	if !slices.ContainsFunc(asked, func(name string) bool { return strings.HasSuffix(name, "induction-equations") }) {
		t.Errorf("got the queries %q, want an induction on the equations alone", asked)
	}
}
