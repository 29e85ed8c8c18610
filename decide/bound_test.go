package decide_test

import (
	"context"
	"strings"
	"testing"

	"github.com/tightspec/tightspec/decide"
	"github.com/tightspec/tightspec/verdict"
)

func TestABoundHoldsAValidInput(t *testing.T) {
	// No list has the fault, and that is beyond a glance to prove.
	const fault = "xs.reverse.reverse.foldl (fun a x => 2 * a + x) 0 ≠ xs.foldl (fun a x => a + a + x) 0"
	d := decider(t)
	for _, c := range []struct {
		given string
		want  verdict.Outcome
		says  string
	}{
		{"xs.length > 1", verdict.NoneSmall, "lengths up to"},
		{"xs.sum > 9000", verdict.NoneSmall, "lengths up to 3"},
		{"xs.length > 9000", verdict.Open, "met no valid input"},
	} {
		g := goal(t, "∃ xs : List Nat, "+c.given+" ∧ "+fault)
		g.Effort = decide.Glance
		if a := d.Find(t.Context(), g); a.Outcome() != c.want || !strings.Contains(a.Bound()+a.Reason(), c.says) {
			t.Errorf("given %s: got %+v, want the outcome %v and %q", c.given, a, c.want, c.says)
		}
	}
}

func TestTheDeadlineEndsAGoalAndKeepsItOutOfTheCache(t *testing.T) {
	ctx, cancel := context.WithCancel(t.Context())
	cancel()
	disturbed := false
	d := decide.New(decide.Options{Disturbed: func() { disturbed = true }})
	a := d.Find(ctx, goal(t, "∃ n : Nat, n = 0"))
	if a.Outcome() != verdict.Open || !strings.Contains(a.Reason(), "ran out") || !disturbed {
		t.Errorf("got %+v, disturbed: %v; want unknown for lack of time, and disturbed", a, disturbed)
	}
}
