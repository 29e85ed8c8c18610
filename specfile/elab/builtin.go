package elab

import (
	"github.com/tightspec/tightspec/core"
	"github.com/tightspec/tightspec/specfile/parse"
)

// addBuiltins declares what the library's files cannot.
func (env *Env) addBuiltins() {
	boolean, integer, natural, char := core.BoolType, core.IntType, core.NatType, core.CharType
	for _, t := range core.Primitives() {
		env.types[t.String()] = &typeName{typ: t}
	}
	for alias, name := range map[string]string{"Prop": "Bool", "ℤ": "Int", "ℕ": "Nat"} {
		env.types[alias] = env.types[name]
	}
	env.addFloats()
	env.addCtors(boolean, nil)
	env.addCtors(natural, nil)
	for _, d := range []*core.Data{core.ListData, core.OptionData, core.ExceptData, core.ProdData, core.UnitData,
		core.ArrayData, core.StringData} {
		env.addData(d)
	}
	alpha := core.TypeParam("α")
	add := func(name string, result *core.Type, build func(...core.Term) core.Term, params ...*core.Type) {
		sym := &symbol{name: name, result: result,
			call: func(_ []*core.Type, args []core.Term, _ core.Pos) core.Term { return build(args...) }}
		for _, p := range params {
			sym.params = append(sym.params, parameter{name: "x", typ: p})
			if p.Mentions(alpha.Equal) {
				sym.typeVars = []*core.Type{alpha}
			}
		}
		env.symbols[name] = sym
	}
	op := func(op core.Op) func(...core.Term) core.Term {
		return func(args ...core.Term) core.Term { return prim(op, args...) }
	}
	add("List.length", natural, op(core.OpLength), core.ListOf(alpha))
	add("Int.toNat", natural, op(core.OpToNat), integer)
	add("Char.toNat", natural, op(core.OpToNat), char)
	add("Char.ofNat", char, op(core.OpToChar), natural)
	add("Int.ofNat", integer, op(core.OpToInt), natural)
	add("Int.neg", integer, op(core.OpNeg), integer)
	add("Bool.not", boolean, op(core.OpNot), boolean)
	add("Bool.and", boolean, op(core.OpAnd), boolean, boolean)
	add("Bool.or", boolean, op(core.OpOr), boolean, boolean)
	add("Bool.xor", boolean, func(args ...core.Term) core.Term { return differ(args[0], args[1]) }, boolean, boolean)
	add("decide", boolean, func(args ...core.Term) core.Term { return args[0] }, boolean)
	env.symbols["default"] = &symbol{name: "default", typeVars: []*core.Type{alpha}, result: alpha,
		call: func(types []*core.Type, _ []core.Term, _ core.Pos) core.Term {
			return &core.Prim{Op: core.OpDefault, T: types[0]}
		}}
	env.symbols["toString"] = &symbol{name: "toString", typeVars: []*core.Type{alpha}, result: core.StringType,
		params: []parameter{{name: "x", typ: alpha}},
		call: func(types []*core.Type, args []core.Term, pos core.Pos) core.Term {
			own := env.symbol(namespace(types[0])+".toString", pos)
			if own == nil {
				parse.Fail(pos, "toString is not defined on %s", types[0])
			}
			return own.call(nil, args, pos)
		}}
	for short, full := range map[string]string{"true": "Bool.true", "false": "Bool.false", "True": "Bool.true",
		"False": "Bool.false", "some": "Option.some", "none": "Option.none", "not": "Bool.not", "Not": "Bool.not",
		"and": "Bool.and", "And": "Bool.and", "or": "Bool.or", "Or": "Bool.or", "xor": "Bool.xor"} {
		env.symbols[short] = env.symbols[full]
	}
}

func differ(a, b core.Term) core.Term { return prim(core.OpNot, core.Eq(a, b)) }

// addCtors declares the constructors of t, whose type variables are vars.
func (env *Env) addCtors(t *core.Type, vars []*core.Type) {
	for c, ctor := range ctors(t) {
		sym := &symbol{name: namespace(t) + "." + ctor.Name, typeVars: vars, result: t, ctor: c + 1,
			call: func(types []*core.Type, args []core.Term, _ core.Pos) core.Term {
				return construct(t.Subst(vars, types), c, args...)
			}}
		for _, field := range ctor.Fields {
			sym.params = append(sym.params, parameter{name: field.Name, typ: field.Type})
		}
		env.symbols[sym.name] = sym
	}
}

// addData declares a type, its constructors and, for a structure, its fields.
func (env *Env) addData(d *core.Data) {
	t := d.Of(d.Params...)
	env.types[d.Name] = &typeName{params: d.Params, typ: t}
	env.addCtors(t, d.Params)
	if !d.Structure {
		return
	}
	for i, field := range d.Ctors[0].Fields {
		name := d.Name + "." + field.Name
		env.symbols[name] = &symbol{name: name, typeVars: d.Params, params: []parameter{{name: "self", typ: t}},
			result: field.Type, call: func(_ []*core.Type, args []core.Term, _ core.Pos) core.Term {
				return &core.Field{Of: args[0], Index: i}
			}}
	}
}

func defSymbol(d *core.Def) *symbol {
	sym := &symbol{name: d.Name, typeVars: d.TypeArgs, result: d.Result, def: d,
		call: func(types []*core.Type, args []core.Term, pos core.Pos) core.Term {
			return &core.Call{Def: d.At(types...), Args: args, Pos: pos}
		}}
	for _, p := range d.Params {
		sym.params = append(sym.params, parameter{name: p.Name, typ: p.T})
	}
	return sym
}
