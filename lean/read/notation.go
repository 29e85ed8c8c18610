package read

import (
	"fmt"
	"slices"
	"strings"

	"github.com/tightspec/tightspec/core"
)

// Notation is the core.Notation of Lean files.
type Notation struct{}

// ReadBack accepts a clause that calls only what a Lean file can name.
func (Notation) ReadBack(spec *core.Spec, c core.Clause, _ bool) (core.Term, bool) {
	return c.Term, !core.Contains(c.Term, func(call *core.Call) bool {
		d := call.Def.Generic()
		return d.Local || d.Body() == nil || d.Library && spec.Library[d.Name] != d
	})
}

// Clause states c as a theorem. There is none where reading has erased something
// that the statement would need: type and instance arguments, an invariant of a
// type, or the proofs that a law's calls would take.
func (Notation) Clause(spec *core.Spec, c core.Clause, law bool) (text, section string) {
	clauses := spec.Clauses()
	hasInvariant := slices.ContainsFunc(clauses, func(c core.Clause) bool { return c.Typing })
	if spec.Sample != nil || hasInvariant || law && slices.ContainsFunc(spec.Requires(), IsProofParameter) {
		return "", ""
	}
	f := spec.Functions[0]
	head := "theorem " + core.Quote(f.Var.Name+"_"+c.Name)
	if law {
		return head + " :\n    " + c.Text + " := by\n  sorry", ""
	}
	call := core.Format(core.App(f.Var, core.Terms(f.Params)...))
	for _, v := range f.Params {
		head += fmt.Sprintf(" (%s : %s)", core.Quote(v.Name), v.T)
	}
	for i, pre := range spec.Requires() {
		head += fmt.Sprintf(" (pre%d : %s)", i+1, strings.Join(strings.Fields(pre.Text), " "))
		if IsProofParameter(pre) {
			call += fmt.Sprintf(" (%s := pre%d)", core.Quote(pre.Name), i+1)
		}
	}
	return head + " :\n    let result := " + call + "\n    " + c.Text + " := by\n  sorry", ""
}

// Test returns a #guard, or an example where Lean may be unable to decide the test.
func (Notation) Test(spec *core.Spec, test core.Term) string {
	text := core.FormatTest(test, func(t core.Term) string { return formatWithProofs(spec, t) })
	if sides, ok := core.Operands(test, core.OpEq); ok && sides[0].Type().Has(lacksEquality) {
		return "example : " + text + " := by cbv"
	}
	return "#guard " + text
}

// Label is the same for all, since a Lean function has one body, which bears the function's own name.
func (Notation) Label(core.Implementation) string { return "implemented" }

// lacksEquality reports whether Lean may have no way to decide = on t.
func lacksEquality(t *core.Type) bool {
	_, sequence := t.Sequence()
	builtIn := sequence || t.Is(core.OptionData) || t.Is(core.ProdData) || t.Is(core.UnitData)
	return t.Kind == core.KindData && !builtIn
}

// formatWithProofs writes t, giving each call the proofs that the function takes.
func formatWithProofs(spec *core.Spec, t core.Term) string {
	var proofs string
	for _, c := range spec.Requires() {
		if IsProofParameter(c) {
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
		if call, ok := t.(*core.Apply); ok && call.Fn == core.Term(spec.Only().Var) {
			call.Args = append(call.Args, standIn)
		}
		return t
	}
	return strings.ReplaceAll(core.Format(extend(t)), " "+standIn.Name, proofs)
}
