package encode

import "github.com/tightspec/tightspec/core"

// Fuse rewrites the top of t so that no list is built only to be quantified
// over: (List.range n).all p becomes ∀ i < n, p i. It returns t if no rule applies.
func Fuse(t core.Term) core.Term {
	if call, ok := t.(*core.Call); ok && len(call.Def.Generic().Facts) == 0 && quantifies(call) {
		return call.Inlined()
	}
	if let, ok := t.(*core.Let); ok && fuses(let.Value) {
		inlined, _ := core.Inline(let)
		return inlined
	}
	if args, ok := core.Operands(t, core.OpMem); ok && fuses(args[1]) {
		if name, of := builder(args[1]); name == "List.range" {
			return core.NewPrim(core.OpLt, args[0], of[0])
		}
		x := &core.Var{Name: "x", T: args[0].Type()}
		member := core.NewPrim(core.OpMem, x, args[1])
		return &core.Quant{Exists: true, Var: x, Body: core.And(member, core.Eq(x, args[0]))}
	}
	if sides, ok := core.Operands(t, core.OpEq); ok && fuses(sides[0]) && isNil(sides[1]) {
		x := &core.Var{Name: "x", T: sides[0].Type().Args[0]}
		return &core.Quant{Var: x, Body: core.Implies(core.NewPrim(core.OpMem, x, sides[0]), core.False)}
	}
	q, ok := t.(*core.Quant)
	if !ok {
		return t
	}
	list, rest, ok := q.Bound(core.OpMem)
	if !ok {
		return t
	}
	x, joined := q.Var, core.And
	if q.Exists {
		joined = core.Or
	}
	given := func(guard, body core.Term) core.Term { return core.NewPrim(q.Joint(), guard, body) }
	where := func(v *core.Var, guard, body core.Term) core.Term {
		return &core.Quant{Exists: q.Exists, Var: v, Body: given(guard, body)}
	}
	in := func(v *core.Var, list, body core.Term) core.Term {
		return where(v, core.NewPrim(core.OpMem, v, list), body)
	}
	index := &core.Var{Name: "i", T: core.NatType}
	below := func(a, b core.Term) core.Term { return core.NewPrim(core.OpLt, a, b) }
	along := func(xs, body core.Term) core.Term {
		return where(index, below(index, core.NewPrim(core.OpLength, xs)), body)
	}
	at := func(xs, i core.Term) core.Term {
		return &core.Let{Var: x, Value: core.NewPrim(core.OpNth, xs, i), Body: rest}
	}
	switch name, args := builder(list); name {
	case "List.range":
		return where(x, below(x, args[0]), rest)
	case "List.map":
		y := &core.Var{Name: x.Name, T: args[1].Type().Args[0]}
		return in(y, args[1], &core.Let{Var: x, Value: core.App(args[0], y), Body: rest})
	case "List.filter":
		return in(x, args[1], given(core.App(args[0], x), rest))
	case "List.flatMap":
		y := &core.Var{Name: x.Name, T: args[1].Type().Args[0]}
		return in(y, args[1], in(x, core.App(args[0], y), rest))
	case "List.append":
		return joined(in(x, args[0], rest), in(x, args[1], rest))
	case "List.zipIdx":
		item, number := core.NewPrim(core.OpNth, args[0], index), core.NewPrim(core.OpAdd, args[1], index)
		pair := &core.Construct{T: x.T, Args: []core.Term{item, number}}
		return along(args[0], &core.Let{Var: x, Value: pair, Body: rest})
	case "List.take":
		return along(args[1], given(below(index, args[0]), at(args[1], index)))
	case "List.drop":
		return along(args[1], given(core.Not(below(index, args[0])), at(args[1], index)))
	}
	return t
}

// fuses reports whether list is costly to lay out, and membership in it simple to say.
func fuses(list core.Term) bool {
	name, _ := builder(list)
	return name == "List.range" || name == "List.map" || name == "List.filter" || name == "List.flatMap"
}

func isNil(t core.Term) bool {
	made, ok := core.Opened(t).(*core.Construct)
	return ok && made.Ctor == core.Nil
}

// quantifies reports whether a body is a quantifier over a list, or hands on to one that is.
func quantifies(body core.Term) bool {
	if call, ok := body.(*core.Call); ok {
		return call.Def.Library && !call.Def.Recursive() && quantifies(call.Def.Body())
	}
	q, ok := body.(*core.Quant)
	if ok {
		_, _, ok = q.Bound(core.OpMem)
	}
	return ok
}

// builder returns the library function that makes list, and its arguments in Lean's order.
func builder(list core.Term) (string, []core.Term) {
	if field, ok := list.(*core.Field); ok {
		if call, ok := field.Of.(*core.Call); ok && call.Def.Library && call.Def.Inlinable() {
			return builder(&core.Field{Of: call.Inlined(), Index: field.Index})
		}
		if made, ok := field.Of.(*core.Construct); ok {
			return builder(made.Args[field.Index])
		}
	}
	call, ok := list.(*core.Call)
	if !ok || !call.Def.Library {
		return "", nil
	}
	// A definition that a reader has specialised may have lost or gained parameters.
	generic := len(call.Def.TypeArgs) > 0
	if generic && len(call.Args) == 2 || call.Def.Name == "List.range" && len(call.Args) == 1 {
		return call.Def.Name, call.Args
	}
	return "", nil
}

func (e *encoder) fused(t core.Term) core.Term {
	if e.fusions[t] == nil {
		e.fusions[t] = Fuse(t)
	}
	return e.fusions[t]
}
