package specfile

import (
	"strings"

	"github.com/BurntSushi/toml"

	"github.com/tightspec/tightspec/core"
)

// Notation is the core.Notation of spec files.
type Notation struct{}

// ReadBack reads the text of c, so that all that is claimed of the clause is claimed of its text.
func (Notation) ReadBack(spec *core.Spec, c core.Clause, law bool) (core.Term, bool) {
	scope := Scope{Vars: spec.Unknowns(), Defs: spec.Defs, Datas: spec.Datas, Pos: spec.Pos}
	if !law {
		scope.Vars = spec.Only().Point()
	}
	t, err := Expr(c.Text, scope, core.BoolType)
	// A let rec would add a definition, whose termination nothing here verifies.
	return t, err == nil && !strings.Contains(c.Text, "termination_by")
}

// Clause returns a line for [ensures] or [laws].
func (Notation) Clause(_ *core.Spec, c core.Clause, law bool) (text, section string) {
	line, _ := toml.Marshal(map[string]string{c.Name: c.Text}) // a string always encodes
	section = "ensures"
	if law {
		section = "laws"
	}
	return strings.TrimSpace(string(line)), section
}

// Test returns the expression of an entry of [tests].
func (Notation) Test(_ *core.Spec, test core.Term) string { return core.FormatTest(test, core.Format) }
