package oracle

import (
	"errors"
	"math/rand/v2"
	"strings"
	"testing"

	"github.com/samber/lo"

	"github.com/tightspec/tightspec/core"
	"github.com/tightspec/tightspec/lean/toolchain"
	"github.com/tightspec/tightspec/sys/tools/toolstest"
)

// Each copy is held to what another Lean might have under its name.
func TestACopyThatDiffersIsNotUsed(t *testing.T) {
	pools := NewPools(rand.NewPCG(1, 2))
	vars := []*core.Var{{Name: "s", T: core.StringType}}
	cases, bindings := pools.Cases(vars)
	names := []string{"String.isEmpty", "String.isNat", "String.isInt"}
	theirs := []string{"s.length == 0", "!s.isEmpty && s.all Char.isDigit", "s.fromALaterLean"}
	questions := lo.Map(theirs, func(expr string, _ int) Question { return Question{bindings, expr, len(cases)} })
	runner := toolchain.New(toolchain.Options{Finder: toolstest.Finder(t)})
	answers, err := Ask(t.Context(), runner, lo.Must(runner.Lean(t.Context(), "")), pools.Header(), questions)
	if err != nil {
		t.Fatal(err)
	}
	c := comparisonOf(lo.Map(answers, func(a Answer, i int) Trial {
		ours := Values(mustRead(names[i]+" s", vars, nil), cases)
		return Trial{names[i], questions[i], a.Refusal != "", a.Difference(ours, cases)}
	}))
	for i, name := range names {
		if usable := c.Usable()[name] != nil; usable != (i == 0) {
			t.Errorf("%s is usable: %v", name, usable)
		}
	}
	if err := c.Admit("s.isEmpty"); err != nil {
		t.Error(err)
	}
	stop, ok := errors.AsType[*toolchain.Stopped](c.Admit("s.isEmpty ∨ s.isNat"))
	if !ok || !strings.Contains(stop.Error(), "Lean has another String.isNat") {
		t.Errorf("got %v, want a goal with isNat refused", stop)
	}
}
