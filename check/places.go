package check

import (
	"slices"

	"github.com/tightspec/tightspec/core"
)

// maxPlaces limits the parts of one variable that nondegenerate looks at.
const maxPlaces = 400

// A place is a variable, or a collection inside one.
type place struct {
	term core.Term
	// within, if not nil, says that term lies in a member of a list or under one of
	// several constructors. It returns the formula that some such term meets a condition.
	within func(condition core.Term) core.Term
}

// places returns v and the collections inside it. It reports false if there are too many to list.
func places(v *core.Var) ([]place, bool) {
	f := placeFinder{found: []place{{term: v}}}
	f.inside(f.found[0], nil)
	return f.found, f.visited <= maxPlaces
}

type placeFinder struct {
	found   []place
	visited int
}

// inside adds the collections strictly inside p. A recursive type is entered once: open holds those above.
func (f *placeFinder) inside(p place, open []*core.Type) {
	t := p.term.Type()
	if !t.Holds(isSequence) || slices.ContainsFunc(open, t.Equal) {
		return
	}
	f.visited++
	if f.visited > maxPlaces {
		return
	}
	for _, part := range p.parts() {
		if isSequence(part.term.Type()) && !slices.ContainsFunc(open, part.term.Type().Equal) {
			f.found = append(f.found, part)
		}
		f.inside(part, append(slices.Clip(open), t))
	}
}

func isSequence(t *core.Type) bool {
	_, ok := t.Sequence()
	return ok
}

// parts returns the places one step inside p, whose type is data.
func (p place) parts() (parts []place) {
	t := p.term.Type()
	if elem, ok := t.Sequence(); ok {
		member := &core.Var{Name: "member", T: elem}
		return []place{{member, func(condition core.Term) core.Term {
			among := core.NewPrim(core.OpMem, member, core.ListIn(p.term))
			return p.some(core.Exists([]*core.Var{member}, core.And(among, condition)))
		}}}
	}
	for ctor, declared := range t.Ctors() {
		for i, slot := range declared.Fields {
			if len(t.Ctors()) == 1 && t.Data.Structure {
				parts = append(parts, place{&core.Field{Of: p.term, Index: i}, p.within})
				continue
			}
			fields := core.VarsOf(slot.Name, t.Fields(ctor))
			parts = append(parts, place{fields[i], func(condition core.Term) core.Term {
				return p.some(builtWith(p.term, ctor, fields, condition))
			}})
		}
	}
	return parts
}

// some returns the formula that the place meets a condition somewhere.
func (p place) some(condition core.Term) core.Term {
	if p.within == nil {
		return condition
	}
	return p.within(condition)
}

// builtWith returns the formula that t has this constructor, and fields that meet a condition.
func builtWith(t core.Term, ctor int, fields []*core.Var, condition core.Term) core.Term {
	split := &core.Match{On: t}
	for other := range t.Type().Ctors() {
		split.Cases = append(split.Cases, core.Case{Vars: core.VarsOf("_", t.Type().Fields(other)), Body: core.False})
	}
	split.Cases[ctor] = core.Case{Vars: fields, Body: condition}
	return split
}

// differs returns the formula that t is not v. Functions differ where they give different results.
func differs(t, v core.Term) core.Term {
	typ := t.Type()
	if typ.Kind == core.KindFunc {
		args := core.VarsOf("x", typ.Params())
		return core.Exists(args, differs(core.App(t, core.Terms(args)...), core.App(v, core.Terms(args)...)))
	}
	if !typ.HasFunc() {
		return core.Not(core.Eq(t, v))
	}
	built, ok := v.(*core.Construct)
	if !ok {
		return core.False // no difference can be shown
	}
	fields := core.VarsOf("part", typ.Fields(built.Ctor))
	ways := make([]core.Term, len(fields))
	for i, field := range fields {
		ways[i] = differs(field, built.Args[i])
	}
	return core.Not(builtWith(t, built.Ctor, fields, core.Not(core.Or(ways...))))
}
