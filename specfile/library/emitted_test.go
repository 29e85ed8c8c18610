package library_test

import (
	"strings"
	"testing"

	"github.com/tightspec/tightspec/core"
	"github.com/tightspec/tightspec/core/eval"
	"github.com/tightspec/tightspec/lean/print"
	"github.com/tightspec/tightspec/specfile"
)

// A certificate is worth what its statement is. Lean must accept every term as
// package emit writes it, and its kernel must not give it another value than we do.
func TestEmittedTermsMeanWhatTheyDoInLean(t *testing.T) {
	w, g, printer := newWorld(t), newGenerator(*seed+2), print.NewPrinter("generated")
	var claims []string
	for len(claims) < *expressions/2 {
		term, refused := specfile.Expr(g.next(), w.scope, nil)
		if refused != nil {
			continue
		}
		env := w.cases[len(claims)%len(w.cases)].Only(core.FreeVars(term))
		value, err := eval.Run(term, env)
		if err != nil {
			continue
		}
		claim := core.Eq(term, core.Literal(value, term.Type()))
		for _, b := range env {
			claim = &core.Let{Var: b.Var, Value: core.Literal(b.Value, b.Var.T), Body: claim}
		}
		claims = append(claims, "example : "+printer.Prop(claim)+" := by dsimp -failIfUnchanged only <;> decide +kernel")
	}
	source := printer.Preamble() + strings.Join(claims, "\n")
	undecided := 0
	for _, m := range runLean(t, source) {
		stuck := strings.Contains(m.Data, "did not reduce to") || strings.HasPrefix(m.Data, "failed to synthesize\n  Decidable")
		if stuck {
			undecided++
		} else if m.Severity == "error" {
			t.Errorf("%s\n%s", strings.Split(source, "\n")[m.Pos.Line-1], m.Data)
		}
	}
	if t.Logf("the kernel confirms %d of %d terms, and cannot compute the rest", len(claims)-undecided, len(claims)); undecided > len(claims)/4 {
		t.Error("too few terms were compared")
	}
}
