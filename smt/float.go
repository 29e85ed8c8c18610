package smt

import (
	"fmt"
	"math"
	"strconv"
	"strings"

	"github.com/tightspec/tightspec/core"
)

// Float is the sort of IEEE-754 doubles. As in Lean it has one NaN, and = is identity.
const Float Sort = "(_ FloatingPoint 11 53)"

var floatHeads = map[core.FloatOp]string{
	core.FloatAdd: "fp.add RNE", core.FloatSub: "fp.sub RNE", core.FloatMul: "fp.mul RNE", core.FloatDiv: "fp.div RNE",
	core.FloatNeg: "fp.neg", core.FloatAbs: "fp.abs", core.FloatSqrt: "fp.sqrt RNE",
	core.FloatBeq: "fp.eq", core.FloatLt: "fp.lt", core.FloatLe: "fp.leq",
	core.FloatIsNaN: "fp.isNaN", core.FloatIsInf: "fp.isInfinite",
	core.FloatFloor: "fp.roundToIntegral RTN",
	core.FloatCeil:  "fp.roundToIntegral RTP",
	core.FloatRound: "fp.roundToIntegral RNA",
}

// Float returns the literal f.
func (b *Builder) Float(f core.Float) *Term {
	text := "(_ NaN 11 53)"
	if x := f.Float64(); !math.IsNaN(x) {
		bits := fmt.Sprintf("%064b", math.Float64bits(x))
		text = fmt.Sprintf("(fp #b%s #b%s #b%s)", bits[:1], bits[1:12], bits[12:])
	}
	return b.share(Term{op: opFloat, sort: Float, fun: &Fun{name: text}, float: f})
}

// Float returns the value of t if it is a literal of that sort.
func (t *Term) Float() (core.Float, bool) { return t.float, t.op == opFloat }

// FloatOp returns op applied to args, if SMT-LIB's theory has op on floats alone.
func (b *Builder) FloatOp(op core.FloatOp, args ...*Term) (*Term, bool) {
	if floatHeads[op] == "" {
		return nil, false
	}
	t := Term{op: opTheory, sort: Float, fun: &Fun{name: floatHeads[op]}, args: args}
	if core.FloatBeq <= op && op <= core.FloatIsInf {
		t.sort = Bool
	}
	if op == core.FloatAdd || op == core.FloatMul || op == core.FloatBeq {
		// Solvers work on the bits, where it is very hard to see that these commute.
		x, y := inOrder(args[0], args[1])
		t.args = []*Term{x, y}
	}
	return b.share(t), true
}

// float reads (fp sign exponent fraction) or (_ name 11 53), or returns nil.
func (e sexpr) float() core.Value {
	if len(e.list) != 4 {
		return nil
	}
	named := map[string]float64{
		"+zero": 0, "-zero": math.Copysign(0, -1), "+oo": math.Inf(1), "-oo": math.Inf(-1), "NaN": math.NaN(),
	}
	if x, ok := named[e.list[1].atom]; ok && e.list[0].atom == "_" {
		return core.FloatOf(x)
	}
	var bits uint64
	for i, width := range []int{1, 11, 52} {
		part, err := strconv.ParseUint(strings.Replace(e.list[i+1].atom, "#", "0", 1), 0, width)
		if err != nil || e.list[0].atom != "fp" {
			return nil
		}
		bits = bits<<width | part
	}
	return core.FloatOf(math.Float64frombits(bits))
}
