package elab

import (
	"slices"
	"strings"

	"github.com/tightspec/tightspec/core"
	"github.com/tightspec/tightspec/specfile/parse"
)

func (env *Env) addFloats() {
	for _, d := range core.FloatDefs() {
		env.symbols[d.Name], env.Defs = defSymbol(d), append(env.Defs, d)
	}
}

func floatLiteral(f core.Float) core.Term { return &core.Lit{Value: f, T: core.FloatType} }

var floatOps = map[string]core.FloatOp{
	"+": core.FloatAdd, "-": core.FloatSub, "*": core.FloatMul, "/": core.FloatDiv, "^": core.FloatPow,
}

// floatArithmetic builds the operator of t. What core.Float.String writes becomes a literal again.
func floatArithmetic(t *tree, args []core.Term) core.Term {
	op := floatOps[t.op]
	switch {
	case op == 0:
		parse.Fail(t.pos, "%s is not defined on Float, in Lean or here: "+
			"write a remainder as a definition, such as x - y * (x / y).floor", t.op)
	case t.op == "^":
		args = append(args, floatExponent(t))
	case len(args) == 1:
		op = core.FloatNeg
	}
	x, xKnown := args[0].(*core.Lit)
	y, yKnown := args[len(args)-1].(*core.Lit)
	if xKnown && yKnown && (op == core.FloatNeg || op == core.FloatDiv && y.Value == core.Float{}) {
		v, _ := op.Compute(x.Value, y.Value)
		return floatLiteral(v.(core.Float))
	}
	return op.Call(args...)
}

// exponent elaborates that of base ^ x, which is a Nat unless it or the base
// is known to be a Float.
func (e *elaborator) exponent(s scope, base *tree, x parse.Expr) value {
	leaves := base.leaves(nil)
	if top := widest(leaves); top != nil && top.Kind == core.KindFloat {
		return e.check(s, x, top, "the exponent")
	}
	v := e.expr(s, x, core.NatType)
	if v.typ.Kind == core.KindFloat && e.unify(leaves[0], v.typ) {
		return v
	}
	return e.coerce(v, core.NatType, parse.Start(x), "the exponent")
}

// floatExponent returns the exponent of t, whose base has turned out to be a Float.
func floatExponent(t *tree) core.Term {
	if t.typ.Kind == core.KindFloat {
		return t.build()
	}
	n, ok := t.build().(*core.Lit)
	if !ok {
		parse.Fail(t.pos, "the exponent: got Nat, want Float; "+
			"convert with .toFloat, and write the base with a point, as in 2.0")
	}
	return floatLiteral(core.FloatOfInt(n.Value.(core.Int)))
}

// converted reads x.toUInt64.toNat and its like as one function of x, since
// the type between the two is not in the language.
func converted(x *parse.Proj) *parse.Proj {
	joined := func(of parse.Expr, name string) *parse.Proj {
		unsigned := slices.Contains([]string{"toUInt8", "toUInt16", "toUInt32", "toUInt64"}, name)
		if !unsigned || x.Name != "toNat" && x.Name != "toFloat" {
			return x
		}
		return &parse.Proj{At: x.At, Of: of, Name: name + "." + x.Name}
	}
	if inner, ok := x.Of.(*parse.Proj); ok {
		return joined(inner.Of, inner.Name)
	}
	if id, ok := x.Of.(*parse.Ident); ok {
		if dot := strings.LastIndex(id.Name, "."); dot > 0 {
			return joined(&parse.Ident{At: id.At, Name: id.Name[:dot]}, id.Name[dot+1:])
		}
	}
	return x
}

// noteCompared records that the current definition uses == on values of t.
func (e *elaborator) noteCompared(t *core.Type) {
	t.Mentions(func(u *core.Type) bool {
		if u.Kind == core.KindParam && e.self != nil && !e.self.Library && !slices.Contains(e.self.Compared, u.Name) {
			e.self.Compared = append(e.self.Compared, u.Name)
		}
		return false
	})
}

// beq builds a == b, which is a = b except on the floats inside them.
func (e *elaborator) beq(s scope, a, b core.Term, pos core.Pos) core.Term {
	t := a.Type()
	e.noteCompared(t)
	switch {
	case !t.HasFloat():
		return core.Eq(a, b)
	case t.Kind == core.KindFloat:
		return core.FloatBeq.Call(a, b)
	}
	var args []core.Term
	sym := s.env.library.symbol(namespace(t)+".beq.by", pos)
	if sym == nil {
		parse.Fail(pos, "== on %s, which holds a Float, depends on the instance that Lean is given: "+
			"compare the parts with ==, or use = for identity", t)
	}
	for _, part := range t.Args {
		args = append(args, e.comparer(s, part, pos))
	}
	return reduced(e.callFor(sym, append(args, a, b), pos))
}

// comparer returns fun a b : t => a == b.
func (e *elaborator) comparer(s scope, t *core.Type, pos core.Pos) core.Term {
	a, b := &core.Var{Name: "a", T: t}, &core.Var{Name: "b", T: t}
	return core.Fun([]*core.Var{a, b}, e.beq(s, a, b, pos))
}

// comparing builds the call of a generic function that would use == on a Float,
// and returns nil for any other. The library has a twin for each, which takes the comparison.
func (e *elaborator) comparing(s scope, sym *symbol, types []*core.Type, args []core.Term, pos core.Pos) core.Term {
	for i, t := range types {
		if sym.def == nil || !slices.Contains(sym.def.Compared, sym.typeVars[i].Name) {
			continue
		}
		e.noteCompared(t)
		if !t.HasFloat() {
			continue
		}
		if !sym.def.Library {
			parse.Fail(pos, "%s uses == on its type variable %s, so it cannot be used on %s: define it for that type",
				sym.name, sym.typeVars[i], t)
		}
		twin := s.env.library.symbol(sym.name+".by", pos)
		return reduced(e.callFor(twin, append([]core.Term{e.comparer(s, t, pos)}, args...), pos))
	}
	return nil
}

// reduced applies the lambdas that expanding a twin has left at the head of a call.
func reduced(t core.Term) core.Term {
	if let, ok := t.(*core.Let); ok && let.Var.T.Kind == core.KindFunc {
		t, _ = core.Inline(let)
	}
	t = core.Map(t, reduced)
	if app, ok := t.(*core.Apply); ok {
		return applied(app.Fn, app.Args)
	}
	return t
}

// markCompared tells each function of the library that has a twin that it uses == on its elements.
func (env *Env) markCompared() {
	for _, d := range env.Defs {
		if env.symbols[d.Name+".by"] != nil {
			d.Compared = []string{"α"}
		}
	}
}
