package encode

import (
	"math/big"

	"github.com/tightspec/tightspec/core"
	"github.com/tightspec/tightspec/smt"
)

// bitwiseAnd returns the bitwise and of two natural numbers, or nil if neither is a numeral.
// Each run of ones in the numeral keeps that run of the other's bits.
func (e *encoder) bitwiseAnd(x, mask *smt.Term) *smt.Term {
	if x.Literal() {
		x, mask = mask, x
	}
	if !mask.Literal() {
		return nil
	}
	power := func(n int) *smt.Term { return e.Number(core.IntOfBig(new(big.Int).Lsh(big.NewInt(1), uint(n)))) }
	bits, sum := mask.Range().Lo.Big(), e.Small(0)
	for low := 0; low < bits.BitLen(); low++ {
		high := low
		for bits.Bit(high) == 1 {
			high++
		}
		if high > low {
			run := e.Mod(e.Div(x, power(low)), power(high-low))
			sum, low = e.Add(sum, e.Mul(power(low), run)), high
		}
	}
	return sum
}
