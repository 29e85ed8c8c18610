package check

import (
	"fmt"
	"slices"

	"github.com/tightspec/tightspec/core"
	"github.com/tightspec/tightspec/core/eval"
	"github.com/tightspec/tightspec/core/words"
)

// A law is explained by its calls: where it applies the spec's functions, and what they give there.

const maxCalls = 4

// calls says what fns return where a broken law applies them.
func (p *pass) calls(law core.Statement, values core.Bindings, fns []core.Term) []string {
	var said []string
	seen := map[string]bool{}
	core.Walk(core.And(append(slices.Clip(law.Guards), law.Body)...), func(t core.Term) bool {
		app, ok := t.(*core.Apply)
		if !ok || len(p.mentioned(app.Fn)) == 0 {
			return true
		}
		text := core.Format(app.Fn)
		for _, arg := range app.Args {
			v, err := eval.Run(p.about(fns, arg), values)
			if err != nil {
				return true
			}
			text += " " + core.FormatArgument(v, arg.Type())
		}
		if v, err := eval.Run(p.about(fns, app), values); err == nil && !seen[text] && len(said) < maxCalls {
			seen[text], said = true, append(said, text+" = "+core.FormatValue(v, app.Type()))
		}
		return true
	})
	if len(said) == 0 {
		return []string{words.On(values) + "the law is false"}
	}
	return []string{words.On(values) + "it gives " + words.List(said)}
}

// outside says where t, under values, applies a function to an input that fails its preconditions.
func (p *pass) outside(t core.Term, values core.Bindings) []string {
	var lines []string
	core.Walk(t, func(t core.Term) bool {
		app, ok := t.(*core.Apply)
		if !ok || len(lines) > 0 {
			return true
		}
		at := slices.Index(core.Terms(p.Unknowns()), app.Fn)
		if at < 0 {
			return true
		}
		f := p.Functions[at]
		var input core.Bindings
		for i, arg := range app.Args {
			v, err := eval.Run(arg, values)
			if err != nil {
				return true
			}
			input = append(input, core.Binding{Var: f.Params[i], Value: v})
		}
		if holds, _ := eval.Run(core.All(f.Requires), input); holds == core.Bool(false) {
			const format = "this calls %s %soutside the preconditions: a law has no hidden guard"
			lines = append(lines, fmt.Sprintf(format, f.Var.Name, words.On(input)))
		}
		return true
	})
	return lines
}
