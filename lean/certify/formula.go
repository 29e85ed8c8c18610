package certify

import (
	"context"

	"github.com/tightspec/tightspec/core"
	"github.com/tightspec/tightspec/lean/emit"
	"github.com/tightspec/tightspec/lean/ladder"
	"github.com/tightspec/tightspec/lean/toolchain"
)

// A Formula is a closed formula to prove, with the definitions that it calls.
type Formula struct {
	Name    string
	Doc     string
	Term    core.Term
	Witness core.Bindings // values for its outermost ∃, or for a ∀ that it denies
	Script  string        // a written proof, which may use the formulas before it; or ""
}

// Formulas has Lean prove formulas in one process, in a namespace named after
// title. It returns their answers in order, and a certificate of those proved.
func Formulas(ctx context.Context, title string, formulas []Formula, options Options) ([]ladder.Answer, string, error) {
	printer := emit.NewPrinter(title)
	lemmas := newConjectures(printer, options.Heartbeats())
	goals := make([]ladder.Goal, len(formulas))
	for i, f := range formulas {
		goals[i] = ladder.Goal{Statement: printer.Prop(f.Term), Doc: f.Doc, Budget: options.Heartbeats()}
		goals[i].Name = printer.Claim(emit.Identifier(f.Name))
		if f.Script != "" {
			goals[i].Script = dedented(f.Script)
			continue
		}
		goals[i].Lemmas = lemmas.about(f.Term)
		if s, ok := (guide{printer, f.Witness}).opening(f.Term, nil); ok {
			goals[i].Openings = []string{s.tactic(), ""}
		}
	}
	outcome, err := prove(ctx, options.Lean, ladder.Job{
		File: toolchain.File{Source: printer.Preamble()}, Closing: printer.Closing(), Goals: append(lemmas.goals, goals...)})
	if err != nil {
		return nil, "", err
	}
	answers := make([]ladder.Answer, len(goals))
	for i, g := range goals {
		answers[i] = outcome.Answer(g.Name)
	}
	return answers, outcome.Certificate(), nil
}
