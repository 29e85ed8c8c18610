package decide_test

import (
	"context"
	"fmt"
	"strings"
	"testing"
	"time"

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
