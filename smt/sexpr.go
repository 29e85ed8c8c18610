package smt

import (
	"math/big"
	"strings"

	"github.com/tightspec/tightspec/core"
)

// An sexpr is an atom, a string without its quotes, or a list.
type sexpr struct {
	atom string
	list []sexpr
}

const maxNesting = 1000

// readAll returns the whole expressions at the start of text.
func readAll(text string) []sexpr {
	stack := [][]sexpr{nil}
	push := func(e sexpr) { stack[len(stack)-1] = append(stack[len(stack)-1], e) }
	for text = strings.TrimSpace(text); text != "" && len(stack) <= maxNesting; text = strings.TrimSpace(text) {
		switch c := text[0]; c {
		case '(':
			stack, text = append(stack, []sexpr{}), text[1:]
		case ')':
			if len(stack) == 1 {
				return stack[0]
			}
			list := stack[len(stack)-1]
			stack, text = stack[:len(stack)-1], text[1:]
			push(sexpr{list: list})
		case ';':
			_, text, _ = strings.Cut(text, "\n")
		case '"', '|':
			atom, rest, closed := strings.Cut(text[1:], text[:1])
			if !closed {
				return stack[0]
			}
			text = rest
			push(sexpr{atom: atom})
		default:
			end := strings.IndexAny(text, "() \t\r\n\";")
			if end < 0 {
				end = len(text)
			}
			push(sexpr{atom: text[:end]})
			text = text[end:]
		}
	}
	return stack[0]
}

// tagged returns x if e is (tag x).
func (e sexpr) tagged(tag string) (sexpr, bool) {
	if len(e.list) == 2 && e.list[0].atom == tag {
		return e.list[1], true
	}
	return sexpr{}, false
}

// value reads a literal of the sort, or returns nil.
func (e sexpr) value(s Sort) core.Value {
	if s == Float {
		return e.float()
	}
	if s == Bool {
		if e.atom == "true" || e.atom == "false" {
			return core.Bool(e.atom == "true")
		}
		return nil
	}
	digits, negative := e.tagged("-")
	if !negative {
		digits = e
	}
	n, ok := new(big.Int).SetString(digits.atom, 10)
	if !ok {
		return nil
	}
	if negative {
		n.Neg(n)
	}
	return core.IntOfBig(n)
}
