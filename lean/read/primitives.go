package read

import (
	"fmt"
	"strings"

	"github.com/tightspec/tightspec/core"
	"github.com/tightspec/tightspec/core/eval"
)

func opNamed(name string) (core.Op, bool) {
	op, ok := map[string]core.Op{
		"eq": core.OpEq, "lt": core.OpLt, "le": core.OpLe, "add": core.OpAdd, "sub": core.OpSub, "mul": core.OpMul,
		"div": core.OpDiv, "mod": core.OpMod, "pow": core.OpPow, "neg": core.OpNeg, "toInt": core.OpToInt,
		"toNat": core.OpToNat, "toChar": core.OpToChar, "length": core.OpLength, "nth": core.OpNth, "mem": core.OpMem,
	}[name]
	return op, ok
}

func (b *builder) op(name string, args []core.Term) (core.Term, error) {
	switch name {
	case "same":
		return args[0], nil
	case "not":
		return core.Not(args[0]), nil
	case "and":
		return core.And(args...), nil
	case "or":
		return core.Or(args...), nil
	case "implies":
		return core.Implies(args[0], args[1]), nil
	case "toList":
		return &core.Field{Of: args[0]}, nil
	case "ofList":
		return &core.Construct{T: core.StringType, Args: args}, nil
	case "eq":
		return core.Eq(args[0], args[1]), expect(args[1:], args[0].Type())
	}
	op, ok := opNamed(name)
	if !ok {
		return nil, fmt.Errorf("the Lean program sent the primitive %q", name)
	}
	prim := core.NewPrim(op, args...)
	if op == core.OpDiv || op == core.OpMod {
		prim.Pos = b.divisionPos()
	}
	if truncates(prim) && b.author != byLean {
		prim.Pos = b.pos
	}
	return prim, nil
}

// truncates reports whether p gives 0 in the place of a negative number.
func truncates(p *core.Prim) bool {
	return p.Op == core.OpSub && p.T.Kind == core.KindNat ||
		p.Op == core.OpToNat && p.Args[0].Type().Kind == core.KindInt
}

// index returns xs[i]!, where the user's instance may give another default than core's.
func (b *builder) index(xs, i, otherwise core.Term) (core.Term, error) {
	if xs.Type().Is(core.ArrayData) {
		xs = &core.Field{Of: xs}
	}
	read := core.NewPrim(core.OpIndex, xs, i)
	read.Pos = b.here()
	usual, exists := core.Default(read.T)
	if given, err := eval.Run(otherwise, nil); err == nil && exists && core.EqualValues(given, usual) {
		return read, nil
	}
	return b.partial(b.partials.read, xs, i, otherwise)
}

// aliasSize is the most terms that a library definition has which is only another name for something.
const aliasSize = 5

// isAlias reports whether a body does no more than pass its parameters on.
func isAlias(body core.Term) bool {
	return core.Size(body, aliasSize+1) <= aliasSize && !core.Contains[*core.Lit](body, nil)
}

func (b *builder) libraryCall(name string, args []core.Term) (core.Term, error) {
	t, ok := b.library.Call(name, args...)
	if !ok {
		return nil, fmt.Errorf("%s does not translate at these types", name)
	}
	call := t.(*core.Call)
	d := call.Def
	if d.Inlinable() && len(d.Generic().Facts) == 0 && d.Code().Needs == nil && isAlias(d.Body()) {
		return inline(d.Params, d.Body(), args), nil
	}
	call.Pos = b.divisionPos()
	if strings.HasSuffix(name, "!") {
		call.Pos = b.here()
	}
	return call, nil
}
