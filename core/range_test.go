package core_test

import (
	"math/big"
	"math/rand/v2"
	"testing"

	"github.com/tightspec/tightspec/core"
)

func TestIntAgreesWithBigAcrossTheWordSize(t *testing.T) {
	var edges []*big.Int
	for _, bits := range []uint{0, 1, 31, 32, 61, 62, 63, 64, 70} {
		for offset := int64(-1); offset <= 1; offset++ {
			n := new(big.Int).Add(new(big.Int).Lsh(big.NewInt(1), bits), big.NewInt(offset))
			edges = append(edges, n, new(big.Int).Neg(n))
		}
	}
	for _, x := range edges {
		for _, y := range edges {
			a, b := core.IntOfBig(x), core.IntOfBig(y)
			quotient, remainder := new(big.Int), new(big.Int).Set(x)
			if y.Sign() != 0 {
				quotient.DivMod(x, y, remainder)
			}
			q, r := a.DivMod(b)
			for i, pair := range []struct {
				got  core.Int
				want *big.Int
			}{{a.Add(b), new(big.Int).Add(x, y)}, {a.Sub(b), new(big.Int).Sub(x, y)}, {a.Mul(b), new(big.Int).Mul(x, y)}, {q, quotient}, {r, remainder}} {
				if pair.got.String() != pair.want.String() || pair.got.Cmp(core.IntOfBig(pair.want)) != 0 {
					t.Errorf("operation %d on %v and %v: got %v, want %v", i, x, y, pair.got, pair.want)
				}
			}
		}
	}
}

func TestRangesHoldEveryResult(t *testing.T) {
	random := rand.New(rand.NewPCG(3, 4))
	draw := func() (core.Int, core.Range) {
		n := random.Int64N(13) - 6
		return core.IntOf(n), core.Range{Lo: core.IntOf(n - random.Int64N(4)), Hi: core.IntOf(n + random.Int64N(4)), HasLo: random.IntN(3) > 0, HasHi: random.IntN(3) > 0}
	}
	for range 50_000 {
		x, r := draw()
		y, s := draw()
		quotient, remainder := x.DivMod(y)
		clamped := x
		if x.Sign() < 0 {
			clamped = core.Int{}
		}
		for i, c := range []struct {
			value core.Int
			in    core.Range
		}{{x.Add(y), r.Add(s)}, {x.Mul(y), r.Mul(s)}, {quotient, r.Div(s)}, {remainder, r.Mod(s)}, {x.Neg(), r.Neg()}, {clamped, r.Clamp()}, {y, r.Join(s)}} {
			if !c.in.Contains(c.value) {
				t.Fatalf("operation %d on %v in %+v and %v in %+v: %v is outside %+v", i, x, r, y, s, c.value, c.in)
			}
		}
	}
}
