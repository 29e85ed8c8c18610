package read

import (
	"slices"

	"github.com/tightspec/tightspec/core"
	"github.com/tightspec/tightspec/core/eval"
	"github.com/tightspec/tightspec/core/hazard"
)

// copyLimit is the most terms that copying a local function to its uses may add.
const copyLimit = 400

// simplify removes the scaffolding that unfolding leaves: names used once,
// functions applied on the spot, matches on constructors, arithmetic on literals.
func simplify(t core.Term) core.Term { return simplifier{}.term(t) }

// A simplifier holds the simplified values of the variables whose binders it has removed.
type simplifier map[*core.Var]core.Term

func (s simplifier) term(t core.Term) core.Term {
	if v, ok := t.(*core.Var); ok && s[v] != nil {
		return core.Subst(s[v], nil)
	}
	if let, ok := t.(*core.Let); ok {
		value := s.term(let.Value)
		if !worthNaming(let.Var, value, let.Body) {
			s[let.Var] = value
			return s.term(let.Body)
		}
		return &core.Let{Var: let.Var, Value: value, Body: s.term(let.Body)}
	}
	return reduce(core.Map(t, s.term))
}

func worthNaming(v *core.Var, value, body core.Term) bool {
	if atomic(value) {
		return false
	}
	uses, repeated := 0, false
	var count func(t core.Term, inLoop bool)
	count = func(t core.Term, inLoop bool) {
		if t == core.Term(v) {
			uses, repeated = uses+1, repeated || inLoop
		}
		_, isLambda := t.(*core.Lambda)
		_, isQuant := t.(*core.Quant)
		core.Children(t, func(child core.Term, _ []*core.Var) { count(child, inLoop || isLambda || isQuant) })
	}
	count(body, false)
	// A panic that stands as a statement of a do block gives a value that nothing uses.
	if uses == 0 && !written(value) {
		return hazard.MayPanic(value)
	}
	if written(value) {
		return (uses-1)*core.Size(value, copyLimit+1) > copyLimit
	}
	return uses > 1 || repeated
}

// written reports whether t is a function, or a record of some, that is written out.
func written(t core.Term) bool {
	if c, ok := t.(*core.Construct); ok {
		return slices.ContainsFunc(c.Args, written)
	}
	_, isLambda := t.(*core.Lambda)
	return isLambda
}

// atomic reports whether t costs no more to repeat than a name for it would.
func atomic(t core.Term) bool {
	if f, ok := t.(*core.Field); ok {
		return atomic(f.Of)
	}
	if c, ok := t.(*core.Construct); ok {
		compound := func(arg core.Term) bool { return !atomic(arg) }
		return !slices.ContainsFunc(c.Args, compound) && core.Size(c, aliasSize+1) <= aliasSize
	}
	_, isVar := t.(*core.Var)
	_, isLit := t.(*core.Lit)
	return isVar || isLit
}

// reduce simplifies the root of t, whose subterms are simple.
func reduce(t core.Term) core.Term {
	switch t := t.(type) {
	case *core.Prim:
		return reducePrim(t)
	case *core.Field:
		if c, ok := t.Of.(*core.Construct); ok {
			return c.Args[t.Index]
		}
		if let, ok := t.Of.(*core.Let); ok && constructs(let) {
			return simplify(&core.Let{Var: let.Var, Value: let.Value, Body: &core.Field{Of: let.Body, Index: t.Index}})
		}
	case *core.Match:
		if c, ok := t.On.(*core.Construct); ok {
			return simplify(inline(t.Cases[c.Ctor].Vars, t.Cases[c.Ctor].Body, c.Args))
		}
		if fields := fieldsOf(t.On); fields != nil {
			return simplify(inline(t.Cases[0].Vars, t.Cases[0].Body, fields))
		}
	case *core.If:
		if lit, ok := t.Cond.(*core.Lit); ok {
			if lit.Value == core.Bool(true) {
				return t.Then
			}
			return t.Else
		}
	case *core.Apply:
		if fn, ok := t.Fn.(*core.Lambda); ok {
			return simplify(inline(fn.Params, fn.Body, t.Args))
		}
	case *core.Lambda:
		call, ok := t.Body.(*core.Apply)
		if ok && slices.Equal(call.Args, core.Terms(t.Params)) && !core.Mentions(call.Fn, t.Params...) {
			return call.Fn
		}
	case *core.Quant:
		if core.IsBool(t.Body, !t.Exists) {
			return t.Body
		} else if t.Exists {
			return onePoint(t)
		}
	case *core.Var, *core.Lit, *core.Construct, *core.Let, *core.Call:
	}
	return t
}

// fieldsOf returns the fields of a plain structure that is cheap to repeat, or nil.
func fieldsOf(record core.Term) (fields []core.Term) {
	t := record.Type()
	if _, sequence := t.Sequence(); t.Kind != core.KindData || !t.Data.Structure || sequence || t.Recursive() {
		return nil
	}
	for i := 0; i < len(t.Fields(0)) && atomic(record); i++ {
		fields = append(fields, &core.Field{Of: record, Index: i})
	}
	return fields
}

// constructs reports whether t is a constructor's application, after any names.
func constructs(t core.Term) bool {
	if let, ok := t.(*core.Let); ok {
		return constructs(let.Body)
	}
	_, ok := t.(*core.Construct)
	return ok
}

// onePoint reads ∃ r, e = r ∧ p as what it is, a name for e.
func onePoint(q *core.Quant) core.Term {
	parts := core.Conjuncts(q.Body)
	if len(parts) == 0 {
		return q
	}
	if sides, ok := core.Operands(parts[0], core.OpEq); ok {
		for i, side := range sides {
			if value := sides[1-i]; side == core.Term(q.Var) && !core.Mentions(value, q.Var) && len(parts) > 1 {
				return simplify(&core.Let{Var: q.Var, Value: value, Body: core.And(parts[1:]...)})
			}
		}
	}
	return q
}

func reducePrim(t *core.Prim) core.Term {
	switch args := t.Args; {
	case t.Op == core.OpAnd:
		return core.And(args...)
	case t.Op == core.OpOr:
		return core.Or(args...)
	case t.Op == core.OpImplies:
		return core.Implies(args[0], args[1])
	case t.Op == core.OpNot:
		return core.Not(args[0])
	case t.Op == core.OpEq && core.IsBool(args[1], true):
		return args[0]
	case t.Op == core.OpEq && core.IsBool(args[1], false):
		return core.Not(args[0])
	}
	computed := slices.ContainsFunc(t.Args, func(arg core.Term) bool {
		_, ok := arg.(*core.Lit)
		return !ok
	})
	if len(t.Args) == 0 || computed || isJudged(t) {
		return t
	}
	if value, err := eval.Run(t, nil); err == nil {
		return core.Literal(value, t.T)
	}
	return t
}

// isJudged reports whether an operation on literals has to stay, for a check to look at:
// a division that the user wrote, or a subtraction or a cast that is cut off at 0.
func isJudged(t *core.Prim) bool {
	if t.Pos == (core.Pos{}) || !truncates(t) {
		return t.Pos != core.Pos{}
	}
	exact := t.Args[0].(*core.Lit).Value.(core.Int)
	if t.Op == core.OpSub {
		exact = exact.Sub(t.Args[1].(*core.Lit).Value.(core.Int))
	}
	return exact.Sign() < 0
}

// inline returns a copy of body with params bound to args.
func inline(params []*core.Var, body core.Term, args []core.Term) core.Term {
	fresh := core.Fresh(params)
	body = core.Replace(body, params, core.Terms(fresh))
	for i, v := range slices.Backward(fresh) {
		body = &core.Let{Var: v, Value: args[i], Body: body}
	}
	return body
}
