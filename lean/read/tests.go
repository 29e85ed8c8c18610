package read

import (
	"fmt"
	"strings"

	"github.com/tightspec/tightspec/core"
)

// A test is a #guard or a closed example.
type test struct {
	Place         *place
	Text, Trailer string // the claim, and what follows the command on its line
	Reaches       []string
	Statement     *statement // nil if Lean could not read it
}

// readTests gives the draft the tests that reach its functions. One that does
// not translate is opaque, so that it is never taken to pass.
func (d *draft) readTests() {
	for _, f := range d.files {
		if f.reply == nil {
			continue
		}
		for _, t := range f.reply.Tests {
			if !d.among(t.Reaches...) {
				continue
			}
			pos := f.pos(t.Place.Line, t.Place.Column)
			c := core.Clause{Name: fmt.Sprint("at line ", t.Place.Line), Pos: pos, Text: t.Text}
			if c.Pos.File != d.base.Pos.File {
				c.Name += " of " + c.Pos.File
			}
			if _, source, ok := strings.Cut(t.Trailer, "source:"); ok {
				c.Source = strings.TrimSpace(strings.TrimSuffix(strings.TrimSpace(source), "-/"))
			}
			c.Term = d.testFormula(t, c.Pos)
			if c.Term == nil {
				opaque := &core.Def{Name: "the test " + c.Name, Pos: c.Pos, Result: core.BoolType, Prop: true}
				c.Term = &core.Call{Def: opaque}
			}
			d.base.Tests = append(d.base.Tests, c)
		}
	}
}

// testFormula returns what a test claims, or nil.
func (d *draft) testFormula(t *test, pos core.Pos) core.Term {
	s, b := t.Statement, d.builder(pos)
	if s == nil || s.Body == nil || s.Statics > 0 {
		return nil
	}
	vars, err := each(s.Vars, b.bind)
	if err != nil {
		return nil
	}
	conditions, err := b.conditions(s.Conditions)
	if err != nil {
		return nil
	}
	body, err := b.formula(s.Body)
	if err != nil {
		return nil
	}
	return core.Forall(vars, core.Implies(core.All(conditions), body))
}
