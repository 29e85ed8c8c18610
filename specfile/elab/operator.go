package elab

import (
	"cmp"
	"slices"

	"github.com/tightspec/tightspec/core"
	"github.com/tightspec/tightspec/specfile/parse"
)

var (
	connectives = map[string]core.Op{
		"∧": core.OpAnd, "&&": core.OpAnd, "∨": core.OpOr, "||": core.OpOr,
		"→": core.OpImplies, "↔": core.OpEq, "^^": core.OpEq,
	}
	numeric = map[string]core.Op{"+": core.OpAdd, "-": core.OpSub, "*": core.OpMul, "/": core.OpDiv, "%": core.OpMod}
	// uniform holds the other operators whose operands and result have one type,
	// and what each is called in the library, in that type's namespace.
	uniform = map[string]string{"++": "append", "&&&": "land", "|||": "lor", "^^^": "xor", "<|>": "or"}
	// relations likewise, for those that are no primitive at some types.
	relations = map[string]string{
		"=": "", "≠": "", "==": "", "!=": "", "<": "lt", ">": "lt", "≤": "le", "≥": "le", "∣": "dvd",
		"<+:": "IsPrefix", "<:+": "IsSuffix", "<:+:": "IsInfix", "<+": "Sublist", "~": "Perm", "⊆": "Subset",
	}
	// methods are the operators that stand for left.name right.
	methods = map[string]string{"<<<": "shiftLeft", ">>>": "shiftRight", ">>=": "bind"}
)

func (e *elaborator) binary(s scope, x *parse.Binary, want *core.Type) value {
	if op, ok := connectives[x.Op]; ok {
		left := e.check(s, x.Left, core.BoolType, "the left side of "+x.Op)
		right := e.check(s, x.Right, core.BoolType, "the right side of "+x.Op)
		return value{core.BoolType, func() core.Term {
			if x.Op == "^^" {
				return differ(left.build(), right.build())
			}
			return prim(op, left.build(), right.build())
		}}
	}
	if _, ok := relations[x.Op]; ok {
		return e.relation(s, x)
	}
	method := func(of parse.Expr, name string, arg parse.Expr) value {
		fn := &parse.Proj{At: x.At, Of: of, Name: name}
		return e.application(s, &parse.App{At: x.At, Fn: fn, Args: []parse.Expr{arg}}, want)
	}
	if name := methods[x.Op]; name != "" {
		return method(x.Left, name, x.Right)
	}
	switch x.Op {
	case "∈", "∉":
		return e.membership(s, x)
	case "::":
		operands := arguments{pos: x.Pos(), given: []parse.Expr{x.Left, x.Right}}
		return e.call(s, s.env.library.symbols["List.cons"], operands, want)
	case "<$>":
		return method(x.Right, "map", x.Left)
	case "∘":
		return e.call(s, composition(), arguments{pos: x.Pos(), given: []parse.Expr{x.Left, x.Right}}, want)
	case "×":
		parse.Fail(x.Pos(), "× makes a type; a product of numbers is written *")
	case "@":
		parse.Fail(x.Pos(), "@ may stand only in a pattern")
	}
	return e.arithmetic(s, x, want)
}

func composition() *symbol {
	a, b, c := core.TypeParam("α"), core.TypeParam("β"), core.TypeParam("γ")
	from := func(param, result *core.Type) *core.Type { return core.FuncOf([]*core.Type{param}, result) }
	return &symbol{name: "∘", typeVars: []*core.Type{a, b, c}, result: c,
		params: []parameter{{name: "f", typ: from(b, c)}, {name: "g", typ: from(a, b)}, {name: "x", typ: a}},
		call: func(_ []*core.Type, args []core.Term, _ core.Pos) core.Term {
			return applied(args[0], []core.Term{applied(args[1], args[2:])})
		}}
}

// A tree is a nest of arithmetic operators. As in Lean's binop%, its leaves
// are elaborated alone, and then all cast to the widest type among them.
type tree struct {
	pos      core.Pos
	op       string  // "" for a leaf
	operands []*tree // the exponent of ^ is not one
	value            // of a leaf, or the exponent
}

func (e *elaborator) tree(s scope, x parse.Expr) *tree {
	if u, ok := x.(*parse.Unary); ok && u.Op == "-" {
		return &tree{pos: u.Pos(), op: "-", operands: []*tree{e.tree(s, u.Of)}}
	}
	if b, ok := x.(*parse.Binary); ok {
		if _, isNumeric := numeric[b.Op]; isNumeric || uniform[b.Op] != "" {
			return &tree{pos: b.Pos(), op: b.Op, operands: []*tree{e.tree(s, b.Left), e.tree(s, b.Right)}}
		} else if b.Op == "^" {
			base := e.tree(s, b.Left)
			return &tree{b.Pos(), b.Op, []*tree{base}, e.exponent(s, base, b.Right)}
		}
	}
	return &tree{pos: parse.Start(x), value: e.expr(s, x, nil)}
}

func (t *tree) leaves(into []*core.Type) []*core.Type {
	if t.op == "" {
		return append(into, t.typ)
	}
	for _, operand := range t.operands {
		into = operand.leaves(into)
	}
	return into
}

// negates reports whether t has a minus sign before an operand.
func (t *tree) negates() bool {
	return t.op == "-" && len(t.operands) == 1 || slices.ContainsFunc(t.operands, (*tree).negates)
}

// widest returns the first known type, or a later one that it can be cast to. It is nil if none is known.
func widest(types []*core.Type) (top *core.Type) {
	for _, t := range types {
		if !unknown(t) && (top == nil || coercible(top, t)) {
			top = t
		}
	}
	return top
}

func (e *elaborator) arithmetic(s scope, x parse.Expr, want *core.Type) value {
	t := e.tree(s, x)
	e.resume()
	return e.resolve(s, t, want)
}

// resolve picks the type of a tree. With nothing known yet it waits for the leaves.
func (e *elaborator) resolve(s scope, t *tree, want *core.Type) value {
	leaves := t.leaves(nil)
	finish := func(want *core.Type) value {
		top := widest(leaves)
		if want != nil && (top == nil || coercible(top, want)) && !unknown(want) {
			top = want
		}
		if top == nil {
			top = leaves[0]
		}
		return e.cast(s, t, top, "")
	}
	if len(leaves) == 1 || !unknown(want) || widest(leaves) != nil {
		return finish(want)
	}
	want = e.orFresh(want, t.pos)
	return e.postpone(t.pos, want, job{
		ready: func() bool { return !slices.ContainsFunc(leaves, unknown) },
		forced: func() stage {
			switch {
			case !unknown(want) || widest(leaves) != nil:
				return stageOperator
			case e.lenient && t.negates():
				return stageNegation
			}
			return stageBlindOperator
		},
	}, finish)
}

// cast returns t with its leaves at the type top.
func (e *elaborator) cast(s scope, t *tree, top *core.Type, role string) value {
	if t.op == "" {
		return e.coerce(t.value, top, t.pos, role)
	}
	if top.Is(core.OptionData) && t.op != "<|>" || top.Kind == core.KindInt && uniform[t.op] != "" {
		// top lacks this operation, so it comes first, and then the cast.
		if own := cmp.Or(widest(t.leaves(nil)), core.NatType); coercible(own, top) {
			return e.coerce(e.cast(s, t, own, role), top, t.pos, role)
		}
	}
	operands := make([]value, len(t.operands))
	for i, operand := range t.operands {
		operands[i] = e.cast(s, operand, top, "an operand of "+t.op)
	}
	negation := t.op == "-" && len(operands) == 1
	if negation {
		e.negated = append(e.negated, top)
	}
	if negation && top.Kind == core.KindNat && e.current != 0 { // at once, so that the trial fails
		mismatch(t.pos, "the operand of -", top, core.IntType)
	}
	return value{top, func() core.Term {
		name := uniform[t.op]
		switch {
		case name != "":
			return e.notation(s, t.op, name, t.pos, buildAll(operands)...)
		case top.Kind == core.KindFloat:
			return floatArithmetic(t, buildAll(operands))
		case negation && top.Kind != core.KindInt:
			parse.Fail(t.pos, "the operand of -: got %s, want Int; a Nat is cast by (n : Int)", top)
		case !e.meets(top, classNumeric):
			parse.Fail(t.pos, "the operands of %s: got %s, want %s%s", t.op, top, classNumeric, joinHint(t.op, top))
		case negation:
			return prim(core.OpNeg, operands[0].build())
		case t.op == "^":
			return prim(core.OpPow, operands[0].build(), t.build())
		}
		return &core.Prim{Op: numeric[t.op], Args: buildAll(operands), T: top, Pos: t.pos}
	}}
}

func joinHint(op string, t *core.Type) string {
	if _, ok := t.Sequence(); ok && op == "+" {
		return "; sequences are joined by ++"
	}
	return ""
}

// sides elaborates the operands of a relation at one type.
func (e *elaborator) sides(s scope, x *parse.Binary) (left, right value) {
	var trees [2]*tree
	if name := relations[x.Op]; name != "" && name != "lt" && name != "le" {
		// Lean casts both sides of an equation or an inequality only. Here the left one decides.
		left = e.expr(s, x.Left, nil)
		if !e.lenient || left.typ.Kind != core.KindNat {
			return left, e.check(s, x.Right, left.typ, "the right side of "+x.Op)
		}
	}
	e.apart(func() {
		for i, side := range []parse.Expr{x.Left, x.Right} {
			trees[i] = e.tree(s, side)
			e.resume()
		}
		if top := widest(trees[1].leaves(trees[0].leaves(nil))); top != nil {
			left = e.cast(s, trees[0], top, "the left side of "+x.Op)
			right = e.cast(s, trees[1], top, "the right side of "+x.Op)
		} else {
			left = e.resolve(s, trees[0], nil)
			right = e.coerce(e.resolve(s, trees[1], nil), left.typ, x.Pos(), "")
		}
		e.resume()
	})
	return left, right
}

func (e *elaborator) relation(s scope, x *parse.Binary) value {
	left, right := e.sides(s, x)
	return value{core.BoolType, func() core.Term {
		a, b := left.build(), right.build()
		if x.Op == ">" || x.Op == "≥" {
			a, b = b, a
		}
		switch name := relations[x.Op]; {
		case x.Op == "=":
			return core.Eq(a, b)
		case x.Op == "≠":
			return differ(a, b)
		case x.Op == "==":
			return e.beq(s, a, b, x.Pos())
		case x.Op == "!=":
			return prim(core.OpNot, e.beq(s, a, b, x.Pos()))
		case name == "lt" && e.meets(left.typ, classOrdered):
			return prim(core.OpLt, a, b)
		case name == "le" && e.meets(left.typ, classOrdered):
			return prim(core.OpLe, a, b)
		default:
			return e.notation(s, x.Op, name, x.Pos(), a, b)
		}
	}}
}

// notation builds the library's call for an operator. A user's definition of
// the same name does not change what the operator means.
func (e *elaborator) notation(s scope, op, name string, pos core.Pos, args ...core.Term) core.Term {
	t := args[0].Type()
	out := e.callFor(s.env.library.symbol(namespace(t)+"."+name, pos), args, pos)
	if out == nil {
		parse.Fail(pos, "%s is not defined on %s", op, t)
	}
	return out
}

// callFor calls a definition at the types of args. It is nil if that does not fit.
func (e *elaborator) callFor(sym *symbol, args []core.Term, pos core.Pos) core.Term {
	if sym == nil || sym.def == nil {
		return nil
	}
	d, ok := sym.def.For(core.TypesOf(args)...)
	if !ok || e.unmet(sym, d.TypeArgs) >= 0 {
		return nil
	}
	return sym.call(d.TypeArgs, args, pos)
}

// unmet returns the first of types that sym cannot be used at, or -1.
func (e *elaborator) unmet(sym *symbol, types []*core.Type) int {
	for i, t := range types {
		if !e.meets(t, sym.needs[sym.typeVars[i].Name]) {
			return i
		}
	}
	return -1
}
