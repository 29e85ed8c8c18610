package check_test

import (
	"strings"
	"testing"

	"github.com/tightspec/tightspec/specfile"
	"github.com/tightspec/tightspec/verdict"
)

func TestLawsThatNoSolverTakesWhole(t *testing.T) {
	t.Parallel()
	const skip = `function = "skip (xs : List Nat) : Nat"
laws.zeros = "∀ n : Nat, skip (List.replicate n 0) = 0"
`
	for name, c := range map[string]struct {
		source string
		want   string // any of these verdicts
	}{
		"the result is in normal form, and any such value is the result": {`function = "digits (n : Nat) : List Nat"
definitions = '''
def value : List Nat → Nat
  | [] => 0
  | x :: xs => x + 3 * value xs
def tidy : List Nat → Bool
  | [] => true
  | x :: xs => x < 3 && 0 < x + value xs && tidy xs
'''
laws.tidy = "∀ n : Nat, tidy (digits n) ∧ value (digits n) = n"
laws.only = "∀ (n : Nat) (xs : List Nat), tidy xs → value xs = n → digits n = xs"`, "proved"},
		"it takes a lemma to see that the laws cover all lists": {skip +
			`laws.rest = "∀ (n x : Nat) (xs : List Nat), x ≠ 0 → skip (List.replicate n 0 ++ x :: xs) = x + skip xs"`, "bounded proved"},
		"they leave out a small input": {skip +
			`laws.rest = "∀ (n x : Nat) (xs : List Nat), 1 < x → skip (List.replicate n 0 ++ x :: xs) = x + skip xs"`, "refuted unknown"},
	} {
		t.Run(name, func(t *testing.T) {
			t.Parallel()
			spec, errs := specfile.Read("laws.toml", []byte(c.source))
			if len(errs) > 0 {
				t.Fatal(errs)
			}
			r := run(t, spec, withZ3(t), verdict.Determined)[0]
			if !strings.Contains(c.want, r.Verdict().String()) {
				t.Errorf("got %v, want %v: %s", r.Verdict(), c.want, r.Message)
			}
		})
	}
}
