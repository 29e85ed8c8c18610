package library_test

import (
	"math"
	"math/rand/v2"
	"strings"
	"testing"

	"github.com/tightspec/tightspec/core"
	"github.com/tightspec/tightspec/core/eval"
	"github.com/tightspec/tightspec/lean/oracle"
	"github.com/tightspec/tightspec/lean/print"
	"github.com/tightspec/tightspec/specfile"
)

var floatExpressions = []string{
	"x == y", "x != y", "decide (x = y)", "decide (x ≠ y)", "decide (¬ x < y)", "decide (x ≥ y)", "decide (x ∈ xs)",
	"x - -y * 2 / (y + 0.1)", "-(x + 1)", "-0 * x", "x / (1.0 / 0.0)", "x ^ 2", "2 ^ x", "-x ^ y", "(1 + 2) * x",
	"x + 1_0.5e-1", "1E3 + 2e+2 + x", "1e999 + x", "1e-999 * x", "9007199254740993 + x", "123456789012345678901234567890.5 * x",
	"Float.ofInt (-9007199254740995) + x", "xs.sum / xs.length.toFloat", "(0.5 : Float).ceil", "min x 1", "xs[2]!",
	"x.toUInt8.toNat", "x.toUInt16.toNat", "x.toUInt32.toNat", "(x * y).toUInt64.toNat",
	"x.toUInt8.toFloat", "x.toUInt16.toFloat", "x.toUInt32.toFloat", "x.abs.toUInt64.toFloat",
	"xs == xs", "xs != xs.map (· + 0)", "xs.toArray == #[x]", "xs.head? == some x", "(x, 1) == (y, 1)", "[[x], []] == [[y], []]",
	"[some x, none].contains (some y)", "[(x, 'a'), (y, 'a')].eraseDups", "xs.mergeSort", "[(1, x)].lookup 1",
}

func TestFloatExpressionsMeanWhatTheyDoInLean(t *testing.T) {
	ps := oracle.NewPools(rand.NewPCG(5, 6))
	scope := specfile.Scope{Vars: append(core.VarsOf("x", []*core.Type{core.FloatType}),
		&core.Var{Name: "y", T: core.FloatType}, &core.Var{Name: "xs", T: core.ListOf(core.FloatType)})}
	cases, bindings := ps.Cases(scope.Vars)
	var questions []oracle.Question
	var ours [][]string
	for _, source := range floatExpressions {
		term, printer := mustRead(t, source, scope, nil), print.NewPrinter("floats")
		if again := mustRead(t, core.Format(term), scope, term.Type()); !core.Same(term, again) {
			t.Errorf("%s is printed as %s, which reads as %s", source, core.Format(term), core.Format(again))
		}
		printer.Bind(scope.Vars, term)
		for _, expr := range []string{source, oracle.Printed(term), "(" + printer.Value(term) + " : " + term.Type().String() + ")"} {
			questions, ours = append(questions, oracle.Question{Bindings: bindings, Expr: expr, Count: len(cases)}), append(ours, oracle.Values(term, cases))
		}
	}
	for i, a := range askLean(t, ps.Header(), questions) {
		if difference := a.Difference(ours[i], cases); difference != "" {
			t.Errorf("%s: Lean %s", questions[i].Expr, difference)
		}
	}
}

// The comparisons above run Lean's compiled code. A certificate rests on its logical model.
func TestKernelComputesWithFloatsAsTheEvaluatorDoes(t *testing.T) {
	ps := oracle.NewPools(rand.NewPCG(7, 8))
	printer := print.NewPrinter("floats")
	var claims []string
	for _, d := range core.FloatDefs() {
		cases, _ := ps.Cases(d.Params)
		var all []core.Term
		for _, env := range cases[:min(len(cases), 26)] {
			term := env.Apply(d.Float.Call(core.Terms(d.Params)...))
			if v, err := eval.Run(term, nil); err == nil && d.Float.Kernel() {
				all = append(all, core.Eq(term, core.Literal(v, d.Result)))
			}
		}
		claims = append(claims, "example : "+printer.Prop(core.And(all...))+" := by (repeat' apply And.intro) <;> decide +kernel")
	}
	for _, m := range runLean(t, printer.Preamble()+strings.Join(claims, "\n")) {
		t.Error(m.Data)
	}
}

func TestEveryFloatReadsBackFromItsText(t *testing.T) {
	random := rand.New(rand.NewPCG(9, 10))
	for range 2000 {
		for _, x := range []float64{math.Float64frombits(random.Uint64()), random.NormFloat64() * math.Pow10(random.IntN(40)-15)} {
			f := core.FloatOf(x)
			if lit, ok := mustRead(t, f.String(), specfile.Scope{}, nil).(*core.Lit); !ok || lit.Value != f {
				t.Fatalf("%s does not read back", f)
			}
		}
	}
}

func TestWhatWouldMisreadAFloatIsRefused(t *testing.T) {
	const definitions = `
structure Point where
  x : Float
def has [BEq α] (a : α) (xs : List α) : Bool := xs.any (· == a)
def twice [BEq α] (a : α) (xs : List α) : Bool := xs.count a = 2
def either [BEq α] (a b : α) (xs : List α) : Bool := has a xs || has b xs
def least (a b : α) : α := if a < b then a else b
def same [DecidableEq α] (a b : α) : Bool := a = b
`
	for clause, want := range map[string]string{
		"has x [x]":                       "has uses == on its type variable α",
		"twice (some x) []":               "twice uses == on its type variable α",
		"either x x []":                   "either uses == on its type variable α",
		"least x 1 = x":                   "works on Int, Nat or Char only",
		"compare x 1 = .lt":               "works on Int, Nat or Char only",
		"p == p":                          "== on Point, which holds a Float",
		"[p].contains p":                  "== on Point, which holds a Float",
		"x % 2 == 0":                      "write a remainder as a definition",
		"x + [x].length > 0":              "convert a Nat with .toFloat",
		"x ^ [x].length > 0":              "convert a Nat with .toFloat",
		"x > 1.5x":                        "got 1.5x, want a numeral",
		"same p p ∧ has 1 [2] ∧ same x 1": "",
	} {
		source := "function = 'f (x : Float) (p : Point) : Bool'\ndefinitions = '''" + definitions + "'''\n[ensures]\nc = '" + clause + "'"
		_, errs := specfile.Read("f.toml", []byte(source))
		if (len(errs) == 0) != (want == "") || want != "" && !strings.Contains(errs[0].Message, want) {
			t.Errorf("%s: got %v, want %q", clause, errs, want)
		}
	}
}
