package read

import (
	"fmt"
	"slices"
	"strings"

	"github.com/tightspec/tightspec/core"
)

// Notation is the core.Notation of Lean files.
type Notation struct {
	record  string // the structure whose fields the functions are, if any
	types   int    // how many type variables that has
	stem    string // how the name of its first predicate starts, such as "spec_"
	statics string // the binders of the type and instance variables
	// unnamed says that the functions are parameters of a predicate, so that no theorem can name them.
	unnamed bool
}

// ReadBack accepts a clause that calls only what a Lean file can name.
func (Notation) ReadBack(spec *core.Spec, c core.Clause, _ bool) (core.Term, bool) {
	isUnknown := func(arg core.Term) bool {
		v, ok := arg.(*core.Var)
		return ok && slices.Contains(spec.Unknowns(), v)
	}
	return c.Term, !core.Contains(c.Term, func(call *core.Call) bool {
		d := call.Def.Generic()
		isReaders := d.Library && spec.Library[d.Name] != d && !d.IsMapOperation()
		return d.Local || strings.ContainsAny(d.Name, " (") || isReaders || slices.ContainsFunc(call.Args, isUnknown)
	})
}

// Test returns a #guard, or an example where Lean may be unable to decide the test.
func (Notation) Test(spec *core.Spec, test core.Term) string {
	byDecide := func(core.Clause) string { return "by decide" }
	text := core.FormatTest(test, func(t core.Term) string { return formatWithProofs(spec, t, byDecide) })
	if sides, ok := core.Operands(test, core.OpEq); ok && sides[0].Type().Has(lacksEquality) {
		return "example : " + text + " := by cbv"
	}
	return "#guard " + text
}

// lacksEquality reports whether Lean may have no way to decide = on t.
func lacksEquality(t *core.Type) bool {
	_, sequence := t.Sequence()
	builtIn := sequence || t.Is(core.OptionData) || t.Is(core.ProdData) || t.Is(core.UnitData)
	return t.Kind == core.KindData && !builtIn
}

// formatWithProofs writes t, giving each call a proof of each precondition that the function takes one of.
func formatWithProofs(spec *core.Spec, t core.Term, proof func(core.Clause) string) string {
	// No term has a named argument, so a last one stands in for all those of a function.
	standIns := map[core.Term]*core.Var{}
	var replacements []string
	for i, f := range spec.Functions {
		var proofs string
		for _, c := range f.Requires {
			if IsProofParameter(c) {
				proofs += fmt.Sprintf(" (%s := %s)", core.Quote(c.Name), proof(c))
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
