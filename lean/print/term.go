package print

import "github.com/tightspec/tightspec/core"

// levelClosed is the least precedence of a term that does not swallow what follows it.
const levelClosed = core.LevelOpen + 1

// A place is what the text around a term asks of it.
type place struct {
	prop  bool // a Bool stands here as a Prop, and so does a function's Bool result
	known bool // Lean knows the type without looking at the term
	level int  // the least precedence that needs no parentheses
}

func (at place) inner(level int) place { return place{at.prop, at.known, level} }

func propAt(level int) place { return place{true, true, level} }

// Prop returns a formula as a proposition.
func (p *Printer) Prop(t core.Term) string { return p.at(t, propAt(core.LevelOpen)) }

// Value returns t as an argument, for a place whose type is known.
func (p *Printer) Value(t core.Term) string {
	return p.at(t, place{known: true, level: core.LevelAtom})
}

func (p *Printer) at(t core.Term, at place) string {
	text, level := p.converted(plain(t), at)
	if level < at.level {
		return "(" + text + ")"
	}
	return text
}

// converted prints t, and turns it from a Bool to a Prop or back where its place needs that.
func (p *Printer) converted(t core.Term, at place) (string, int) {
	if _, ok := t.(*core.Lambda); !ok && at.prop && t.Type().Kind == core.KindFunc {
		params := core.VarsOf("x", t.Type().Params())
		t = core.Fun(params, core.App(t, core.Terms(params)...))
	}
	switch {
	case t.Type().Kind != core.KindBool:
	case at.prop && isBool(t):
		return p.operand(t, core.LevelCompare+1, false) + " = true", core.LevelCompare
	case !at.prop && core.IsProp(t):
		return p.decided(t)
	}
	return p.term(t, at)
}

// isBool reports whether a formula is a Bool by itself. A literal or a choice is neither that nor a Prop.
func isBool(t core.Term) bool {
	_, literal := t.(*core.Lit)
	return !literal && !isChoice(t) && !core.IsProp(t)
}

func isChoice(t core.Term) bool {
	switch t.(type) {
	case *core.If, *core.Match, *core.Let:
		return true
	default:
		return false
	}
}

// plain returns t without the outer forms that only get in a prover's way: a
// second name for a variable, and a match that has one case.
func plain(t core.Term) core.Term {
	if let, ok := t.(*core.Let); ok {
		if _, alias := let.Value.(*core.Var); alias {
			return plain(let.Inlined())
		}
	}
	m, ok := t.(*core.Match)
	if !ok || len(m.Cases) > 1 || m.On.Type().Recursive() {
		return t
	}
	whole := &core.Var{Name: "whole", T: m.On.Type()}
	var fields []core.Term
	for i := range m.Cases[0].Vars {
		fields = append(fields, &core.Field{Of: whole, Index: i})
	}
	body := core.Replace(m.Cases[0].Body, m.Cases[0].Vars, fields)
	if _, path := m.On.(*core.Field); path {
		return plain(core.Replace(body, []*core.Var{whole}, []core.Term{m.On}))
	}
	return plain(&core.Let{Var: whole, Value: m.On, Body: body})
}

func (p *Printer) term(t core.Term, at place) (text string, level int) {
	switch t := t.(type) {
	case *core.Var:
		return p.variable(t), core.LevelAtom
	case *core.Lit:
		return p.literal(t, at)
	case *core.Prim:
		return p.prim(t, at)
	case *core.Construct:
		return p.construct(t, at)
	case *core.Field:
		return p.receiver(t.Of) + "." + t.Selector(), core.LevelAtom
	case *core.If, *core.Match, *core.Let:
		inline := func(branch core.Term, at place) string { return " " + p.at(branch, at) }
		return p.choice(t, at, inline, " "), core.LevelOpen
	case *core.Lambda:
		return p.lambda(t, at)
	case *core.Apply:
		return p.applied(p.receiver(t.Fn), t.Args)
	case *core.Call:
		return p.call(t, at)
	case *core.Quant:
		return p.quantifier(t), core.LevelOpen
	}
	panic("emit: unknown term")
}

// receiver prints a term before a dot or a bracket, where it must give its own type.
func (p *Printer) receiver(t core.Term) string { return p.at(t, place{level: core.LevelAtom}) }

func (p *Printer) applied(head string, args []core.Term) (string, int) {
	if len(args) == 0 {
		return head, core.LevelAtom
	}
	for _, arg := range args {
		head += " " + p.Value(arg)
	}
	return head, core.LevelApply
}

// ascribed adds the type to text unless its place gives it.
func (p *Printer) ascribed(text string, level int, t *core.Type, at place) (string, int) {
	if at.known {
		return text, level
	}
	return "(" + text + " : " + p.typeName(t) + ")", core.LevelAtom
}

// choice prints an if, a match or a let. branch prints each part that gives the
// result, with the space before it; gap goes before `else` and each case.
func (p *Printer) choice(t core.Term, at place, branch func(core.Term, place) string, gap string) string {
	if let, ok := t.(*core.Let); ok {
		value := p.at(let.Value, place{known: true, level: levelClosed})
		names, release := p.Bind([]*core.Var{let.Var}, let.Body)
		defer release()
		head := "let " + names[0] + " : " + p.typeName(let.Var.T) + " := " + value + ";"
		return head + branch(let.Body, at.inner(core.LevelOpen))
	}
	if t, ok := t.(*core.If); ok {
		condition := propAt(levelClosed)
		condition.prop = !isBool(plain(t.Cond))
		p.makeDecidable(t.Cond)
		return "if " + p.at(t.Cond, condition) + " then" + branch(t.Then, at.inner(levelClosed)) +
			gap + "else" + branch(t.Else, at.inner(core.LevelOpen))
	}
	m := t.(*core.Match)
	text := "match " + p.at(m.On, place{level: levelClosed}) + " with"
	for i, c := range m.Cases {
		names, release := p.Bind(c.Vars, c.Body)
		for j, v := range c.Vars {
			if !core.Mentions(c.Body, v) {
				names[j] = "_"
			}
		}
		text += gap + "| " + core.Pattern(m.On.Type(), i, names) + " =>" + branch(c.Body, at.inner(levelClosed))
		release()
	}
	return text
}

func (p *Printer) lambda(t *core.Lambda, at place) (string, int) {
	if call, ok := t.Body.(*core.Call); ok && !call.Def.Library && call.Def.Prop == at.prop &&
		core.Same(call, &core.Call{Def: call.Def, Args: core.Terms(t.Params)}) {
		return p.Defined(call.Def), core.LevelAtom
	}
	names, release := p.Bind(t.Params, t.Body)
	defer release()
	return "fun " + p.binders(t.Params, names) + " => " + p.at(t.Body, at.inner(core.LevelOpen)), core.LevelOpen
}

func (p *Printer) quantifier(t *core.Quant) string {
	vars, body := []*core.Var{t.Var}, t.Body
	for q, ok := body.(*core.Quant); ok && q.Exists == t.Exists; q, ok = body.(*core.Quant) {
		vars, body = append(vars, q.Var), q.Body
	}
	names, release := p.Bind(vars, body)
	defer release()
	return t.Symbol() + " " + p.binders(vars, names) + ", " + p.Prop(body)
}
