package argue

import (
	"slices"

	"github.com/tightspec/tightspec/core"
	"github.com/tightspec/tightspec/core/words"
)

// A scheme is a principle of induction: every value of the variable's type is
// one of the bases, or is the next value for some parts that are smaller.
type scheme struct {
	bases      []base
	ctor       int         // that makes the next value
	fromEnd    bool        // a list grows as xs ++ [x]
	parts      []*core.Var // of the next value, all different
	hypothesis *fact       // the statement, for each part of the variable's own type
}

// A base is a constructor without recursion, applied to variables.
type base struct {
	ctor   int
	fields []*core.Var
	value  core.Term
}

// checkInduction gives n its scheme, or an error.
func (g *graph) checkInduction(n *node) {
	on, t := n.Induction, n.Induction.Var.T
	s, fault := schemeOf(*on, g.Library)
	if fault != "" {
		g.fail(n, on.Pos, "%s", fault)
		return
	}
	var smaller []core.Term
	for _, part := range s.parts {
		if part != on.Var && core.Mentions(n.statement, part) {
			const format = "`%s` is a part of the next value, so the claim cannot speak of it: use another variable"
			g.fail(n, on.Pos, format, part.Name)
		}
		if part.T.Equal(t) {
			smaller = append(smaller, n.at(part))
		}
	}
	s.hypothesis, n.scheme = &fact{name: n.Name, term: conjunction(smaller), of: n}, s
	switch bases, steps := n.edges(core.BaseCase), n.edges(core.InductionStep); {
	case !core.Mentions(n.statement, on.Var):
		g.fail(n, on.Pos, "the claim says nothing of `%s`, so there is no induction on it", on.Var.Name)
	case len(bases) < len(s.bases):
		const format = `the base case is missing for %s := %s: name the step that shows it, as in base = "..."`
		g.fail(n, on.Pos, format, on.Var.Name, core.Format(s.bases[len(bases)].value))
	case len(bases) > len(s.bases):
		g.fail(n, bases[len(s.bases)].Pos, "got %s, want %d", words.Counted(len(bases), "base case"), len(s.bases))
	case len(steps) == 0:
		const format = `the induction step is missing: ` +
			`name the step that shows the claim for %s := %s, as in step = "..."`
		g.fail(n, on.Pos, format, on.Var.Name, core.Format(on.Value))
	case len(steps) > 1:
		g.fail(n, steps[1].Pos, "got %d induction steps, want 1: join them in a step of their own", len(steps))
	}
}

// at returns the statement of an induction with value for its variable.
func (n *node) at(value core.Term) core.Term {
	return core.Replace(n.statement, []*core.Var{n.Induction.Var}, []core.Term{value})
}

// schemeOf returns the scheme whose step is the given one, or says why there is none.
func schemeOf(on core.Assignment, library core.Library) (*scheme, string) {
	t, s := on.Var.T, &scheme{ctor: -1}
	if t.Kind != core.KindNat && (t.Kind != core.KindData || !t.Recursive()) {
		const want = "want a Nat, a List or a recursive inductive type; an index will do for an Array or a String"
		return nil, "there is no induction on " + t.String() + ": " + want
	}
	for c, ctor := range t.Ctors() {
		fields := t.Fields(c)
		switch {
		case slices.ContainsFunc(fields, func(f *core.Type) bool { return !f.Equal(t) && f.Holds(t.Equal) }),
			s.ctor >= 0 && slices.ContainsFunc(fields, t.Equal):
			const advice = "take a Nat n as the variable, and claim it of all values whose size is at most n"
			return nil, t.String() + " has more than one way to grow: " + advice
		case slices.ContainsFunc(fields, t.Equal):
			s.ctor = c
		case t.Kind == core.KindNat:
			s.bases = append(s.bases, base{value: core.Number(0, t)})
		default:
			b := base{ctor: c}
			for i, field := range fields {
				b.fields = append(b.fields, &core.Var{Name: ctor.Fields[i].Name, T: field})
			}
			b.value = &core.Construct{T: t, Ctor: c, Args: core.Terms(b.fields)}
			s.bases = append(s.bases, b)
		}
	}
	parts, ok := s.takeApart(on.Value, library)
	for _, part := range parts {
		v, isVar := part.(*core.Var)
		ok = ok && isVar && !slices.Contains(s.parts, v)
		s.parts = append(s.parts, v)
	}
	if !ok {
		return nil, "the next value " + core.Format(on.Value) + " does not reach every " + t.String() +
			": want n + 1, x :: xs, xs ++ [x] or a constructor, with a variable of its own for each part"
	}
	return s, ""
}

// takeApart returns the parts that next is made of.
func (s *scheme) takeApart(next core.Term, library core.Library) ([]core.Term, bool) {
	if args, ok := core.Operands(next, core.OpAdd); ok {
		return args[:1], core.Same(args[1], core.Number(1, core.NatType))
	}
	if c, ok := next.(*core.Construct); ok {
		return c.Args, c.Ctor == s.ctor
	}
	if args, ok := callOf(next, library["List.append"]); ok {
		if end, ok := args[1].(*core.Construct); ok && end.Ctor == core.Cons && isEmpty(end.Args[1]) {
			s.fromEnd = true
			return []core.Term{args[0], end.Args[0]}, true
		}
	}
	return nil, false
}

func isEmpty(list core.Term) bool {
	if lit, ok := list.(*core.Lit); ok {
		return len(core.Elements(lit.T, lit.Value)) == 0
	}
	c, ok := list.(*core.Construct)
	return ok && c.Ctor == core.Nil
}

// callOf returns t's arguments if it calls def, at any types.
func callOf(t core.Term, def *core.Def) ([]core.Term, bool) {
	if call, ok := t.(*core.Call); ok && call.Def.Generic() == def {
		return call.Args, true
	}
	return nil, false
}

// conjunction joins one or more terms. Unlike core.And it keeps literals,
// so that a proof in Lean can rely on the shape.
func conjunction(ts []core.Term) core.Term {
	if len(ts) == 1 {
		return ts[0]
	}
	return core.NewPrim(core.OpAnd, ts[0], conjunction(ts[1:]))
}

// implication is to core.Implies as conjunction is to core.And.
func implication(conditions []core.Term, t core.Term) core.Term {
	for _, c := range slices.Backward(conditions) {
		t = core.NewPrim(core.OpImplies, c, t)
	}
	return t
}
