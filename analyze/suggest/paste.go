package suggest

import (
	"fmt"
	"slices"
	"strings"

	"github.com/BurntSushi/toml"

	"github.com/tightspec/tightspec/core"
	"github.com/tightspec/tightspec/lean/read"
	"github.com/tightspec/tightspec/specfile"
)

// word makes a guess of t, under a name that is not taken. For a spec file, the
// guess is what its text reads back as, so that all that is claimed is claimed
// of the text. It reports false if t has no text in the user's language.
func (a *adviser) word(name string, t core.Term, law bool, taken *[]string) (guess, bool) {
	g := guess{core.Clause{Pos: a.Pos, Term: t, Text: core.Format(t)}, law}
	writable := true
	if a.Lean {
		core.Walk(t, func(t core.Term) bool {
			if call, ok := t.(*core.Call); ok {
				d := call.Def.Generic()
				writable = writable && !d.Local && d.Body() != nil && (!d.Library || a.Library[d.Name] == d)
			}
			return writable
		})
	} else {
		scope := specfile.Scope{Vars: a.point(), Defs: a.Defs, Datas: a.Datas, Pos: a.Pos}
		if law {
			scope.Vars = a.Unknowns()
		}
		var err *core.Error
		// A let rec would add a definition, whose termination nothing here verifies.
		if g.Term, err = specfile.Expr(g.Text, scope, core.BoolType); err != nil || strings.Contains(g.Text, "termination_by") {
			writable = false
		}
	}
	if !writable {
		return guess{}, false
	}
	name = strings.Map(func(r rune) rune {
		if r == '_' || '0' <= r && r <= '9' || 'a' <= r|0x20 && r|0x20 <= 'z' {
			return r
		}
		return '_'
	}, name)
	g.Name = name
	for n := 2; slices.Contains(*taken, g.Name) || a.hasName(g.Name); n++ {
		g.Name = fmt.Sprint(name, "_", n)
	}
	*taken = append(*taken, g.Name)
	return g, true
}

func (a *adviser) hasName(name string) bool {
	return slices.ContainsFunc(slices.Concat(a.Requires, a.Ensures, a.Laws, a.Expect, a.Tests), func(c core.Clause) bool {
		return c.Name == name || c.Name == a.theoremName(name)
	})
}

func (a *adviser) theoremName(name string) string { return a.f.Var.Name + "_" + name }

func (a *adviser) paste(g guess) (text, section string) {
	if a.Lean {
		return a.theorem(g), ""
	}
	line, _ := toml.Marshal(map[string]string{g.Name: g.Text}) // a string always encodes
	if section = "ensures"; g.law {
		section = "laws"
	}
	return strings.TrimSpace(string(line)), section
}

// theorem states g in Lean. It is empty where the reader has erased something
// that the statement would need: type and instance arguments, an invariant of a
// type, or the proofs that a law's calls would take.
func (a *adviser) theorem(g guess) string {
	if a.Sample != nil || slices.ContainsFunc(slices.Concat(a.Requires, a.Ensures, a.Laws), func(c core.Clause) bool { return c.Typing }) ||
		g.law && slices.ContainsFunc(a.Requires, read.IsProofParameter) {
		return ""
	}
	head := "theorem " + core.Quote(a.theoremName(g.Name))
	if g.law {
		return head + " :\n    " + g.Text + " := by\n  sorry"
	}
	call := core.Format(core.App(a.f.Var, core.Terms(a.f.Params)...))
	for _, v := range a.f.Params {
		head += fmt.Sprintf(" (%s : %s)", core.Quote(v.Name), v.T)
	}
	for i, c := range a.Requires {
		if head += fmt.Sprintf(" (pre%d : %s)", i+1, strings.Join(strings.Fields(c.Text), " ")); read.IsProofParameter(c) {
			call += fmt.Sprintf(" (%s := pre%d)", core.Quote(c.Name), i+1)
		}
	}
	return head + " :\n    let result := " + call + "\n    " + g.Text + " := by\n  sorry"
}

// nameAfter returns the name of a clause that says "as this implementation does".
func (a *adviser) nameAfter(impl core.Implementation) string {
	if a.Lean {
		return "as_implemented"
	}
	return "as_" + impl.Name
}
