package parse

import (
	"fmt"
	"strconv"

	"github.com/tightspec/tightspec/core"
)

// Fail abandons the work of the nearest Catch with an error in the user's input.
func Fail(pos core.Pos, format string, args ...any) {
	panic(&core.Error{Pos: pos, Message: fmt.Sprintf(format, args...)})
}

// Catch runs work, and returns the error with which it called Fail.
func Catch(work func()) (err *core.Error) {
	defer func() {
		if r := recover(); r != nil {
			var ok bool
			err, ok = r.(*core.Error)
			if !ok {
				panic(r)
			}
		}
	}()
	work()
	return nil
}

// Expression parses a source that holds one expression.
func Expression(src Source) (e Expr, err *core.Error) {
	p := newParser(src)
	err = Catch(func() {
		e = p.expr(0)
		p.end("an operator or the end of the expression")
	})
	return e, err
}

// Signature parses a function's name, parameters and result type.
func Signature(src Source) (h Header, err *core.Error) {
	p := newParser(src)
	err = Catch(func() {
		p.accept("def")
		h = p.header()
		if h.Result == nil {
			p.unexpected("a parameter such as (x : Int), or : and the result's type")
		}
		p.end("the end of the signature")
	})
	return h, err
}

type parser struct {
	inTail bool // no bracket or keyword ends the expression being read

	src     Source
	lexer   lexer
	tok     token
	margin  int32     // an argument that starts a line must stand right of this column
	depth   int       // of nesting
	holes   *[]Binder // the · seen in the nearest parentheses
	made    int       // names made up so far
	word    *Ident    // the last argument that may have been meant as an operator
	library bool
}

func newParser(src Source) *parser {
	p := &parser{src: src, lexer: lexer{text: src.Text}, margin: -1}
	p.next()
	return p
}

func (p *parser) next() token {
	t := p.tok
	p.tok = p.lexer.next()
	return t
}

// ahead reports what look says of the coming tokens, and consumes none.
func (p *parser) ahead(look func() bool) bool {
	lexer, tok := p.lexer, p.tok
	defer func() { p.lexer, p.tok = lexer, tok }()
	return look()
}

// secondIs reports whether symbol follows the coming token.
func (p *parser) secondIs(symbol string) bool {
	return p.ahead(func() bool {
		p.next()
		return p.is(symbol)
	})
}

func (p *parser) at() At {
	pos := p.src.Origin
	switch t := p.tok; {
	case p.src.Places != nil:
		place := p.src.Places[t.offset]
		pos.Line, pos.Column = int(place.Line), int(place.Column)
	case t.line == 0:
		pos.Line, pos.Column = max(pos.Line, 1), max(pos.Column, 1)+int(t.column)
	default:
		pos.Line, pos.Column = max(pos.Line, 1)+int(t.line), 1+int(t.column)
	}
	return At(pos)
}

func (p *parser) is(symbol string) bool { return p.tok.kind == tokenSymbol && p.tok.text == symbol }

// touches reports whether symbol comes next, with no space before it.
func (p *parser) touches(symbol string) bool { return p.is(symbol) && !p.tok.spaced }

func (p *parser) accept(symbol string) bool {
	if !p.is(symbol) {
		return false
	}
	p.next()
	return true
}

func (p *parser) expect(symbol string) {
	if !p.accept(symbol) {
		p.unexpected("`" + symbol + "`")
	}
}

func (p *parser) end(want string) {
	if p.tok.kind != tokenEnd {
		p.unexpected(want)
	}
}

func (p *parser) name() string {
	if p.tok.kind != tokenName {
		p.unexpected("a name")
	}
	return p.next().text
}

func (p *parser) unexpected(want string) {
	got := "`" + p.tok.text + "`"
	switch p.tok.kind {
	case tokenBad:
		Fail(p.at().Pos(), "%s", p.tok.text)
	case tokenEnd:
		got = "the end of the text"
	case tokenString, tokenChar:
		got = strconv.Quote(p.tok.text)
	case tokenSymbol:
		if keywords[p.tok.text] {
			got = "the keyword " + got
		}
	case tokenName, tokenNumber, tokenDecimal:
	}
	Fail(p.at().Pos(), "got %s, want %s", got, want)
}

// deeper counts one more level of nesting. The caller restores p.depth.
func (p *parser) deeper() {
	p.depth++
	if p.depth > MaxDepth {
		Fail(p.at().Pos(), "this expression is nested deeper than the limit of %d levels", MaxDepth)
	}
}

// indent sets the margin, and returns a function that restores it.
func (p *parser) indent(column int32) func() {
	old := p.margin
	p.margin = column
	return func() { p.margin = old }
}

// inside reports whether the next token continues what stands at the margin.
func (p *parser) inside() bool { return !p.tok.first || p.tok.column > p.margin }

// fresh returns a binder whose name no user can write, and a use of it.
func (p *parser) fresh(at At) (Binder, Expr) {
	p.made++
	name := "x\n" + strconv.Itoa(p.made)
	return Binder{At: at, Name: name}, &Ident{at, name}
}

// Shown returns a binder's name as it is shown to the user.
func Shown(name string) string {
	if len(name) > 1 && name[1] == '\n' {
		return name[:1]
	}
	return name
}
