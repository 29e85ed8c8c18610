package parse

import (
	"fmt"
	"math/big"
	"regexp"
	"strconv"
	"strings"
	"unicode"
	"unicode/utf8"

	"golang.org/x/text/unicode/norm"

	"github.com/tightspec/tightspec/core"
)

// The limits on source text.
const (
	MaxDepth    = 1000  // of nested expressions, each operator of a chain counting as one
	MaxDigits   = 1000  // in a numeral
	MaxElements = 10000 // in a list, array or string literal
)

// A Source is text and where it stands in a file.
type Source struct {
	Text   string
	Origin core.Pos // of the first character
	// Places has the place of each byte of Text and of its end. It is nil when
	// the file holds Text as it is.
	Places []Place
}

// A Place is a line and a column.
type Place struct{ Line, Column int32 }

type tokenKind int

const (
	tokenEnd tokenKind = iota
	tokenName
	tokenSymbol // keywords too
	tokenNumber
	tokenDecimal
	tokenString
	tokenChar
	tokenBad // text is the complaint, made only if the parser gets here
)

type token struct {
	kind   tokenKind
	text   string // a symbol's usual spelling, a name, or a literal's value
	offset int32
	line   int32 // from 0, in the source text
	column int32 // likewise; indentation is judged by it
	spaced bool  // white space comes before it
	first  bool  // on its line
}

var keywords = setOf(`fun if then else let have match with matches by do at from show def abbrev structure inductive
	theorem lemma example instance class axiom opaque mutual namespace section end open import variable deriving where
	termination_by decreasing_by private protected partial unsafe noncomputable extends bif sorry set_option`)

var symbols = setOf(`<:+: <+: <:+ <|> |>. &&& ||| ^^^ <<< >>> <$> >>= ...
	== != := => :: ++ <+ <| |> ^^ && || #[ @[ .. ∃!
	( ) [ ] { } ⟨ ⟩ ⦃ ⦄ , ; : . | + - * / % ^ = < > ≤ ≥ ≠ ∧ ∨ ¬ → ↔ ∀ ∃ ∈ ∉ ⊆ ∣ ∘ × ↑ · ~ ! ? $ @ ←`)

const longestSymbol = len("∈\u0338")

var spellings = map[string]string{
	"forall": "∀", "exists": "∃", "exists!": "∃!", "in": "∈", "->": "→", "<->": "↔", `/\`: "∧", `\/`: "∨",
	"<=": "≤", ">=": "≥", "λ": "fun", "↦": "=>", "−": "-", "⬝": "·",
	"=\u0338": "≠", "∈\u0338": "∉", // as an editor that decomposes characters saves them
}

var lookalikes = map[rune]string{
	'“': `"`, '”': `"`, '‘': "'", '’': "'", '–': "-", '—': "-", '⇒': "→", '⟹': "→", '⟶': "→", '⇔': "↔", '⟺': "↔",
	'÷': "/", '&': "&& or ∧", '≦': "≤", '⩽': "≤", '≧': "≥", '⩾': "≥", '#': "-- before a comment",
}

func setOf(words string) map[string]bool {
	set := map[string]bool{}
	for word := range strings.FieldsSeq(words) {
		set[word] = true
	}
	return set
}

func nameStart(r rune) bool {
	return r == '_' || unicode.IsLetter(r) && r != 'λ' && r != 'Π' && r != 'Σ'
}

func namePart(r rune) bool {
	return nameStart(r) || r == '\'' || r == '!' || r == '?' || unicode.IsNumber(r) && r != '²' && r != '³' ||
		unicode.IsMark(r)
}

func digit(r rune) bool { return '0' <= r && r <= '9' }

// invisible reports whether r is white space, or takes no room.
func invisible(r rune) bool {
	return unicode.IsSpace(r) || r == '\uFEFF' || r == '\u200B' || r == '\u2060'
}

type lexer struct {
	text         string
	offset       int
	line, column int32
	last         token
}

func (l *lexer) rest() string { return l.text[l.offset:] }

func (l *lexer) advance(bytes int) {
	for _, r := range l.text[l.offset : l.offset+bytes] {
		l.column++
		if r == '\n' {
			l.line, l.column = l.line+1, 0
		}
	}
	l.offset += bytes
}

func span(s string, in func(rune) bool) int { return len(s) - len(strings.TrimLeftFunc(s, in)) }

// skip passes white space and comments. It stops at a comment that has no end.
func (l *lexer) skip() {
	for {
		l.advance(span(l.rest(), invisible))
		switch rest := l.rest(); {
		case strings.HasPrefix(rest, "--"):
			l.advance(span(rest, func(r rune) bool { return r != '\n' }))
		case strings.HasPrefix(rest, "/-") && commentLength(rest) > 0:
			l.advance(commentLength(rest))
		default:
			return
		}
	}
}

func commentLength(s string) int {
	for i, depth := 0, 0; i+1 < len(s); i++ {
		switch s[i : i+2] {
		case "/-":
			depth, i = depth+1, i+1
		case "-/":
			depth, i = depth-1, i+1
			if depth == 0 {
				return i + 1
			}
		}
	}
	return 0
}

func (l *lexer) next() token {
	start, line, column := l.offset, l.line, l.column
	l.skip()
	t := token{offset: int32(l.offset), line: l.line, column: l.column,
		spaced: l.offset > start || start == 0, first: l.line > line || start == 0}
	if l.offset == len(l.text) {
		t.offset, t.line, t.column = int32(start), line, column
		return t
	}
	var size int
	t.kind, t.text, size = l.scan(t.spaced)
	l.advance(size)
	l.last = t
	return t
}

func (l *lexer) scan(spaced bool) (kind tokenKind, text string, size int) {
	rest := l.rest()
	r, width := utf8.DecodeRuneInString(rest)
	after := func(symbol string) bool { return !spaced && l.last.kind == tokenSymbol && l.last.text == symbol }
	switch {
	case strings.HasPrefix(rest, "/-"):
		return tokenBad, "this comment has no closing -/", len(rest)
	case nameStart(r) || r == '«':
		return scanName(rest)
	case digit(r) && (after(".") || after("|>.")):
		size = span(rest, digit)
		return tokenNumber, rest[:size], size
	case digit(r):
		return scanNumber(rest)
	case r == '\'' && after("]"):
		return tokenSymbol, "'", 1
	case r == '"' || r == '\'':
		return scanQuoted(rest)
	}
	for size = min(longestSymbol, len(rest)); size > 0; size-- {
		if s := rest[:size]; symbols[s] {
			return tokenSymbol, s, size
		} else if usual := spellings[s]; usual != "" {
			return tokenSymbol, usual, size
		}
	}
	if want := lookalikes[r]; want != "" {
		return tokenBad, fmt.Sprintf("got the character %q, want %s", r, want), width
	}
	return tokenBad, fmt.Sprintf("the character %q is not part of the spec language", r), width
}

func scanName(s string) (kind tokenKind, name string, size int) {
	for parts := 1; ; {
		if quoted, ok := strings.CutPrefix(s[size:], "«"); ok {
			part, _, closed := strings.Cut(quoted, "»")
			if !closed || part == "" || strings.ContainsAny(part, ".\n") {
				return tokenBad, "want a name without dots between « and »", size + len("«")
			}
			name, size = name+part, size+len(part)+len("«»")
		} else {
			n := span(s[size:], namePart)
			// Lean reads x!=y as x! = y. ASCII operators always work here.
			if n > 1 && s[size+n-1] == '!' && strings.HasPrefix(s[size+n:], "=") {
				n--
			}
			name, size = name+s[size:size+n], size+n
		}
		r, _ := utf8.DecodeRuneInString(s[min(size+1, len(s)):])
		if !strings.HasPrefix(s[size:], ".") || !nameStart(r) && r != '«' {
			break
		}
		name, size, parts = name+".", size+1, parts+1
		if parts > MaxDepth {
			return tokenBad, fmt.Sprintf("this name has more parts than the limit of %d", MaxDepth), size
		}
	}
	if usual := spellings[s[:size]]; usual != "" {
		return tokenSymbol, usual, size
	} else if keywords[s[:size]] {
		return tokenSymbol, name, size
	}
	return tokenName, norm.NFC.String(name), size
}

var decimal = regexp.MustCompile(`^\d[\d_]*(\.\d[\d_]*([eE][+-]?\d+)?|[eE][+-]?\d+)`)

func scanNumber(s string) (kind tokenKind, text string, size int) {
	text = decimal.FindString(s)
	adjoins := func(r rune) bool { return r < utf8.RuneSelf && (unicode.IsLetter(r) || digit(r) || r == '_') }
	size = len(text) + span(s[len(text):], adjoins)
	if size > MaxDigits {
		return tokenBad, fmt.Sprintf("this numeral is longer than the limit of %d digits", MaxDigits), size
	}
	base := 10
	if size > 2 && s[0] == '0' && strings.ContainsRune("xXbBoO", rune(s[1])) {
		base = 0
	}
	n, ok := new(big.Int).SetString(strings.ReplaceAll(s[:size], "_", ""), base)
	if size == len(text) {
		return tokenDecimal, text, size
	} else if !ok {
		return tokenBad, fmt.Sprintf("got %s, want a numeral; a product needs its *", s[:size]), size
	}
	return tokenNumber, n.String(), size
}

var escapes = map[byte]rune{'n': '\n', 't': '\t', 'r': '\r', '\\': '\\', '"': '"', '\'': '\''}

func scanQuoted(s string) (kind tokenKind, text string, size int) {
	var value []rune
	for size = 1; size < len(s) && s[size] != s[0]; {
		r, width := utf8.DecodeRuneInString(s[size:])
		if r == '\\' {
			r, width = scanEscape(s[size:])
			if width == 0 {
				return tokenBad, `unknown escape: want \n, \t, \r, \\, \", \', \xHH or \uHHHH`, size
			}
		}
		value, size = append(value, r), size+width
		if s[0] == '\'' {
			break
		}
	}
	switch closed := size < len(s) && s[size] == s[0]; {
	case s[0] == '\'' && (!closed || len(value) != 1):
		return tokenBad, `want one character between single quotes; a string takes double quotes`, 1
	case s[0] == '\'':
		return tokenChar, string(value), size + 1
	case !closed:
		return tokenBad, "this string has no closing quote", size
	case len(value) > MaxElements:
		return tokenBad, fmt.Sprintf("this string is longer than the limit of %d characters", MaxElements), size + 1
	}
	return tokenString, string(value), size + 1
}

func scanEscape(s string) (r rune, size int) {
	if len(s) < 2 {
		return 0, 0
	}
	if r, ok := escapes[s[1]]; ok {
		return r, 2
	}
	size = map[byte]int{'x': 4, 'u': 6}[s[1]]
	if size == 0 || size > len(s) {
		return 0, 0
	}
	code, err := strconv.ParseUint(s[2:size], 16, 16)
	if err != nil || !utf8.ValidRune(rune(code)) {
		return 0, 0
	}
	return rune(code), size
}
