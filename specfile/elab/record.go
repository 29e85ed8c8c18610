package elab

import (
	"slices"
	"strings"

	"github.com/tightspec/tightspec/core"
	"github.com/tightspec/tightspec/core/words"
	"github.com/tightspec/tightspec/specfile/parse"
	"github.com/tightspec/tightspec/specfile/spell"
)

// soleCtor returns the only constructor of t, which form needs.
func soleCtor(t *core.Type, pos core.Pos, form string) core.Ctor {
	if unknown(t) {
		undetermined(pos, "this "+form)
	}
	if len(ctors(t)) != 1 {
		parse.Fail(pos, "got %s, which makes a structure or a tuple, want %s", form, show(t))
	}
	return t.Ctors()[0]
}

// spread returns one expression for each field of t: the last takes all that are left over.
func spread(x *parse.Anonymous, t *core.Type) []parse.Expr {
	n := len(soleCtor(t, x.Pos(), "⟨...⟩").Fields)
	switch {
	case len(x.Args) == n:
		return x.Args
	case len(x.Args) < n || n == 0 || !unknown(t.Fields(0)[n-1]) && len(ctors(t.Fields(0)[n-1])) != 1:
		parse.Fail(x.Pos(), "%s has %s, got %d", show(t), words.Counted(n, "field"), len(x.Args))
	}
	rest := x.Args[n-1:]
	return append(slices.Clone(x.Args[:n-1]), &parse.Anonymous{At: parse.At(parse.Start(rest[0])), Args: rest})
}

func (e *elaborator) anonymous(s scope, x *parse.Anonymous, want *core.Type) value {
	want = e.orFresh(want, x.Pos())
	return e.once(want, x.Pos(), want, func(t *core.Type) value {
		var fields []value
		for i, arg := range spread(x, t) {
			fields = append(fields, e.check(s, arg, t.Fields(0)[i], "the field "+t.Ctors()[0].Fields[i].Name))
		}
		return value{t, func() core.Term { return construct(t, 0, buildAll(fields)...) }}
	})
}

// assigned returns what x gives for each field of t, or nil.
func assigned(x *parse.Struct, t *core.Type) []parse.Expr {
	var names []string
	for _, field := range soleCtor(t, x.Pos(), "{ ... }").Fields {
		names = append(names, field.Name)
	}
	given, nested := make([]parse.Expr, len(names)), make([]*parse.Struct, len(names))
	for _, a := range x.Fields {
		name, path, deep := strings.Cut(a.Name, ".")
		i := slices.Index(names, name)
		switch {
		case i < 0:
			parse.Fail(a.Pos(), "%s has no field `%s`%s", show(t), name, spell.Hint(name, names))
		case given[i] != nil && (!deep || nested[i] == nil):
			parse.Fail(a.Pos(), "the field `%s` is given twice", name)
		case !deep:
			given[i] = a.Value
			continue
		case nested[i] == nil: // { s with p.x := 1 } is { s with p := { s.p with x := 1 } }
			nested[i] = &parse.Struct{At: a.At, Rest: x.Rest}
			if x.Base != nil {
				nested[i].Base = &parse.Proj{At: a.At, Of: x.Base, Name: name}
			}
		}
		nested[i].Fields = append(nested[i].Fields, parse.Assign{At: a.At, Name: path, Value: a.Value})
		given[i] = nested[i]
	}
	return given
}

func (e *elaborator) structure(s scope, x *parse.Struct, want *core.Type) value {
	if x.Base == nil {
		want = e.orFresh(want, x.Pos())
		return e.once(want, x.Pos(), want, func(t *core.Type) value { return e.fields(s, x, t, nil) })
	}
	base := e.expr(s, x.Base, nil)
	return e.once(base.typ, x.Pos(), want, func(*core.Type) value {
		old := &core.Var{Name: "old", T: base.typ}
		updated := e.fields(s, x, base.typ, old)
		return value{base.typ, func() core.Term {
			return expand([]*core.Var{old}, updated.build(), []core.Term{base.build()})
		}}
	})
}

// fields makes a t of what x gives, and takes the rest from old or from their defaults.
func (e *elaborator) fields(s scope, x *parse.Struct, t *core.Type, old *core.Var) value {
	given := assigned(x, t)
	ctor := s.member(t, t.Ctors()[0].Name, x.Pos())
	home := ctor.scopeAt(t.Args)
	fields := make([]value, len(given))
	for i, want := range t.Fields(0) {
		name := t.Ctors()[0].Fields[i].Name
		switch {
		case given[i] != nil:
			fields[i] = e.check(s, given[i], want, "the field "+name)
		case old != nil:
			fields[i] = constant(&core.Field{Of: old, Index: i})
		case ctor.params[i].fallback != nil:
			fields[i] = e.check(home, ctor.params[i].fallback, want, "the default of "+name)
		default:
			parse.Fail(x.Pos(), "the field `%s` of %s is missing", name, show(t))
		}
		home = home.with(name, fields[i])
	}
	return value{t, func() core.Term { return construct(t, 0, buildAll(fields)...) }}
}
