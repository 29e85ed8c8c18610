package elab

import (
	"slices"
	"strings"

	"github.com/tightspec/tightspec/core"
	"github.com/tightspec/tightspec/core/words"
	"github.com/tightspec/tightspec/specfile/parse"
)

// maxOffset limits the k of a pattern n + k, which unfolds to k matches.
const maxOffset = 256

// A pattern tests for a constructor, or a literal, or nothing, and names what it matches.
type pattern struct {
	names   []*core.Var
	ctor    int // from 1; 0 for none
	args    []*pattern
	literal *value
}

func (p *pattern) tests() bool { return p.ctor > 0 || p.literal != nil }

// A binding collects the variables of one row of patterns.
type binding struct {
	*elaborator
	scope scope
	vars  []*core.Var
}

// column elaborates a whole pattern. Lean gives its numerals their default type at once, which may
// decide the type of what is matched.
func (b *binding) column(x parse.Expr, t *core.Type) (p *pattern) {
	b.apart(func() {
		p = b.pattern(x, t)
		if !b.lenient {
			b.drain()
		}
	})
	return p
}

func (b *binding) pattern(x parse.Expr, t *core.Type) *pattern {
	pos := parse.Start(x)
	if op, ok := x.(*parse.Binary); ok {
		return b.infix(op, t)
	} else if a, ok := x.(*parse.Ascribe); ok {
		b.expect(b.typ(b.scope, a.Type), t, pos)
		return b.pattern(a.Of, t)
	} else if l, ok := x.(*parse.List); ok {
		return b.sequence(l, t)
	} else if a, ok := x.(*parse.Anonymous); ok {
		return b.fieldwise(t, 0, spread(a, t))
	} else if s, ok := x.(*parse.Struct); ok && s.Base == nil {
		given := assigned(s, t)
		if i := slices.Index(given, nil); i >= 0 && !s.Rest {
			field := t.Ctors()[0].Fields[i].Name
			parse.Fail(pos, "the field `%s` is missing: name it, or end the pattern in `..`", field)
		}
		return b.fieldwise(t, 0, given)
	} else if isLiteral(x) {
		v := b.expr(b.scope, x, t)
		b.expect(v.typ, t, pos)
		return &pattern{literal: &v}
	}
	head, args := spine(x)
	var sym *symbol
	if dot, ok := head.(*parse.Dot); ok {
		sym = b.scope.dotted(dot, t)
	} else if name := headName(x); name != "" {
		sym = b.scope.symbol(name, pos)
		if (sym == nil || sym.ctor == 0) && args == nil && !strings.Contains(name, ".") {
			return b.named(&pattern{}, name, t, pos)
		} else if sym == nil {
			b.scope.noName(name, pos)
		}
	}
	if sym == nil || sym.ctor == 0 {
		parse.Fail(pos, "want a pattern: a constructor, a literal, a name or _")
	}
	return b.constructor(sym, args, t, pos)
}

func isLiteral(x parse.Expr) bool {
	_, isText := x.(*parse.Text)
	if u, ok := x.(*parse.Unary); ok && u.Op == "-" {
		x = u.Of
	}
	_, isNumber := x.(*parse.Number)
	return isText || isNumber
}

func (b *binding) expect(got, want *core.Type, pos core.Pos) {
	if !b.unify(got, want) {
		parse.Fail(pos, "got a pattern for %s, want one for %s", show(got), show(want))
	}
}

func (b *binding) named(p *pattern, name string, t *core.Type, pos core.Pos) *pattern {
	if name == "_" {
		return p
	}
	if slices.ContainsFunc(b.vars, func(v *core.Var) bool { return v.Name == name }) {
		parse.Fail(pos, "`%s` is bound twice in this pattern", name)
	}
	v := &core.Var{Name: name, T: t}
	b.vars, p.names = append(b.vars, v), append(p.names, v)
	return p
}

func (b *binding) constructor(sym *symbol, args []parse.Expr, t *core.Type, pos core.Pos) *pattern {
	types := make([]*core.Type, len(sym.typeVars))
	for i := range types {
		types[i] = b.fresh(pos, "this pattern")
	}
	b.expect(sym.result.Subst(sym.typeVars, types), t, pos)
	if n := len(args) - 1; n >= 0 && n <= len(sym.params) && headName(args[n]) == ".." {
		args = slices.Concat(args[:n], make([]parse.Expr, len(sym.params)-n))
	}
	if len(args) != len(sym.params) {
		parse.Fail(pos, "%s takes %s, got %d", sym.name, words.Counted(len(sym.params), "argument"), len(args))
	}
	return b.fieldwise(t, sym.ctor-1, args)
}

// fieldwise matches a constructor of t. A nil argument matches anything.
func (b *binding) fieldwise(t *core.Type, ctor int, args []parse.Expr) *pattern {
	p := &pattern{ctor: ctor + 1}
	for i, field := range fieldTypes(t, ctor) {
		p.args = append(p.args, &pattern{})
		if args[i] != nil {
			p.args[i] = b.pattern(args[i], field)
		}
	}
	return p
}

func (b *binding) infix(x *parse.Binary, t *core.Type) *pattern {
	offset, isOffset := x.Right.(*parse.Number)
	name, isName := x.Left.(*parse.Ident)
	switch {
	case x.Op == "::":
		return b.constructor(b.scope.env.library.symbols["List.cons"], []parse.Expr{x.Left, x.Right}, t, x.Pos())
	case x.Op == "@" && isName:
		return b.named(b.pattern(x.Right, t), name.Name, t, name.Pos())
	case x.Op != "+" || !isOffset:
		parse.Fail(x.Pos(), "got `%s`, want a pattern: of the operators only ::, n + 1 and name@pattern are", x.Op)
	case offset.Value.Cmp(core.IntOf(maxOffset)) > 0:
		parse.Fail(offset.Pos(), "this offset is above the limit of %d: use an if", maxOffset)
	}
	b.expect(core.NatType, t, x.Pos())
	p := b.pattern(x.Left, t)
	for k, _ := offset.Value.Small(); k > 0; k-- {
		p = &pattern{ctor: 2, args: []*pattern{p}}
	}
	return p
}

func (b *binding) sequence(x *parse.List, t *core.Type) *pattern {
	elem, data := b.fresh(x.Pos(), "this pattern"), core.ListData
	if x.Array {
		data = core.ArrayData
	}
	b.expect(data.Of(elem), t, x.Pos())
	whole := &pattern{}
	last := whole
	for _, item := range x.Elems {
		*last = pattern{ctor: core.Cons + 1, args: []*pattern{b.pattern(item, elem), {}}}
		last = last.args[1]
	}
	last.ctor = core.Nil + 1
	if x.Array {
		return &pattern{ctor: 1, args: []*pattern{whole}}
	}
	return whole
}
