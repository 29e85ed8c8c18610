package parse

import "slices"

// This file parses the forms that bind names.

// binders parses names and bracketed groups. It passes over instance binders.
func (p *parser) binders() []Binder {
	var out []Binder
	for p.inside() {
		switch {
		case p.tok.kind == tokenName:
			out = append(out, Binder{At: p.at(), Name: p.name()})
		case p.accept("("):
			out = append(out, p.group(")")...)
		case p.accept("{"):
			out = append(out, p.group("}")...)
		case p.accept("⦃"):
			out = append(out, p.group("⦄")...)
		case p.accept("["):
			if !p.skipTo("[", "]") {
				p.unexpected("`]`")
			}
		default:
			return out
		}
		if len(out) > MaxDepth {
			Fail(p.at().Pos(), "more names are bound here than the limit of %d", MaxDepth)
		}
	}
	return out
}

// group parses names, their type and their default, then the bracket shut, if any.
func (p *parser) group(shut string) []Binder {
	out := []Binder{{At: p.at(), Name: p.name()}}
	for p.tok.kind == tokenName && p.inside() {
		out = append(out, Binder{At: p.at(), Name: p.name()})
	}
	var typ, value Expr
	if p.accept(":") {
		typ = p.expr(0)
	}
	if p.accept(":=") {
		value = p.expr(0)
	}
	if shut == ")" && p.is(",") {
		Fail(p.at().Pos(), "got `,`, want `)`: parameters are written (a b : Int) (c : Nat)")
	} else if shut != "" {
		p.expect(shut)
	}
	for i := range out {
		out[i].Type, out[i].Default, out[i].Implicit = typ, value, shut != ")" && shut != ""
	}
	return out
}

// A parameter is a binder, and the pattern that takes it apart, if any.
type parameter struct {
	Binder
	pattern Expr
}

// parameters parses the binders of a function or a quantifier, which may be patterns.
func (p *parser) parameters() []parameter {
	var out []parameter
	typed := func() bool {
		for p.next(); p.tok.kind == tokenName; {
			p.next()
			if p.is(":") {
				return true
			}
		}
		return false
	}
	for {
		var binders []Binder
		switch {
		case p.tok.kind == tokenName:
			binders = []Binder{{At: p.at(), Name: p.name()}}
		case p.is("(") && p.ahead(typed):
			p.next()
			binders = p.group(")")
		case p.is("{") && p.ahead(typed):
			p.next()
			binders = p.group("}")
		case p.is("("), p.is("⟨"), p.is("{"):
			binder, _ := p.fresh(p.at())
			out = append(out, parameter{binder, p.atom()})
		case len(out) == 0:
			p.unexpected("a name to bind")
		default:
			return p.annotated(out)
		}
		for _, b := range binders {
			p.deeper()
			out = append(out, parameter{Binder: b})
		}
	}
}

func (p *parser) annotated(params []parameter) []parameter {
	if p.accept(":") {
		typ := p.expr(0)
		for i := range params {
			if params[i].Type == nil {
				params[i].Type = typ
			}
		}
	}
	return params
}

// around returns body with the parameter's pattern matched.
func (b parameter) around(body Expr) Expr {
	if b.pattern == nil {
		return body
	}
	return &Match{b.At, []Expr{&Ident{b.At, b.Name}}, []Alt{{Patterns: []Expr{b.pattern}, Body: body}}}
}

func (p *parser) lambda() Expr {
	at := p.at()
	p.next()
	if p.is("|") {
		return p.equations(at)
	}
	params := p.parameters()
	p.expect("=>")
	f := &Fun{at, make([]Binder, len(params)), p.tail()}
	for i, param := range slices.Backward(params) {
		f.Params[i], f.Body = param.Binder, param.around(f.Body)
	}
	return f
}

// equations parses alternatives as a function that matches on its parameters.
func (p *parser) equations(at At) Expr {
	m := &Match{At: at, Alts: p.alternatives()}
	f := &Fun{At: at, Body: m}
	for range m.Alts[0].Patterns {
		binder, use := p.fresh(at)
		f.Params, m.On = append(f.Params, binder), append(m.On, use)
	}
	return f
}

var binderRelations = setOf("∈ ∉ < ≤ > ≥ ≠ ⊆")

func (p *parser) quantifier() Expr {
	at, op := p.at(), p.next().text
	params := p.parameters()
	guard := Binary{At: p.at()}
	if p.tok.kind == tokenSymbol && binderRelations[p.tok.text] {
		guard.Op = p.next().text
		guard.Right = p.expr(0)
	}
	p.expect(",")
	if op == "∃!" && len(params) > 1 {
		Fail(at.Pos(), "∃! binds one name: use a pair for two")
	}
	body, joint := p.tail(), "∧"
	if op == "∀" {
		joint = "→"
	}
	for _, param := range slices.Backward(params) {
		body = param.around(body)
		if guard.Op != "" {
			if param.Name == "_" {
				param.Binder, _ = p.fresh(param.At)
			}
			body = &Binary{at, joint, &Binary{guard.At, guard.Op, &Ident{param.At, param.Name}, guard.Right}, body}
		}
		body = &Quant{at, op, param.Binder, body}
	}
	return body
}

func quantified(op string, binders []Binder, body Expr) Expr {
	for _, b := range slices.Backward(binders) {
		body = &Quant{b.At, op, b, body}
	}
	return body
}

func (p *parser) conditional() Expr {
	at := p.at()
	p.next()
	var pattern Expr
	if p.accept("let") {
		pattern = p.expr(0)
		p.expect(":=")
	} else {
		p.evidence()
	}
	cond := p.expr(0)
	p.expect("then")
	then := p.expr(0)
	p.expect("else")
	otherwise := p.tail()
	if pattern == nil {
		return &If{at, cond, then, otherwise}
	}
	return &Match{at, []Expr{cond}, []Alt{{[]Expr{pattern}, then, false}, {[]Expr{&Ident{at, "_"}}, otherwise, true}}}
}

// evidence passes the h : with which if and match name a proof.
func (p *parser) evidence() {
	if p.tok.kind == tokenName && p.secondIs(":") {
		p.next()
		p.next()
	}
}

func (p *parser) let() Expr {
	at, restore := p.at(), p.indent(p.tok.column)
	p.next()
	l := &Let{At: at}
	if p.tok.kind == tokenName && p.tok.text == "rec" {
		p.next()
		l.Rec = true
	}
	var pattern, value Expr
	if p.tok.kind == tokenName && !p.secondIs("::") {
		l.Def = p.definition()
	} else {
		pattern = p.expr(0)
		if p.accept(":") {
			pattern = &Ascribe{at, pattern, p.expr(0)}
		}
		p.expect(":=")
		value = p.expr(0)
	}
	restore()
	if !p.accept(";") && !p.tok.first {
		p.unexpected("`;` or a new line, then the body of the let")
	}
	l.Body = p.tail()
	if pattern == nil {
		return l
	}
	if typed, ok := pattern.(*Ascribe); ok {
		value = &Ascribe{at, value, typed.Type}
	}
	return &Match{at, []Expr{value}, []Alt{{Patterns: []Expr{pattern}, Body: l.Body}}}
}

func (p *parser) match() Expr {
	m := &Match{At: p.at()}
	p.next()
	for more := true; more; more = p.accept(",") {
		p.evidence()
		m.On = append(m.On, p.expr(0))
	}
	p.expect("with")
	m.Alts = p.alternatives()
	return m
}

// alternatives parses the rows of a match. One that starts a line left of the
// first belongs to an outer match.
func (p *parser) alternatives() []Alt {
	if !p.is("|") {
		p.unexpected("`|` and a pattern")
	}
	column := p.tok.column
	if !p.tok.first {
		column = min(column, p.margin+1)
	}
	var alts []Alt
	for p.is("|") && (!p.tok.first || p.tok.column >= column) {
		shared := len(alts)
		for p.accept("|") {
			if len(alts) == MaxDepth {
				Fail(p.at().Pos(), "this match is longer than the limit of %d alternatives", MaxDepth)
			}
			var alt Alt
			for more := true; more; more = p.accept(",") {
				alt.Patterns = append(alt.Patterns, p.pattern())
			}
			alts = append(alts, alt)
		}
		p.expect("=>")
		body := p.body(column)
		for i := shared; i < len(alts); i++ {
			alts[i].Body = body
		}
	}
	return alts
}

// body parses the right side of an alternative whose bar stands in that column.
func (p *parser) body(column int32) Expr {
	defer p.indent(max(p.margin, min(column, p.tok.column-1)))()
	return p.tail()
}

func (p *parser) pattern() Expr {
	e := p.expr(0)
	if at := p.at(); p.accept("@") {
		return &Binary{at, "@", e, p.argument()}
	}
	return e
}
