package evaluate_test

import (
	"regexp"
	"strings"
	"testing"

	"github.com/tightspec/tightspec/lean"
	"github.com/tightspec/tightspec/lean/evaluate"
	"github.com/tightspec/tightspec/lean/toolchain"
	"github.com/tightspec/tightspec/sys/tools/toolstest"
	"github.com/tightspec/tightspec/verdict"
)

func openGoals(t *testing.T) lean.Session {
	t.Helper()
	runner := toolchain.New(toolchain.Options{Finder: toolstest.Finder(t)})
	t.Cleanup(runner.Close)
	session, err := lean.Open(runner, "testdata/Goals.lean")
	if err != nil {
		t.Fatal(err)
	}
	return session
}

func describe(a evaluate.Answer) string {
	switch a.Evidence.Outcome() {
	case verdict.Found:
		return "found " + a.Example()
	case verdict.None:
		return "none " + strings.Join(a.Clash, ", ")
	default:
		return "open " + a.Evidence.Reason()
	}
}

func TestSearch(t *testing.T) {
	session := openGoals(t)
	wants := regexp.MustCompile(`(?m)^-- (false|meet) (\S+): (\S+) ?(.*)$`).FindAllStringSubmatch(session.File.Source, -1)
	var goals []evaluate.Goal
	for _, want := range wants {
		goal := evaluate.Example(want[2])
		if want[1] == "false" {
			goal = evaluate.Counterexample(want[2])
		}
		goals = append(goals, goal)
	}
	answers, err := evaluate.Search(t.Context(), session, goals, evaluate.Options{})
	if err != nil {
		t.Fatal(err)
	}
	for i, want := range wants {
		got := describe(answers[i])
		t.Log(want[2], got)
		met := strings.HasPrefix(got, want[3]) && strings.Contains(got, want[4])
		if want[3] == "not-found" {
			met = !strings.HasPrefix(got, "found")
		}
		if !met {
			t.Errorf("%s: got %q, want %s %q", want[2], got, want[3], want[4])
		}
	}
}

func TestAGoalCanTurnItsHypotheses(t *testing.T) {
	session := openGoals(t)
	session.File.Source = "theorem t (n : Nat) (low : 3 < n) (high : n < 7) : n < 9 := by omega"
	goals := []evaluate.Goal{
		{Theorem: "t", Break: []int{1}},
		{Theorem: "t", Drop: []int{1}, Conclusion: evaluate.Broken},
		{Theorem: "t", Conclusion: evaluate.Met, Also: []string{"¬ (n < 6)"}},
		{Theorem: "t", Break: []int{0, 1}, Prove: true},
		{Theorem: "t", Break: []int{2}},
	}
	wants := []string{"found n = 7", "found n = 9", "found n = 6", "none ¬3 < n, ¬n < 7", "open Lean cannot evaluate it: it has no hypothesis 2"}
	answers, err := evaluate.Search(t.Context(), session, goals, evaluate.Options{})
	if err != nil {
		t.Fatal(err)
	}
	for i, want := range wants {
		if got := describe(answers[i]); got != want {
			t.Errorf("%+v: got %q, want %q", goals[i], got, want)
		}
	}
}

func TestCodeThatCrashesCostsOnlyItsGoal(t *testing.T) {
	session := openGoals(t)
	session.File.Source = `partial def sink (n : Nat) : Nat := sink (n + 1) + 1
partial def halve (n : Nat) : Nat := if n < 2 then n else halve (n / 2)
opaque ticket (n : Nat) : Nat
theorem sinks (n : Nat) : sink n = 0 := sorry
theorem halves (n : Nat) : halve n = 0 := sorry
theorem tickets (n : Nat) : 0 < ticket n := sorry
def Fine (n : Nat) : Prop := n = n
theorem wish (n : Nat) : ¬Fine n := sorry
instance : Decidable (Fine n) := isFalse (wish n)
theorem fine (n : Nat) : Fine (halve n) := sorry`
	var goals []evaluate.Goal
	for _, name := range []string{"sinks", "halves", "tickets", "fine"} {
		goals = append(goals, evaluate.Goal{Theorem: name, Conclusion: evaluate.Broken, Run: true})
	}
	answers, err := evaluate.Search(t.Context(), session, goals, evaluate.Options{})
	if err != nil {
		t.Fatal(err)
	}
	for i, want := range []string{"open ", "found n = 1", "open Lean cannot evaluate it: its compiled code may not be what was written",
		"open Lean found values that passed its tests, but they rest on an instance that is not proved"} {
		if got := describe(answers[i]); !strings.HasPrefix(got, want) {
			t.Errorf("%s: got %q, want %q", goals[i].Theorem, got, want)
		}
	}
	if basis := answers[1].Evidence.Basis(); basis != verdict.ByReplay {
		t.Errorf("compiled code gave the evidence %s", basis)
	}
}

func TestAnAnswerDoesNotDependOnEarlierGoals(t *testing.T) {
	session := openGoals(t)
	session.File.Source = `def slow : Nat → Nat | 0 => 1 | n + 1 => slow n + slow n % 7 + n
theorem dear (n : Nat) : slow (n + 150) ≠ 0 := sorry
theorem other (n : Nat) : (List.range (n + 400)).foldl (· + slow ·) 0 ≠ 0 := sorry`
	dear, other := evaluate.Counterexample("dear"), evaluate.Counterexample("other")
	answers, err := evaluate.Search(t.Context(), session, []evaluate.Goal{dear, other, dear}, evaluate.Options{})
	if err != nil {
		t.Fatal(err)
	}
	if first, again := describe(answers[0]), describe(answers[2]); first != again || answers[0].Tests == 0 {
		t.Errorf("got %q, and then %q", first, again)
	}
}
