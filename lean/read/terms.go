package read

import (
	"cmp"
	"errors"
	"fmt"
	"math"
	"math/big"
	"slices"
	"strconv"

	"github.com/tightspec/tightspec/core"
)

// A builder reads the terms of one declaration. It checks their types as it
// goes, so that what erasure leaves ill-typed is refused and never judged.
type builder struct {
	*scope
	vars     map[int]*core.Var
	unknowns []*core.Var // what stands here for each of scope.keys
	pos      core.Pos    // of the declaration; zero in code whose operations are not judged
	author   author
	site     core.Pos       // of the operation being read
	visits   map[string]int // by the key of a site
}

var errDependent = errors.New("a type that depends on a value does not translate")

func (b *builder) bind(n *node) (*core.Var, error) {
	t, err := b.typeOf(n.Type)
	b.vars[n.Index] = &core.Var{Name: cmp.Or(n.Name, "x"), T: t}
	return b.vars[n.Index], err
}

// formula reads and simplifies a whole term.
func (b *builder) formula(n *node) (core.Term, error) {
	t, err := b.term(n)
	if err != nil {
		return nil, err
	}
	return simplify(t), nil
}

func (b *builder) term(n *node) (core.Term, error) {
	switch n.Kind {
	case "match":
		return b.match(n)
	case "site":
		defer func(outer core.Pos) { b.site = outer }(b.site)
		b.site = b.locate(n.Name)
		return b.term(n.Args[0])
	}
	vars, err := each(n.Vars, b.bind)
	if err != nil {
		return nil, err
	}
	args, err := each(n.Args, b.term)
	if err != nil {
		return nil, err
	}
	switch n.Kind {
	case "var":
		if v := b.vars[n.Index]; v != nil {
			return v, nil
		}
		return nil, errDependent
	case "number":
		value, _ := new(big.Int).SetString(n.Name, 10)
		return &core.Lit{Value: core.IntOfBig(value), T: core.NatType}, nil
	case "float":
		bits, err := strconv.ParseUint(n.Name, 10, 64)
		return &core.Lit{Value: core.FloatOf(math.Float64frombits(bits)), T: core.FloatType}, err
	case "string":
		return &core.Lit{Value: core.StringOf(n.Name), T: core.StringType}, nil
	case "bool":
		return core.Literal(core.Bool(n.Index == 1), core.BoolType), nil
	case "default":
		t, err := b.typeOf(n.Type)
		return &core.Prim{Op: core.OpDefault, T: t}, err
	case "op":
		return b.op(n.Name, args)
	case "index":
		return b.index(args[0], args[1], args[2])
	case "panic":
		return b.partial(b.partials.panicked, args[0])
	case "outside":
		return b.partial(b.partials.outside, args[0])
	case "front", "back":
		return b.cut(n.Name, args, n.Kind == "front")
	case "library":
		return b.libraryCall(n.Name, args)
	case "map":
		return b.mapCall(n, args)
	case "call":
		return b.call(n.Name, args)
	case "apply":
		return apply(args[0], args[1:])
	case "if":
		err := expect(args, core.BoolType, args[1].Type(), args[1].Type())
		return &core.If{Cond: args[0], Then: args[1], Else: args[2]}, err
	case "construct":
		return b.construct(n, args)
	case "field":
		if t := args[0].Type(); t.Kind != core.KindData || n.Index >= len(t.Fields(0)) {
			return nil, errDependent
		}
		return &core.Field{Of: args[0], Index: n.Index}, nil
	case "fun":
		return core.Fun(vars, args[0]), nil
	case "let":
		return &core.Let{Var: vars[0], Value: args[0], Body: args[1]}, expect(args[:1], vars[0].T)
	case "forall":
		return core.Forall(vars, args[0]), nil
	case "exists":
		return core.Exists(vars, args[0]), nil
	case "rule":
		return rule(vars, args[0], args[1:]), nil
	}
	return nil, fmt.Errorf("the Lean program sent a term of kind %q", n.Kind)
}

func expect(args []core.Term, types ...*core.Type) error {
	if !core.EqualTypes(core.TypesOf(args), types) {
		return errDependent
	}
	return nil
}

func apply(fn core.Term, args []core.Term) (core.Term, error) {
	if len(args) == 0 {
		return fn, nil
	}
	if fn.Type().Kind != core.KindFunc {
		return nil, errDependent
	}
	return &core.Apply{Fn: fn, Args: args}, expect(args, fn.Type().Params()...)
}

// negSucc returns -(n + 1) for a Nat n.
func negSucc(n core.Term) core.Term {
	return core.NewPrim(core.OpSub, core.Number(-1, core.IntType), core.NewPrim(core.OpToInt, n))
}

func (b *builder) construct(n *node, args []core.Term) (core.Term, error) {
	t, err := b.typeOf(n.Type)
	switch {
	case err != nil:
		return nil, err
	case t.Kind == core.KindBool:
		return core.Literal(core.Bool(n.Index == 1), t), nil
	case t.Kind == core.KindNat && n.Index == 0:
		return core.Number(0, t), nil
	case t.Kind == core.KindNat:
		return core.NewPrim(core.OpAdd, args[0], core.Number(1, t)), nil
	case t.Kind == core.KindInt:
		return negSucc(args[0]), nil // Int.ofNat is a primitive
	}
	return &core.Construct{T: t, Ctor: n.Index, Args: args}, expect(args, t.Fields(n.Index)...)
}

func (b *builder) match(n *node) (core.Term, error) {
	on, err := b.term(n.Args[0])
	if err != nil {
		return nil, err
	}
	cases, err := each(n.Args[1:], func(arm *node) (c core.Case, err error) {
		c.Vars, err = each(arm.Vars, b.bind)
		if err == nil {
			c.Body, err = b.term(arm.Args[0])
		}
		return c, err
	})
	if err != nil {
		return nil, err
	}
	if slices.ContainsFunc(cases, func(c core.Case) bool { return !c.Body.Type().Equal(cases[0].Body.Type()) }) {
		return nil, errDependent
	}
	switch t := on.Type(); {
	case (t.Kind == core.KindBool || t.Kind == core.KindInt) && len(cases) != 2:
		return nil, errDependent
	case t.Kind == core.KindBool:
		return &core.If{Cond: on, Then: cases[1].Body, Else: cases[0].Body}, nil
	case t.Kind == core.KindInt:
		i := &core.Var{Name: "i", T: t}
		arm := func(c core.Case, value core.Term) core.Term {
			return &core.Let{Var: c.Vars[0], Value: core.NewPrim(core.OpToNat, value), Body: c.Body}
		}
		return &core.Let{Var: i, Value: on, Body: &core.If{Cond: core.NewPrim(core.OpLe, core.Number(0, t), i),
			Then: arm(cases[0], i), Else: arm(cases[1], core.NewPrim(core.OpSub, core.Number(-1, t), i))}}, nil
	case t.Kind != core.KindNat && t.Kind != core.KindData || len(cases) != len(t.Ctors()):
		return nil, errDependent
	}
	for i, c := range cases {
		if err := expect(core.Terms(c.Vars), on.Type().Fields(i)...); err != nil {
			return nil, err
		}
	}
	return &core.Match{On: on, Cases: cases}, nil
}
