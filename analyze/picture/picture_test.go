package picture_test

import (
	"slices"
	"testing"

	"github.com/tightspec/tightspec/analyze/picture"
	"github.com/tightspec/tightspec/check"
	"github.com/tightspec/tightspec/report"
	"github.com/tightspec/tightspec/specfile"
	"github.com/tightspec/tightspec/verdict"
)

func gapOf(t *testing.T, source string) *report.Gap {
	t.Helper()
	spec, errs := specfile.Read("spec.toml", []byte(source))
	if errs != nil {
		t.Fatal(errs)
	}
	results, errs := check.Run(t.Context(), spec, check.Options{Only: []string{verdict.Determined}})
	if errs != nil {
		t.Fatal(errs)
	}
	return picture.Of(spec, results[0])
}

func TestOneInput(t *testing.T) {
	g := gapOf(t, `function = "f (n : Nat) : Nat"
requires.positive = "0 < n"
ensures.low = "n < 50 → result = n"`)
	if want := []string{".ooooooooo#######"}; g.First != 0 || g.Step != 5 || !slices.Equal(g.Rows, want) || g.Witness[0] != 50 {
		t.Errorf("got %+v, want %v in steps of 5", g, want)
	}
}

func TestTwoInputsUpToAnEquivalence(t *testing.T) {
	g := gapOf(t, `function = "f (x y : Int) : Bool"
up_to = "fun a b => x = 3 ∨ a = b"
requires.ordered = "0 ≤ y ∧ y ≤ x"
ensures.diagonal = "x = y → result"`)
	for j, row := range g.Rows {
		for i, got := range row {
			x, y, want := g.First+int64(i)*g.Step, g.First+int64(j)*g.Step, report.GapOpen
			if y < 0 || y > x {
				want = report.GapOutside
			} else if x == y || x == 3 {
				want = report.GapUnseen
			}
			if got != want {
				t.Errorf("at %d, %d: got %c, want %c", x, y, got, want)
			}
		}
	}
	if len(g.Rows) != 21 {
		t.Errorf("got %d rows, want 21", len(g.Rows))
	}
}

func TestOtherInputsHaveNoPicture(t *testing.T) {
	for _, signature := range []string{"f (c : Char) : Nat", "f (a b c : Nat) : Nat", "f (xs : List Nat) : Nat"} {
		if g := gapOf(t, `function = "`+signature+`"`); g != nil {
			t.Errorf("%s: got %+v", signature, g)
		}
	}
}
