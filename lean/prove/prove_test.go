package prove_test

import (
	"slices"
	"strings"
	"testing"
	"time"

	"github.com/tightspec/tightspec/lean/prove"
	"github.com/tightspec/tightspec/lean/toolchain"
	"github.com/tightspec/tightspec/sys/tools/toolstest"
)

func runner(t *testing.T) *toolchain.Runner {
	return toolchain.New(toolchain.Options{Finder: toolstest.Finder(t)})
}

func run(t *testing.T, job prove.Job) *prove.Outcome {
	t.Helper()
	outcome, err := prove.Prove(t.Context(), runner(t), job)
	if err != nil {
		t.Fatal(err)
	}
	return outcome
}

func wantSilence(t *testing.T, source string) {
	t.Helper()
	if messages, err := runner(t).Check(t.Context(), toolchain.File{Source: source}); err != nil || messages != nil {
		t.Errorf("plain lean says %v, %v of\n%s", messages, err, source)
	}
}

func TestOnlyAnHonestScriptCounts(t *testing.T) {
	const declare = `run_tac do
  let goal ← Lean.Elab.Tactic.getMainGoal
  let name := (← Lean.Elab.Term.getDeclName?).get! ++ ` + "`cheat" + `
  Lean.withOptions (Lean.debug.skipKernelTC.set · true) <| Lean.addDecl `
	const use = "\n  goal.assign (.const name [])"
	cases := []struct{ script, statement, want string }{
		{"sorry", "1 = 2", "rests on sorryAx"},
		{"exact lemma_by_sorry", "1 = 2", "rests on sorryAx"},
		{"exact assumed", "1 = 2", "rests on assumed"},
		{"native_decide", "2 ^ 10 = 1024", "native_decide"},
		{declare + "(.axiomDecl ⟨⟨name, [], ← goal.getType⟩, false⟩)" + use, "1 = 2", "cheat, which is not allowed"},
		{declare + "(.thmDecl ⟨⟨name, [], ← goal.getType⟩, .const ``True.intro [], [name]⟩)" + use, "1 = 2", "the kernel rejects"},
		{"trivial\ntheorem other : True := trivial", "True", "cannot go on past its theorem"},
		{"trivial\n#exit", "True", "cannot go on past its theorem"},
		{"trivial /-", "True", "unterminated comment"},
		{"exact goal0", "1 = 2", "Unknown identifier"},
		{"intro n\nomega", "∀ n : Nat, n < 5", "n : Nat\n⊢ n < 5"},
		{"-- not a sorry\nexact Classical.em _", "∀ p : Prop, p ∨ ¬ p", "Type mismatch"},
		{"-- not a sorry\nexact Classical.em", "∀ p : Prop, p ∨ ¬ p", ""},
	}
	job := prove.Job{File: toolchain.File{Source: "import Lean\naxiom assumed : 1 = 2\ntheorem lemma_by_sorry : 1 = 2 := sorry\n"}}
	for i, c := range cases {
		job.Goals = append(job.Goals, prove.Goal{Name: "goal" + strings.Repeat("0", i+1), Statement: c.statement, Script: c.script})
	}
	outcome := run(t, job)
	for i, c := range cases {
		a := outcome.Answer(job.Goals[i].Name)
		said := a.Reason
		for _, fault := range a.Faults {
			said += "\n" + fault.Message
		}
		if a.Proved != (c.want == "") || !strings.Contains(said, c.want) {
			t.Errorf("%s\nproved: %v, %s\nwant %q", c.script, a.Proved, said, c.want)
		}
		if a.Proved && !slices.Equal(a.Axioms, []string{"Classical.choice", "Quot.sound", "propext"}) {
			t.Errorf("got the axioms %v", a.Axioms)
		}
	}
}

func TestOneFailureDoesNotHideTheRest(t *testing.T) {
	outcome := run(t, prove.Job{
		File:    toolchain.File{Source: "namespace Own\ndef twice (n : Nat) := n + n\n"},
		Closing: "end Own\n",
		Clock:   10 * time.Second,
		Goals: []prove.Goal{
			{Name: "first", Doc: "Text -/ stays /-/ text.", Statement: "∀ n, twice n = 2 * n"},
			{Name: "skipped", Statement: "True", Unless: []string{"first"}},
			{Name: "malformed", Statement: "twice = 1 +"},
			{Name: "wrong", Statement: "∀ n, twice n = n", Budget: 2000},
			{Name: "endless", Statement: "True", Script: "sleep 600000"},
			{Name: "last", Statement: "twice 4 = 2 * 4", Script: "exact first 4"},
			{Name: "by_index", Statement: "∀ a b : List Int, a.length = b.length → (∀ i < a.length, a[i]! = b[i]!) → a = b"},
		}})
	for name, want := range map[string]string{"first": "", "skipped": "not tried", "malformed": "rejects the statement",
		"wrong": "found no proof", "endless": "stopped after 10s", "last": "", "by_index": ""} {
		if a := outcome.Answer(name); a.Proved != (want == "") || !strings.Contains(a.Reason, want) {
			t.Errorf("%s: proved %v, %q; want %q", name, a.Proved, a.Reason, want)
		}
	}
	if a := outcome.Answer("first"); a.Attempts == 0 || a.Heartbeats == 0 {
		t.Errorf("the cost of a search is missing: %+v", a)
	}
	if used, user := outcome.Answer("first").Axioms, outcome.Answer("last").Axioms; used == nil || !slices.Equal(used, user) {
		t.Errorf("last rests on %v, and the goal that it uses on %v", user, used)
	}
	certificate := outcome.Certificate()
	if strings.Contains(certificate, "wrong") || strings.Contains(certificate, "int_induction") {
		t.Errorf("the certificate holds more than was proved and used:\n%s", certificate)
	}
	wantSilence(t, certificate)
}

func TestTheLemmasCompile(t *testing.T) {
	file, err := toolchain.ReadFile("lemmas.lean")
	if err != nil {
		t.Fatal(err)
	}
	wantSilence(t, file.Source)
}
