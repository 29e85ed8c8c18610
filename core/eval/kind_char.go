package eval

import (
	"fmt"
	"slices"

	"github.com/tightspec/tightspec/core"
)

type charKind struct{ plainKind }

func (charKind) enumerate(s *Scope, _ *shape, size, _ int, yield func(core.Value) bool) bool {
	for c := int64('a'); c <= lastLetter(size); c++ {
		if !yield(core.IntOf(c)) {
			return false
		}
	}
	return yieldAll(s.beyondLetters(size), yield)
}

func lastLetter(size int) int64 { return int64('a' + min(max(size, 1), 26) - 1) }

// beyondLetters returns those of the formula's characters that are not among the letters of a size.
func (s *Scope) beyondLetters(size int) []core.Int {
	letters := core.Between(core.IntOf('a'), core.IntOf(lastLetter(size)))
	return slices.DeleteFunc(slices.Clone(s.chars), letters.Contains)
}

// More of a formula's own characters than this are counted, not listed.
const maxListed = 8

func (charKind) describe(s *Scope, _ []*core.Var, size int) string {
	letters := fmt.Sprintf("characters from 'a' to '%c'", lastLetter(size))
	own := s.beyondLetters(size)
	if len(own) > maxListed {
		return fmt.Sprintf("%s and the %d others that the spec names", letters, len(own))
	}
	for _, c := range own {
		letters += " and " + core.FormatValue(c, core.CharType)
	}
	return letters
}

func (charKind) note(c *Constants, _ *core.Type, v core.Value) {
	c.Chars = append(c.Chars, v.(core.Int))
}

func (charKind) draw(s *Sampler, t *shape, _ place) core.Value {
	if len(s.Chars) > 0 && s.onlyKnown {
		return pick(s, s.Chars)
	}
	if len(s.Chars) > 0 && s.oneIn(2) {
		return s.Vary(pick(s, s.Chars), t.Type)
	}
	return core.IntOf(int64(pick(s, []rune("aaaabbbccA0 zZ9.é"))))
}

func (charKind) vary(s *Sampler, t *core.Type, v core.Value) core.Value {
	return intKind{}.vary(s, t, v)
}

// readable lists characters from the most readable down.
const readable = "abcdefxzABCZ0129 .,-_(){}[]é"

func (charKind) smaller(_ *core.Type, v core.Value) []core.Value {
	var out []core.Value
	for _, r := range readable {
		if v.(core.Int).Is(int64(r)) {
			break
		}
		out = append(out, core.IntOf(int64(r)))
	}
	return out
}

func (charKind) cover(c *cover, _ *core.Type) {
	c.numbers(core.Between(core.Int{}, core.IntOf(core.FirstSurrogate-1)), maxRounds)
	c.numbers(core.Between(core.IntOf(core.LastSurrogate+1), core.IntOf(core.MaxChar)), maxRounds)
}

// ownCharacters returns, in order, the characters that t or any definition under
// it names: in a literal or, where characters are turned into codes, by a code.
func ownCharacters(t core.Term) []core.Int {
	var named Constants
	core.WalkDeep(t, core.AnyCode, func(t core.Term) {
		if lit, ok := t.(*core.Lit); ok {
			named.note(lit.Value, lit.T)
		}
	})
	for _, def := range core.Definitions([]core.Term{t}) {
		if def.Body() != nil && testsCharacter(def) {
			named.Chars = append(named.Chars, codes(def.Body())...)
		}
	}
	return sortedSet(append(named.Chars, codes(t)...))
}

// testsCharacter reports whether def is a function of one character.
func testsCharacter(def *core.Def) bool {
	return len(def.Params) == 1 && def.Params[0].T.Kind == core.KindChar
}

// codes returns the numbers in t that may stand for characters: all that could,
// if t converts between the two at all. Those below a tab are taken for counts.
func codes(t core.Term) []core.Int {
	converts := core.ContainsDeep(t, core.UserCode, func(t core.Term) bool {
		args, toNat := core.Operands(t, core.OpToNat)
		_, toChar := core.Operands(t, core.OpToChar)
		call, isCall := t.(*core.Call)
		return toChar || toNat && args[0].Type().Kind == core.KindChar ||
			isCall && testsCharacter(call.Def) && call.Def.Result.Numeric()
	})
	if !converts {
		return nil
	}
	return slices.DeleteFunc(ConstantsOf(t).Numbers, func(n core.Int) bool {
		return !core.ValidChar(n) || n.Cmp(core.IntOf('\t')) < 0
	})
}
