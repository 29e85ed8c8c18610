package mutate

import (
	"cmp"
	"slices"
	"strings"

	"github.com/tightspec/tightspec/core"
	"github.com/tightspec/tightspec/core/hazard"
	"github.com/tightspec/tightspec/core/rewrite"
)

// A Change is the one edit that makes a mutant.
type Change struct {
	Operator Operator
	Pos      core.Pos
	In       string // the definition and the case of a match, where they are not evident
	From, To core.Term
	Body     core.Term // the whole of the changed implementation or definition
}

// A program is an implementation, or a mutant of one.
type program struct {
	fns []core.Term // closed, one for each function of the spec
	// own are its private copies of definitions, callees first. The spec keeps the originals.
	own []*core.Def
	// function is the one whose body was changed, or in which a difference was found.
	function int
}

// Program returns a mutant's functions, and the copies of definitions that they call in place of the originals.
func (m *Mutant) Program() (functions []core.Term, copies []*core.Def) { return m.fns, m.own }

// A subterm is a place in a body that can be changed.
type subterm struct {
	term  core.Term
	scope []*core.Var
	pos   core.Pos
	path  []string
	// With a term in this place, plug returns the whole body, frame the part of it
	// that a reader needs to see, and inner the body of the innermost function.
	plug, frame, inner func(core.Term) core.Term
}

type generator struct {
	spec    *core.Spec
	impl    core.Implementation
	defs    []*core.Def // that the implementation reaches, callees first
	mutants []*Mutant
}

// Generate returns every mutant of impl, in the order of its source: the bodies, then the definitions that they call.
func Generate(spec *core.Spec, impl core.Implementation) []*Mutant {
	opaque := func(d *core.Def) bool { return d.Body() == nil }
	g := &generator{spec: spec, impl: impl, defs: slices.DeleteFunc(core.Definitions(impl.Bodies), opaque)}
	for i, f := range spec.Functions {
		root := rootOf(impl.Bodies[i], f.Params, impl.Pos)
		if len(spec.Functions) > 1 {
			root.path = []string{f.Var.Name}
		}
		changes := rewrites{of: root.term}
		changes.stubs(f)
		g.visit(root, changes, func(body core.Term) program {
			return program{fns: spec.Lambdas(with(impl.Bodies, i, body)), function: i}
		})
	}
	for _, def := range slices.Backward(g.defs) {
		if !def.Library {
			root := rootOf(def.Body(), def.Params, def.Pos)
			root.path = []string{def.Name}
			callers := g.reaching(def)
			build := func(body core.Term) program { return g.redefine(def, body, callers) }
			g.visit(root, rewrites{of: root.term}, build)
		}
	}
	return g.mutants
}

func itself(t core.Term) core.Term { return t }

func rootOf(body core.Term, params []*core.Var, pos core.Pos) subterm {
	return subterm{term: body, scope: params, pos: pos, plug: itself, frame: itself, inner: itself}
}

func (g *generator) visit(s subterm, changes rewrites, build func(body core.Term) program) {
	s.pos = cmp.Or(hazard.Place(s.term), s.pos)
	changes.local(s.scope, g.spec.Library)
	for _, change := range changes.all {
		body, in := s.plug(change.term), strings.Join(s.path, ", ")
		g.mutants = append(g.mutants, &Mutant{
			Change:  Change{change.operator, s.pos, in, s.frame(s.term), s.frame(change.term), body},
			program: build(body),
			alters:  core.Not(core.Eq(s.inner(s.term), s.inner(change.term))),
		})
	}
	index := 0
	core.Children(s.term, func(child core.Term, bound []*core.Var) {
		g.visit(s.child(index, child, bound), rewrites{of: child}, build)
		index++
	})
}

func (s subterm) child(index int, term core.Term, bound []*core.Var) subterm {
	parent := func(child core.Term) core.Term {
		at := -1
		return core.Map(s.term, func(old core.Term) core.Term {
			at++
			if at == index {
				return child
			}
			return old
		})
	}
	c := subterm{term: term, scope: slices.Concat(s.scope, bound), pos: s.pos, path: s.path, frame: itself,
		plug:  func(t core.Term) core.Term { return s.plug(parent(t)) },
		inner: func(t core.Term) core.Term { return s.inner(parent(t)) }}
	if _, ok := s.term.(*core.Lambda); ok {
		c.inner = itself
	}
	m, matches := s.term.(*core.Match)
	choice, branches := s.term.(*core.If)
	switch {
	case matches && index > 0 && len(m.Cases) > 1:
		c.path = append(slices.Clip(s.path), core.Format(m.On)+" is ."+m.On.Type().Ctors()[index-1].Name)
	case branches && index > 0 && isLeaf(term):
		c.path = append(slices.Clip(s.path), [...]string{"then", "else"}[index-1]+" of "+core.Format(choice.Cond))
	case !matches && !branches && isLeaf(term) && isLeaf(s.term):
		c.frame = func(t core.Term) core.Term { return s.frame(parent(t)) }
	case !matches && !branches && isLeaf(term):
		c.frame = parent
	}
	return c
}

// isLeaf reports whether t is too small to be recognised out of its place.
func isLeaf(t core.Term) bool {
	if field, ok := t.(*core.Field); ok {
		return isLeaf(field.Of)
	} else if args, ok := core.Operands(t, core.OpToInt); ok {
		return isLeaf(args[0])
	}
	_, variable := t.(*core.Var)
	_, literal := t.(*core.Lit)
	return variable || literal
}

// reaching returns def and the definitions that reach it, callees first.
func (g *generator) reaching(def *core.Def) []*core.Def {
	return slices.DeleteFunc(slices.Clone(g.defs), func(d *core.Def) bool {
		return d != def && !slices.Contains(core.Definitions([]core.Term{d.Body()}), def)
	})
}

// redefine returns the implementation with another body for def, which takes a copy of each one reaching it.
func (g *generator) redefine(def *core.Def, body core.Term, reaching []*core.Def) (p program) {
	chosen := func(d *core.Def) bool { return slices.Contains(reaching, d) }
	copier := rewrite.NewCopier(chosen, func(d *core.Def) core.Code {
		code := *d.Code()
		if d == def {
			code.Body = body
		}
		return code
	})
	for _, d := range reaching {
		p.own = append(p.own, copier.Def(d))
	}
	for _, fn := range g.spec.Lambdas(g.impl.Bodies) {
		p.fns = append(p.fns, copier.Term(fn))
	}
	return p
}
