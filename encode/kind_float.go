package encode

import (
	"math"

	"github.com/tightspec/tightspec/core"
	"github.com/tightspec/tightspec/smt"
)

type floatKind struct{ scalarKind }

func (floatKind) domain(*encoder, *core.Type) smt.Domain { return smt.Domain{Sort: smt.Float} }

func (floatKind) literal(e *encoder, t *core.Type, v core.Value) *value {
	return scalar(t, e.Float(v.(core.Float)))
}

// float encodes an operation exactly where SMT-LIB's theory has it. The rest are
// uninterpreted, and so are conversions to and from integers, on which solvers are weak.
func (e *encoder) float(d *core.Def, args []*value) *value {
	var terms []*smt.Term
	var literals []core.Value
	for _, arg := range args {
		terms = append(terms, arg.term)
		if f, ok := arg.term.Float(); ok {
			literals = append(literals, f)
		} else if n, ok := arg.term.Number(); ok {
			literals = append(literals, n)
		}
	}
	if len(literals) == len(args) {
		if v, ok := d.Float.Compute(literals...); ok {
			return e.literal(v, d.Result)
		}
	}
	if exact, ok := e.FloatOp(d.Float, terms...); ok {
		return scalar(d.Result, exact)
	}
	x, one := terms[0], e.Float(core.FloatOf(1))
	some := func(result smt.Domain) *smt.Term {
		e.inexact = true
		return e.function(d.Name, "float", 0, result, terms...)
	}
	fromOne := func(x *smt.Term) *smt.Term {
		holds, _ := e.FloatOp(core.FloatLe, one, x)
		return holds
	}
	switch d.Float {
	case core.FloatToNat:
		most, _ := d.Float.Compute(core.FloatOf(math.Inf(1)))
		positive := some(smt.Domain{Sort: smt.Int, Range: core.Between(core.IntOf(1), most.(core.Int))})
		return scalar(d.Result, e.Ite(fromOne(x), positive, e.Small(0)))
	case core.FloatOfNat:
		// Small numbers are spelt out, which covers the length of a bounded list.
		result, last := one, int64(max(e.limits.Size, fewestSpelt))
		if !x.Range().Below(core.Exactly(core.IntOf(last + 1))) {
			large := some(e.domain(d.Result))
			result = e.Ite(fromOne(large), large, one)
		}
		for n := range last + 1 {
			result = e.Ite(e.Eq(x, e.Small(int(n))), e.Float(core.FloatOf(float64(n))), result)
		}
		return scalar(d.Result, result)
	default:
		return scalar(d.Result, some(e.domain(d.Result)))
	}
}

const fewestSpelt = 8
