package core

import (
	"slices"
	"strings"

	"github.com/samber/lo"
)

// The printer's difficulty is that Lean infers what a term leaves out: 1 - 2 is 0
// or -1 by its surroundings, a comparison is a Prop unless a Bool is wanted, and
// a cast written around a sum is pushed to its leaves. So each term is printed
// in a mode that says what its place tells of its type, and is ascribed only
// when neither the place nor the term itself tells. Package lean/print has the
// printer for certificates, and says why that is another one.

// Format returns t as source that means t, both in the spec language and in
// Lean, where a term of t's type is expected.
func Format(t Term) string {
	p := newPrinter(t)
	if t.Type().Kind == KindBool {
		return p.term(t, asProp).text
	}
	return p.term(t, typed).text
}

// A mode is what a place says of the type of the term that stands there.
type mode int

const (
	untyped mode = iota // nothing
	typed               // it can be inferred
	// promoted is typed, in arithmetic that has an Int leaf, so casts go unwritten.
	promoted
	asProp
	asBool
)

// A phrase is printed source, with its precedence.
type phrase struct {
	text   string
	level  int
	greedy bool // it ends in a quantifier, which would swallow what follows
}

func atom(text string) phrase { return phrase{text: text, level: LevelAtom} }

// at returns the text for a place that needs a precedence, and has more after it.
func (s phrase) at(level int) string {
	if s.level < level || s.greedy {
		return "(" + s.text + ")"
	}
	return s.text
}

func ascribed(s phrase, t *Type) phrase { return atom("(" + s.text + " : " + t.String() + ")") }

func applied(head string, args ...phrase) phrase {
	if len(args) == 0 {
		return atom(head)
	}
	for _, arg := range args {
		head += " " + arg.at(LevelAtom)
	}
	return phrase{text: head, level: LevelApply}
}

func listed(open string, items []phrase, shut string) phrase {
	texts := lo.Map(items, func(item phrase, _ int) string { return item.text })
	return atom(open + strings.Join(texts, ", ") + shut)
}

// evident reports whether t, printed as typed, shows its type by itself.
func evident(t Term) bool {
	switch t := t.(type) {
	case *Var, *Field, *Apply, *Call, *Quant:
		return true
	case *Lit:
		return t.T.kind().traits().evident || t.T.Is(StringData) || t.T.Is(UnitData)
	case *Prim:
		if leaves := t.leaves(); leaves != nil {
			return slices.ContainsFunc(leaves, evident)
		}
		return t.Op != OpDefault
	case *Construct:
		if t.T.Is(ProdData) {
			return evident(t.Args[0]) && evident(t.Args[1])
		}
		return t.T.Is(StringData) || transparent(t) && evident(t.Args[0])
	case *If:
		return evident(t.Then)
	case *Let:
		return evident(t.Body)
	case *Match, *Lambda:
	}
	return false
}

// transparent reports whether the type of t follows from that of its first argument.
func transparent(t *Construct) bool {
	return len(t.Args) > 0 && (t.T.Is(ListData) || t.T.Is(OptionData) || t.T.Is(ArrayData))
}

func (p *printer) term(t Term, m mode) phrase {
	if m == untyped && evident(t) && !like[*Call](t, nil) {
		m = typed
	}
	if IsProp(t) && m != asProp && m != asBool {
		return applied("decide", p.decided(t, asProp))
	}
	switch t := t.(type) {
	case *Var:
		return atom(p.names[t])
	case *Lit:
		text, level := formatValue(t.Value, t.T)
		return typedBy(m, t.T, phrase{text: text, level: level})
	case *Prim:
		return p.prim(t, m)
	case *Construct:
		return p.construct(t, m)
	case *Field:
		return p.dotted(t.Of, t.Selector())
	case *Match:
		return p.match(t, m)
	case *If:
		cond, then := p.decided(t.Cond, asProp), p.term(t.Then, m.branch())
		if m == untyped {
			m = typed
		}
		return phrase{text: "if " + cond.at(1) + " then " + then.at(1) + " else " + p.term(t.Else, m.branch()).text}
	case *Let:
		value := p.term(t.Value, untyped)
		names, leave := p.bind([]*Var{t.Var}, t.Body)
		defer leave()
		if t.Var.T.Kind == KindBool && Contains[*Match](t.Value, nil) { // Lean would learn the type too late for an if
			names[0] += " : Bool"
		}
		return phrase{text: "let " + names[0] + " := " + value.text + "; " + p.term(t.Body, m.branch()).text}
	case *Lambda:
		if m == untyped {
			return p.lambda(t, true, untyped)
		}
		return p.lambda(t, false, expecting(t.Body.Type()))
	case *Apply:
		args := make([]phrase, len(t.Args))
		for i, arg := range t.Args {
			args[i] = p.decided(arg, expecting(arg.Type()))
		}
		return applied(p.term(t.Fn, untyped).at(LevelAtom), args...)
	case *Call:
		return p.call(t, m)
	case *Quant:
		return p.quantifier(t)
	}
	panic("core: unknown term")
}

// branch returns the mode of a result of an if, a let or a match that has mode m.
func (m mode) branch() mode {
	if m == promoted {
		return typed
	}
	return m
}

// expecting returns the mode of a place that is declared to have type t.
func expecting(t *Type) mode {
	if t.Kind == KindBool {
		return asBool
	}
	return typed
}

// typedBy ascribes s, which does not show its type t, unless m tells it.
func typedBy(m mode, t *Type, s phrase) phrase {
	if m == untyped {
		return ascribed(s, t)
	}
	return s
}

// decided prints t in a place where Lean must be able to compute it.
func (p *printer) decided(t Term, m mode) phrase {
	defer func(old bool) { p.deciding = old }(p.deciding)
	p.deciding = true
	return p.term(t, m)
}

func (p *printer) dotted(receiver Term, name string, args ...phrase) phrase {
	return applied(p.term(receiver, untyped).at(LevelAtom)+"."+name, args...)
}

func (p *printer) lambda(t *Lambda, annotate bool, body mode) phrase {
	names, leave := p.bind(t.Params, t.Body)
	defer leave()
	for i, param := range t.Params {
		if annotate {
			names[i] = ascribed(atom(names[i]), param.T).text
		}
	}
	return phrase{text: "fun " + strings.Join(names, " ") + " => " + p.decided(t.Body, body).text}
}

func (p *printer) match(t *Match, m mode) phrase {
	on := t.On.Type()
	if on.Is(StringData) { // Lean has no pattern for it
		return p.term(&Let{t.Cases[0].Vars[0], &Field{Of: t.On}, t.Cases[0].Body}, m)
	}
	switch {
	case m == untyped:
		return ascribed(p.match(t, expecting(t.Type())), t.Type())
	case m == asProp && p.deciding: // Lean cannot decide a match that gives a Prop
		return ascribed(p.match(t, asBool), BoolType)
	}
	text := "match " + p.term(t.On, untyped).at(1) + " with"
	for i, c := range t.Cases {
		names, leave := p.bind(c.Vars, c.Body)
		inner := p.term
		if m == asBool {
			inner = p.decided
		}
		body := inner(c.Body, m.branch())
		leave()
		if i+1 < len(t.Cases) && (body.greedy || body.level == LevelOpen) && Contains[*Match](c.Body, nil) {
			body.text = body.at(1)
		}
		text += " | " + pattern(on, i, names) + " => " + body.text
	}
	return phrase{text: text}
}

// pattern is Pattern, in the forms that people write for tuples, structures and options.
func pattern(t *Type, ctor int, names []string) string {
	switch {
	case t.Is(ProdData), t.Is(UnitData):
		return "(" + strings.Join(names, ", ") + ")"
	case t.Is(OptionData):
		return strings.TrimPrefix(Pattern(t, ctor, names), ".")
	case t.Kind == KindData && t.Data.Structure:
		return "⟨" + strings.Join(names, ", ") + "⟩"
	}
	return Pattern(t, ctor, names)
}

func constructorName(t *Type, ctor int) string {
	if t.Is(OptionData) {
		return t.Ctors()[ctor].Name
	}
	return "." + Quote(t.Ctors()[ctor].Name)
}

func (p *printer) construct(t *Construct, m mode) phrase {
	if m != untyped {
		m = typed
	}
	switch {
	case t.T.Is(StringData):
		return applied("String.ofList", p.term(t.Args[0], typed))
	case t.T.Is(ArrayData):
		if items, rest := p.elements(t.Args[0], m); rest == nil && len(items) > 0 {
			return listed("#[", items, "]")
		} else if rest == nil {
			return typedBy(m, t.T, atom("#[]"))
		}
		return p.dotted(t.Args[0], "toArray")
	case t.T.Is(ListData) && t.Ctor == Cons:
		items, rest := p.elements(t, m)
		if rest == nil {
			return listed("[", items, "]")
		}
		text := ""
		for _, item := range items {
			text += item.at(LevelCons+1) + " :: "
		}
		return phrase{text: text + p.term(rest, typed).at(LevelCons), level: LevelCons}
	case t.T.Is(ListData):
		return typedBy(m, t.T, atom("[]"))
	case t.T.Is(ProdData), t.T.Is(UnitData):
		return listed("(", p.components(t, m), ")")
	case transparent(t):
		return applied("some", p.term(t.Args[0], m))
	}
	if name, ok := t.T.builder(); ok {
		return typedBy(m, t.T, applied(name, p.term(t.Args[0], typed)))
	}
	args := make([]phrase, len(t.Args))
	for i, arg := range t.Args {
		args[i] = p.term(arg, typed)
		if t.T.Data.Structure {
			args[i].text = Quote(t.T.Ctors()[0].Fields[i].Name) + " := " + args[i].at(1)
		}
	}
	if t.T.Data.Structure {
		return typedBy(m, t.T, listed("{ ", args, " }"))
	}
	return typedBy(m, t.T, applied(constructorName(t.T, t.Ctor), args...))
}

// elements prints the known front of a list, and returns the rest unless that is empty.
func (p *printer) elements(list Term, m mode) (items []phrase, rest Term) {
	front, rest := Front(list)
	for _, item := range front {
		items, m = append(items, p.term(item, m)), typed
	}
	return items, rest
}

func (p *printer) components(tuple *Construct, m mode) []phrase {
	var items []phrase
	for i, arg := range tuple.Args {
		if rest, ok := arg.(*Construct); ok && i == 1 && rest.T.Is(ProdData) {
			return append(items, p.components(rest, m)...)
		}
		items = append(items, p.term(arg, m))
	}
	return items
}
