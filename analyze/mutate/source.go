package mutate

import (
	"fmt"
	"path/filepath"
	"strings"

	"github.com/tightspec/tightspec/core"
	"github.com/tightspec/tightspec/lean/read"
)

// source returns a test as it is written in the spec's file.
func (r *run) source(test core.Term) string {
	lean, write := strings.EqualFold(filepath.Ext(r.Pos.File), ".lean"), core.Format
	if lean {
		write = r.withProofs
	}
	text, decidable := write(test), true
	if sides, ok := core.Operands(test, core.OpEq); ok {
		decidable = !sides[0].Type().Has(lacksEquality)
		// Format would shorten f x = true to f x.
		if value, ok := sides[1].(*core.Lit); ok && value.T.Kind == core.KindBool {
			text = write(sides[0]) + " = " + core.FormatValue(value.Value, value.T)
		}
	}
	switch {
	case !lean:
		return text
	case decidable:
		return "#guard " + text
	}
	return "example : " + text + " := by cbv"
}

// lacksEquality reports whether Lean may have no way to decide = on t.
func lacksEquality(t *core.Type) bool {
	_, sequence := t.Sequence()
	return t.Kind == core.KindData && !sequence && !t.Is(core.OptionData) && !t.Is(core.ProdData) && !t.Is(core.UnitData)
}

// withProofs writes t in Lean, giving each call the proofs that the function takes.
func (r *run) withProofs(t core.Term) string {
	var proofs string
	for _, c := range r.Requires {
		if read.IsProofParameter(c) {
			proofs += fmt.Sprintf(" (%s := by decide)", core.Quote(c.Name))
		}
	}
	if proofs == "" {
		return core.Format(t)
	}
	// No term has a named argument, so a last one stands in for them all.
	standIn := &core.Var{Name: "tightspecProofs", T: core.UnitType}
	var extend func(core.Term) core.Term
	extend = func(t core.Term) core.Term {
		t = core.Map(t, extend)
		if isCallOf(t, r.Functions[0]) {
			call := t.(*core.Apply)
			call.Args = append(call.Args, standIn)
		}
		return t
	}
	return strings.ReplaceAll(core.Format(extend(t)), " "+standIn.Name, proofs)
}
