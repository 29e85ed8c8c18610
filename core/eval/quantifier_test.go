package eval_test

import (
	"fmt"
	"math/rand/v2"
	"strings"
	"testing"

	"github.com/tightspec/tightspec/core"
	"github.com/tightspec/tightspec/core/eval"
	"github.com/tightspec/tightspec/specfile"
)

func truthOf(t *testing.T, source string) string {
	t.Helper()
	term, err := specfile.Expr(source, specfile.Scope{}, core.BoolType)
	if err != nil {
		t.Fatal(err)
	}
	v, stuck := eval.Run(term, nil)
	if stuck != nil {
		return "stuck"
	}
	return fmt.Sprint(v)
}

func TestQuantifiersOverEndlessTypes(t *testing.T) {
	for source, want := range map[string]string{
		"∀ x : Int, x ∈ [1, 2, 2] ↔ x ∈ [2, 1]":                    "true",
		"∀ x : Int, x ∈ [1, 2] ↔ x ∈ [2, 1, 1000000]":              "false",
		"∀ k : Nat, k * k ≤ 50 → k ≤ 7":                            "true",
		"∃ n : Nat, n > 1000000000000 ∧ n < 1000000000002":         "true",
		"∀ xs : List Nat, xs = [1, 2] → xs.length = 2":             "true",
		"∀ o : Option Int, o = some 5 → o.isSome":                  "true",
		"∃ c : Char, c.toNat = 55296":                              "false",
		"∀ xs : List Nat, xs.length < 1000":                        "stuck",
		"∀ a b : Int, a * a ≠ 2 * b * b ∨ b = 0":                   "stuck",
		"(∀ xs : List Nat, xs.reverse.length = xs.length) ∧ 1 > 2": "false",
	} {
		if got := truthOf(t, source); got != want {
			t.Errorf("%s: got %s, want %s", source, got, want)
		}
	}
}

// Covering a range by probes must give what trying each of its members gives.
func TestProbesAgreeWithTryingEachValue(t *testing.T) {
	random := rand.New(rand.NewPCG(5, 6))
	number := func() string {
		forms := []string{"x", "(x + %d)", "(x * %d)", "(x / %d)", "(x %% %d)", "(%d - x)", "(x * x - %d)", "((x - %d).toNat : Int)", "(%d / x)"}
		return strings.Split(fmt.Sprintf(forms[random.IntN(len(forms))], random.IntN(30)), "%!")[0]
	}
	atom := func() string {
		return fmt.Sprint(number(), []string{" < ", " ≤ ", " ≠ ", " = "}[random.IntN(4)], number(), " + ", random.IntN(40))
	}
	for range 300 {
		body := "(" + atom() + " ∨ " + atom() + " ∨ " + atom() + ")"
		probed := truthOf(t, "∀ x : Int, -40 ≤ x → x < 60 → "+body)
		if each := truthOf(t, "(List.range 100).all (fun (n : Nat) => let x : Int := (n : Int) - 40; "+body+")"); probed != each {
			t.Errorf("%s: got %s, want %s", body, probed, each)
		}
	}
}
