package mutate

import (
	"context"
	"slices"
	"strings"
	"testing"

	"github.com/tightspec/tightspec/core"
	"github.com/tightspec/tightspec/decide"
	"github.com/tightspec/tightspec/report"
	"github.com/tightspec/tightspec/smt"
	"github.com/tightspec/tightspec/specfile"
	"github.com/tightspec/tightspec/sys/tools/toolstest"
	"github.com/tightspec/tightspec/verdict"
)

func withZ3(t testing.TB) Options {
	t.Helper()
	solver, err := smt.Open(t.Context(), toolstest.Z3(t))
	if err != nil {
		t.Fatal(err)
	}
	return Options{Decide: decide.Options{Solver: solver}}
}

func parse(t testing.TB, source string) *core.Spec {
	t.Helper()
	spec, errs := specfile.Read("test.toml", []byte(source))
	if errs != nil {
		t.Fatalf("%v in\n%s", errs, source)
	}
	return spec
}

func example(t testing.TB, name string) *core.Spec {
	t.Helper()
	spec, errs := specfile.ReadFile("../../specs/" + name + ".toml")
	if errs != nil {
		t.Fatal(errs)
	}
	return spec
}

// only returns the mutants of the one implementation.
func only(t *testing.T, o Outcome) []*Mutant {
	t.Helper()
	if len(o.Triages) != 1 || o.Errors != nil {
		t.Fatalf("got %d implementations and the errors %v, want one and none", len(o.Triages), o.Errors)
	}
	return o.Triages[0].Mutants
}

func (m *Mutant) String() string { return core.Format(m.From) + " ⇒ " + core.Format(m.To) }

// expect checks the class of the mutant that makes a change, and returns it.
func expect(t *testing.T, mutants []*Mutant, change string, want report.Class) *Mutant {
	t.Helper()
	i := slices.IndexFunc(mutants, func(m *Mutant) bool { return m.String() == change })
	if i < 0 {
		t.Fatalf("no mutant %s among %v", change, mutants)
	}
	if m := mutants[i]; m.Class != want {
		t.Fatalf("%s is %s (%s), want %s", change, m.Class, m.Result.Message, want)
	}
	return mutants[i]
}

func TestATestDoesNotAnswerAQuestion(t *testing.T) {
	o := Run(t.Context(), example(t, "free_shipping"), withZ3(t))
	m := expect(t, only(t, o), "total ≥ 5000 ⇒ total > 5000", report.MutantQuestion)
	if got := m.Result.Witness.Input.String(); got != "total = 5000" || len(m.Failing) != 1 || m.Failing[0].Name != "at_threshold" || m.Group.Test != nil {
		t.Errorf("got the input %s, the tests %v and the offer %v", got, m.Failing, m.Group.Test)
	}
	if other := expect(t, only(t, o), "total ≥ 5000 ⇒ total ≥ 5001", report.MutantQuestion); other.Group != m.Group {
		t.Error("two questions about 5000 are in different groups")
	}
}

func TestAsksAboutEachSilentTransition(t *testing.T) {
	want := "should mayMove return false or true when src = .shipped, dst = .preparing?"
	mutants := only(t, Run(t.Context(), example(t, "order_transitions"), withZ3(t)))
	if !slices.ContainsFunc(mutants, func(m *Mutant) bool { return m.Result.Question == want }) {
		t.Errorf("nothing asks: %s", want)
	}
}

func TestOffersAStringThatIsNoPalindrome(t *testing.T) {
	o := Run(t.Context(), example(t, "reverse_palindrome"), withZ3(t))
	m := expect(t, only(t, o), "String.ofList s.toList.reverse ⇒ s", report.MutantMissingTest)
	if got := core.Format(m.Group.Test); got != `reverse "ab" = "ba"` {
		t.Errorf("offered %s", got)
	}
	if got := o.Tests[0].Faults; !slices.Equal(got, []Fault{PassesOnStub}) {
		t.Errorf("palindrome has the faults %v", got)
	}
}

func TestEveryOperatorIsUsed(t *testing.T) {
	spec := parse(t, `function = "f (a b : Int) (o : Option Int) : Int"
[implementations]
all = "match o with | none => 7 | some x => if a < b ∧ x = 0 then max a b else a * x"`)
	mutants := Generate(spec, spec.Implementations[0])
	for _, operator := range []Operator{Comparison, Boundary, OffByOne, Arithmetic, Connective, Branches, CaseGone, Constant, WrongCall, WrongName, Stub, Argument} {
		if !slices.ContainsFunc(mutants, func(m *Mutant) bool { return m.Operator == operator }) {
			t.Errorf("no mutant by %s", operator)
		}
	}
}

func TestTheSpecKeepsASharedDefinition(t *testing.T) {
	mutants := only(t, Run(t.Context(), example(t, "refund_decided"), withZ3(t)))
	if m := expect(t, mutants, "total + 499 ⇒ total + 500", report.MutantKilled); m.In != "paid" {
		t.Errorf("the change is in %q", m.In)
	}
	expect(t, mutants, "returned = total ⇒ total ≤ returned", report.MutantEquivalent)
}

func TestUpToMakesAMutantEquivalent(t *testing.T) {
	const spec = `function = "both (a b : Int) : Int × Int"
[ensures]
either = "result = (a, b) ∨ result = (b, a)"
[implementations]
pair = "(a, b)"
`
	expect(t, only(t, Run(t.Context(), parse(t, spec), withZ3(t))), "(a, b) ⇒ (b, a)", report.MutantQuestion)
	loose := parse(t, `up_to = "fun p q => p = q ∨ p = q.swap"`+"\n"+spec)
	expect(t, only(t, Run(t.Context(), loose, withZ3(t))), "(a, b) ⇒ (b, a)", report.MutantEquivalent)
}

const countdown = `function = "double (n : Nat) : Nat"
definitions = """
def go (n : Nat) : Nat := if n = 0 then 0 else go (n - 1) + 2
termination_by n
"""
[ensures]
twice = "result = 2 * n"
[implementations]
steps = "go n"
`

func TestAMutantThatMayNotEndNeverMeetsASolver(t *testing.T) {
	options := withZ3(t)
	spec := parse(t, countdown)
	mutants := only(t, Run(t.Context(), spec, options))
	// Its equation, go n = go n + 2, would let a solver prove it equivalent.
	if m := expect(t, mutants, "n - 1 ⇒ n", report.MutantKilled); !strings.Contains(m.Result.Message, "never returns") {
		t.Errorf("got %s", m.Result.Message)
	}
	if m := expect(t, mutants, "n - 1 ⇒ n + 1", report.MutantUnknown); !strings.Contains(m.Result.Message, "ran out of fuel") {
		t.Errorf("got %s", m.Result.Message)
	}
	expect(t, mutants, "n = 0 ⇒ n ≤ 0", report.MutantEquivalent)
	for _, m := range ofClass(mutants, report.MutantEquivalent) {
		if !m.total {
			t.Errorf("%s is equivalent, and not shown to terminate", m)
		}
	}
}

func TestASlowTestKillsNothingByTheClock(t *testing.T) {
	// The implementation takes so many steps on this test that no mutant can be given a hundred times more.
	spec := parse(t, countdown+"[tests]\nlong = \"double 8000 = 16000\"")
	if m := expect(t, only(t, Run(t.Context(), spec, withZ3(t))), "n - 1 ⇒ n", report.MutantUnknown); !strings.Contains(m.Result.Message, "the test long cannot be run") {
		t.Errorf("got %s", m.Result.Message)
	}
}

func TestAnUnreadClauseLeavesNoQuestion(t *testing.T) {
	spec := example(t, "free_shipping")
	spec.Dropped = []core.Omission{{Name: "lost", Reason: "it is opaque"}}
	mutants := only(t, Run(t.Context(), spec, withZ3(t)))
	expect(t, mutants, "total ≥ 5000 ⇒ total > 5000", report.MutantUnknown)
	expect(t, mutants, "total ≥ 5000 ⇒ total ≥ 4999", report.MutantMissingTest)
}

func TestPastTheDeadlineAllIsUnknown(t *testing.T) {
	options := withZ3(t)
	ctx, cancel := context.WithCancel(t.Context())
	cancel()
	mutants := only(t, Run(ctx, example(t, "order_transitions"), options))
	if n := len(ofClass(mutants, report.MutantUnknown)); n == 0 || n != len(mutants) {
		t.Errorf("%d of %d are unknown", n, len(mutants))
	}
}

func TestLawsJudgeSeveralFunctions(t *testing.T) {
	spec := example(t, "codec_round_trip")
	shift := func(op core.Op, f *core.Function) core.Term {
		return core.NewPrim(op, f.Params[0], core.Number(1, core.NatType))
	}
	spec.Implementations = []core.Implementation{{Name: "shift", Bodies: []core.Term{shift(core.OpAdd, spec.Functions[0]), shift(core.OpSub, spec.Functions[1])}}}
	if m := expect(t, only(t, Run(t.Context(), spec, withZ3(t))), "code - 1 ⇒ code + 1", report.MutantKilled); m.Result.Witness.Clauses[0] != "round_trip" {
		t.Errorf("got %s", m.Result.Message)
	}
}

func TestTestsAreJudged(t *testing.T) {
	o := Run(t.Context(), parse(t, `function = "clamp (n : Int) : Int"
[requires]
small = "n < 1000"
[ensures]
kept = "0 ≤ n → result = n"
floor = "0 ≤ result"
[laws]
flat = "∀ a : Int, a < 0 → clamp a = clamp 0"
[implementations]
plain = "max n 0"
[tests]
fixed = "clamp 5 = 5"
by_law = "clamp (-5) = 0"
wrong = "clamp 3 = 4"
against_law = "clamp (-3) = 9"
outside = "clamp 2000 = 2000"
sourced = { expr = "clamp 3000 = 3000", source = "the old system" }`), withZ3(t))
	only(t, o)
	want := map[string][]Fault{"wrong": {Contradicts}, "against_law": {Contradicts}, "outside": {Unfounded}}
	for _, test := range o.Tests {
		if !slices.Equal(test.Faults, want[test.Name]) || (test.Result.Verdict() == verdict.Proved) != (want[test.Name] == nil) {
			t.Errorf("%s is %s with the faults %v (%s), want %v", test.Name, test.Result.Verdict(), test.Faults, test.Result.Message, want[test.Name])
		}
	}
	if fixed := o.Tests[0]; !slices.Contains(fixed.Stubs, "fun n => n") {
		t.Errorf("fixed passes on %v", fixed.Stubs)
	}
	if got := o.Tests[5].Result.Message; !strings.Contains(got, "decision of the old system") {
		t.Errorf("got %s", got)
	}
}

// Pasting in what is offered must leave no test missing, and none faulty.
func TestOfferedTestsCloseTheRun(t *testing.T) {
	for name, source := range map[string]string{
		"fixed values": `function = "fee (n : Int) : Int"
[ensures]
low = "n < 100 → result = 5"
high = "100 ≤ n → result = n / 10"
[implementations]
plain = "if n < 100 then 5 else n / 10"
[tests]
first = "fee 5 = 5"`,
		"no fixed value": `function = "above (n : Int) : Int"
[ensures]
larger = "n < result"
[implementations]
next = "n + 1"
[tests]
first = { expr = "above 5 = 6", source = "the manual" }
[laws]
steady = "∀ a b : Int, a ≤ b → above a ≤ above b"`,
		"a mutant that never returns": strings.Replace(countdown, "[ensures]\ntwice = \"result = 2 * n\"", "[laws]\nzero = \"double 0 = 0\"", 1) +
			"[tests]\nfirst = \"double 0 = 0\"",
		"an open clause": `function = "pad (n : Int) : Int"
[ensures]
larger = "n ≤ result ∧ 3 ≤ result"
[implementations]
plain = "max n 3"
[tests]
first = { expr = "pad 50 = 50", source = "the manual" }`,
	} {
		spec := parse(t, source)
		for _, m := range ofClass(only(t, Run(t.Context(), spec, withZ3(t))), report.MutantMissingTest) {
			offer := core.Clause{Name: core.Format(m.Group.Test), Term: m.Group.Test}
			if strings.Contains(m.Group.Basis, "[expect]") {
				spec.Expect = append(spec.Expect, offer)
			} else {
				spec.Tests = append(spec.Tests, offer)
			}
		}
		after := Run(t.Context(), spec, withZ3(t))
		if left := ofClass(only(t, after), report.MutantMissingTest); len(left) > 0 {
			t.Errorf("%s: still missing: %v", name, left)
		}
		for _, test := range after.Tests[1:] {
			if test.Result.Verdict() != verdict.Proved {
				t.Errorf("%s: %s: %s", name, test.Name, test.Result.Message)
			}
		}
	}
}

// BenchmarkRefund reports mutants a second, of the clock and of the processor, with one job. Solver processes are included.
func BenchmarkRefund(b *testing.B) {
	for _, name := range []string{"refund_guarantees", "refund_monotone", "refund_decided"} {
		b.Run(name, func(b *testing.B) {
			spec, options, judged := example(b, name), withZ3(b), 0
			before := toolstest.ProcessorTime(b)
			for b.Loop() {
				for _, triage := range Run(b.Context(), spec, options).Triages {
					judged += len(triage.Mutants) - len(ofClass(triage.Mutants, report.MutantUnknown))
				}
			}
			options.Decide.Solver.Close() // a process that lives on is not counted
			b.ReportMetric(float64(judged)/b.Elapsed().Seconds(), "mutants/s")
			b.ReportMetric(float64(judged)/(toolstest.ProcessorTime(b)-before).Seconds(), "mutants/processor-s")
		})
	}
}
