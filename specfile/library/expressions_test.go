package library_test

import (
	"flag"
	"strings"
	"testing"

	"github.com/tightspec/tightspec/core"
	"github.com/tightspec/tightspec/lean/oracle"
	"github.com/tightspec/tightspec/specfile"
)

var (
	expressions = flag.Int("expressions", 250, "how many generated expressions must get a value from Lean")
	seed        = flag.Uint64("seed", 1, "the seed of the generated expressions")
)

// A tally counts expressions by who accepts them.
type tally struct{ both, onlyWe, neither int }

// Whatever Lean gives a value, we must give the same. We may accept more, as
// Bool and Prop are one type here, and need no decision procedure.
func TestExpressionsMeanWhatTheyDoInLean(t *testing.T) {
	w, g := newWorld(t), newGenerator(*seed)
	var count tally
	for count.both < *expressions {
		sources := make([]string, min(500, (*expressions-count.both)*4/3+10))
		for i := range sources {
			sources[i] = g.next()
		}
		before := count.both
		if w.compare(t, sources, &count); count.both-before < len(sources)/4 {
			t.Fatalf("only %d of %d expressions had a value", count.both-before, len(sources))
		}
	}
	t.Logf("%d expressions agree; both refuse %d; only Lean refuses %d", count.both, count.neither, count.onlyWe)
}

// These depend on the order in which Lean learns types, and are rarely generated.
func TestDelicateExpressionsMeanWhatTheyDoInLean(t *testing.T) {
	sources := []string{
		"(n ||| t.2 : Int)",
		"min (if let some b := xs[3]? then m else (let n := t.2; t.1)) (2 % -3 ^ 2)",
		"decide (∀ a ∈ List.replicate (m % 3) (7), n < 2 ^ (m % 4))",
		"let q : Bool := (match xs.head? with | none => if a < b then false else p | some _ => xs.Perm ys); match o with | none => 7 % a | some c => if q then max c 7 else b",
		"decide (ys <:+: [0, m])",
		"decide (a = (n : Int) → m = n)",
		"decide (m < n ∧ (p : Bool) → m = n)",
		"decide (a ∣ max m b)",
		"(ns.head? : Option Int)",
		"decide ((match o with | none => m - n | some x => x) > -3)",
		"[1, -2].toArray.push (match o with | none => m | some a => a)",
		"if let some b := o then (match 3 with | 0 => a | _ => m) else 7 / m",
		"decide (∃ x ∈ (xs.zip ns).map (fun (a, n) => 2), p)",
		"([1, -2] ++ xs).map Int.natAbs",
		"decide ((3 : Int) ∣ arr[2 ^ (m % 4)]!)",
		"decide (if a < 9 then p else true && p ∧ false)",
		"decide (∀ x ∈ xs, x > 0 → p && p ∧ false)",
		"decide (∃ x ∈ xs, x > 0 || p ∨ true)",
		"decide (xs.all fun x => p && x > 0 ∧ false)",
		"decide (let p := true; p && p ∧ p)",
		"decide (a > 0 → p && p ∧ false)",
		"Int.tdiv (xs.foldl (fun a b => (some b).getD 7) (match t with | (a, n) => 2)) a",
		"decide (9 == (match 1 with | 0 => e.price | 1 => -3 | n + 2 => m))",
		"min (match e with | ⟨a, n⟩ => -3 - xs.length) (if let some b := [1, -2].max? then -3 / a else a)",
		"List.zipWith (fun a b => match some b, p with | some 0, _ => 2 | _, _ => -3) (([] : List Int) ++ xs) ys",
		"((arr.map (fun a => 7)).map (fun a => #[a, 0][Nat.succ 3]!) : Array Int)",
		"let a : Int := twice (fun (a : Int) => 0) arr[1]!; a",
		"Int.fdiv (xs.foldl (fun a b => 0 - 0) arr[1]!) a",
		"decide (0 :: ([] : List Int) < (ys.zip ns).map (fun (a, n) => 4))",
		"decide (t = ((2 ^ (m % 4) : Int), ns[3]!))",
	}
	var count tally
	if newWorld(t).compare(t, sources, &count); count.both != len(sources) {
		t.Errorf("of %d expressions: %+v", len(sources), count)
	}
}

// compare asks Lean about each source, and about how we print what we read in it.
func (w *world) compare(t *testing.T, sources []string, count *tally) {
	t.Helper()
	var questions []oracle.Question
	terms, refusals := make([]core.Term, len(sources)), make([]error, len(sources))
	for i, source := range sources {
		questions = append(questions, w.question(source))
		if term, err := specfile.Expr(source, w.scope, nil); err != nil {
			refusals[i] = err
		} else {
			terms[i] = term
			questions = append(questions, w.question(oracle.Printed(term)))
		}
	}
	answers := askLean(t, w.header, questions)
	for i, source := range sources {
		asWritten := answers[0]
		if answers = answers[1:]; terms[i] == nil {
			if asWritten.Refusal == "" {
				t.Errorf("%s\nLean accepts it, and we say: %v", source, refusals[i])
			} else {
				count.neither++
			}
			continue
		}
		asPrinted, ours := answers[0], oracle.Values(terms[i], w.cases)
		if answers = answers[1:]; asWritten.Refusal != "" {
			t.Logf("%s\nonly Lean refuses it: %s", source, strings.SplitN(asWritten.Refusal, "\n", 2)[0])
			count.onlyWe++
			continue
		}
		if difference := asWritten.Difference(ours, w.cases); difference != "" {
			t.Errorf("%s\nread as %s\nLean %s", source, core.Format(terms[i]), difference)
			continue
		}
		if difference := asPrinted.Difference(ours, w.cases); difference != "" {
			t.Errorf("%s\nprinted as %s\nof which Lean %s", source, oracle.Printed(terms[i]), difference)
		}
		count.both++
	}
}

func TestPrintedTermsReadBack(t *testing.T) {
	w, g := newWorld(t), newGenerator(*seed+1)
	for read := 0; read < 12**expressions; {
		source := g.next()
		term, err := specfile.Expr(source, w.scope, nil)
		if err != nil {
			continue
		}
		read++
		again, err := specfile.Expr(core.Format(term), w.scope, term.Type())
		if err != nil {
			t.Errorf("%s\nprinted as %s\nwhich is refused: %v", source, core.Format(term), err)
		} else if difference := (oracle.Answer{Values: oracle.Values(again, w.cases)}).Difference(oracle.Values(term, w.cases), w.cases); difference != "" {
			t.Errorf("%s\nprinted as %s\nwhich %s", source, core.Format(term), difference)
		}
	}
}

func TestPrintingIsNatural(t *testing.T) {
	w := newWorld(t)
	for _, source := range []string{
		"0 < a ∧ a < b",
		"a > 0 → b ≠ 0 ∧ ∀ x ∈ xs, x ∉ ys",
		"(∀ i < xs.length, xs[i]! ≥ 0) ↔ p",
		"∀ i j : Nat, i < j → j < arr.size → arr[i]! ≤ arr[j]!",
		"a - (b - 1) * -2 + m",
		"a + Int.ofNat (m - n)",
		"(m : Int) - (n : Int)",
		"(1 : Int) - 2 < 0",
		"(xs[0]! ≤ (n : Int)) → p",
		"(-a) ^ 2 - -a ^ 2",
		"(xs ++ [a, 1]).reverse.take (n + 1)",
		"xs.filter (fun x => x % 2 = 0)",
		"xs.map (fun x => decide (x > 0))",
		"ns.map (fun (x : Nat) => a + x)",
		"xs.foldl (fun x y => x * y) (1 : Int)",
		"xs.Perm ys ∧ xs <+: ys ∧ 2 ∣ a",
		"xs[0]? = some 1 ∨ s.length = arr.size",
		`s ++ "a\n"`,
		"#[a, 1]",
		"(a, m, c)",
		"e = { price := a, count := 0 }",
		"h = .line (n + 1)",
		"if a < 0 then 0 else if a < b then a else clamp 0 b a",
		"match o with | none => a | some x => max x 0",
	} {
		if got := core.Format(mustRead(t, source, w.scope, nil)); got != source {
			t.Errorf("got  %s\nwant %s", got, source)
		}
	}
}

func TestPrintingCapturesNoName(t *testing.T) {
	variable := func(name string) *core.Var { return &core.Var{Name: name, T: core.IntType} }
	x, inner, hider, keyword := variable("x"), variable("x"), variable("max"), variable("from")
	larger, _ := specfile.Library().Call("max", hider, x)
	for want, term := range map[string]core.Term{
		"fun x' => x + x'":           core.Fun([]*core.Var{inner}, core.NewPrim(core.OpAdd, x, inner)),
		"fun max' => max max' x":     core.Fun([]*core.Var{hider}, larger),
		"if max ≤ x then x else max": larger,
		"fun «from» => -«from»":      core.Fun([]*core.Var{keyword}, core.NewPrim(core.OpNeg, keyword)),
		"fun _ => x":                 core.Fun([]*core.Var{variable("a✝")}, x),
	} {
		if got := core.Format(term); got != want {
			t.Errorf("got %s, want %s", got, want)
		}
	}
}
