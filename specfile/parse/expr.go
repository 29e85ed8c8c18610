package parse

import (
	"math/big"
	"slices"
	"strconv"
	"strings"

	"github.com/tightspec/tightspec/core"
)

// An operator has a precedence, and the least precedence of each operand.
type operator struct{ level, left, right int }

func leftward(level int) operator  { return operator{level, level, level + 1} }
func rightward(level int) operator { return operator{level, level + 1, level} }

const (
	levelPipe     = 10
	levelNot      = 40
	levelRelation = 50
	levelNegate   = 75
	levelMax      = 1024
)

var relation = operator{levelRelation, levelRelation + 1, levelRelation + 1}

var operators = map[string]operator{
	"<|": {levelPipe, 0, levelPipe}, "$": {levelPipe, 0, levelPipe},
	"|>": leftward(levelPipe), "|>.": leftward(levelPipe),
	"↔": {20, 21, 21}, "<|>": rightward(20), "→": rightward(25), "∨": rightward(30), "||": leftward(30),
	"^^": leftward(33), "∧": rightward(35), "&&": leftward(35), "×": rightward(35),
	"=": relation, "≠": relation, "<": relation, "≤": relation, ">": relation, "≥": relation, "∈": relation,
	"∉": relation, "⊆": relation, "∣": relation, "<+": relation, "<+:": relation, "<:+": relation,
	"<:+:": relation, "~": relation, "matches": relation, "==": relation, "!=": relation,
	">>=": leftward(55), "|||": leftward(55), "^^^": leftward(58), "&&&": leftward(60),
	"+": leftward(65), "-": leftward(65), "++": leftward(65), "::": rightward(67),
	"*": leftward(70), "/": leftward(70), "%": leftward(70), "<<<": leftward(75), ">>>": leftward(75),
	"^": rightward(80), "∘": rightward(90), "<$>": rightward(100),
}

var refused = map[string]string{
	"do":    "`do` blocks are not supported: use match, a fold or a recursive definition",
	"by":    "tactic proofs are not supported in an expression",
	"sorry": "`sorry` is not allowed: a spec must say what it means",
	"|":     "got `|`, want an expression; an absolute value is written x.natAbs",
	"@":     "`@` is not supported: leave type arguments out",
}

var words = map[string]string{
	"and": "∧ or &&", "or": "∨ or ||", "implies": "→ or ->", "iff": "↔ or <->", "mod": "%", "div": "/",
}

// RefuseWord fails if id is what another language has for an operator.
func RefuseWord(id *Ident) {
	if want := words[id.Name]; want != "" {
		Fail(id.Pos(), "got `%s`, want %s", id.Name, want)
	}
}

// expr parses an expression whose operators have at least that precedence.
func (p *parser) expr(least int) Expr { return p.climb(least, p.inTail && least > 0) }

// tail parses the last part of an if, a let, a match, a fun or a quantifier.
// The right side of → is one too.
func (p *parser) tail() Expr { return p.climb(0, true) }

func (p *parser) climb(least int, inTail bool) Expr {
	defer func(outer bool) { p.inTail = outer }(p.inTail)
	p.inTail = inTail
	defer func(depth int) { p.depth = depth }(p.depth)
	p.deeper()
	left, level := p.operand(least)
	for {
		op, ok := operators[p.tok.text]
		if !ok || p.tok.kind != tokenSymbol || op.level < least {
			return left
		}
		// Lean cannot go on from a && b to ∧ c. A tail therefore ends there, and ∧
		// takes the whole if or the like. Anywhere else the two spellings mix.
		if level < op.left && inTail && op.left != op.right {
			return left
		}
		if level < op.left && op.left == op.right {
			if p.word != nil {
				RefuseWord(p.word)
			}
			Fail(p.at().Pos(), "`%s` does not chain: add parentheses, or write a < b ∧ b < c for a < b < c", p.tok.text)
		}
		p.deeper()
		level = op.level
		if p.is("→") { // Lean gives an arrow the precedence of an if
			level = levelMax
		}
		left = p.infix(left, op)
	}
}

func (p *parser) infix(left Expr, op operator) Expr {
	at := p.at()
	switch symbol := p.next().text; symbol {
	case "|>.":
		return p.arguments(p.postfix(p.projection(left)))
	case "→":
		return &Binary{at, symbol, left, p.climb(op.right, true)}
	case "|>":
		return applied(p.expr(op.right), left)
	case "<|", "$":
		return applied(left, p.expr(op.right))
	case "matches":
		m := &Match{At: at, On: []Expr{left}}
		for more := true; more; more = p.inside() && !p.tok.first && p.accept("|") {
			m.Alts = append(m.Alts, Alt{Patterns: []Expr{p.expr(op.right)}, Body: &Ident{at, "Bool.true"}})
		}
		m.Alts = append(m.Alts, Alt{[]Expr{&Ident{at, "_"}}, &Ident{at, "Bool.false"}, true})
		return m
	default:
		return &Binary{at, symbol, left, p.expr(op.right)}
	}
}

func applied(fn Expr, args ...Expr) Expr {
	if app, ok := fn.(*App); ok {
		return &App{app.At, app.Fn, slices.Concat(app.Args, args), app.Named}
	}
	return &App{At: At(fn.Pos()), Fn: fn, Args: args}
}

func (p *parser) operand(least int) (e Expr, level int) {
	at := p.at()
	if p.tok.kind == tokenSymbol {
		switch p.tok.text {
		case "-":
			p.next()
			return &Unary{at, "-", p.expr(levelNegate)}, levelNegate
		case "if", "bif":
			return p.conditional(), levelMax
		case "let", "have":
			return p.let(), levelMax
		case "match":
			return p.match(), levelMax
		case "∀", "∃", "∃!":
			return p.quantifier(), levelMax
		case "(":
			// After a tighter operator, as in a = (n : Int) → p, it is an ascription.
			if least <= operators["→"].level && p.ahead(p.namedArrow) {
				binders := p.binders()
				p.expect("→")
				return quantified("∀", binders, p.expr(operators["→"].right)), levelMax
			}
		}
	}
	return p.arguments(p.argument()), levelMax
}

// namedArrow reports whether (name : T) → comes next.
func (p *parser) namedArrow() bool {
	p.next()
	if p.tok.kind != tokenName {
		return false
	}
	for p.tok.kind == tokenName {
		p.next()
	}
	return p.accept(":") && p.skipTo("(", ")") && p.is("→")
}

// skipTo passes the bracket that closes one already passed.
func (p *parser) skipTo(open, shut string) bool {
	for depth := 1; depth > 0; p.next() {
		switch {
		case p.tok.kind == tokenEnd, depth > MaxDepth:
			return false
		case p.is(open), open == "[" && p.is("#["):
			depth++
		case p.is(shut):
			depth--
		}
	}
	return true
}

var argumentStarts = setOf("( [ #[ { ⟨ · . .. ↑ ¬ ! fun do by sorry")

func (p *parser) arguments(fn Expr) Expr {
	var app App
	for p.inside() && p.tok.kind != tokenEnd && (p.tok.kind != tokenSymbol || argumentStarts[p.tok.text]) {
		if p.library && p.tok.kind == tokenName && p.tok.text == "requires" {
			break
		}
		if len(app.Args)+len(app.Named) == MaxDepth {
			Fail(p.at().Pos(), "this call has more arguments than the limit of %d", MaxDepth)
		}
		if !p.tok.spaced && p.is("(") {
			Fail(p.at().Pos(), "got `(` with no space before it: a call is written f x y, not f(x, y)")
		}
		namesArgument := func() bool {
			p.next()
			return p.next().kind == tokenName && p.is(":=")
		}
		if at := p.at(); p.is("(") && p.ahead(namesArgument) {
			p.next()
			name := p.name()
			p.next()
			app.Named = append(app.Named, Assign{at, name, p.section(func() Expr { return p.expr(0) })})
			p.expect(")")
		} else {
			arg := p.argument()
			if id, ok := arg.(*Ident); ok && words[id.Name] != "" {
				p.word = id
			}
			app.Args = append(app.Args, arg)
		}
	}
	if len(app.Args)+len(app.Named) == 0 {
		return fn
	}
	return &App{At(fn.Pos()), fn, app.Args, app.Named}
}

func (p *parser) argument() Expr {
	defer func(depth int) { p.depth = depth }(p.depth)
	switch at := p.at(); {
	case p.accept("¬"), p.accept("!"):
		return &Unary{at, "¬", p.expr(levelNot)}
	case p.accept("↑"):
		p.deeper()
		return &Unary{at, "↑", p.argument()}
	case p.is("fun"):
		return p.lambda()
	}
	return p.postfix(p.atom())
}

func (p *parser) postfix(e Expr) Expr {
	for {
		switch at := p.at(); {
		case p.touches("."):
			p.next()
			e = p.projection(e)
		case p.touches("["):
			p.next()
			index := &Index{At: at, Of: e, Index: p.expr(0)}
			if p.is(":") || p.is("...") {
				Fail(p.at().Pos(), "slices are not supported: use take, drop or extract")
			}
			p.expect("]")
			if p.touches("!") || p.touches("?") {
				index.Mark = p.next().text
			} else if p.accept("'") && (!p.accept("(") || !p.skipTo("(", ")")) {
				p.name()
			}
			e = index
		default:
			return e
		}
		p.deeper()
	}
}

// projection parses the names after a dot.
func (p *parser) projection(of Expr) Expr {
	at := p.at()
	if p.tok.spaced || p.tok.kind != tokenName && p.tok.kind != tokenNumber && !keywords[p.tok.text] {
		p.unexpected("a field or a function's name after the dot")
	}
	return Project(of, at, strings.Split(p.next().text, "."))
}

// Project returns of.names, where the first name stands at at.
func Project(of Expr, at At, names []string) Expr {
	for _, name := range names {
		of = &Proj{at, of, name}
		at.Column += len([]rune(name)) + 1
	}
	return of
}

func (p *parser) atom() Expr {
	at := p.at()
	switch p.tok.kind {
	case tokenName:
		if p.tok.text == "s!" {
			Fail(at.Pos(), "string interpolation is not supported: use ++ and toString")
		}
		return &Ident{at, p.next().text}
	case tokenDecimal:
		digits := strings.ReplaceAll(p.next().text, "_", "")
		x, _ := strconv.ParseFloat(digits, 64) // out of range it is infinite, as in Lean
		return &Decimal{at, core.FloatOf(x)}
	case tokenNumber:
		n, _ := new(big.Int).SetString(p.next().text, 10)
		return &Number{at, core.IntOfBig(n)}
	case tokenString, tokenChar:
		t := p.next()
		return &Text{at, t.text, t.kind == tokenChar}
	case tokenSymbol:
		if why := refused[p.tok.text]; why != "" {
			Fail(at.Pos(), "%s", why)
		}
	case tokenEnd, tokenBad:
	}
	defer p.indent(-1)()
	switch {
	case p.accept("("):
		return p.parenthesised(at)
	case p.accept("["):
		return &List{at, p.commas("]"), false}
	case p.accept("#["):
		return &List{at, p.commas("]"), true}
	case p.accept("⟨"):
		return &Anonymous{at, p.commas("⟩")}
	case p.accept("{"):
		return p.structure(at)
	case p.accept(".."):
		return &Ident{at, ".."}
	case p.accept("."):
		if !p.tok.spaced && (p.tok.kind == tokenName || keywords[p.tok.text]) {
			return &Dot{at, p.next().text}
		}
		return p.hole(at)
	case p.accept("·"):
		return p.hole(at)
	}
	p.unexpected("an expression")
	return nil
}

func (p *parser) hole(at At) Expr {
	if p.holes == nil {
		Fail(at.Pos(), "`·` must stand inside parentheses, as in (· + 1)")
	}
	binder, use := p.fresh(at)
	*p.holes = append(*p.holes, binder)
	return use
}

// section parses something in parentheses, and makes a function of each · in it.
func (p *parser) section(parse func() Expr) Expr {
	var holes []Binder
	defer func(outer *[]Binder) { p.holes = outer }(p.holes)
	p.holes = &holes
	e := parse()
	if len(holes) == 0 {
		return e
	}
	return &Fun{holes[0].At, holes, e}
}

func (p *parser) parenthesised(at At) Expr {
	if p.accept(")") {
		return &Ident{at, "Unit.unit"}
	}
	e := p.section(func() Expr { return p.tuple(at) })
	if p.accept(":") {
		e = &Ascribe{at, e, p.expr(0)}
	}
	p.expect(")")
	return e
}

func (p *parser) tuple(at At) Expr {
	defer func(depth int) { p.depth = depth }(p.depth)
	first := p.expr(0)
	if !p.accept(",") {
		return first
	}
	p.deeper()
	return &App{At: at, Fn: &Ident{at, "Prod.mk"}, Args: []Expr{first, p.tuple(p.at())}}
}

func (p *parser) commas(shut string) []Expr {
	var elems []Expr
	for !p.accept(shut) {
		if len(elems) == MaxElements {
			Fail(p.at().Pos(), "this literal is longer than the limit of %d elements", MaxElements)
		}
		elems = append(elems, p.expr(0))
		if !p.is(shut) && !p.accept(",") {
			p.unexpected("`,` or `" + shut + "`")
		}
	}
	return elems
}

func (p *parser) structure(at At) Expr {
	s := &Struct{At: at}
	field := func() bool { return p.next().kind == tokenName && (p.is(":=") || p.is(",") || p.is("}")) }
	if !p.is("}") && !p.is("..") && !p.ahead(field) {
		s.Base = p.expr(0)
		if !p.accept("with") {
			p.unexpected("`:=` or `with`; braces hold a structure, and sets and subtypes are not supported")
		}
	}
	p.fields(s)
	s.Rest = p.accept("..")
	var e Expr = s
	if p.accept(":") {
		e = &Ascribe{at, s, p.expr(0)}
	}
	p.expect("}")
	return e
}

// fields parses assignments that commas or lines set apart.
func (p *parser) fields(s *Struct) {
	defer p.indent(p.tok.column)()
	for p.tok.kind == tokenName {
		a := Assign{At: p.at(), Name: p.name()}
		a.Value = &Ident{a.At, a.Name}
		if p.accept(":=") {
			a.Value = p.expr(0)
		}
		s.Fields = append(s.Fields, a)
		p.accept(",")
	}
}
