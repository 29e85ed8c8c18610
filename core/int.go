package core

import (
	"cmp"
	"math/big"
	"math/bits"
	"strconv"
)

// An Int is an unbounded integer, and the value of a Nat or a Char. The zero
// Int is 0. Compare with Cmp.
type Int struct {
	small int64
	large *big.Int // set exactly when the magnitude is smallLimit or more
}

// Two small values can be added without overflow.
const smallLimit = 1 << 62

// IntOf returns n as an Int.
func IntOf(n int64) Int {
	if n >= smallLimit || n <= -smallLimit {
		return Int{large: big.NewInt(n)}
	}
	return Int{small: n}
}

// IntOfBig returns n, which must not change afterwards, as an Int.
func IntOfBig(n *big.Int) Int {
	if n.IsInt64() {
		return IntOf(n.Int64())
	}
	return Int{large: n}
}

// Big returns a as a big.Int, which must not be changed.
func (a Int) Big() *big.Int {
	if a.large != nil {
		return a.large
	}
	return big.NewInt(a.small)
}

// Small returns a, if its magnitude is under 2^62.
func (a Int) Small() (int64, bool) { return a.small, a.large == nil }

// Is reports whether a equals n.
func (a Int) Is(n int64) bool { return a.Cmp(IntOf(n)) == 0 }

// BitLen returns the length of a's magnitude in bits.
func (a Int) BitLen() int {
	if a.large != nil {
		return a.large.BitLen()
	}
	return bits.Len64(uint64(max(a.small, -a.small)))
}

// Cmp returns -1, 0 or 1 as a is less than, equal to or greater than b.
func (a Int) Cmp(b Int) int {
	if a.large == nil && b.large == nil {
		return cmp.Compare(a.small, b.small)
	}
	return a.Big().Cmp(b.Big())
}

// Sign returns -1, 0 or 1.
func (a Int) Sign() int { return a.Cmp(Int{}) }

// Neg returns -a.
func (a Int) Neg() Int { return Int{}.Sub(a) }

// Abs returns the magnitude of a.
func (a Int) Abs() Int {
	if a.Sign() < 0 {
		return a.Neg()
	}
	return a
}

// Plus returns a + n.
func (a Int) Plus(n int64) Int { return a.Add(IntOf(n)) }

// Add returns a + b.
func (a Int) Add(b Int) Int {
	if a.large == nil && b.large == nil {
		return IntOf(a.small + b.small)
	}
	return IntOfBig(new(big.Int).Add(a.Big(), b.Big()))
}

// Sub returns a - b.
func (a Int) Sub(b Int) Int {
	if a.large == nil && b.large == nil {
		return IntOf(a.small - b.small)
	}
	return IntOfBig(new(big.Int).Sub(a.Big(), b.Big()))
}

// Mul returns a * b.
func (a Int) Mul(b Int) Int {
	if a.large == nil && b.large == nil && a.BitLen()+b.BitLen() < 63 {
		return IntOf(a.small * b.small)
	}
	return IntOfBig(new(big.Int).Mul(a.Big(), b.Big()))
}

// And returns the bitwise and of a and b.
func (a Int) And(b Int) Int {
	if a.large == nil && b.large == nil {
		return IntOf(a.small & b.small)
	}
	return IntOfBig(new(big.Int).And(a.Big(), b.Big()))
}

// DivMod returns Lean's a / b and a % b: the remainder is never negative, except
// that dividing by zero gives 0 and leaves a.
func (a Int) DivMod(b Int) (quotient, remainder Int) {
	switch {
	case b.Sign() == 0:
		return Int{}, a
	case a.large == nil && b.large == nil:
		r := a.small % b.small
		if r < 0 {
			r += max(b.small, -b.small)
		}
		return IntOf((a.small - r) / b.small), IntOf(r)
	}
	q, r := new(big.Int).DivMod(a.Big(), b.Big(), new(big.Int))
	return IntOfBig(q), IntOfBig(r)
}

// MaxBits is the size beyond which products and powers are not computed.
const MaxBits = 1 << 16

// Pow returns a ^ n for n ≥ 0, unless that would exceed MaxBits.
func (a Int) Pow(n Int) (Int, bool) {
	if e, ok := n.Small(); a.BitLen() > 1 && (!ok || e > MaxBits/int64(a.BitLen()-1)) {
		return Int{}, false
	}
	return IntOfBig(new(big.Int).Exp(a.Big(), n.Big(), nil)), true
}

func (a Int) String() string {
	if a.large != nil {
		return a.large.String()
	}
	return strconv.FormatInt(a.small, 10)
}
