package elab

import (
	"slices"

	"github.com/tightspec/tightspec/core"
	"github.com/tightspec/tightspec/specfile/parse"
)

// check elaborates x at the type want. role, if any, says what x is for.
func (e *elaborator) check(s scope, x parse.Expr, want *core.Type, role string) value {
	return e.coerce(e.expr(s, x, want), want, parse.Start(x), role)
}

// expr elaborates x. want, which may be nil, guides it and need not be met.
func (e *elaborator) expr(s scope, x parse.Expr, want *core.Type) value {
	e.count(1, x.Pos())
	switch x := x.(type) {
	case *parse.Ident, *parse.Dot, *parse.Proj:
		return e.application(s, &parse.App{At: parse.At(x.Pos()), Fn: x}, want)
	case *parse.App:
		return e.application(s, x, want)
	case *parse.Number:
		return e.numeral(x, want)
	case *parse.Decimal:
		return constant(floatLiteral(x.Value))
	case *parse.Text:
		return constant(text(x))
	case *parse.Binary:
		return e.binary(s, x, want)
	case *parse.Unary:
		return e.unary(s, x, want)
	case *parse.Ascribe:
		return e.check(s, x.Of, e.typ(s, x.Type), "")
	case *parse.List:
		return e.list(s, x, want)
	case *parse.Anonymous:
		return e.anonymous(s, x, want)
	case *parse.Struct:
		return e.structure(s, x, want)
	case *parse.Index:
		return e.index(s, x, want)
	case *parse.If:
		want = e.orFresh(want, x.Pos())
		cond := e.check(s, x.Cond, core.BoolType, "the condition")
		then, otherwise := e.check(s, x.Then, want, "the then branch"), e.check(s, x.Else, want, "the else branch")
		build := func() core.Term { return &core.If{Cond: cond.build(), Then: then.build(), Else: otherwise.build()} }
		return value{want, build}
	case *parse.Let:
		return e.let(s, x, want)
	case *parse.Match:
		return e.match(s, x, want)
	case *parse.Fun:
		return e.lambda(s, x, want)
	case *parse.Quant:
		return e.quantifier(s, x)
	}
	panic("elab: unknown expression")
}

func (e *elaborator) numeral(x *parse.Number, want *core.Type) value {
	t := e.orFresh(want, x.Pos())
	e.numerals = append(e.numerals, t)
	return value{t, func() core.Term {
		if t.Kind == core.KindFloat {
			return floatLiteral(core.FloatOfInt(x.Value))
		}
		if !e.meets(t, classNumeric) {
			hint := ""
			if t.Is(core.OptionData) {
				hint = "; write `some " + x.Value.String() + "`"
			}
			parse.Fail(x.Pos(), "got a number, want %s%s", t, hint)
		}
		return &core.Lit{Value: x.Value, T: t}
	}}
}

func text(x *parse.Text) core.Term {
	if x.Char {
		return core.Number(int64([]rune(x.Value)[0]), core.CharType)
	}
	return &core.Lit{Value: core.StringOf(x.Value), T: core.StringType}
}

func (e *elaborator) unary(s scope, x *parse.Unary, want *core.Type) value {
	switch x.Op {
	case "¬":
		of := e.check(s, x.Of, core.BoolType, "the operand of ¬")
		return value{core.BoolType, func() core.Term { return prim(core.OpNot, of.build()) }}
	case "↑":
		want = e.orFresh(want, x.Pos())
		return e.once(want, x.Pos(), want, func(want *core.Type) value {
			// An operand whose type is still open takes the wanted one: ↑(0 - 1) is -1.
			return e.coerce(e.expr(s, x.Of, nil), want, x.Pos(), "↑")
		})
	}
	return e.arithmetic(s, x, want)
}

func (e *elaborator) list(s scope, x *parse.List, want *core.Type) value {
	elem := e.fresh(x.Pos(), "this list's elements")
	t := core.ListOf(elem)
	whole := t
	if x.Array {
		whole = core.ArrayData.Of(elem)
	}
	if want != nil {
		e.unify(whole, want)
	}
	elems := make([]value, len(x.Elems))
	for i, item := range x.Elems {
		elems[i] = e.check(s, item, elem, "an element")
	}
	return value{whole, func() core.Term {
		out := construct(t, core.Nil)
		for _, item := range slices.Backward(buildAll(elems)) {
			out = construct(t, core.Cons, item, out)
		}
		if x.Array {
			return construct(whole, 0, out)
		}
		return out
	}}
}

func (e *elaborator) lambda(s scope, x *parse.Fun, want *core.Type) value {
	binders, body := x.Params, x.Body
	for inner, ok := body.(*parse.Fun); ok; inner, ok = body.(*parse.Fun) {
		binders, body = slices.Concat(binders, inner.Params), inner.Body
	}
	var wanted []*core.Type
	var result *core.Type
	if want != nil && want.Kind == core.KindFunc {
		wanted, result = want.Params(), want.Result()
		if n := len(wanted); n < len(binders) {
			binders, body = binders[:n], &parse.Fun{At: binders[n].At, Params: binders[n:], Body: body}
		}
	}
	vars := make([]*core.Var, len(binders))
	for i, b := range binders {
		vars[i] = &core.Var{Name: parse.Shown(b.Name), T: e.binderType(s, b)}
		if wanted != nil && !e.unify(vars[i].T, wanted[i]) {
			mismatch(b.Pos(), "the parameter "+vars[i].Name, vars[i].T, wanted[i])
		}
		s = s.with(b.Name, constant(vars[i]))
	}
	if len(wanted) > len(vars) {
		result = core.FuncOf(wanted[len(vars):], result)
	}
	inner := e.check(s, body, e.orFresh(result, x.Pos()), "the function's result")
	if inner.typ.Kind == core.KindFunc && len(wanted) != len(vars) {
		extra, partial := core.VarsOf("x", inner.typ.Params()), inner
		vars = append(vars, extra...)
		inner = value{partial.typ.Result(), func() core.Term { return applied(partial.build(), core.Terms(extra)) }}
	}
	return value{core.FuncOf(core.TypesOf(vars), inner.typ), func() core.Term { return core.Fun(vars, inner.build()) }}
}

func (e *elaborator) quantifier(s scope, x *parse.Quant) value {
	if x.Var.Type != nil && !s.isType(x.Var.Type, true) {
		// The binder names a proof, as in ∀ (h : i < n), so it is a guard.
		op := "∧"
		if x.Op == "∀" {
			op = "→"
		}
		return e.binary(s, &parse.Binary{At: x.At, Op: op, Left: x.Var.Type, Right: x.Body}, nil)
	}
	v := &core.Var{Name: parse.Shown(x.Var.Name), T: e.binderType(s, x.Var)}
	body := e.check(s.with(x.Var.Name, constant(v)), x.Body, core.BoolType, "the body of "+x.Op)
	return value{core.BoolType, func() core.Term {
		holds := body.build()
		if x.Op == "∃!" {
			other := &core.Var{Name: v.Name + "'", T: v.T}
			also := core.Replace(e.spend(holds, x.Pos()), []*core.Var{v}, []core.Term{other})
			unique := &core.Quant{Var: other, Body: prim(core.OpImplies, also, core.Eq(other, v))}
			holds = prim(core.OpAnd, holds, unique)
		}
		return &core.Quant{Exists: x.Op != "∀", Var: v, Body: holds}
	}}
}

func (e *elaborator) let(s scope, x *parse.Let, want *core.Type) value {
	d := x.Def
	sig := e.signature(s, &d.Header)
	if len(sig.typeVars) > 0 {
		parse.Fail(d.Pos(), "unknown type `%s`: a local definition cannot have type variables of its own",
			sig.typeVars[0])
	}
	if x.Rec {
		return e.letRec(s, x, sig, want)
	}
	bound := e.body(sig.inner, d, &sig)
	v := &core.Var{Name: d.Name, T: arrow(core.TypesOf(sig.vars), sig.result)}
	body := e.expr(s.withVars(v), x.Body, want)
	return value{body.typ, func() core.Term {
		return &core.Let{Var: v, Value: core.Fun(sig.vars, bound.build()), Body: body.build()}
	}}
}

// body elaborates the body of d, and flattens sig.
func (e *elaborator) body(s scope, d *parse.Def, sig *signature) value {
	body := e.check(s, d.Body, sig.result, "the body of "+d.Name)
	extra := sig.flatten(d.Body)
	return value{sig.result, func() core.Term {
		if extra == nil {
			return body.build()
		}
		return applied(body.build(), core.Terms(extra))
	}}
}

// elementType returns what a List or an Array holds.
func elementType(t *core.Type, pos core.Pos, role string) *core.Type {
	switch {
	case unknown(t):
		undetermined(pos, role)
	case t.Is(core.StringData):
		parse.Fail(pos, "%s: got String, want a List or an Array; use .toList", role)
	case !t.Is(core.ListData) && !t.Is(core.ArrayData):
		parse.Fail(pos, "%s: got %s, want a List or an Array", role, show(t))
	}
	return t.Args[0]
}

func (e *elaborator) index(s scope, x *parse.Index, want *core.Type) value {
	of := e.expr(s, x.Of, nil)
	at := e.expr(s, x.Index, nil)
	if unknown(at.typ) {
		e.nudge()
	}
	at = e.coerce(at, core.NatType, parse.Start(x.Index), "the index")
	return e.once(of.typ, x.Pos(), want, func(*core.Type) value {
		elem := elementType(of.typ, parse.Start(x), "what is indexed")
		if x.Mark == "?" {
			return value{core.OptionData.Of(elem), func() core.Term {
				return e.notation(s, "xs[i]?", "getElem?", x.Pos(), of.build(), at.build())
			}}
		}
		op := core.OpIndex
		if x.Mark == "" && s.inLibrary() {
			op = core.OpNth
		}
		return value{elem, func() core.Term {
			args := []core.Term{core.ListIn(of.build()), at.build()}
			return &core.Prim{Op: op, Args: args, T: elem, Pos: parse.Start(x)}
		}}
	})
}

func (e *elaborator) membership(s scope, x *parse.Binary) value {
	in := e.expr(s, x.Right, nil)
	return e.once(in.typ, x.Pos(), core.BoolType, func(*core.Type) value {
		if !in.typ.Is(core.OptionData) {
			elementType(in.typ, parse.Start(x.Right), "the right side of "+x.Op)
		}
		item := e.check(s, x.Left, in.typ.Args[0], "the left side of "+x.Op)
		return value{core.BoolType, func() core.Term {
			var t core.Term
			if in.typ.Is(core.OptionData) {
				t = core.Eq(in.build(), construct(in.typ, core.Some, item.build()))
			} else {
				t = prim(core.OpMem, item.build(), core.ListIn(in.build()))
			}
			if x.Op == "∉" {
				return prim(core.OpNot, t)
			}
			return t
		}}
	})
}
