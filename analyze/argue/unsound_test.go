package argue

import (
	"strings"
	"testing"

	"github.com/tightspec/tightspec/report"
	"github.com/tightspec/tightspec/verdict"
)

// before adds steps to the argument of double.toml, ahead of its last.
func before(steps string) []string { return []string{"[steps.done]", steps + "\n[steps.done]"} }

func TestBadWiringIsAnError(t *testing.T) {
	const lastUses = `uses = ["all (i := n)", "double"]`
	for _, c := range []struct {
		name  string
		edits []string
		want  string
	}{
		{"circular", []string{`hypothesis = "all"`, "", `["twice"] # next`, `["all (i := i + 1)"]`},
			`a.toml:36:8: step all: the argument is circular: next uses all uses next`},
		{"uses itself", []string{lastUses, `uses = ["done"]`}, "a.toml:41:9: step done: the argument is circular: done uses done"},
		{"no base", []string{`base = "zero"`, ""}, "a.toml:34:14: step all: the base case is missing for i := 0"},
		{"no step", []string{`step = "next"`, ""}, "step all: the induction step is missing"},
		{"two steps", []string{`step = "next"`, `step = ["next", "zero"]`}, "step all: got 2 induction steps, want 1"},
		{"step by two", []string{`induction = "i"`, `induction = "i := i + 2"`}, "the next value i + 2 does not reach every Nat"},
		{"step from the claim's own variable", []string{`induction = "i"`, `induction = "i := j + 1"`, `"twice i = 2 * i"`, `"twice i = 2 * j"`},
			"`j` is a part of the next value, so the claim cannot speak of it"},
		{"hypothesis in the base", []string{`claim = "twice 0 = 0"`, "claim = \"twice i = 2 * i\"\nhypothesis = \"all\""},
			"a.toml:23:14: step zero: the hypothesis of all is used outside its induction"},
		{"step as its own base", []string{`base = "zero"`, `base = "next"`}, "step all: its base next rests on the hypothesis of all"},
		{"hypothesis in the conclusion", []string{lastUses, `hypothesis = "all"`}, "a.toml:41:14: step done: the hypothesis of all is used outside its induction"},
		{"hypothesis in the induction itself", []string{`base = "zero"`, "base = \"zero\"\nhypothesis = \"all\""}, "step all: the hypothesis of all is used outside"},
		{"hypothesis leaks through a step", []string{lastUses, `uses = ["next"]`}, "step done: its premise next rests on the hypothesis of all"},
		{"conclusion inside an induction", []string{`step = "next"`, `step = "done"`, `hypothesis = "all"`, "", lastUses, `hypothesis = "all"`},
			"step done: the last step is the conclusion, and cannot rest on the hypothesis of all"},
		{"hypothesis at the next value", []string{`hypothesis = "all"`, `hypothesis = "all (i := i + 1)"`}, "a hypothesis holds only at the values at hand"},
		{"hypothesis moved by a step between", append(before("[steps.same]\nwhy = \"as assumed\"\nclaim = \"twice i = 2 * i\"\nhypothesis = \"all\""),
			`["twice"] # next`, `["same (i := i + 1)"]`), "same cannot be used at another value of `i`: it rests on the hypothesis of all"},
		{"precondition moved to another input", append(before("[steps.low]\nwhy = \"given\"\nclaim = \"n < 1000\"\nuses = [\"small\"]"),
			lastUses, `uses = ["low (n := 1000)"]`), "low cannot be used at another value of `n`: it rests on the precondition small"},
		{"induction under a precondition on its variable", []string{`"twice i = 2 * i"`, `"n = 0"`, `induction = "i"`, `induction = "n"`, `["twice"] # next`, `["small"]`,
			"all (i := n)", "all"}, "the induction cannot range over `n`: it rests on the precondition small"},
		{"assumes the spec", []string{lastUses, `uses = ["doubled"]`}, "a.toml:41:9: step done: `doubled` is a clause about the function, so it is to be shown"},
		{"hypothesis of no induction", []string{`hypothesis = "all"`, `hypothesis = "done"`}, "done is no induction, so it has no hypothesis"},
		{"endless definition", []string{"twice k + 2", "twice (k + 1) + 2"}, "terminat"},
		{"dangling", []string{`base = "zero"`, `base = "zeor"`}, "a.toml:35:8: step all: there is no step `zeor`; did you mean `zero`?"},
		{"ill-typed", []string{`"twice 0 = 0"`, `"twice true = 0"`}, "a.toml:22:16: step zero: argument 1 of twice: got Bool, want Nat"},
		{"ill-typed value", []string{"(i := n)", "(i := [n])"}, "a.toml:41:20: step done: "},
		{"unknown variable", []string{"(i := n)", "(k := n)"}, "`k` is neither a parameter nor one of the variables"},
		{"idle value", []string{"(i := n)", "(j := n)"}, "all says nothing of `j`"},
		{"two values", []string{"(i := n)", "(i := n) (i := 0)"}, "`i` is given two values"},
		{"a definition as a base", []string{`base = "zero"`, `base = "twice"`}, "base: `twice` is a definition, want a step"},
		{"base with no induction", []string{`induction = "i"`, ""}, "step all: it has a base and is no induction"},
		{"two rules", []string{`base = "zero"`, "base = \"zero\"\nconjuncts = [\"zero\", \"zero\"]"}, "at most one of induction, cases and conjuncts"},
		{"branch with no condition", []string{lastUses, `cases = ["all"]`}, "its branch all does not say which case it is"},
		{"too few conjuncts", []string{lastUses, `conjuncts = ["all"]`, `"result = 2 * n"`, `"result = 2 * n ∧ n = 0"`}, "got 1 conjunct, and the claim has 2 parts"},
		{"induction on prose", []string{`claim = "twice i = 2 * i"`, ""}, "step all: the claim is missing"},
		{"no reason", []string{`why = "by induction"`, ""}, "step all: the reason is missing"},
		{"unknown key", []string{`base = "zero"`, `bases = "zero"`}, "unknown key `bases`; did you mean `base`?"},
		{"clashing name", []string{"[steps.zero]", "[steps.small]"}, "this is also the name of a precondition"},
		{"clashing variable", []string{"(i j : Nat)", "(i n : Nat)"}, "a.toml:18:17: `n` is already in scope"},
		{"no program", []string{`counting = "twice n"`, ""}, "an argument is about a program"},
		{"two programs", []string{`counting = "twice n"`, "a = \"n\"\nb = \"0\""}, "there are several implementations"},
		{"no spec", []string{`doubled = "result = n + n"`, ""}, "there is nothing to argue for"},
		{"stray proof", []string{lastUses, lastUses + "\n[proofs]\n\"step dnoe\" = \"omega\""}, "[proofs] names no obligation \"step dnoe\"; did you mean `step done`?"},
	} {
		t.Run(c.name, func(t *testing.T) {
			o := argued(t, edited(t, file(t, "testdata/double.toml"), c.edits...), Options{})
			if o.Errors == nil {
				t.Fatalf("no error:\n%s", said(o))
			}
			mentions(t, o, c.want)
		})
	}
}

func TestAnInductionMustReachEveryValue(t *testing.T) {
	for edit, want := range map[[2]string]string{
		{".node l r\"\nbase", ".node l l\"\nbase"}:                    "does not reach every Tree",
		{".node l r\"\nbase", ".node l .empty\"\nbase"}:               "does not reach every Tree",
		{".node l r\"\nbase", ".leaf x\"\nbase"}:                      "does not reach every Tree",
		{`["nothing", "single"]`, `"nothing"`}:                        "the base case is missing for u := .leaf value",
		{`"u := .node l r"`, `"u"`}:                                   "say how `u` grows",
		{`"u := .node l r"`, `"x := x + 1"`}:                          "there is no induction on Int",
		{`["nothing", "single"]`, `["nothing", "single", "nothing"]`}: "got 3 base cases, want 2",
	} {
		mentions(t, argued(t, edited(t, file(t, "testdata/mirror.toml"), edit[0], edit[1]), Options{}), want)
	}
}

func TestAFalseInferenceBreaksItsStepAlone(t *testing.T) {
	const low = "[steps.low]\nwhy = \"small inputs\"\nwhen = \"n < 700\"\nclaim = \"result = 2 * n\"\nuses = [\"all (i := n)\", \"double\"]\n"
	const programRight, programWrong = "only the argument is wrong", "the program is wrong too"
	options := withSolver(t)
	for _, c := range []struct {
		name            string
		edits           []string
		broken, blocked string
		want            []string
	}{
		{"wrong base", []string{"| 0 => 0", "| 0 => 1"}, "zero", "all done the spec", []string{"there twice 0 = 1", programWrong, "on n = 0 it returns 1"}},
		{"base at the wrong value", []string{"| 0 => 0", "| 0 => 1", `"twice 0 = 0"`, `"twice 1 = 3"`}, "all", "done the spec",
			[]string{"its base case does not give the claim for i := 0"}},
		{"step that repeats its hypothesis", []string{"twice k + 2", "twice k + 3", `"twice (i + 1) = 2 * (i + 1)"`, `"twice i = 2 * i"`}, "all", "done the spec",
			[]string{"on i = 0 its induction step does not give the claim for i := i + 1"}},
		{"true conclusion from a false step", append(before("[steps.absurd]\nwhy = \"clearly\"\nclaim = \"n + 1 = n\""), "all (i := n)", "absurd"),
			"absurd", "done the spec", []string{"step absurd is broken: clearly", programRight, "step done says nothing"}},
		{"precondition used and not cited", append(before("[steps.low]\nwhy = \"given\"\nclaim = \"n < 1000\""), `"double"]`, `"double", "low"]`),
			"low", "done the spec", []string{"on n = 1000 its premises hold and its claim does not", programRight}},
		{"assumption smuggled in as a condition", []string{`counting = "twice n"`, `counting = "if n = 900 then 0 else twice n"`, `claim = "result = 2 * n"`,
			"when = \"n ≠ 900\"\nclaim = \"result = 2 * n\""}, "the spec", "", []string{"the last step, done, does not give the spec", "on n = 900 it returns 0"}},
		{"weak conclusion", []string{`counting = "twice n"`, `counting = "twice n + 1"`, `"result = 2 * n"`, `"result ≥ 2 * n"`}, "the spec", "", []string{programWrong}},
		{"missing branch", append([]string{`uses = ["all (i := n)", "double"]`, "cases = [\"low\", \"high\"]\nuses = [\"small\"]"},
			before(low+strings.NewReplacer("low", "high", "n < 700", "n > 700").Replace(low))...), "done", "the spec", []string{"on n = 700 no branch applies", programRight}},
		{"false step that nothing uses", before("[steps.aside]\nwhy = \"by the way\"\nclaim = \"i < 5\""), "aside", "", []string{"step aside is unused"}},
	} {
		t.Run(c.name, func(t *testing.T) {
			o := argued(t, edited(t, file(t, "testdata/double.toml"), c.edits...), options)
			expect(t, o, verdict.Refuted, c.want...)
			if broken, blocked := inState(o, report.StepBroken), inState(o, report.StepBlocked); broken != c.broken || blocked != c.blocked {
				t.Errorf("broken %q and blocked %q, want %q and %q", broken, blocked, c.broken, c.blocked)
			}
		})
	}
}

func TestALawGetsNoPreconditionForFree(t *testing.T) {
	o := argued(t, edited(t, file(t, "testdata/mirror.toml"), `recursive = "mirror t"`, `recursive = "if size t = 0 then .leaf 0 else mirror t"`,
		`"good (u := t)", "flip"`, `"good (u := t)", "flip", "some"`), withSolver(t))
	if o.Whole.Verdict() == verdict.Proved || o.Conforms.Verdict() != verdict.Refuted || o.Steps[len(o.Steps)-1].State == report.StepStands {
		t.Error(said(o))
	}
}
