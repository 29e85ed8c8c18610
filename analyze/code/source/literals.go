package source

import (
	"go/constant"
	gotoken "go/token"
	"go/types"
	"math/big"
	"regexp"
	"strconv"
	"strings"
	"unicode/utf16"
	"unicode/utf8"

	"github.com/tightspec/tightspec/core"
)

// A Literal is a number or a string that a text holds.
type Literal struct {
	Number core.Int
	String string
	Quoted bool // it is a string
}

var identifier = regexp.MustCompile(`^[\pL_][\pL\pN_ -]*$`)

const (
	longestString = 200
	longestNumber = 400 // bits
)

// Literals returns the constants as they are written, in order. A minus sign
// belongs to the number unless it subtracts.
func (t Text) Literals() []Literal {
	var out []Literal
	for i, tok := range t.tokens {
		if tok.class == quoted && len(tok.text) <= longestString {
			out = append(out, Literal{String: unquote(tok.text), Quoted: true})
		} else if r, ok := rational(tok); ok && r.IsInt() {
			n := core.IntOfBig(r.Num())
			if t.at(i-1) == "-" && !t.endsOperand(i-2) {
				n = n.Neg()
			}
			out = append(out, Literal{Number: n})
		}
	}
	return out
}

// Floats returns the nearest float to each number in the text.
func (t Text) Floats() []core.Float {
	var out []core.Float
	for _, tok := range t.tokens {
		if r, ok := rational(tok); ok {
			x, _ := r.Float64()
			out = append(out, core.FloatOf(x))
		}
	}
	return out
}

func (t Text) endsOperand(i int) bool {
	if i < 0 {
		return false
	}
	switch tok := t.tokens[i]; tok.text {
	case ")", "]":
		return true
	case "return", "case", "if", "then", "else", "and", "or":
		return false
	default:
		return tok.class != symbol
	}
}

func rational(tok token) (*big.Rat, bool) {
	if tok.class != number || len(tok.text) > longestNumber/4 {
		return nil, false
	}
	return new(big.Rat).SetString(strings.ReplaceAll(strings.TrimSuffix(tok.text, "n"), "_", ""))
}

// Derived returns numbers that the text holds in disguise: the values of
// arithmetic on constants, 49.99 as cents, and digits inside strings.
func (t Text) Derived() []core.Int {
	var out []core.Int
	named := map[string]core.Int{}
	for i, tok := range t.tokens {
		if r, ok := rational(tok); ok && strings.Contains(tok.text, ".") {
			cents := new(big.Int).Mul(r.Num(), big.NewInt(100))
			units := new(big.Int).Quo(r.Num(), r.Denom())
			out = append(out, core.IntOfBig(cents.Quo(cents, r.Denom())), core.IntOfBig(units))
		} else if ok && (t.at(i-1) == "$" || t.at(i-1) == "€" || t.at(i-1) == "£") {
			out = append(out, core.IntOfBig(r.Num()).Mul(core.IntOf(100)))
		} else if tok.class == quoted {
			for _, inner := range Scan(unquote(tok.text), Unknown).tokens {
				if r, ok := rational(inner); ok && r.IsInt() {
					out = append(out, core.IntOfBig(r.Num()))
				}
			}
		}
		values := t.arithmetic(i, named)
		if len(values) > 0 && t.at(i-1) == "=" {
			if name := t.assigned(i - 1); name != "" {
				named[name] = values[len(values)-1]
			}
		}
		out = append(out, values...)
	}
	return out
}

var (
	wordRun   = regexp.MustCompile(`[\pL\pN_]{2,}`)
	inPattern = regexp.MustCompile(`^([/^|][/$|)]|\(\|)$`) // the symbols on both sides of a word
)

// Fragments returns strings that the text holds in disguise: the words inside
// its strings and its regular expressions, and runs of character codes.
func (t Text) Fragments() (out []string) {
	for i, tok := range t.tokens {
		if tok.class == quoted && len(tok.text) <= longestString && !strings.Contains(tok.text, " ") {
			out = append(out, wordRun.FindAllString(unquote(tok.text), -1)...)
		} else if tok.class == word && inPattern.MatchString(t.at(i-1)+t.at(i+1)) {
			out = append(out, tok.text)
		}
	}
	var codes []rune
	for _, l := range t.Literals() {
		if code, _ := l.Number.Small(); ' ' <= code && code <= '~' {
			codes = append(codes, rune(code))
		}
	}
	if len(codes) > 1 {
		out = append(out, string(codes))
	}
	return out
}

// assigned returns the name that the = at i gives a value, as in `a = 1`,
// `a := 1` and `a : Int := 1`.
func (t Text) assigned(i int) string {
	i--
	if t.at(i) == ":" {
		i--
	}
	if t.at(i-1) == ":" {
		i -= 2
	}
	if i < 0 || t.tokens[i].class != word {
		return ""
	}
	return t.at(i)
}

const longestExpression = 24

// arithmetic returns the value of each constant expression that starts at token i.
func (t Text) arithmetic(i int, named map[string]core.Int) []core.Int {
	var out []core.Int
	var parts []string
	operand := func(at int) (core.Int, bool) {
		if at >= len(t.tokens) {
			return core.Int{}, false
		}
		if r, ok := rational(t.tokens[at]); ok && r.IsInt() {
			return core.IntOfBig(r.Num()), true
		}
		n, ok := named[t.at(at)]
		return n, ok
	}
	for at := i; at < min(i+longestExpression, len(t.tokens)); at++ {
		text := t.at(at)
		if n, ok := operand(at); ok {
			raised := t.at(at+1) == "**" || t.at(at+1) == "^"
			if e, ok := operand(at + 2); ok && raised && e.Sign() >= 0 && e.BitLen() < 9 {
				n, _ = n.Pow(e)
				at += 2
			}
			text = "(" + n.String() + ")"
		} else if text == "//" {
			text = "/"
		} else if text != "<<" && !strings.Contains("+-*/()", text) {
			break
		}
		parts = append(parts, text)
		if !strings.HasSuffix(text, ")") {
			continue
		}
		v, err := types.Eval(gotoken.NewFileSet(), nil, gotoken.NoPos, strings.Join(parts, " "))
		if err != nil || v.Value == nil {
			continue
		}
		n, integer := new(big.Int).SetString(v.Value.ExactString(), 10)
		if integer && constant.BitLen(v.Value) <= longestNumber {
			out = append(out, core.IntOfBig(n))
		}
	}
	return out
}

var (
	bracedEscape = regexp.MustCompile(`\\u\{([0-9a-fA-F]{1,6})\}`)
	pairEscape   = regexp.MustCompile(`(?i)\\ud[89ab][0-9a-f]{2}\\ud[c-f][0-9a-f]{2}`)
)

// unquote returns what a string literal stands for, in most languages.
func unquote(literal string) string {
	quote := literal[0]
	literal = literal[1 : len(literal)-1]
	if len(literal) >= 4 && strings.HasPrefix(literal, strings.Repeat(string(quote), 2)) {
		literal = literal[2 : len(literal)-2]
	}
	literal = bracedEscape.ReplaceAllStringFunc(literal, func(e string) string {
		code, _ := strconv.ParseInt(e[3:len(e)-1], 16, 32)
		return string(rune(code))
	})
	literal = pairEscape.ReplaceAllStringFunc(literal, func(e string) string {
		high, _ := strconv.ParseInt(e[2:6], 16, 32)
		low, _ := strconv.ParseInt(e[8:], 16, 32)
		return string(utf16.DecodeRune(rune(high), rune(low)))
	})
	var out []rune
	for literal != "" {
		r, _, rest, err := strconv.UnquoteChar(literal, quote)
		if err != nil {
			var size int
			r, size = utf8.DecodeRuneInString(literal)
			rest = literal[size:]
		}
		out, literal = append(out, r), rest
	}
	return string(out)
}
