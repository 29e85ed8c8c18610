package parse

import (
	"slices"
	"strings"

	"github.com/tightspec/tightspec/core"
)

// Declarations parses a source of definitions. It goes on after an error, at
// the next declaration. Only a library may hold theorems and attributes of ours.
func Declarations(src Source, library bool) (decls []Decl, errs []*core.Error) {
	f := &file{parser: newParser(src)}
	f.library = library
	for f.tok.kind != tokenEnd {
		start := f.tok
		if err := Catch(f.command); err != nil {
			errs = append(errs, err)
			f.margin, f.depth, f.holes = -1, 0, nil
			if f.tok == start {
				f.next()
			}
			f.skipDeclaration()
		}
	}
	return f.decls, errs
}

// A file is a parser, and the namespaces that are open.
type file struct {
	*parser
	decls  []Decl
	scopes []scope
	scope
}

type scope struct {
	prefix string
	opened []string
}

var commands = setOf(`def abbrev structure inductive theorem lemma example instance class axiom opaque mutual
	namespace section end open import variable private protected partial unsafe noncomputable set_option @[`)

func (p *parser) atCommand() bool {
	return p.tok.kind == tokenEnd || p.tok.kind == tokenSymbol && commands[p.tok.text]
}

func (p *parser) skipDeclaration() {
	for p.tok.kind != tokenEnd && (!p.tok.first || !p.atCommand()) {
		p.next()
	}
}

func (f *file) command() {
	attribute := ""
	if f.accept("@[") {
		if f.library {
			attribute = f.tok.text
		}
		f.skipTo("[", "]")
	}
	for f.accept("private") || f.accept("protected") || f.accept("noncomputable") {
		continue
	}
	switch at := f.at(); {
	case f.accept("def"), f.accept("abbrev"):
		d := f.definition()
		d.Attribute = attribute
		f.trailers(d)
		f.declare(d)
	case f.library && f.accept("theorem"):
		d := &Def{Header: f.header(), Theorem: true}
		d.Body, d.Result = d.Result, &Ident{at, "Prop"}
		f.expect(":=")
		f.skipDeclaration()
		f.declare(d)
	case f.library && (f.accept("import") || f.accept("set_option") || f.accept("open")):
		f.skipDeclaration()
	case f.accept("structure"):
		f.declare(f.record())
	case f.accept("inductive"):
		f.declare(f.inductive())
	case f.is("namespace"), f.is("section"), f.is("end"), f.is("open"):
		f.namespace()
	case f.is("instance") && f.ahead(f.decidable), f.is("deriving"):
		f.next()
		f.accept("instance")
		f.skipDeclaration()
	case f.is("partial"), f.is("unsafe"):
		Fail(at.Pos(), "a `%s` definition is not allowed: every definition must be shown to terminate", f.next().text)
	case f.atCommand() && f.tok.kind != tokenEnd:
		Fail(at.Pos(), "`%s` is not supported in definitions: want def, abbrev, structure or inductive", f.tok.text)
	default:
		f.unexpected("def, abbrev, structure or inductive")
	}
}

// decidable reports whether the instance ahead is one that cannot change a meaning.
func (p *parser) decidable() bool {
	p.next()
	p.binders()
	return p.accept(":") && strings.HasPrefix(p.tok.text, "Decidable")
}

func (f *file) namespace() {
	at, keyword := f.at(), f.next().text
	var names []string
	for f.tok.kind == tokenName && !f.tok.first {
		names = append(names, f.name())
	}
	switch {
	case keyword == "open":
		f.opened = slices.Concat(f.opened, names)
	case keyword == "end" && len(f.scopes) == 0:
		Fail(at.Pos(), "this `end` closes no namespace")
	case keyword == "end":
		f.scope, f.scopes = f.scopes[len(f.scopes)-1], f.scopes[:len(f.scopes)-1]
	case keyword == "section":
		f.scopes = append(f.scopes, f.scope)
	case len(names) != 1:
		Fail(at.Pos(), "want one name after `namespace`")
	default:
		f.scopes = append(f.scopes, f.scope)
		f.prefix += names[0] + "."
	}
}

func (f *file) declare(d Decl) {
	if !f.atCommand() {
		f.unexpected("the next declaration")
	}
	h := d.Head()
	h.Name = f.prefix + h.Name
	for name := h.Name; strings.Contains(name, "."); {
		name = name[:strings.LastIndex(name, ".")]
		h.Open = append(h.Open, name)
	}
	h.Open = append(h.Open, f.opened...)
	f.decls = append(f.decls, d)
}

func (p *parser) header() Header {
	h := Header{At: p.at(), Name: p.name()}
	h.Params = p.binders()
	if p.accept(":") {
		h.Result = p.expr(0)
	}
	return h
}

// definition parses what follows def or let.
func (p *parser) definition() *Def {
	d := &Def{Header: p.header()}
	switch at := p.at(); {
	case p.is("|"):
		d.Body = p.equations(d.At)
	case p.accept("where"):
		s := &Struct{At: at}
		p.fields(s)
		d.Body = s
	case p.library && p.atCommand():
	default:
		if slip, ok := d.Result.(*Binary); ok && slip.Op == "=" && !p.is(":=") {
			Fail(slip.Pos(), "got `=`, want `:=`")
		}
		p.expect(":=")
		d.Body = p.expr(0)
	}
	p.termination(d)
	return d
}

func (p *parser) termination(d *Def) {
	outer := p.tok.first && p.tok.column < p.margin
	if !outer && p.accept("termination_by") {
		if p.tok.kind == tokenName && p.tok.text == "structural" {
			p.next()
		}
		if p.ahead(func() bool {
			for p.tok.kind == tokenName {
				p.next()
			}
			return p.is("=>")
		}) {
			d.Renamed = p.binders()
			p.next()
		}
		d.Measure = p.expr(0)
	}
	if column := p.tok.column; !outer && p.accept("decreasing_by") {
		goesOn := func() bool { return !p.atCommand() && !p.is("where") && (p.tok.column > column || p.margin < 0) }
		for p.tok.kind != tokenEnd && (!p.tok.first || goesOn()) {
			p.next()
		}
	}
}

// trailers parses what may follow a definition at the top level.
func (p *parser) trailers(d *Def) {
	if p.library && p.tok.kind == tokenName && p.tok.text == "requires" {
		p.next()
		d.Needs = p.expr(0)
	}
	if !p.accept("where") {
		return
	}
	defer func(depth int) { p.depth = depth }(p.depth)
	body := &d.Body
	var helpers []*Let
	for more := true; more; more = p.tok.kind == tokenName {
		restore := p.indent(p.tok.column)
		if !p.tok.first {
			p.margin = 0
		}
		l := &Let{At: p.at(), Def: p.definition(), Rec: true, Body: *body}
		for _, earlier := range helpers {
			earlier.Later = append(earlier.Later, l.Def.Name)
		}
		*body, body, helpers = l, &l.Body, append(helpers, l)
		p.deeper()
		restore()
	}
}

func (p *parser) record() *Data {
	d := &Data{Header: p.header(), Structure: true}
	if p.is("extends") {
		Fail(p.at().Pos(), "`extends` is not supported: list the fields, or hold the other structure in one")
	}
	ctor := Header{At: d.At, Name: "mk"}
	if p.accept("where") || p.accept(":=") {
		if p.tok.kind == tokenName && p.secondIs("::") {
			ctor.Name = p.name()
			p.next()
		}
		defer p.indent(p.tok.column)()
		for p.tok.kind == tokenName || p.is("(") {
			if p.accept("(") {
				ctor.Params = append(ctor.Params, p.group(")")...)
			} else {
				ctor.Params = append(ctor.Params, p.group("")...)
			}
		}
	}
	d.Ctors = []Header{ctor}
	p.deriving()
	return d
}

func (p *parser) inductive() *Data {
	d := &Data{Header: p.header()}
	if !p.accept("where") {
		p.accept(":=")
	}
	for p.accept("|") {
		if p.tok.kind == tokenSymbol && keywords[p.tok.text] {
			p.tok.kind = tokenName
		}
		d.Ctors = append(d.Ctors, p.header())
	}
	p.deriving()
	return d
}

func (p *parser) deriving() {
	if p.is("deriving") && !p.secondIs("instance") {
		p.next()
		for more := true; more; more = p.accept(",") {
			p.name()
		}
	}
}
