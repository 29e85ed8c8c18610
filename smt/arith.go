package smt

import "github.com/tightspec/tightspec/core"

// An operation between a numeral and a small tree of ites over numerals is done
// at the leaves. The length of a bounded list is such a tree, so a comparison
// with it becomes a fact about the list's cells.
const maxLeaves = 40

func spreads(x, y *Term) bool {
	return x.op == opIte && x.leaves > 0 && y.op == opLiteral || y.op == opIte && y.leaves > 0 && x.op == opLiteral
}

func (b *Builder) spread(x, y *Term, f func(x, y *Term) *Term) *Term {
	if x.op == opIte {
		return b.Ite(x.args[0], f(x.args[1], y), f(x.args[2], y))
	}
	return b.Ite(y.args[0], f(x, y.args[1]), f(x, y.args[2]))
}

// A sum keeps its numeral last and outermost: x is base(x) + offset(x), and a
// numeral's base is nil.
func base(x *Term) *Term {
	switch {
	case x.op == opLiteral:
		return nil
	case x.op == opAdd && x.args[1].op == opLiteral:
		return x.args[0]
	}
	return x
}

func offset(x *Term) core.Int {
	switch {
	case x.op == opLiteral:
		return x.span.Lo
	case base(x) != x:
		return x.args[1].span.Lo
	}
	return core.Int{}
}

// Le returns x ≤ y.
func (b *Builder) Le(x, y *Term) *Term {
	switch {
	case x.span.NotAbove(y.span):
		return b.True
	case y.span.Below(x.span):
		return b.False
	case base(x) == base(y):
		return b.Truth(offset(x).Cmp(offset(y)) <= 0)
	case spreads(x, y):
		return b.spread(x, y, b.Le)
	}
	return b.share(Term{op: opLe, sort: Bool, args: []*Term{x, y}})
}

// Lt returns x < y.
func (b *Builder) Lt(x, y *Term) *Term { return b.Not(b.Le(y, x)) }

func (b *Builder) arithmetic(o op, span core.Range, args ...*Term) *Term {
	return b.share(Term{op: o, sort: Int, args: args, span: span})
}

// Add returns x + y.
func (b *Builder) Add(x, y *Term) *Term {
	if spreads(x, y) {
		return b.spread(x, y, b.Add)
	}
	shift := b.Number(offset(x).Add(offset(y)))
	x, y = base(x), base(y)
	switch {
	case x == nil && y == nil:
		return shift
	case x == nil:
		x = y
	case y != nil:
		x, y = inOrder(x, y)
		x = b.arithmetic(opAdd, x.span.Add(y.span), x, y)
	}
	if shift.span.Lo.Sign() == 0 {
		return x
	}
	return b.arithmetic(opAdd, x.span.Add(shift.span), x, shift)
}

func inOrder(x, y *Term) (first, second *Term) {
	if x.id > y.id {
		return y, x
	}
	return x, y
}

// Sub returns x - y.
func (b *Builder) Sub(x, y *Term) *Term {
	if base(x) == base(y) {
		return b.Number(offset(x).Sub(offset(y)))
	}
	return b.Add(x, b.Mul(b.Small(-1), y))
}

// Mul returns x * y.
func (b *Builder) Mul(x, y *Term) *Term {
	x, y = inOrder(x, y)
	if y.op == opLiteral {
		x, y = y, x
	}
	switch {
	case x.op == opLiteral && x.span.Lo.Is(1):
		return y
	case x.op == opLiteral && y.op == opLiteral:
		return b.Number(x.span.Lo.Mul(y.span.Lo))
	case x.leaves > 1:
		return b.spread(x, y, b.Mul)
	case y.leaves > 1:
		return b.spread(y, x, b.Mul)
	}
	return b.arithmetic(opMul, x.span.Mul(y.span), x, y)
}

// Div returns Lean's x / y: Euclidean, and 0 where y is 0.
func (b *Builder) Div(x, y *Term) *Term {
	return b.divide(opDiv, x, y, b.Small(0), x.span.Div(y.span), b.Div)
}

// Mod returns Lean's x % y: never negative, but x where y is 0.
func (b *Builder) Mod(x, y *Term) *Term {
	if x.span.Natural() && x.span.Below(y.span) {
		return x
	}
	return b.divide(opMod, x, y, x, x.span.Mod(y.span), b.Mod)
}

func (b *Builder) divide(o op, x, y, byZero *Term, span core.Range, again func(x, y *Term) *Term) *Term {
	zero := b.Eq(y, b.Small(0))
	switch {
	case zero == b.True:
		return byZero
	case x.op == opLiteral && y.op == opLiteral:
		quotient, remainder := x.span.Lo.DivMod(y.span.Lo)
		if o == opDiv {
			return b.Number(quotient)
		}
		return b.Number(remainder)
	case spreads(x, y):
		return b.spread(x, y, again)
	case y.leaves > 1:
		return b.Ite(y.args[0], again(x, y.args[1]), again(x, y.args[2]))
	}
	// SMT-LIB leaves division by zero open, so the bare term is used only under this guard.
	return b.Ite(zero, byZero, b.arithmetic(o, span, x, y))
}

// Clamp returns max x 0.
func (b *Builder) Clamp(x *Term) *Term {
	switch inner := base(x); {
	case x.span.Natural():
		return x
	case x.leaves > 1:
		return b.Ite(x.args[0], b.Clamp(x.args[1]), b.Clamp(x.args[2]))
	case inner != nil && inner.op == opClamp && offset(x).Sign() < 0:
		return b.clamp(b.Add(inner.args[0], b.Number(offset(x))))
	}
	return b.clamp(x)
}

func (b *Builder) clamp(x *Term) *Term { return b.arithmetic(opClamp, x.span.Clamp(), x) }

// Within returns the formula that x lies in d.
func (b *Builder) Within(x *Term, d Domain) *Term {
	within := b.True
	if d.Range.HasLo {
		within = b.Le(b.Number(d.Range.Lo), x)
	}
	if d.Range.HasHi {
		within = b.And(within, b.Le(x, b.Number(d.Range.Hi)))
	}
	if d.Gap.Finite() {
		within = b.And(within, b.Not(b.Within(x, Domain{Range: d.Gap})))
	}
	return within
}
