// Package site finds where a term uses something, and under which conditions.
//
// Find reads a term from left to right, as it is evaluated. For each subterm that
// it is asked for, it gives the path that leads there. In ∀ i < n, f (i + 1) = 0
// the site of f is f (i + 1), for some i with i < n. If a term has two values under
// two meanings of f, then they differ at one of its sites, and the path to that
// site holds under both.
//
// A System is such conditions with the variables that they bind. Solved removes
// the variables that equations fix, and Fold computes what is left with none.
package site

import (
	"maps"
	"slices"

	"github.com/tightspec/tightspec/core"
)

// A Site is a subterm, which is reached for those values of Vars that meet Path.
type Site struct {
	Term core.Term
	Vars []*core.Var // new variables, for those that are bound on the way
	Path []core.Term
	// Deferred says that it lies in a lambda or a quantifier, so that it may not be evaluated for all such values.
	Deferred bool
}

// Find returns the sites of the subterms that match, each after those in its own arguments.
// Where an application matches, its function is not looked at again. It may give up with core.TooLarge.
func Find(t core.Term, match func(core.Term) bool) []Site {
	f := finder{match: match}
	f.walk(t, place{names: map[*core.Var]core.Term{}})
	return f.sites
}

type finder struct {
	match func(core.Term) bool
	sites []Site
}

// A place is a site without its term, and what the bound variables stand for there.
type place struct {
	Site
	names map[*core.Var]core.Term
}

func (p place) read(t core.Term) core.Term { return core.Subst(t, p.names) }

func (p place) given(condition core.Term) place {
	p.Path = append(slices.Clip(p.Path), p.read(condition))
	return p
}

func (p place) binding(vars []*core.Var) place {
	p.names = maps.Clone(p.names)
	for _, v := range vars {
		fresh := &core.Var{Name: v.Name, T: v.T}
		p.Vars, p.names[v] = append(slices.Clip(p.Vars), fresh), fresh
	}
	return p
}

func (p place) naming(let *core.Let) place {
	value := p.read(let.Value)
	if !core.Modest(value) {
		panic(core.TooLarge)
	}
	p.names = maps.Clone(p.names)
	p.names[let.Var] = value
	return p
}

func (f *finder) walk(t core.Term, at place) {
	if !core.Contains(t, f.match) {
		return
	}
	matches := f.match(t)
	switch t := t.(type) {
	case *core.If:
		f.walk(t.Cond, at)
		f.walk(t.Then, at.given(t.Cond))
		f.walk(t.Else, at.given(core.Not(t.Cond)))
	case *core.Match:
		f.walk(t.On, at)
		for ctor, c := range t.Cases {
			inside := at.binding(c.Vars)
			is := core.Eq(at.read(t.On), inside.read(pattern(t.On.Type(), ctor, c.Vars)))
			inside.Path = append(slices.Clip(at.Path), is)
			f.walk(c.Body, inside)
		}
	case *core.Let:
		f.walk(t.Value, at)
		f.walk(t.Body, at.naming(t))
	case *core.Prim:
		f.operands(t, at)
	case *core.Apply:
		if !matches {
			f.walk(t.Fn, at)
		}
		for _, arg := range t.Args {
			f.walk(arg, at)
		}
	case *core.Lambda, *core.Quant:
		core.Children(t, func(body core.Term, bound []*core.Var) {
			inside := at.binding(bound)
			inside.Deferred = true
			f.walk(body, inside)
		})
	case *core.Var, *core.Lit, *core.Construct, *core.Field, *core.Call:
		core.Children(t, func(child core.Term, _ []*core.Var) { f.walk(child, at) })
	}
	if matches {
		at.Term = at.read(t)
		f.sites = append(f.sites, at.Site)
	}
}

func (f *finder) operands(t *core.Prim, at place) {
	for _, arg := range t.Args {
		f.walk(arg, at)
		switch t.Op {
		case core.OpAnd, core.OpImplies:
			at = at.given(arg)
		case core.OpOr:
			at = at.given(core.Not(arg))
		default:
		}
	}
}

// pattern returns the value that a case of a match stands for.
func pattern(t *core.Type, ctor int, fields []*core.Var) core.Term {
	switch {
	case t.Kind != core.KindNat:
		return &core.Construct{T: t, Ctor: ctor, Args: core.Terms(fields)}
	case ctor == 0:
		return core.Number(0, t)
	}
	return core.NewPrim(core.OpAdd, fields[0], core.Number(1, t))
}
