package check

import (
	"fmt"
	"unicode"

	"github.com/samber/lo"

	"github.com/tightspec/tightspec/core"
	"github.com/tightspec/tightspec/core/words"
	"github.com/tightspec/tightspec/verdict"
)

// habit is the number of proved theorems from which it is the style of a file to leave variables undeclared.
const habit = 5

// Autobinding returns the files whose authors leave it to Lean to bind variables, on purpose.
func Autobinding(declarations []*core.Declaration) map[string]bool {
	files := lo.FilterMap(declarations, func(d *core.Declaration, _ int) (string, bool) {
		return d.Pos.File, d.Clean && len(d.Form.Autobound) > 0
	})
	return lo.MapValues(lo.CountValues(files), func(n int, _ string) bool { return n >= habit })
}

// mayBeTypo reports whether a variable is named by a word, as xs and l₁ are not, and a like word is in scope.
func mayBeTypo(v core.Autobound) bool {
	const shortestWord = 4
	return v.Near != "" && lo.CountBy([]rune(v.Name), unicode.IsLetter) >= shortestWord
}

// noAutobound reports the value variables that no binder declares. Lean takes a typo for one more variable.
func (t *theorem) noAutobound() []verdict.Draft {
	d, bound := t.ask(verdict.NoAutobound), t.Form.Autobound
	if len(bound) == 0 {
		return t.finding(d.On(verdict.InText(false), "it declares each of its value variables"))
	}
	if t.Clean && t.Autobinding {
		bound = lo.Filter(bound, func(v core.Autobound, _ int) bool { return mayBeTypo(v) })
	}
	if len(bound) == 0 {
		return nil
	}
	names := words.List(lo.Map(bound, func(v core.Autobound, _ int) string { return v.Name }))
	d = d.On(verdict.InText(true), "%s does not declare %s, so Lean took it for one more variable", t.Name, names)
	for _, v := range bound {
		line := fmt.Sprintf("Lean put {%s : %s} before all the other binders", v.Name, v.Type)
		if v.Near != "" {
			line += "; did you mean `" + v.Near + "`?"
		}
		d.Details = append(d.Details, line)
	}
	d.Question = "is it a typo, or was it meant to stand under a ∀ or an ∃ of its own?"
	return []verdict.Draft{d}
}
