package elab

import (
	"maps"
	"slices"
	"strings"
	"unicode"

	"github.com/samber/lo"
	"github.com/tightspec/tightspec/core"
	"github.com/tightspec/tightspec/core/words"
	"github.com/tightspec/tightspec/specfile/parse"
	"github.com/tightspec/tightspec/specfile/spell"
)

// spine splits x into a head and the arguments that it is applied to.
func spine(x parse.Expr) (head parse.Expr, args []parse.Expr) {
	if app, ok := x.(*parse.App); ok && app.Named == nil {
		head, args = spine(app.Fn)
		return head, slices.Concat(args, app.Args)
	}
	return x, nil
}

func headName(x parse.Expr) string {
	head, _ := spine(x)
	if id, ok := head.(*parse.Ident); ok {
		return id.Name
	}
	return ""
}

func binary(x parse.Expr, op string) (*parse.Binary, bool) {
	b, ok := x.(*parse.Binary)
	return b, ok && b.Op == op
}

func isSort(x parse.Expr) bool { return headName(x) == "Type" || headName(x) == "Sort" }

// isType reports whether x reads as a type. An unknown name does when unsure is true.
func (s scope) isType(x parse.Expr, unsure bool) bool {
	if b, ok := x.(*parse.Binary); ok {
		return b.Op == "×" || b.Op == "→" && s.isType(b.Right, unsure)
	}
	if q, ok := x.(*parse.Quant); ok {
		return q.Op == "∀" && s.isType(q.Body, false)
	}
	name := headName(x)
	root, _, _ := strings.Cut(name, ".")
	if l := s.local(root); l != nil {
		return l.build == nil && l.typ != nil
	}
	return name != "" && (s.typeName(name, x.Pos()) != nil || unsure && s.symbol(name, x.Pos()) == nil)
}

// arrow returns param → result as one function of all its parameters.
func arrow(params []*core.Type, result *core.Type) *core.Type {
	if len(params) == 0 {
		return result
	} else if result.Kind == core.KindFunc {
		return core.FuncOf(slices.Concat(params, result.Params()), result.Result())
	}
	return core.FuncOf(params, result)
}

// maxTypeParts limits the size of a type, which abbreviations can double at each step.
const maxTypeParts = 1000

func bounded(t *core.Type, pos core.Pos) *core.Type {
	parts := 0
	tooMany := func(*core.Type) bool {
		parts++
		return parts > maxTypeParts
	}
	if t.Mentions(tooMany) {
		parse.Fail(pos, "this type has more parts than the limit of %d", maxTypeParts)
	}
	return t
}

func (e *elaborator) typ(s scope, x parse.Expr) *core.Type {
	if b, ok := binary(x, "×"); ok {
		return bounded(core.ProdData.Of(e.typ(s, b.Left), e.typ(s, b.Right)), b.Pos())
	} else if b, ok := binary(x, "→"); ok {
		return arrow([]*core.Type{e.typ(s, b.Left)}, e.typ(s, b.Right))
	} else if q, ok := x.(*parse.Quant); ok && q.Op == "∀" && q.Var.Type != nil {
		return arrow([]*core.Type{e.typ(s, q.Var.Type)}, e.typ(s, q.Body))
	}
	_, args := spine(x)
	name, pos := headName(x), parse.Start(x)
	if name == "_" {
		return e.fresh(pos, "this _")
	}
	if !s.isType(x, true) {
		parse.Fail(pos,
			"got a value or a condition, want a type; a condition on the parameters belongs under [requires]")
	}
	n := s.typeName(name, pos)
	if l := s.local(name); l != nil {
		n = &typeName{typ: l.typ}
	} else if n == nil {
		s.noType(name, pos)
	}
	if len(args) != len(n.params) {
		parse.Fail(pos, "%s takes %s, got %d", name, words.Counted(len(n.params), "type argument"), len(args))
	}
	types := lo.Map(args, func(arg parse.Expr, _ int) *core.Type { return e.typ(s, arg) })
	t := bounded(n.typ.Subst(n.params, types), pos)
	// A built-in type holds only its arguments.
	if len(args) > 0 && t.Kind == core.KindData && t.Data.Pos != (core.Pos{}) {
		limitTypeInstances(t, pos)
	}
	return t
}

// binderType returns the type that b states, or an unknown one.
func (e *elaborator) binderType(s scope, b parse.Binder) *core.Type {
	if b.Type == nil {
		return e.fresh(b.Pos(), "`"+parse.Shown(b.Name)+"`")
	}
	return e.typ(s, b.Type)
}

func (s scope) noType(name string, pos core.Pos) {
	switch {
	case name == "Float32":
		parse.Fail(pos, "Float32 is not supported: use Float")
	case name == "Fin":
		parse.Fail(pos, "Fin is not supported: use a Nat with a bound, as in ∀ i < n")
	case strings.HasPrefix(name, "UInt"), name == "BitVec":
		parse.Fail(pos, "%s is not supported: use a Nat with a bound", name)
	case s.env.later[name]:
		parse.Fail(pos, declaredLater, name)
	}
	known := slices.AppendSeq(slices.Collect(maps.Keys(s.env.types)), maps.Keys(s.env.library.types))
	hint := spell.Hint(name, known)
	if usual := foreignTypes[strings.ToLower(name)]; usual != "" {
		hint = "; did you mean `" + usual + "`?"
	}
	parse.Fail(pos, "unknown type `%s`%s", name, hint)
}

var foreignTypes = map[string]string{
	"integer": "Int", "natural": "Nat", "boolean": "Bool", "str": "String", "maybe": "Option", "optional": "Option",
	"either": "Except", "result": "Except", "seq": "List", "vec": "Array", "double": "Float",
}

// autoBound returns the names in a header's types that Lean takes for type
// variables: one letter, perhaps with digits or primes, that means nothing else.
func (s scope) autoBound(h *parse.Header) []string {
	var names []string
	var visit func(parse.Expr)
	visit = func(x parse.Expr) {
		if b, ok := x.(*parse.Binary); ok && (b.Op == "×" || b.Op == "→") {
			visit(b.Left)
			visit(b.Right)
			return
		}
		_, args := spine(x)
		for _, arg := range args {
			visit(arg)
		}
		name := headName(x)
		letters := strings.TrimRightFunc(name, func(r rune) bool { return unicode.IsNumber(r) || r == '\'' })
		bound := slices.ContainsFunc(h.Params, func(b parse.Binder) bool { return b.Name == name })
		if len([]rune(letters)) == 1 && name != "_" && !bound && !slices.Contains(names, name) &&
			s.local(name) == nil && s.typeName(name, x.Pos()) == nil && !s.env.later[name] {
			names = append(names, name)
		}
	}
	for _, b := range h.Params {
		if !isSort(b.Type) {
			visit(b.Type)
		}
	}
	visit(h.Result)
	return names
}

// A signature is an elaborated header.
type signature struct {
	inner    scope // with the parameters bound
	typeVars []*core.Type
	params   []parameter
	vars     []*core.Var
	result   *core.Type
}

func (e *elaborator) signature(s scope, h *parse.Header) signature {
	sig := signature{inner: s}
	bindType := func(name string) *core.Type {
		t := core.TypeParam(name)
		sig.typeVars, sig.inner = append(sig.typeVars, t), sig.inner.with(name, value{typ: t})
		return t
	}
	for _, name := range s.autoBound(h) {
		bindType(name)
	}
	for _, b := range h.Params {
		switch {
		case isSort(b.Type) || b.Implicit && b.Type == nil:
			if t := bindType(b.Name); !b.Implicit {
				sig.params = append(sig.params, parameter{name: b.Name, typ: t, isType: true})
			}
		case b.Implicit:
			parse.Fail(b.Pos(), "only a type can be implicit: write (%s : ...)", b.Name)
		default:
			v := &core.Var{Name: b.Name, T: e.binderType(sig.inner, b)}
			sig.params = append(sig.params, parameter{name: b.Name, typ: v.T, fallback: b.Default})
			sig.vars, sig.inner = append(sig.vars, v), sig.inner.withVars(v)
		}
	}
	sig.result = e.binderType(sig.inner, parse.Binder{At: h.At, Name: h.Name, Type: h.Result})
	return sig
}

// flatten makes parameters of those of a function that sig returns, named as
// body names them. It returns the new ones.
func (sig *signature) flatten(body parse.Expr) []*core.Var {
	if sig.result.Kind != core.KindFunc {
		return nil
	}
	extra := core.VarsOf("x", sig.result.Params())
	for i, v := range extra {
		if f, ok := body.(*parse.Fun); ok && i < len(f.Params) {
			v.Name = parse.Shown(f.Params[i].Name)
		}
		sig.params = append(sig.params, parameter{name: v.Name, typ: v.T})
	}
	sig.vars, sig.result = append(sig.vars, extra...), sig.result.Result()
	return extra
}
