package mutate

import (
	"flag"
	"fmt"
	"math/rand/v2"
	"slices"
	"strings"
	"testing"

	"github.com/tightspec/tightspec/core"
	"github.com/tightspec/tightspec/core/eval"
	"github.com/tightspec/tightspec/report"
)

var bruteSpecs = flag.Int("specs", 40, "how many random specs to compare with brute force")

// A world is a signature with few inputs, and a grammar of expressions over it.
type world struct {
	*rand.Rand
	header string
	inputs [][]string // all that meet the preconditions, as source
	atom   func() string
	value  func(depth int) string
	claim  func() string // about result
	laws   []string
	upTo   string
}

func (w *world) pick(choices ...string) string { return choices[w.IntN(len(choices))] }

func (w *world) condition() string {
	if w.IntN(3) > 0 {
		return w.atom()
	}
	return "(" + w.atom() + w.pick(" ∧ ", " ∨ ") + w.atom() + ")"
}

func colours(r *rand.Rand) *world {
	w := &world{Rand: r, upTo: "fun p q => (p = .red) = (q = .red)",
		header: "function = \"f (c : Colour) (b : Bool) : Colour\"\ndefinitions = \"inductive Colour | red | green | blue\"\n",
		laws:   []string{"∀ c b, f (f c b) b = f c b", "∀ c, f c true = f c false", "∀ c d b, f c b = f d b → c = d", "∀ c, f c true = .red → f c false = .red"}}
	colour := func() string { return w.pick("Colour.red", "Colour.green", "Colour.blue") }
	for _, c := range []string{".red", ".green", ".blue"} {
		w.inputs = append(w.inputs, []string{c, "false"}, []string{c, "true"})
	}
	w.atom = func() string { return w.pick("b", "¬ b", "c = "+colour(), "c ≠ "+colour()) }
	w.value = func(depth int) string {
		switch {
		case depth == 0:
			return w.pick("c", colour())
		case w.IntN(3) == 0:
			return fmt.Sprintf("(match c with | .red => %s | .green => %s | .blue => %s)", w.value(depth-1), w.value(0), w.value(0))
		}
		return fmt.Sprintf("(if %s then %s else %s)", w.condition(), w.value(depth-1), w.value(w.IntN(depth)))
	}
	w.claim = func() string { return "result" + w.pick(" = ", " ≠ ") + w.value(0) }
	return w
}

// numbers has unbounded types, so only a solver can prove anything of it.
func numbers(r *rand.Rand) *world {
	const small = "0 ≤ x → x ≤ y → y ≤ 3 → 0 ≤ z → z ≤ 2 → "
	w := &world{Rand: r, upTo: "fun p q => p / 2 = q / 2", header: "function = \"f (a b : Int) : Int\"\n",
		laws: []string{"∀ x y z : Int, " + small + "f x z ≤ f y z", "∀ x y z : Int, " + small + "f y z - f x z ≤ y - x"}}
	for i := range 12 {
		w.inputs = append(w.inputs, []string{fmt.Sprint(i / 3), fmt.Sprint(i % 3)})
	}
	leaf := func() string { return w.pick("a", "b", "a", "1", "2", "(3 : Int)") }
	w.atom = func() string { return w.pick("a", "b") + w.pick(" < ", " ≤ ", " = ") + leaf() }
	w.value = func(depth int) string {
		switch {
		case depth == 0:
			return leaf()
		case w.IntN(2) == 0:
			return "(" + w.value(depth-1) + w.pick(" + ", " - ") + leaf() + ")"
		}
		return fmt.Sprintf("(if %s then %s else %s)", w.condition(), w.value(depth-1), w.value(0))
	}
	w.claim = func() string { return "result" + w.pick(" = ", " ≤ ", " ≥ ") + w.value(w.IntN(2)) }
	return w
}

// An oracle judges a function by trying all of its few inputs.
type oracle struct {
	*testing.T
	spec *core.Spec
}

func (o oracle) holds(fn, formula core.Term, env core.Bindings) bool {
	v, err := eval.Run(core.Replace(formula, o.spec.Unknowns(), []core.Term{fn}), env)
	if err != nil {
		o.Fatalf("%s: %v", core.Format(formula), err)
	}
	return v == core.Bool(true)
}

// always reports whether formula holds of fn for all vars. Guards keep numbers within 3.
func (o oracle) always(fn core.Term, vars []*core.Var, formula core.Term) bool {
	for values := range eval.Inputs(vars, 3) {
		if !o.holds(fn, formula, values) {
			return false
		}
	}
	return true
}

func (o oracle) meets(fn core.Term, clauses []core.Clause) bool {
	return !slices.ContainsFunc(core.Statements(core.All(clauses)), func(s core.Statement) bool {
		return !o.always(fn, s.Vars, core.Implies(core.And(s.Guards...), s.Body))
	})
}

func (o oracle) class(original, mutant core.Term) report.Class {
	f := o.spec.Only()
	args := core.Terms(f.Params)
	switch rejected := !o.meets(mutant, o.spec.Closed()); {
	case rejected && len(o.spec.Tests) > 0 && o.meets(mutant, o.spec.Tests):
		return report.MutantMissingTest
	case rejected:
		return report.MutantKilled
	case o.always(mutant, f.Params, core.Implies(core.All(f.Requires), f.Agree(core.App(original, args...), core.App(f.Var, args...)))):
		return report.MutantEquivalent
	}
	return report.MutantQuestion
}

// spec returns a random spec, of which its implementation meets every clause and passes every test.
func (w *world) spec(t *testing.T) (source string) {
	head := w.header
	if w.IntN(5) == 0 {
		head += fmt.Sprintf("up_to = %q\n", w.upTo)
	}
	if head += fmt.Sprintf("[implementations]\nimpl = %q\n", w.value(2)); strings.Contains(head, "Int") {
		head += "[requires]\nsmall = \"0 ≤ a ∧ a ≤ 3 ∧ 0 ≤ b ∧ b ≤ 2\"\n"
	}
	section := func(name string, want int, draw func() string) {
		source += "[" + name + "]\n"
		for try := 0; try < 40 && want > 0; try++ {
			line := fmt.Sprintf("%s%d = %q\n", name, try, draw())
			spec := parse(t, head+source+line)
			if (oracle{t, spec}).meets(spec.Lambdas(spec.Implementations[0].Bodies)[0], append(spec.Closed(), spec.Tests...)) {
				source, want = source+line, want-1
			}
		}
	}
	section("ensures", 1+w.IntN(4), func() string { return w.condition() + " → " + w.claim() })
	section("laws", w.IntN(2), func() string { return w.pick(w.laws...) })
	section("tests", w.IntN(3), func() string {
		return "f " + strings.Join(w.inputs[w.IntN(len(w.inputs))], " ") + " = " + w.pick(w.results()...)
	})
	return head + source
}

func (w *world) results() []string {
	if strings.Contains(w.header, "Int") {
		return strings.Fields("-1 0 1 2 3 4")
	}
	return strings.Fields(".red .green .blue")
}

func TestEveryClassAgreesWithBruteForce(t *testing.T) {
	options, counts := withZ3(t), map[report.Class]int{}
	for seed := range *bruteSpecs {
		source := []func(*rand.Rand) *world{colours, numbers}[seed%2](rand.New(rand.NewPCG(uint64(seed), 0))).spec(t)
		spec := parse(t, source)
		o, original := oracle{t, spec}, spec.Lambdas(spec.Implementations[0].Bodies)[0]
		mutants := only(t, Run(t.Context(), spec, options))
		allowed := []core.Term{original}
		for _, m := range mutants {
			want := o.class(original, m.fns[0])
			if counts[want]++; m.Class != want {
				t.Errorf("seed %d: %s is %s (%s), want %s, in\n%s", seed, m, m.Class, m.Result.Message, want, source)
			} else if want == report.MutantQuestion {
				allowed = append(allowed, m.fns[0])
			}
		}
		for _, m := range ofClass(mutants, report.MutantMissingTest) {
			fails := func(fn core.Term) bool { return !o.holds(fn, m.Group.Test, nil) }
			if !fails(m.fns[0]) || slices.ContainsFunc(allowed, fails) {
				t.Errorf("seed %d: %s passes on %s, or fails on a function that meets\n%s", seed, core.Format(m.Group.Test), m, source)
			}
		}
	}
	t.Log(counts)
	if len(counts) != len([]report.Class{report.MutantKilled, report.MutantMissingTest, report.MutantQuestion, report.MutantEquivalent}) {
		t.Errorf("some class never arose: %v", counts)
	}
}
