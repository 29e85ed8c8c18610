package encode

import (
	"github.com/tightspec/tightspec/core"
	"github.com/tightspec/tightspec/smt"
)

type intKind struct{ scalarKind }

func (intKind) domain(_ *encoder, t *core.Type) smt.Domain {
	return smt.Domain{Sort: smt.Int, Range: t.Values()}
}

func (intKind) literal(e *encoder, t *core.Type, v core.Value) *value {
	return scalar(t, e.Number(v.(core.Int)))
}

func (intKind) forall(e *encoder, name string, t *core.Type, body predicate) *smt.Term {
	r, few := e.relevant(t, body)
	if !few {
		return e.solverForall(name, t, body)
	}
	var each []*smt.Term
	for n := r.Lo; n.Cmp(r.Hi) <= 0; n = n.Plus(1) {
		each = append(each, body(scalar(t, e.Number(n))))
	}
	return e.And(each...)
}

const widestExpansion = 130

// relevant returns a small range of numbers outside which body folds to true.
func (e *encoder) relevant(t *core.Type, body predicate) (core.Range, bool) {
	reach := func(beyond func(int64) core.Range) (int64, bool) {
		trivial := func(n int64) bool {
			x := scalar(t, e.Bound("x", smt.Domain{Sort: smt.Int, Range: beyond(n)}))
			holds, cut := e.apart(func() *value { return truth(body(x)) })
			return holds.term == e.True && cut == e.False
		}
		size := int64(e.limits.Size)
		widest := max(widestExpansion, 2*size+2)
		if !trivial(widest) {
			return 0, false
		}
		for _, n := range []int64{size + 1, 3*size + 6} {
			if n < widest && trivial(n) {
				return n - 1, true
			}
		}
		return widest - 1, true
	}
	hi, ok := reach(func(n int64) core.Range { return core.AtLeast(core.IntOf(n)) })
	lo := int64(0)
	if ok && t.Kind == core.KindInt {
		lo, ok = reach(func(n int64) core.Range { return core.AtMost(core.IntOf(-n)) })
	}
	return core.Between(core.IntOf(-lo), core.IntOf(hi)), ok
}
