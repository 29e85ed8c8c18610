package eval

import "github.com/tightspec/tightspec/core"

// A kind is how the values of one core.Kind are searched. Each has a file kind_NAME.go.
// Lists are data, but have a file of their own, since they are searched by length.
//
// Values do not know their types, so Machine.equal goes by the form of a value. It
// needs a case only for a new form that is no core.Atom.
type kind interface {
	// enumerable reports whether enumerate yields all that describe says.
	enumerable() bool
	// enumerate yields the values of a size, plainest first, and reports whether it
	// got to the end. The depth is what is left of the size for recursion.
	enumerate(s *Scope, t *shape, size, depth int, yield func(core.Value) bool) bool
	// describe says which values those are among vars, or is "" if Sizes says enough.
	describe(s *Scope, vars []*core.Var, size int) string
	// note adds to c what a literal suggests to draw.
	note(c *Constants, t *core.Type, v core.Value)
	// draw returns a random value.
	draw(s *Sampler, t *shape, at place) core.Value
	// vary returns v, or v with one small change.
	vary(s *Sampler, t *core.Type, v core.Value) core.Value
	// smaller returns values that are plainer than v, but not those that only make a part
	// of it plainer. No chain of such steps is endless.
	smaller(t *core.Type, v core.Value) []core.Value
	// cover gives c the body's answer for all values of t, or a *Stuck for those that it leaves out.
	cover(c *cover, t *core.Type)
}

func kindOf(t *core.Type) kind {
	if t.Is(core.ListData) {
		return listKind{}
	}
	switch t.Kind {
	case core.KindBool:
		return boolKind{}
	case core.KindInt:
		return intKind{}
	case core.KindNat:
		return natKind{}
	case core.KindChar:
		return charKind{}
	case core.KindFloat:
		return floatKind{}
	case core.KindData:
		return dataKind{}
	case core.KindFunc:
		return funcKind{}
	case core.KindParam:
		return paramKind{}
	case core.KindLayout:
		return layoutKind{}
	}
	panic("eval: unknown kind")
}

// plainKind has the methods of a kind that is enumerated, and needs neither words nor constants.
type plainKind struct{}

func (plainKind) enumerable() bool { return true }

func (plainKind) describe(*Scope, []*core.Var, int) string { return "" }

func (plainKind) note(*Constants, *core.Type, core.Value) {}

func (plainKind) vary(_ *Sampler, _ *core.Type, v core.Value) core.Value { return v }
