package encode

import "github.com/tightspec/tightspec/smt"

// bitwiseAnd returns that of two natural numbers, if both are numerals or one is of the form 2^n - 1, and else nil.
// Spelling out any other takes so many divisions that the solver does worse than with the definition.
func (e *encoder) bitwiseAnd(x, mask *smt.Term) *smt.Term {
	if x.Literal() && mask.Literal() {
		return e.Number(x.Range().Lo.And(mask.Range().Lo))
	}
	if x.Literal() {
		x, mask = mask, x
	}
	if ones := mask.Range().Lo; mask.Literal() && ones.And(ones.Plus(1)).Is(0) {
		return e.Mod(x, e.Number(ones.Plus(1)))
	}
	return nil
}
