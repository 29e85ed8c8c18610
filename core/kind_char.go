package core

import (
	"fmt"
	"unicode"
)

// CharType is the type of characters. Their values are their codes, as Ints.
var CharType = &Type{Kind: KindChar}

// The code points that are characters are 0 to MaxChar, less the surrogates.
const (
	FirstSurrogate = 0xD800
	LastSurrogate  = 0xDFFF
	MaxChar        = 0x10FFFF
)

// ValidChar reports whether n is the code of a character.
func ValidChar(n Int) bool {
	c, ok := n.Small()
	return ok && 0 <= c && c <= MaxChar && (c < FirstSurrogate || c > LastSurrogate)
}

type charKind struct{}

func (charKind) traits() traits {
	return traits{primitive: CharType, ordered: true, evident: true, integers: Between(Int{}, IntOf(MaxChar))}
}

func (charKind) admits(_ *Type, v Value) bool {
	n, ok := v.(Int)
	return ok && ValidChar(n)
}

func (charKind) defaultOf(*defaulter, *Type) (Value, int) { return IntOf('A'), 1 }

func (charKind) formatType(*Type) (string, int) { return "Char", precAtom }

func (charKind) formatValue(_ *Type, v Value) (string, int) {
	return "'" + escape(v.(Int), '\'') + "'", LevelAtom
}

// escape returns a character as it stands between quotes. Lean has no escape
// beyond four hex digits, so a higher character stands as it is.
func escape(code Int, quote rune) string {
	n, _ := code.Small()
	switch r := rune(n); {
	case r == quote || r == '\\':
		return `\` + string(r)
	case r == '\n':
		return `\n`
	case r == '\t':
		return `\t`
	case unicode.IsPrint(r) || r > 0xFFFF:
		return string(r)
	case r < 0x100:
		return fmt.Sprintf(`\x%02x`, r)
	default:
		return fmt.Sprintf(`\u%04x`, r)
	}
}
