package smt

import "slices"

// Not returns ¬ x.
func (b *Builder) Not(x *Term) *Term {
	if x.op == opLiteral {
		return b.Truth(x == b.False)
	}
	if x.op == opNot {
		return x.args[0]
	}
	return b.share(Term{op: opNot, sort: Bool, args: []*Term{x}})
}

// And returns the conjunction of xs.
func (b *Builder) And(xs ...*Term) *Term { return b.junction(opAnd, b.True, b.False, xs) }

// Or returns the disjunction of xs.
func (b *Builder) Or(xs ...*Term) *Term { return b.junction(opOr, b.False, b.True, xs) }

// Implies returns x → y.
func (b *Builder) Implies(x, y *Term) *Term { return b.Or(b.Not(x), y) }

// Longer junctions are not searched for repeats.
const shortJunction = 16

func (b *Builder) junction(o op, unit, zero *Term, xs []*Term) *Term {
	var kept []*Term
	for _, x := range xs {
		near := kept[:min(len(kept), shortJunction)]
		switch {
		case x == zero, slices.ContainsFunc(near, func(y *Term) bool { return opposite(x, y) }):
			return zero
		case x != unit && !slices.Contains(near, x):
			kept = append(kept, x)
		}
	}
	switch len(kept) {
	case 0:
		return unit
	case 1:
		return kept[0]
	}
	return b.share(Term{op: o, sort: Bool, args: kept})
}

func opposite(x, y *Term) bool {
	return x.op == opNot && x.args[0] == y || y.op == opNot && y.args[0] == x
}

// Ite returns if c then x else y.
func (b *Builder) Ite(c, x, y *Term) *Term {
	switch {
	case c == b.True, x == y:
		return x
	case c == b.False:
		return y
	case c.op == opNot:
		return b.Ite(c.args[0], y, x)
	case x == b.True, x == c:
		return b.Or(c, y)
	case x == b.False:
		return b.And(b.Not(c), y)
	case y == b.True:
		return b.Implies(c, x)
	case y == b.False, y == c:
		return b.And(c, x)
	case x.op == opIte && x.args[0] == c:
		return b.Ite(c, x.args[1], y)
	case y.op == opIte && y.args[0] == c:
		return b.Ite(c, x, y.args[2])
	}
	t := Term{op: opIte, sort: x.sort, args: []*Term{c, x, y}, span: x.span.Join(y.span)}
	if x.leaves > 0 && y.leaves > 0 && x.leaves+y.leaves <= maxLeaves {
		t.leaves = x.leaves + y.leaves
	}
	return b.share(t)
}

// Eq returns x = y.
func (b *Builder) Eq(x, y *Term) *Term {
	if x.op == opLiteral || y.op != opLiteral && x.id > y.id {
		x, y = y, x
	}
	switch {
	case x == y:
		return b.True
	case y == b.True:
		return x
	case y == b.False:
		return b.Not(x)
	case opposite(x, y), x.op == opFloat && y.op == opFloat:
		return b.False
	case x.sort != Int:
	case x.span.Meet(y.span).Empty(), base(x) == base(y):
		return b.False
	case spreads(x, y):
		return b.spread(x, y, b.Eq)
	}
	return b.share(Term{op: opEq, sort: Bool, args: []*Term{x, y}})
}
