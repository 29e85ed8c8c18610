package elab

import (
	"slices"
	"strings"

	"github.com/tightspec/tightspec/core"
	"github.com/tightspec/tightspec/specfile/parse"
	"github.com/tightspec/tightspec/specfile/spell"
)

// An Env holds declarations by name: the library's, or a user's on top of those.
// Terms may be elaborated in it concurrently while nothing is being declared.
type Env struct {
	Defs  []*core.Def // each after those that it uses
	Datas []*core.Data

	library *Env // itself, for the library
	symbols map[string]*symbol
	types   map[string]*typeName
	aliases []string              // the types that abbreviate another
	waiting map[string]parse.Decl // in the library, what is not elaborated yet
	later   map[string]bool       // in a user's, what is declared further down
	broken  map[string]bool       // declarations with an error
	errs    []*core.Error
}

// A symbol is something that can be called: a definition, a constructor, a field or a primitive.
type symbol struct {
	name     string
	typeVars []*core.Type
	params   []parameter
	result   *core.Type
	needs    classes
	home     scope // where default values are read
	// call builds the call, given the types for typeVars.
	call func(types []*core.Type, args []core.Term, pos core.Pos) core.Term
	def  *core.Def // or nil
	ctor int       // from 1; 0 for what is no constructor
}

// A parameter takes a value or, if it is an explicit (α : Type), the type typ.
type parameter struct {
	name     string
	typ      *core.Type
	fallback parse.Expr
	isType   bool
}

// A typeName stands for typ, with its arguments for params.
type typeName struct {
	params []*core.Type
	typ    *core.Type
}

func newEnv(library *Env) *Env {
	env := &Env{library: library, symbols: map[string]*symbol{}, types: map[string]*typeName{},
		waiting: map[string]parse.Decl{}, later: map[string]bool{}, broken: map[string]bool{}}
	if library == nil {
		env.library = env
	}
	return env
}

// Extend returns an empty Env on top of the library env.
func (env *Env) Extend() *Env { return newEnv(env) }

// Adopt makes declarations that were read elsewhere known by their names.
func (env *Env) Adopt(datas []*core.Data, defs []*core.Def) {
	for _, d := range datas {
		env.addData(d)
	}
	for _, d := range defs {
		sym := defSymbol(d)
		env.symbols[d.Name], sym.needs = sym, needsOf(d)
	}
}

// Declares reports whether name is one of env's own definitions.
func (env *Env) Declares(name string) bool { return env.symbols[name] != nil }

// Followup reports whether err only follows from an error that was already reported.
func Followup(err *core.Error) bool { return err.Message == "" }

// prepare elaborates the declaration of name if that is still to do.
func (env *Env) prepare(name string, pos core.Pos) {
	owner := name[:max(0, strings.LastIndex(name, "."))]
	if d, ok := env.waiting[owner].(*parse.Data); ok {
		env.declare(d)
	}
	if d := env.waiting[name]; d != nil {
		env.declare(d)
	}
	if env.broken[name] || env.broken[owner] {
		parse.Fail(pos, "")
	}
}

func (env *Env) symbol(name string, pos core.Pos) *symbol {
	env.prepare(name, pos)
	return env.symbols[name]
}

func (env *Env) typeName(name string, pos core.Pos) *typeName {
	if _, isDef := env.waiting[name].(*parse.Def); !isDef {
		env.prepare(name, pos)
	}
	return env.types[name]
}

// A scope is what names mean at one place.
type scope struct {
	env    *Env
	open   []string
	locals *local
	absent map[string]string // why names that a user may expect are not here
}

// A local is a bound value or, when it has no build, a type variable. With no
// type either, it is a helper further down in the same where.
type local struct {
	name string
	value
	outer *local
}

func (s scope) with(name string, v value) scope {
	s.locals = &local{name, v, s.locals}
	return s
}

func (s scope) withVars(vars ...*core.Var) scope {
	for _, v := range vars {
		s = s.with(v.Name, constant(v))
	}
	return s
}

func (s scope) local(name string) *local {
	l := s.locals
	for l != nil && (l.name != name || name == "_") {
		l = l.outer
	}
	return l
}

func (s scope) inLibrary() bool { return s.env == s.env.library }

// find looks a name up: among the user's, innermost namespace first, then in
// the library, where the root comes first because Lean protects Nat.max and its like.
func find[T any](s scope, name string, pos core.Pos, in func(*Env, string, core.Pos) *T) *T {
	name, rooted := strings.CutPrefix(name, "_root_.")
	var found *T
	try := func(env *Env, prefixes ...string) {
		for i := 0; found == nil && i < len(prefixes); i++ {
			if prefixes[i] == "" {
				found = in(env, name, pos)
			} else if !rooted {
				found = in(env, prefixes[i]+"."+name, pos)
			}
		}
	}
	if !s.inLibrary() {
		try(s.env, s.open...)
		try(s.env, "")
	}
	try(s.env.library, "")
	try(s.env.library, s.open...)
	return found
}

func (s scope) symbol(name string, pos core.Pos) *symbol { return find(s, name, pos, (*Env).symbol) }

func (s scope) typeName(name string, pos core.Pos) *typeName {
	return find(s, name, pos, (*Env).typeName)
}

// namespace returns the name under which t's functions are declared.
func namespace(t *core.Type) string {
	if t.Kind == core.KindData {
		return t.Data.Name
	}
	if t.Kind == core.KindFunc {
		return "Function"
	}
	return t.String()
}

// member returns the symbol T.name for the type t, or nil. T may also be an
// abbreviation of t.
func (s scope) member(t *core.Type, name string, pos core.Pos) *symbol {
	full := namespace(t) + "." + name
	found := s.env.symbol(full, pos)
	if found == nil && !slices.Contains(s.env.Datas, t.Data) {
		found = s.env.library.symbol(full, pos)
	}
	for _, alias := range s.env.aliases {
		n := s.env.types[alias]
		holes := slices.Repeat([]*core.Type{core.TypeParam("?")}, len(n.params))
		if !compatible(n.typ.Subst(n.params, holes), t) {
			continue
		}
		if other := s.env.symbol(alias+"."+name, pos); other != nil && found != nil {
			parse.Fail(pos, "`.%s` could be %s or %s: write the name in full", name, found.name, other.name)
		} else if other != nil {
			found = other
		}
	}
	return found
}

// names returns the names of the symbols that start with prefix, without it.
func (s scope) names(prefix string) []string {
	var out []string
	for _, env := range []*Env{s.env, s.env.library} {
		for name := range env.symbols {
			if rest, ok := strings.CutPrefix(name, prefix); ok {
				out = append(out, rest)
			}
		}
	}
	return out
}

// habits maps names from other languages to Lean's.
var habits = map[string]string{
	"len": "length", "size": "length", "length": "size", "abs": "natAbs", "sort": "mergeSort", "sorted": "mergeSort",
	"head": "head!", "last": "getLast!", "getLast": "getLast!", "first": "head!", "get": "get!", "includes": "contains",
	"reduce": "foldl", "fold": "foldl", "indexOf": "idxOf", "join": "flatten", "bind": "flatMap", "data": "toList",
}

func (s scope) noMember(t *core.Type, name string, pos core.Pos) {
	known := s.names(namespace(t) + ".")
	hint := spell.Hint(name, known)
	if slices.Contains(known, habits[name]) {
		hint = "; did you mean `" + habits[name] + "`?"
	} else if s.env.later[namespace(t)+"."+name] {
		hint = " yet: move its declaration up"
	}
	parse.Fail(pos, "%s has no `%s`%s", show(t), name, hint)
}

const declaredLater = "`%s` is declared further down: move it up; mutual recursion is not supported"

func (s scope) noName(name string, pos core.Pos) {
	root, _, _ := strings.Cut(name, ".")
	if why := s.absent[root]; why != "" {
		parse.Fail(pos, "%s", why)
	}
	if s.env.later[name] || s.env.later[root] {
		parse.Fail(pos, declaredLater, name)
	}
	if s.typeName(name, pos) != nil {
		parse.Fail(pos, "got the type %s, want a value", name)
	}
	var near []string
	for l := s.locals; l != nil; l = l.outer {
		near = append(near, parse.Shown(l.name))
	}
	all := s.names("")
	hint := spell.Hint(root, near)
	if owner := name[:strings.LastIndex(name, ".")+1]; hint == "" {
		hint = spell.Hint(name[len(owner):], s.names(owner))
	}
	slices.Sort(all)
	for _, full := range all {
		if own := s.env.symbols[full]; own != nil && !s.inLibrary() && strings.HasSuffix(full, "."+name) {
			parse.Fail(pos, "unknown name `%s`; did you mean `%s`?", name, full)
		}
	}
	for _, method := range []string{name, habits[name]} {
		isMethod := func(full string) bool { return strings.HasSuffix(full, "."+method) }
		if hint == "" && slices.ContainsFunc(all, isMethod) {
			hint = "; did you mean `x." + method + "`?"
		}
	}
	parse.Fail(pos, "unknown name `%s`%s", name, hint)
}
