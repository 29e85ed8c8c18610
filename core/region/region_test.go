package region_test

import (
	"testing"

	"github.com/tightspec/tightspec/core"
	"github.com/tightspec/tightspec/core/region"
	"github.com/tightspec/tightspec/specfile"
)

func TestARegionIsWrittenInTheFormulasOwnConditions(t *testing.T) {
	x, y, result := &core.Var{Name: "x", T: core.IntType}, &core.Var{Name: "y", T: core.IntType}, &core.Var{Name: "result", T: core.IntType}
	input := core.Bindings{{Var: x, Value: core.IntOf(5)}, {Var: y, Value: core.IntOf(9)}}
	for source, want := range map[string]string{
		"(x = 0 → result = 0) ∧ (x = y → result = 1)": "0 < x < y",
		"(x < 5 → result = 0) ∧ (x > 5 → result = 1)": "x = 5",
		"result = if y < 3 then 1 else 2":             "y ≥ 3",
		"result ≤ x":                                  "",
	} {
		formula, err := specfile.Expr(source, specfile.Scope{Vars: []*core.Var{x, y, result}}, core.BoolType)
		if err != nil {
			t.Fatal(err)
		}
		around := region.Around(input, formula)
		if around.String() != want {
			t.Errorf("%s: got %q, want %q", source, around, want)
		}
		if wide := around.Widen(func(r region.Region) bool { return len(r) > 0 }); len(wide) != min(len(around), 1) {
			t.Errorf("%s: widened to %q, want one condition left", source, wide)
		}
	}
}
