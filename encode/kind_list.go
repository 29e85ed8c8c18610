package encode

import (
	"slices"

	"github.com/tightspec/tightspec/core"
	"github.com/tightspec/tightspec/smt"
)

// A list is a run of cells that ends in nil or, in an unbounded encoding, perhaps
// in a reference. A reference is known by its length and its element at each
// index. Each axiom below is true of real lists, and is given to the solver only
// once one of its functions is in use.
type listKind struct{ dataKind }

func (k listKind) equal(e *encoder, a, b *value) *smt.Term {
	if a.term != nil && b.term != nil {
		return e.sameList(a, b)
	}
	return k.dataKind.equal(e, a, b)
}

func (e *encoder) length(xs *value) *smt.Term {
	switch {
	case xs.length != nil:
	case xs.term != nil:
		xs.length = e.function("length", e.shape(xs.t).key, 0, e.domain(core.NatType), xs.term)
		e.axiom("empty", xs.t, func(b *binder) (*smt.Term, [][]*smt.Term) {
			r := b.any("xs", xs.t)
			empty := e.Eq(e.length(r), e.Small(0))
			return e.Eq(empty, e.Eq(r.term, e.constructor(xs.t, core.Nil))), [][]*smt.Term{{e.length(r)}}
		})
	case xs.is[core.Cons] == e.False:
		xs.length = e.Small(0)
	default:
		xs.length = e.Ite(xs.is[core.Cons], e.Add(e.length(xs.fields[core.Cons][1]), e.Small(1)), e.Small(0))
	}
	return xs.length
}

// axiom assumes, once for each type, a formula over the variables that state binds.
func (e *encoder) axiom(name string, t *core.Type, state func(*binder) (body *smt.Term, triggers [][]*smt.Term)) {
	if e.once(name + e.shape(t).key) {
		b := &binder{e: e}
		body, triggers := state(b)
		e.assume(e.Axiom(b.vars, body, triggers...))
	}
}

func (e *encoder) nth(r *value, i *smt.Term) (*value, [][]*smt.Term) {
	return e.uninterpreted("nth", e.shape(r.t).key, r.t.Args[0], r.term, i)
}

func (e *encoder) at(r *value, i *smt.Term) *value {
	v, _ := e.nth(r, i)
	return v
}

// index returns xs[i]!. With inRange, the value past the end does not matter.
func (e *encoder) index(xs *value, i *smt.Term, inRange bool) *value {
	if !inRange || e.bounded && !xs.t.HasParam() {
		return e.indexFrom(0, xs, i, e.defaultOf(xs.t.Args[0]))
	}
	if v := e.indexFrom(0, xs, i, nil); v != nil {
		return v
	}
	return e.defaultOf(xs.t.Args[0])
}

// indexFrom reads the cells from position start on. A nil value is one that does not matter.
func (e *encoder) indexFrom(start int, xs *value, i *smt.Term, beyond *value) *value {
	either := func(c *smt.Term, a, b *value) *value {
		switch {
		case a == nil:
			return b
		case b == nil:
			return a
		}
		return e.merge(c, a, b)
	}
	switch {
	case xs.term != nil:
		k := e.Sub(i, e.Small(start))
		return either(e.Lt(k, e.length(xs)), e.at(xs, k), beyond)
	case xs.is[core.Cons] == e.False || e.Le(e.Small(start), i) == e.False:
		return beyond
	}
	cell := xs.fields[core.Cons]
	found := e.indexFrom(start+1, cell[1], i, beyond)
	if here := e.Eq(i, e.Small(start)); here != e.False {
		found = either(here, cell[0], found)
	}
	return either(xs.is[core.Cons], found, beyond)
}

func (e *encoder) member(x, xs *value) *smt.Term {
	if xs.term == nil {
		if xs.is[core.Cons] == e.False {
			return e.False
		}
		cell := xs.fields[core.Cons]
		return e.And(xs.is[core.Cons], e.Or(e.equal(x, cell[0]), e.member(x, cell[1])))
	}
	key := e.shape(xs.t).key
	mem := func(row ...*smt.Term) *smt.Term { return e.function("mem", key, 0, smt.Domain{Sort: smt.Bool}, row...) }
	e.axiom("member has an index", xs.t, func(b *binder) (*smt.Term, [][]*smt.Term) {
		r, y := b.any("xs", xs.t), b.any("x", x.t)
		i := e.function("position", key, 0, e.domain(core.NatType), b.vars...)
		law := e.Implies(mem(b.vars...), e.And(e.Lt(i, e.length(r)), e.identical(e.at(r, i), y)))
		return law, [][]*smt.Term{{mem(b.vars...)}}
	})
	e.axiom("element is a member", xs.t, func(b *binder) (*smt.Term, [][]*smt.Term) {
		r, i := b.any("xs", xs.t), b.any("i", core.NatType).term
		y, triggers := e.nth(r, i)
		return e.Implies(e.Lt(i, e.length(r)), mem(e.flatten(r, y)...)), triggers
	})
	return mem(e.flatten(xs, x)...)
}

// sameList returns a = b, and has the solver look for where they differ if not.
func (e *encoder) sameList(a, b *value) *smt.Term {
	// A plain equation lets a quantifier over one of the lists be eliminated.
	if a.term == b.term || a.term.Variable() != b.term.Variable() && (a.term.Ground() || b.term.Ground()) {
		return e.Eq(a.term, b.term)
	}
	key := e.shape(a.t).key
	same := func(r, s *value) *smt.Term {
		return e.function("same", key, 0, smt.Domain{Sort: smt.Bool}, r.term, s.term)
	}
	e.axiom("extensionality", a.t, func(q *binder) (*smt.Term, [][]*smt.Term) {
		r, s := q.any("xs", a.t), q.any("ys", a.t)
		i := e.function("difference", key, 0, e.domain(core.NatType), r.term, s.term)
		asLong := e.Eq(e.length(r), e.length(s))
		agree := func(i *smt.Term) *smt.Term { return e.equal(e.at(r, i), e.at(s, i)) }
		// That it is the first difference makes a step of induction along a recurrence.
		isFirst := e.Implies(e.Lt(e.Small(0), i), agree(e.Sub(i, e.Small(1))))
		differ := e.Implies(asLong, e.And(e.Lt(i, e.length(r)), e.Not(agree(i)), isFirst))
		return e.And(e.Eq(same(r, s), e.Eq(r.term, s.term)), e.Or(same(r, s), differ)), [][]*smt.Term{{same(r, s)}}
	})
	if a.term.ID() > b.term.ID() {
		a, b = b, a
	}
	return same(a, b)
}

func (e *encoder) tail(r *value) *value {
	return scalar(r.t, e.function("tail", e.shape(r.t).key, 0, e.domain(r.t), r.term))
}

func (listKind) open(e *encoder, xs *value) *value {
	e.axiom("head and tail", xs.t, func(b *binder) (*smt.Term, [][]*smt.Term) {
		r := b.any("xs", xs.t)
		rebuilt := e.constructor(r.t, core.Cons, e.flatten(e.at(r, e.Small(0)), e.tail(r))...)
		return e.Implies(e.Lt(e.Small(0), e.length(r)), e.Eq(r.term, rebuilt)), [][]*smt.Term{{e.tail(r).term}}
	})
	empty := e.Eq(e.length(xs), e.Small(0))
	is := []*smt.Term{empty, e.Not(empty)}
	return &value{t: xs.t, is: is, fields: [][]*value{nil, {e.at(xs, e.Small(0)), e.tail(xs)}}}
}

// listAxioms relates the constructors of the list type t to lengths and indices.
func (e *encoder) listAxioms(t *core.Type, ctor int) {
	if ctor == core.Nil {
		e.axiom("nil", t, func(*binder) (*smt.Term, [][]*smt.Term) {
			return e.Eq(e.length(scalar(t, e.constructor(t, core.Nil))), e.Small(0)), nil
		})
		return
	}
	cell := func(b *binder) (head, tail, whole *value) {
		head, tail = b.any("x", t.Args[0]), b.any("xs", t)
		return head, tail, scalar(t, e.constructor(t, core.Cons, b.vars...))
	}
	one := e.Small(1)
	e.axiom("cons", t, func(b *binder) (*smt.Term, [][]*smt.Term) {
		head, tail, whole := cell(b)
		return e.And(e.Eq(e.length(whole), e.Add(e.length(tail), one)), e.identical(e.at(whole, e.Small(0)), head),
			e.Eq(e.tail(whole).term, tail.term)), [][]*smt.Term{{whole.term}}
	})
	e.axiom("index into the tail", t, func(b *binder) (*smt.Term, [][]*smt.Term) {
		_, tail, whole := cell(b)
		i := b.any("i", core.NatType).term
		x, triggers := e.nth(whole, i)
		inTail := e.And(e.Le(one, i), e.Le(i, e.length(tail)))
		return e.Implies(inTail, e.identical(x, e.at(tail, e.Sub(i, one)))), triggers
	})
	e.axiom("index out of the tail", t, func(b *binder) (*smt.Term, [][]*smt.Term) {
		_, tail, whole := cell(b)
		i := b.any("i", core.NatType).term
		x, triggers := e.nth(tail, i)
		for k := range triggers {
			triggers[k] = slices.Concat(triggers[k], []*smt.Term{whole.term})
		}
		return e.Implies(e.Lt(i, e.length(tail)), e.identical(x, e.at(whole, e.Add(i, one)))), triggers
	})
}
