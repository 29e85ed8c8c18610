package read

import (
	"fmt"
	"slices"
	"strings"

	"github.com/tightspec/tightspec/core"
)

// Notation is the core.Notation of Lean files.
type Notation struct {
	own string // the name of the implementation that the functions' own bodies make
}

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
	takesProofs := law && slices.ContainsFunc(spec.Requires(), IsProofParameter)
	if spec.Interface || spec.Sample != nil || hasInvariant || takesProofs {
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

// Label calls a function's own body "implemented", since that bears the function's name.
func (n Notation) Label(impl core.Implementation) string {
	if n.own == "" || impl.Name == n.own {
		return "implemented"
	}
	return impl.Name
}

// lacksEquality reports whether Lean may have no way to decide = on t.
func lacksEquality(t *core.Type) bool {
	_, sequence := t.Sequence()
	builtIn := sequence || t.Is(core.OptionData) || t.Is(core.ProdData) || t.Is(core.UnitData)
	return t.Kind == core.KindData && !builtIn
}

// formatWithProofs writes t, giving each call the proofs that the function takes.
func formatWithProofs(spec *core.Spec, t core.Term) string {
	// No term has a named argument, so a last one stands in for all those of a function.
	standIns := map[core.Term]*core.Var{}
	var replacements []string
	for i, f := range spec.Functions {
		var proofs string
		for _, c := range f.Requires {
			if IsProofParameter(c) {
				proofs += fmt.Sprintf(" (%s := by decide)", core.Quote(c.Name))
			}
		}
		if proofs != "" {
			standIns[f.Var] = &core.Var{Name: fmt.Sprintf("tightspec%dProofs", i), T: core.UnitType}
			replacements = append(replacements, " "+standIns[f.Var].Name, proofs)
		}
	}
	var extend func(core.Term) core.Term
	extend = func(t core.Term) core.Term {
		t = core.Map(t, extend)
		if call, ok := t.(*core.Apply); ok && standIns[call.Fn] != nil {
			call.Args = append(call.Args, standIns[call.Fn])
		}
		return t
	}
	return strings.NewReplacer(replacements...).Replace(core.Format(extend(t)))
}
