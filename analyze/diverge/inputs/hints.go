package inputs

import (
	"math/big"
	"slices"

	"github.com/samber/lo"

	"github.com/tightspec/tightspec/analyze/code/source"
	"github.com/tightspec/tightspec/core"
	"github.com/tightspec/tightspec/core/eval"
)

// Hints are the constants around which inputs are made.
type Hints struct {
	// Numbers are those that are written or computed somewhere, with 0 and 1,
	// earlier texts first.
	Numbers []core.Int

	related []core.Int // negations, and arithmetic on neighbours
	strings []string
	floats  []core.Float
	chars   []core.Int
	phrases [][]source.Literal // each text's literals, in order
	others  []*core.Lit
}

// HintsOf collects the constants of terms and of texts.
func HintsOf(terms []core.Term, texts []source.Text) *Hints {
	h := &Hints{Numbers: []core.Int{{}, core.IntOf(1)}, strings: []string{"", "a"}}
	for _, t := range terms {
		constants := eval.ConstantsOf(t)
		h.chars, h.others = append(h.chars, constants.Chars...), append(h.others, constants.Others...)
		h.Numbers = append(h.Numbers, constants.Numbers...)
		texts = append([]source.Text{source.Scan(core.Format(t), source.Dashes)}, texts...)
	}
	for _, text := range texts {
		literals := text.Literals()
		if len(literals) > 0 {
			h.phrases = append(h.phrases, literals)
		}
		var numbers []core.Int
		for _, l := range literals {
			if l.Quoted {
				h.strings = append(h.strings, l.String)
			} else {
				numbers = append(numbers, l.Number)
			}
		}
		h.Numbers = slices.Concat(h.Numbers, numbers, text.Derived())
		h.strings = append(h.strings, text.Fragments()...)
		h.floats = append(h.floats, text.Floats()...)
		h.relate(numbers)
		h.unpack(numbers)
	}
	for _, s := range h.strings {
		if runes := []rune(s); len(runes) <= 12 {
			for _, r := range runes {
				h.chars = append(h.chars, core.IntOf(int64(r)))
			}
		}
	}
	for _, n := range h.Numbers {
		h.related = append(h.related, n.Neg())
		if core.ValidChar(n) && n.BitLen() > 5 {
			h.chars = append(h.chars, n)
		}
	}
	h.chars = append(h.chars, core.IntOf('b'))
	h.Numbers = lo.UniqBy(h.Numbers, core.Int.String)
	h.related = lo.UniqBy(h.related, core.Int.String)
	h.chars = lo.UniqBy(h.chars, core.Int.String)
	h.strings = lo.Uniq(h.strings)
	h.floats = lo.UniqBy(h.floats, core.Float.String)
	return h
}

// relate notes where an input would have to be for arithmetic with a nearby
// constant to reach another, as in x + 7 == 500, 3 * x + 1 == 22 or x * x == 49.
func (h *Hints) relate(numbers []core.Int) {
	const reach = 3
	for i, c := range numbers {
		h.related = append(h.related, core.IntOfBig(new(big.Int).Sqrt(c.Abs().Big())))
		near := slices.Concat(numbers[max(i-reach, 0):i], numbers[i+1:min(i+reach, len(numbers))])
		for _, a := range near {
			for _, shifted := range []core.Int{c, c.Sub(a), c.Add(a)} {
				h.related = append(h.related, shifted)
				for _, b := range near {
					if q, r := shifted.DivMod(b); r.Sign() == 0 {
						h.related = append(h.related, q)
					}
				}
			}
			if product := c.Mul(a); product.BitLen() <= 24 {
				h.related = append(h.related, product)
			}
			if c.Sign() > 0 && a.Sign() > 0 {
				h.related = append(h.related, core.IntOfBig(new(big.Int).Xor(c.Big(), a.Big())))
			}
		}
	}
}

// unpack adds phrases for constants that may stand for several numbers at once:
// a sum with the difference after it, and digits that are packed, as a date's are.
func (h *Hints) unpack(numbers []core.Int) {
	var phrase []source.Literal
	for i, c := range numbers {
		if c.BitLen() < 10 {
			continue
		}
		if i+1 < len(numbers) {
			if half, odd := c.Add(numbers[i+1]).DivMod(core.IntOf(2)); odd.Sign() == 0 {
				phrase = append(phrase, source.Literal{Number: half}, source.Literal{Number: c.Sub(half)})
			}
		}
		unfit := func(n core.Int) bool { return n.BitLen() < 3 || n.Cmp(c) >= 0 }
		radices := slices.DeleteFunc(slices.Clone(numbers[max(i-4, 0):i]), unfit)
		for _, radix := range radices {
			var digit core.Int
			digit, c = c.DivMod(radix)
			phrase = append(phrase, source.Literal{Number: digit})
		}
		if len(radices) > 0 {
			phrase = append(phrase, source.Literal{Number: c})
		}
	}
	if phrase != nil {
		h.phrases = append(h.phrases, phrase[:min(len(phrase), maxPhrase)])
	}
}
