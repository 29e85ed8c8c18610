package core

import (
	"slices"

	"github.com/samber/lo"
)

// The two truth values as terms.
var (
	True  Term = &Lit{Bool(true), BoolType}
	False Term = &Lit{Bool(false), BoolType}
)

// NewPrim applies op, which is not OpDefault, and works out the result's type.
func NewPrim(op Op, args ...Term) *Prim {
	var t *Type
	switch op {
	case OpNot, OpAnd, OpOr, OpImplies, OpEq, OpLt, OpLe, OpMem, OpOccurs:
		t = BoolType
	case OpAdd, OpSub, OpMul, OpDiv, OpMod, OpPow, OpNeg, OpDefault:
		t = args[0].Type()
	case OpToInt:
		t = IntType
	case OpToNat, OpLength:
		t = NatType
	case OpToChar:
		t = CharType
	case OpLayout:
		t = LayoutType
	case OpIndex, OpNth:
		t = args[0].Type().Args[0]
	}
	return &Prim{Op: op, Args: args, T: t}
}

// Literal returns v as a term of type t.
func Literal(v Value, t *Type) Term {
	if l, ok := v.(*Lambda); ok {
		return l
	}
	if _, ok := v.(*Node); ok && t.HasFunc() {
		return Opened(&Lit{v, t})
	}
	return &Lit{v, t}
}

// Number returns n as a term of type t.
func Number(n int64, t *Type) Term { return &Lit{IntOf(n), t} }

// IsBool reports whether t is the literal b.
func IsBool(t Term, b bool) bool {
	lit, ok := t.(*Lit)
	return ok && lit.Value == Bool(b)
}

// Operands returns t's operands if t applies op.
func Operands(t Term, op Op) ([]Term, bool) {
	if p, ok := t.(*Prim); ok && p.Op == op {
		return p.Args, true
	}
	return nil, false
}

// Not returns ¬ t, without a double negation.
func Not(t Term) Term {
	if args, ok := Operands(t, OpNot); ok {
		return args[0]
	}
	if lit, ok := t.(*Lit); ok {
		return &Lit{!lit.Value.(Bool), BoolType}
	}
	return NewPrim(OpNot, t)
}

// And returns the conjunction of ts; True for none.
func And(ts ...Term) Term { return chain(OpAnd, true, ts) }

// Or returns the disjunction of ts; False for none.
func Or(ts ...Term) Term { return chain(OpOr, false, ts) }

func chain(op Op, unit bool, ts []Term) Term {
	var out Term = &Lit{Bool(unit), BoolType}
	for _, t := range slices.Backward(ts) {
		switch {
		case IsBool(t, unit):
		case IsBool(out, unit), IsBool(t, !unit):
			out = t
		default:
			out = NewPrim(op, t, out)
		}
	}
	return out
}

// Implies returns a → b.
func Implies(a, b Term) Term {
	if IsBool(a, true) || IsBool(b, true) {
		return b
	}
	return NewPrim(OpImplies, a, b)
}

// Eq returns a = b.
func Eq(a, b Term) Term { return NewPrim(OpEq, a, b) }

// Forall returns ∀ vars, body.
func Forall(vars []*Var, body Term) Term { return quantify(false, vars, body) }

// Exists returns ∃ vars, body.
func Exists(vars []*Var, body Term) Term { return quantify(true, vars, body) }

func quantify(exists bool, vars []*Var, body Term) Term {
	if IsBool(body, !exists) {
		return body
	}
	for _, v := range slices.Backward(vars) {
		body = &Quant{Exists: exists, Var: v, Body: body}
	}
	return body
}

// Fun returns fun params => body, or body when there are no parameters.
func Fun(params []*Var, body Term) Term {
	if len(params) == 0 {
		return body
	}
	return &Lambda{params, body}
}

// App returns fn applied to args, or fn when there are none. A lambda is reduced.
func App(fn Term, args ...Term) Term {
	if len(args) == 0 {
		return fn
	}
	if l, ok := fn.(*Lambda); ok {
		return Replace(l.Body, l.Params, args)
	}
	return &Apply{fn, args}
}

// Conjuncts returns the parts of t that ∧ joins, looking through negations.
func Conjuncts(t Term) []Term { return appendConjuncts(nil, t) }

func appendConjuncts(parts []Term, t Term) []Term {
	both := func(a, b Term) []Term { return appendConjuncts(appendConjuncts(parts, a), b) }
	if args, ok := Operands(t, OpAnd); ok {
		return both(args[0], args[1])
	}
	if negated, ok := Operands(t, OpNot); ok {
		if args, ok := Operands(negated[0], OpOr); ok {
			return both(Not(args[0]), Not(args[1]))
		}
		if args, ok := Operands(negated[0], OpImplies); ok {
			return both(args[0], Not(args[1]))
		}
	}
	if IsBool(t, true) {
		return parts
	}
	return append(parts, t)
}

// VarsOf returns new variables of these types, all with one name.
func VarsOf(name string, types []*Type) []*Var {
	return lo.Map(types, func(t *Type, _ int) *Var { return &Var{name, t} })
}

// Fresh returns new variables with the names and types of vars.
func Fresh(vars []*Var) []*Var {
	return lo.Map(vars, func(v *Var, _ int) *Var { return &Var{v.Name, v.T} })
}

// TypesOf returns the types of ts.
func TypesOf[T Term](ts []T) []*Type {
	return lo.Map(ts, func(t T, _ int) *Type { return t.Type() })
}

// Terms returns vars as terms.
func Terms(vars []*Var) []Term {
	return lo.Map(vars, func(v *Var, _ int) Term { return v })
}

// ListIn returns the list that the List, Array or String t holds.
func ListIn(t Term) Term {
	if t.Type().Is(ListData) {
		return t
	}
	return &Field{Of: t}
}

// AppendNew appends those of more that are not the Same as a term before them.
func AppendNew(ts []Term, more ...Term) []Term {
	for _, t := range more {
		if !slices.ContainsFunc(ts, func(old Term) bool { return Same(old, t) }) {
			ts = append(ts, t)
		}
	}
	return ts
}
