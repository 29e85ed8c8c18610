package eval

import (
	"slices"

	"github.com/tightspec/tightspec/core"
)

// ownCharacters returns, in order, the characters that t or any definition under
// it names: in a literal or, where characters are turned into codes, by a code.
func ownCharacters(t core.Term) []core.Int {
	var named Constants
	core.WalkDeep(t, func(*core.Def) bool { return true }, func(t core.Term) {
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
	converts := false
	core.WalkDeep(t, func(d *core.Def) bool { return !d.Library }, func(t core.Term) {
		args, toNat := core.Operands(t, core.OpToNat)
		_, toChar := core.Operands(t, core.OpToChar)
		call, isCall := t.(*core.Call)
		converts = converts || toChar || toNat && args[0].Type().Kind == core.KindChar ||
			isCall && testsCharacter(call.Def) && call.Def.Result.Numeric()
	})
	if !converts {
		return nil
	}
	return slices.DeleteFunc(ConstantsOf(t).Numbers, func(n core.Int) bool {
		return !core.ValidChar(n) || n.Cmp(core.IntOf('\t')) < 0
	})
}
