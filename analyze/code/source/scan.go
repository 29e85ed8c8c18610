// Package source gleans hints from code in any language, without parsing it:
// its constants, how it spells names, and whether it is a copy of other code.
// A wrong hint costs a wasted input, never a wrong verdict.
package source

import (
	"fmt"
	"regexp"
	"strings"
)

// Comments is a pattern that matches the comments of a language.
type Comments string

// The styles of comment.
const (
	Hashes  Comments = `#.*`
	Slashes Comments = `//.*|/\*(?s:.*?)\*/`
	Dashes  Comments = `--.*|/-(?s:.*?)-/`
	// Unknown matches nothing, so that no constant is missed.
	Unknown Comments = `\b\B`
)

type class int

const (
	symbol class = iota
	quoted
	number
	word
)

type token struct {
	class class
	text  string
}

// A Text is code, or prose, cut into tokens.
type Text struct{ tokens []token }

const (
	quotedPattern = `"""(?s:.*?)"""|'''(?s:.*?)'''|"(?:\\.|[^"\\\n])*"|\B'(?:\\.|[^'\\\n])*'|` + "`[^`]*`"
	numberPattern = `0[xXbBoO][0-9a-fA-F_]+n?|\d[\d_]*(?:\.\d+)?(?:[eE][-+]?\d{1,2})?n?`
	wordPattern   = `[\pL_][\pL\pN_]*`
)

// Scan cuts code into tokens, and drops its comments.
func Scan(code string, comments Comments) Text {
	const tokens = `(%s)|(%s)|(%s)|(%s)|\*\*|<<|//|\S`
	pattern := regexp.MustCompile(fmt.Sprintf(tokens, comments, quotedPattern, numberPattern, wordPattern))
	var t Text
	for _, m := range pattern.FindAllStringSubmatch(code, -1) {
		next := token{text: m[0]}
		for _, c := range []class{quoted, number, word} {
			if m[c+1] != "" {
				next.class = c
			}
		}
		if m[1] == "" {
			t.tokens = append(t.tokens, next)
		}
	}
	return t
}

var grouped = regexp.MustCompile(`\b\d{1,3}(,\d{3})+\b`)

// ScanProse is Scan for a requirement, where 5,000 may be one number.
func ScanProse(prose string) Text {
	for _, n := range grouped.FindAllString(prose, -1) {
		prose += " ; " + strings.ReplaceAll(n, ",", "")
	}
	return Scan(prose, Unknown)
}

// Fingerprint is the same for texts that differ only in layout, comments and
// the names that they give. A word is taken for such a name unless it is
// called or selected, or is a constant or a connective.
func (t Text) Fingerprint() string {
	var out strings.Builder
	names := map[string]int{}
	for i, tok := range t.tokens {
		fixed := t.at(i-1) == "." || t.at(i+1) == "(" || reserved.MatchString(tok.text)
		switch {
		case strings.HasPrefix(tok.text, `"""`), tok.text == ";":
		case tok.class == word && !fixed:
			if names[tok.text] == 0 {
				names[tok.text] = len(names) + 1
			}
			fmt.Fprintf(&out, "#%d ", names[tok.text])
		default:
			out.WriteString(tok.text + " ")
		}
	}
	return out.String()
}

var reserved = regexp.MustCompile(`^(?i:true|false|none|null|nil|and|or|not|in|is|if|while|break|continue|min|max)$`)

func (t Text) at(i int) string {
	if i < 0 || i >= len(t.tokens) {
		return ""
	}
	return t.tokens[i].text
}

// UsesBigInt reports whether JavaScript code has literals such as 1n, and
// whether it calls BigInt.
func (t Text) UsesBigInt() (literals, converts bool) {
	for _, tok := range t.tokens {
		literals = literals || tok.class == number && strings.HasSuffix(tok.text, "n")
		converts = converts || tok.text == "BigInt"
	}
	return literals, converts
}
