package elab

import (
	"github.com/tightspec/tightspec/core"
	"github.com/tightspec/tightspec/core/words"
	"github.com/tightspec/tightspec/specfile/parse"
)

// A measure is what termination_by states. It is nil where there is none.
type measure struct {
	pos core.Pos
	value
}

// measure elaborates d's termination_by. extra are the parameters that d's header does not name.
func (e *elaborator) measure(s scope, d *parse.Def, extra []*core.Var) *measure {
	if d.Measure == nil {
		return nil
	}
	if len(d.Renamed) > len(extra) {
		parse.Fail(d.Renamed[0].Pos(), "got %s before =>, want %d: the parameters before the colon have names already",
			words.Counted(len(d.Renamed), "name"), len(extra))
	}
	for i, b := range d.Renamed {
		s = s.with(b.Name, constant(extra[i]))
	}
	return &measure{parse.Start(d.Measure), e.expr(s, d.Measure, nil)}
}

// parts returns the components of a measure, the most significant first.
func (m *measure) parts() []core.Term {
	if m == nil {
		return nil
	}
	var out []core.Term
	t := m.build()
	for {
		pair, ok := t.(*core.Construct)
		if !ok || !pair.T.Is(core.ProdData) {
			return append(out, t)
		}
		out, t = append(out, pair.Args[0]), pair.Args[1]
	}
}

// size returns t as a Nat: itself, or the length of a sequence.
func size(t core.Term) (core.Term, bool) {
	if _, ok := t.Type().Sequence(); ok {
		return prim(core.OpLength, core.ListIn(t)), true
	}
	return t, t.Type().Kind == core.KindNat
}

// terminate gives def its code, with a measure if its recursion is not structural.
func terminate(def *core.Def, code core.Code, stated *measure) {
	def.Define(code)
	if !def.Recursive() {
		return
	}
	_, structural := def.Structural()
	for _, part := range stated.parts() {
		n, ok := size(part)
		if !ok && structural {
			return
		} else if !ok {
			const wanted = "a Nat or a tuple of them; an Int is converted by .toNat"
			parse.Fail(stated.pos, "termination_by: got %s, want %s", part.Type(), wanted)
		}
		code.Measure = append(code.Measure, n)
	}
	if stated == nil && !structural {
		code.Measure = GuessMeasure(def)
	}
	if code.Measure == nil && !structural {
		parse.Fail(def.Pos, "%s is not shown to terminate: recurse on a part of a parameter, "+
			"or add termination_by and a Nat that falls with each call", def.Name)
	}
	def.Define(code)
}
