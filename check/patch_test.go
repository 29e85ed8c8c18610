package check_test

import (
	"slices"
	"strings"
	"testing"
	"time"

	"github.com/tightspec/tightspec/specfile"
	"github.com/tightspec/tightspec/verdict"
)

// The sum of cubes is a square, which takes a lemma. So no implementation by cubes is proved to conform.
const squares = `function = "f (n : Int) : Nat"
definitions = '''
def sumTo : Nat → Nat
  | 0 => 0
  | n + 1 => sumTo n + n + 1
def cubes : Nat → Nat
  | 0 => 0
  | n + 1 => cubes n + (n + 1) * (n + 1) * (n + 1)
'''
laws.squares = "∀ n : Int, 0 ≤ n → f n = sumTo n.toNat * sumTo n.toNat ∧ f n ≤ f (n + 1)"
`

func TestAGapRestsOnlyOnAnImplementationThatMayConform(t *testing.T) {
	t.Parallel()
	options := withZ3(t)
	for body, assumes := range map[string]bool{
		"cubes n.toNat":     true,
		"cubes n.toNat + 1": false, // it breaks the law
		"if n < 0 then ([] : List Nat)[0]! else cubes n.toNat": false, // it panics wherever the law is silent
	} {
		spec, errs := specfile.Read("squares.toml", []byte(squares+`implementations.own = "`+body+`"`))
		if len(errs) > 0 {
			t.Fatal(errs)
		}
		r := run(t, spec, options, verdict.Determined)[0]
		rests := r.Witness != nil && len(r.Witness.Functions) > 0 && r.Witness.Functions[0].Name == "own"
		if r.Verdict() != verdict.Refuted || rests != assumes || slices.Contains(r.Assumes, verdict.Conforms) != assumes {
			t.Errorf("%s: got %v assuming %v:\n%s", body, r.Verdict(), r.Assumes, strings.Join(r.Details, "\n"))
		}
	}
}

func TestAnUnprovedPatchIsACandidate(t *testing.T) {
	t.Parallel()
	// Any change at a negative number would do, if only the sum of cubes were known to be a square.
	const law = `laws.far = "∀ (n : Int) (k : Nat), n < 0 → f n = 0 ∨ cubes k = sumTo k * sumTo k"`
	spec, errs := specfile.Read("far.toml", []byte(squares+law+"\nimplementations.own = 'cubes n.toNat'"))
	if len(errs) > 0 {
		t.Fatal(errs)
	}
	options := withZ3(t)
	options.Decide.Timeout = time.Second // no time is enough for that proof
	r := run(t, spec, options, verdict.Determined)[0]
	text := strings.Join(r.Details, "\n")
	if r.Verdict() != verdict.Unknown || r.Candidate == nil || r.Candidate.Tests == 0 || !strings.Contains(text, "stood at far") {
		t.Errorf("got %v with %+v:\n%s", r.Verdict(), r.Candidate, text)
	}
}
