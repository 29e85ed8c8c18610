package elab

import (
	"slices"
	"strings"

	"github.com/tightspec/tightspec/core"
	"github.com/tightspec/tightspec/specfile/parse"
)

// NewLibrary elaborates the library. Its declarations may stand in any order.
func NewLibrary(decls []parse.Decl) (*Env, []*core.Error) {
	env := newEnv(nil)
	env.addBuiltins()
	for _, d := range decls {
		if env.unclaimed(d.Head()) {
			env.waiting[d.Head().Name] = d
		}
	}
	for _, d := range decls {
		if env.waiting[d.Head().Name] == d {
			env.declare(d)
		}
	}
	env.markCompared()
	return env, env.errs
}

// Declare elaborates a user's declarations, in order.
func (env *Env) Declare(decls []parse.Decl) []*core.Error {
	for _, d := range decls {
		env.later[d.Head().Name] = true
	}
	for _, d := range decls {
		delete(env.later, d.Head().Name)
		if env.unclaimed(d.Head()) {
			env.declare(d)
		}
	}
	errs := env.errs
	env.errs = nil
	return errs
}

func (env *Env) unclaimed(h *parse.Header) bool {
	builtin := env.library.types[h.Name]
	if env.symbols[h.Name] == nil && env.types[h.Name] == nil && env.waiting[h.Name] == nil &&
		(builtin == nil || slices.Contains(env.library.Datas, builtin.typ.Data)) {
		return true
	}
	env.errs = append(env.errs, &core.Error{Pos: h.Pos(), Message: "`" + h.Name + "` is already declared"})
	return false
}

func (env *Env) declare(d parse.Decl) {
	name, s := d.Head().Name, scope{env: env, open: d.Head().Open}
	delete(env.waiting, name)
	err := attempt(func(e *elaborator) {
		delete(env.symbols, name)
		delete(env.types, name)
		switch d := d.(type) {
		case *parse.Data:
			e.data(s, d)
		case *parse.Def:
			e.definition(s, d)
		}
	})
	if err != nil {
		env.broken[name] = true
		if !Followup(err) {
			env.errs = append(env.errs, err)
		}
	}
}

// givesProp reports whether a result type ends in Prop.
func givesProp(result parse.Expr) bool {
	if b, ok := binary(result, "→"); ok {
		return givesProp(b.Right)
	}
	return headName(result) == "Prop"
}

func (e *elaborator) definition(s scope, d *parse.Def) {
	if d.Body == nil {
		parse.Fail(d.Pos(), "`%s` has no body", d.Name)
	}
	if isSort(d.Result) || d.Result == nil && e.abbreviates(s, d) {
		inner, params := typeParams(s, d.Params)
		t := e.typ(inner, d.Body)
		e.solve()
		s.env.types[d.Name] = &typeName{params: params, typ: t}
		s.env.aliases = append(s.env.aliases, d.Name)
		return
	}
	sig := e.signature(s, &d.Header)
	result := sig.result
	extra := sig.flatten(d.Body)
	def := &core.Def{Name: d.Name, Pos: d.Pos(), TypeArgs: sig.typeVars, Params: sig.vars, Result: sig.result,
		Prop: givesProp(d.Result), Library: s.inLibrary()}
	sym := defSymbol(def)
	sym.params, sym.needs, sym.home = sig.params, e.needs, s
	e.self, s.env.symbols[d.Name] = def, sym

	body := e.check(sig.inner, d.Body, result, "the body of "+d.Name)
	measure := e.measure(sig.inner, d, extra)
	var needs value
	if d.Needs != nil {
		needs = e.check(sig.inner, d.Needs, core.BoolType, "")
	}
	defaults := e.defaults(sig.inner, sig.params)
	e.solve()
	code := core.Code{Body: e.finish(body, d.Pos())}
	if extra != nil {
		code.Body = applied(code.Body, core.Terms(extra))
	}
	if d.Needs != nil {
		code.Needs = e.finish(needs, d.Pos())
	}
	if !def.Library { // a default's demands on types are its caller's, so they are dropped
		kept := e.needs
		e.needs = classes{}
		buildAll(defaults)
		e.needs = kept
	}
	def.Prop = def.Prop || d.Result == nil && def.Result.Kind == core.KindBool && quantifies(code.Body)
	terminate(def, code, measure)
	limitCallInstances(def)
	s.env.register(d, sym, e.lifted)
}

func quantifies(t core.Term) bool {
	return core.Contains[*core.Quant](t, nil) || core.Contains(t, func(call *core.Call) bool { return call.Def.Prop })
}

// abbreviates reports whether d, which states no result, defines a type.
func (e *elaborator) abbreviates(s scope, d *parse.Def) bool {
	for _, b := range d.Params {
		if b.Type != nil && !isSort(b.Type) {
			return false
		}
	}
	return s.isType(d.Body, false)
}

// defaults elaborates the default values of params, so that an error in one shows though it is unused.
func (e *elaborator) defaults(s scope, params []parameter) []value {
	var values []value
	for _, p := range params {
		if p.fallback != nil {
			values = append(values, e.check(s, p.fallback, p.typ, "the default of "+p.name))
		}
	}
	return values
}

// register files a finished definition: as a fact, as one to expand at each call, or plainly.
func (env *Env) register(d *parse.Def, sym *symbol, lifted []*core.Def) {
	def := sym.def
	if d.Theorem {
		delete(env.symbols, d.Name)
		owner := env.symbol(d.Name[:max(0, strings.LastIndex(d.Name, "."))], d.Pos())
		if owner == nil || owner.def == nil {
			parse.Fail(d.Pos(), "the theorem %s is named after no definition", d.Name)
		}
		if !core.EqualTypes(owner.def.TypeArgs, def.TypeArgs) ||
			!core.EqualTypes(core.TypesOf(owner.def.Params), core.TypesOf(def.Params)) {
			parse.Fail(d.Pos(), "the theorem %s must have the parameters of %s", d.Name, owner.name)
		}
		owner.def.Facts = append(owner.def.Facts, def)
		return
	}
	if d.Attribute == "inline" {
		if def.Recursive() || d.Needs != nil {
			parse.Fail(d.Pos(), "%s cannot be inline: it is recursive, or has a requires", d.Name)
		}
		sym.call = func(types []*core.Type, args []core.Term, pos core.Pos) core.Term {
			instance := def.At(types...)
			return expand(instance.Params, placed(instance.Body(), pos), args)
		}
	}
	env.Defs = append(append(env.Defs, lifted...), def)
}

// placed returns t with pos for all its positions, so that no finding points into the library.
func placed(t core.Term, pos core.Pos) core.Term {
	t = core.Map(t, func(child core.Term) core.Term { return placed(child, pos) })
	if p, ok := t.(*core.Prim); ok && p.Pos != (core.Pos{}) {
		p.Pos = pos
	} else if c, ok := t.(*core.Call); ok {
		c.Pos = pos
	}
	return t
}

// letRec lifts a local recursive function to a definition, which takes the
// variables that it captures as its first parameters.
func (e *elaborator) letRec(s scope, x *parse.Let, sig signature, want *core.Type) value {
	d := x.Def
	self := &core.Var{Name: d.Name, T: arrow(core.TypesOf(sig.vars), sig.result)}
	var reference core.Term
	fn := value{self.T, func() core.Term { return reference }}
	inner, own := s, len(sig.vars)
	for _, name := range x.Later {
		inner = inner.with(name, value{})
	}
	inner = inner.with(d.Name, fn).withVars(sig.vars...)
	body := e.body(inner, d, &sig)
	if !e.unify(self.T, arrow(core.TypesOf(sig.vars), sig.result)) {
		parse.Fail(d.Pos(), "state the result type of %s", d.Name)
	}
	measure := e.measure(inner, d, sig.vars[own:])
	rest := e.expr(s.with(d.Name, fn), x.Body, want)
	var lifted core.Term
	return value{rest.typ, func() core.Term {
		reference = self
		if lifted == nil {
			lifted = e.lift(d, self, sig.vars, e.finish(body, d.Pos()), measure)
		}
		reference = lifted
		return rest.build()
	}}
}

// lift returns a function that calls the new definition.
func (e *elaborator) lift(d *parse.Def, self *core.Var, params []*core.Var, body core.Term,
	measure *measure) core.Term {
	def := &core.Def{Name: d.Name, Pos: d.Pos(), Result: body.Type(), Prop: givesProp(d.Result)}
	if e.self != nil {
		def.Name, def.TypeArgs, def.Library = e.self.Name+"."+d.Name, e.self.TypeArgs, e.self.Library
	}
	for slices.ContainsFunc(e.lifted, func(other *core.Def) bool { return other.Name == def.Name }) {
		def.Name += "'"
	}
	whole := body
	for _, m := range measure.parts() {
		whole = &core.Let{Var: &core.Var{Name: "_", T: m.Type()}, Value: m, Body: whole}
	}
	captured := slices.DeleteFunc(core.FreeVars(core.Fun(params, whole)), func(v *core.Var) bool { return v == self })
	def.Params = slices.Concat(captured, params)
	call := func(args []core.Term) core.Term {
		return &core.Call{Def: def, Args: slices.Concat(core.Terms(captured), args), Pos: d.Pos()}
	}
	fresh := core.Fresh(params)
	reference := core.Fun(fresh, call(core.Terms(fresh)))
	var tie func(core.Term) core.Term
	tie = func(t core.Term) core.Term {
		if app, ok := t.(*core.Apply); ok && app.Fn == core.Term(self) {
			return call(core.Map(app, tie).(*core.Apply).Args)
		} else if c, ok := t.(*core.Call); ok && c.Def == e.self {
			parse.Fail(c.Pos, "%s and %s call each other: mutual recursion is not supported", c.Def.Name, d.Name)
		} else if t == core.Term(self) {
			return reference
		}
		return core.Map(t, tie)
	}
	terminate(def, core.Code{Body: tie(body)}, measure)
	e.lifted = append(e.lifted, def)
	return reference
}
