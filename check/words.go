package check

import (
	"fmt"

	"github.com/tightspec/tightspec/core"
	"github.com/tightspec/tightspec/core/eval"
	"github.com/tightspec/tightspec/core/words"
	"github.com/tightspec/tightspec/verdict"
)

// describe shows the functions of a solution, one a line.
func (p *pass) describe(label string, s verdict.Solution) []string {
	if s.Name != "" {
		return []string{label + ": the implementation " + s.Name}
	}
	lines := make([]string, len(s.Fns))
	for i, fn := range s.Fns {
		lines[i] = fmt.Sprintf("%s: %s := %s", label, p.Functions[i].Var.Name, core.Format(fn))
	}
	return lines
}

// outside says where t, under values, applies the function to an input that fails the preconditions.
func (p *pass) outside(t core.Term, values core.Bindings) []string {
	var lines []string
	core.Walk(t, func(t core.Term) bool {
		app, ok := t.(*core.Apply)
		if !ok || app.Fn != core.Term(p.f.Var) || len(lines) > 0 {
			return true
		}
		var input core.Bindings
		for i, arg := range app.Args {
			v, err := eval.Run(arg, values)
			if err != nil {
				return true
			}
			input = append(input, core.Binding{Var: p.f.Params[i], Value: v})
		}
		if holds, _ := eval.Run(p.pre, input); holds == core.Bool(false) {
			lines = append(lines, fmt.Sprintf("this calls %s %soutside the preconditions: a law has no hidden guard", p.f.Var.Name, words.On(input)))
		}
		return true
	})
	return lines
}
