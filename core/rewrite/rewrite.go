// Package rewrite restates terms over changed copies of their definitions.
package rewrite

import "github.com/tightspec/tightspec/core"

// A Copier replaces some definitions by copies that may have other code. Each is
// copied once, so recursion among them is kept, and the originals stay as they are.
type Copier struct {
	chosen func(*core.Def) bool
	code   func(*core.Def) core.Code
	copies map[*core.Def]*core.Def
}

// NewCopier returns one that copies the chosen definitions, and gives each the body and
// the measure from code. With no body, a copy stands for any function of its type.
func NewCopier(chosen func(*core.Def) bool, code func(*core.Def) core.Code) *Copier {
	return &Copier{chosen: chosen, code: code, copies: map[*core.Def]*core.Def{}}
}

// Term returns t with its calls going to the copies.
func (c *Copier) Term(t core.Term) core.Term {
	t = core.Map(t, c.Term)
	if call, ok := t.(*core.Call); ok {
		call.Def = c.Def(call.Def) // Map has made the call afresh
	}
	return t
}

// Def returns the copy of d, or d if it is not chosen.
func (c *Copier) Def(d *core.Def) *core.Def {
	if !c.chosen(d) {
		return d
	}
	if c.copies[d] == nil {
		c.copies[d] = &core.Def{Name: d.Name, Pos: d.Pos, Params: d.Params, Result: d.Result, Prop: d.Prop}
		if code := c.code(d); code.Body != nil {
			c.copies[d].Define(core.Code{Body: c.Term(code.Body), Measure: code.Measure})
		}
	}
	return c.copies[d]
}
