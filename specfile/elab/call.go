package elab

import (
	"slices"
	"strconv"
	"strings"
	"unicode/utf8"

	"github.com/samber/lo"
	"github.com/tightspec/tightspec/core"
	"github.com/tightspec/tightspec/core/words"
	"github.com/tightspec/tightspec/specfile/parse"
	"github.com/tightspec/tightspec/specfile/spell"
)

// arguments are what a call is given.
type arguments struct {
	pos      core.Pos
	given    []parse.Expr
	named    []parse.Assign
	receiver *value // the x of x.f
}

func (e *elaborator) application(s scope, x *parse.App, want *core.Type) value {
	args := arguments{pos: x.Fn.Pos(), given: x.Args, named: x.Named}
	if id, ok := x.Fn.(*parse.Ident); ok {
		return e.named(s, id, args, want)
	}
	if dot, ok := x.Fn.(*parse.Dot); ok {
		want = e.orFresh(want, dot.Pos())
		target := want
		if want.Kind == core.KindFunc {
			target = want.Result()
		}
		return e.once(target, dot.Pos(), want, func(want *core.Type) value {
			return e.call(s, s.dotted(dot, target), args, want)
		})
	}
	if proj, ok := x.Fn.(*parse.Proj); ok {
		proj = converted(proj)
		of := e.expr(s, proj.Of, nil)
		project := func(want *core.Type) value { return e.projection(s, of, proj, args, want) }
		return e.once(of.typ, proj.Pos(), want, project)
	}
	return e.apply(s, e.expr(s, x.Fn, nil), "this expression", args, want)
}

// dotted returns what .name means where a t is wanted.
func (s scope) dotted(dot *parse.Dot, t *core.Type) *symbol {
	if t.Kind == core.KindFunc {
		t = t.Result()
	}
	if unknown(t) {
		parse.Fail(dot.Pos(), "cannot tell which type `.%s` belongs to: write the type's name before the dot", dot.Name)
	}
	sym := s.member(t, dot.Name, dot.Pos())
	if sym == nil {
		s.noMember(t, dot.Name, dot.Pos())
	}
	return sym
}

// named elaborates a call of a name: a local, or the longest prefix of it that
// is declared. The rest of a dotted name is projections.
func (e *elaborator) named(s scope, id *parse.Ident, args arguments, want *core.Type) value {
	parts := strings.Split(id.Name, ".")
	n, l := 1, s.local(parts[0])
	var sym *symbol
	if l == nil {
		for n = len(parts); n > 0; n-- {
			sym = s.symbol(strings.Join(parts[:n], "."), id.Pos())
			if sym != nil {
				break
			}
		}
	}
	switch {
	case id.Name == "_" || id.Name == "..":
		parse.Fail(id.Pos(), "got `%s`, want a value; a function's argument is written ·, as in (· + 1)", id.Name)
	case n == 0:
		s.noName(id.Name, id.Pos())
	case l != nil && l.typ == nil:
		parse.Fail(id.Pos(), declaredLater, l.name)
	case l != nil && l.build == nil:
		parse.Fail(id.Pos(), "got the type %s, want a value", l.name)
	case n < len(parts):
		head, at := &parse.Ident{At: id.At, Name: strings.Join(parts[:n], ".")}, id.At
		at.Column += utf8.RuneCountInString(head.Name) + 1
		app := &parse.App{At: id.At, Fn: parse.Project(head, at, parts[n:]), Args: args.given, Named: args.named}
		return e.application(s, app, want)
	case l != nil:
		return e.apply(s, l.value, parse.Shown(l.name), args, want)
	}
	return e.call(s, sym, args, want)
}

func (e *elaborator) projection(s scope, of value, x *parse.Proj, args arguments, want *core.Type) value {
	if unknown(of.typ) {
		undetermined(parse.Start(x), "what stands before `."+x.Name+"`")
	}
	if n, err := strconv.Atoi(x.Name); err == nil {
		if len(ctors(of.typ)) != 1 || n < 1 || n > len(of.typ.Fields(0)) {
			hint := ""
			if of.typ.Is(core.ProdData) {
				hint = "; the parts of a triple are .1, .2.1 and .2.2"
			}
			parse.Fail(x.Pos(), "%s has no field %d%s", show(of.typ), n, hint)
		}
		field := value{of.typ.Fields(0)[n-1], func() core.Term { return &core.Field{Of: of.build(), Index: n - 1} }}
		return e.apply(s, field, "this field", args, want)
	}
	sym := s.member(of.typ, x.Name, x.Pos())
	if sym == nil {
		s.noMember(of.typ, x.Name, x.Pos())
	}
	args.receiver = &of
	return e.call(s, sym, args, want)
}

// apply calls a function value.
func (e *elaborator) apply(s scope, fn value, name string, args arguments, want *core.Type) value {
	if len(args.given)+len(args.named) == 0 {
		return fn
	}
	return e.once(fn.typ, args.pos, want, func(want *core.Type) value {
		if unknown(fn.typ) {
			undetermined(args.pos, name)
		} else if fn.typ.Kind != core.KindFunc {
			refuseWords(args.given)
			parse.Fail(args.pos, "%s is given an argument, but is no function: its type is %s", name, show(fn.typ))
		}
		sym := &symbol{name: name, result: fn.typ.Result(),
			call: func(_ []*core.Type, args []core.Term, _ core.Pos) core.Term { return applied(fn.build(), args) }}
		for _, t := range fn.typ.Params() {
			sym.params = append(sym.params, parameter{name: "x", typ: t})
		}
		return e.call(s, sym, args, want)
	})
}

func refuseWords(args []parse.Expr) {
	for _, arg := range args {
		if id, ok := arg.(*parse.Ident); ok {
			parse.RefuseWord(id)
		}
	}
}

// place returns the argument for each parameter (nil for none), the parameter
// that takes the receiver (or -1), and the arguments that are left over.
func (sym *symbol) place(args arguments) (slots []parse.Expr, receiver int, rest []parse.Expr) {
	slots, receiver, rest = make([]parse.Expr, len(sym.params)), -1, args.given
	for _, a := range args.named {
		names := lo.Map(sym.params, func(p parameter, _ int) string { return p.name })
		i := slices.Index(names, a.Name)
		if i < 0 {
			parse.Fail(a.Pos(), "%s has no parameter `%s`%s", sym.name, a.Name, spell.Hint(a.Name, names))
		} else if slots[i] != nil {
			parse.Fail(a.Pos(), "the parameter `%s` is given twice", a.Name)
		}
		slots[i] = a.Value
	}
	for i, p := range sym.params {
		switch {
		case slots[i] != nil:
		case args.receiver != nil && receiver < 0 && !p.isType && namespace(p.typ) == namespace(args.receiver.typ):
			receiver = i
		case len(rest) > 0:
			slots[i], rest = rest[0], rest[1:]
		}
	}
	if args.receiver != nil && receiver < 0 {
		parse.Fail(args.pos, "%s has no parameter of type %s, so it cannot follow a dot",
			sym.name, namespace(args.receiver.typ))
	}
	return slots, receiver, rest
}

// scopeAt returns the scope of sym's default values, at these types.
func (sym *symbol) scopeAt(types []*core.Type) scope {
	home := sym.home
	for i, v := range sym.typeVars {
		home = home.with(v.Name, value{typ: types[i]})
	}
	return home
}

func (e *elaborator) call(s scope, sym *symbol, args arguments, want *core.Type) value {
	types := sym.typeVars
	if sym.def == nil || sym.def != e.self {
		types = make([]*core.Type, len(sym.typeVars))
		for i := range types {
			types[i] = e.fresh(args.pos, "this use of "+sym.name)
		}
	}
	at := func(t *core.Type) *core.Type { return t.Subst(sym.typeVars, types) }
	slots, receiver, rest := sym.place(args)
	missing := make([]*core.Var, len(slots))
	var open []*core.Var
	for i, p := range sym.params {
		if slots[i] == nil && i != receiver && p.fallback == nil && !p.isType {
			missing[i] = &core.Var{Name: p.name, T: at(p.typ)}
			open = append(open, missing[i])
		}
	}
	result := at(sym.result)
	whole := result
	if open != nil {
		whole = core.FuncOf(core.TypesOf(open), result)
	}
	guide := func() {
		if !unknown(want) && len(rest) == 0 {
			e.unify(whole, want)
		}
	}
	if e.lenient && receiver >= 0 {
		e.unify(args.receiver.typ, at(sym.params[receiver].typ))
	}
	values := make([]value, 0, len(slots))
	home := sym.home
	defaulted := slices.ContainsFunc(sym.params, func(p parameter) bool { return p.fallback != nil })
	if defaulted {
		home = sym.scopeAt(types)
	}
	for i, p := range sym.params {
		var v value
		switch role := "argument " + strconv.Itoa(i+1) + " of " + sym.name; {
		case p.isType:
			if slots[i] != nil && !e.unify(at(p.typ), e.typ(s, slots[i])) {
				parse.Fail(slots[i].Pos(), "%s: want the type %s", role, show(at(p.typ)))
			}
			continue
		case i == receiver:
			v = e.coerce(*args.receiver, at(p.typ), args.pos, role)
		case slots[i] != nil:
			guide()
			v = e.check(s, slots[i], at(p.typ), role)
		case missing[i] != nil:
			v = constant(missing[i])
		default:
			v = relocated(e.check(home, p.fallback, at(p.typ), "the default of "+p.name), args.pos)
		}
		values = append(values, v)
		if defaulted {
			home = home.with(p.name, v)
		}
	}
	guide()
	out := value{bounded(whole, args.pos), func() core.Term {
		return core.Fun(open, e.invoke(s, sym, types, buildAll(values), args.pos))
	}}
	if len(rest) > 0 && !unknown(result) && result.Kind != core.KindFunc {
		refuseWords(rest)
		parse.Fail(parse.Start(rest[0]), "%s takes %s, got %d",
			sym.name, words.Counted(len(slots), "argument"), len(slots)+len(rest))
	}
	return e.apply(s, out, sym.name, arguments{pos: args.pos, given: rest}, want)
}

// relocated reports the errors of a default value at the call that left it out.
func relocated(v value, pos core.Pos) value {
	return value{v.typ, func() (t core.Term) {
		if err := parse.Catch(func() { t = v.build() }); err != nil {
			parse.Fail(pos, "%s", err.Message)
		}
		return t
	}}
}

// invoke builds a call. Where a generic function of the library does not work
// at a type T, T's own function of that name stands in.
func (e *elaborator) invoke(s scope, sym *symbol, types []*core.Type, args []core.Term, pos core.Pos) core.Term {
	if t := e.comparing(s, sym, types, args, pos); t != nil {
		return t
	}
	i := e.unmet(sym, types)
	if i < 0 {
		return sym.call(types, args, pos)
	}
	if sym.def.Library {
		if t := e.callFor(s.env.library.symbol(namespace(types[i])+"."+sym.name, pos), args, pos); t != nil {
			return t
		}
	}
	parse.Fail(pos, "%s is used on %s, and works on %s only", sym.name, types[i], sym.needs[sym.typeVars[i].Name])
	return nil
}
