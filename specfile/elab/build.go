package elab

import (
	"github.com/tightspec/tightspec/core"
	"github.com/tightspec/tightspec/specfile/parse"
)

// This file holds what the second phase builds terms with.

// MaxTerms limits the size of a clause or a definition once its patterns are expanded.
const MaxTerms = 250_000

// A class is a demand on a type that only built-in types meet. Each implies the one before.
type class int

const (
	classAny class = iota
	classOrdered
	classNumeric
)

// classes holds the demands on type variables, by name.
type classes map[string]class

func (c class) String() string { return [...]string{"any type", "Int, Nat or Char", "Int or Nat"}[c] }

// meets reports whether t is of class c. A type variable of the current
// definition is, and passes the demand on to its callers.
func (e *elaborator) meets(t *core.Type, c class) bool {
	if t.Kind == core.KindParam && e.self != nil {
		e.needs[t.Name] = max(e.needs[t.Name], c)
		return true
	}
	return c == classAny || t.Numeric() || c == classOrdered && t.Ordered()
}

// needsOf recovers the demands of a finished definition on its type variables.
func needsOf(d *core.Def) classes {
	needs := classes{}
	demand := func(t *core.Type, c class) {
		if t.Kind == core.KindParam {
			needs[t.Name] = max(needs[t.Name], c)
		}
	}
	generic := func(d *core.Def) bool { return len(d.TypeArgs) > 0 }
	if d.Body() != nil && generic(d) {
		core.WalkDeep(d.Body(), generic, func(t core.Term) {
			if _, ok := t.(*core.Lit); ok {
				demand(t.Type(), classNumeric)
			} else if p, ok := t.(*core.Prim); ok && (p.Op == core.OpLt || p.Op == core.OpLe) {
				demand(p.Args[0].Type(), classOrdered)
			} else if ok && core.OpAdd <= p.Op && p.Op <= core.OpPow {
				demand(p.T, classNumeric)
			}
		})
	}
	return needs
}

// prim is core.NewPrim, with the sign and the cast of a numeral folded into it.
func prim(op core.Op, args ...core.Term) core.Term {
	if lit, ok := args[0].(*core.Lit); ok && op == core.OpToInt {
		return &core.Lit{Value: lit.Value, T: core.IntType}
	} else if ok && op == core.OpNeg {
		return &core.Lit{Value: lit.Value.(core.Int).Neg(), T: lit.T}
	}
	return core.NewPrim(op, args...)
}

// construct applies a constructor of a data type or of Nat. Of literals it makes a literal.
func construct(t *core.Type, ctor int, args ...core.Term) core.Term {
	switch {
	case t.Kind == core.KindBool:
		return &core.Lit{Value: core.Bool(ctor == 1), T: t}
	case t.Kind == core.KindNat && ctor == 0:
		return core.Number(0, t)
	case t.Kind == core.KindNat:
		return prim(core.OpAdd, args[0], core.Number(1, t))
	}
	node := &core.Node{Ctor: ctor}
	for _, arg := range args {
		lit, ok := arg.(*core.Lit)
		if !ok {
			return &core.Construct{T: t, Ctor: ctor, Args: args}
		}
		node.Fields = append(node.Fields, lit.Value)
	}
	return &core.Lit{Value: node, T: t}
}

// ctors is t.Ctors, with those of Bool, and none for a type that has none.
func ctors(t *core.Type) []core.Ctor {
	if t.Kind == core.KindBool {
		return []core.Ctor{{Name: "false"}, {Name: "true"}}
	}
	if t.Kind == core.KindData || t.Kind == core.KindNat {
		return t.Ctors()
	}
	return nil
}

func fieldTypes(t *core.Type, ctor int) []*core.Type {
	if t.Kind == core.KindBool {
		return nil
	}
	return t.Fields(ctor)
}

func (e *elaborator) count(terms int, pos core.Pos) {
	e.spent += terms
	if e.spent > MaxTerms {
		parse.Fail(pos, "this expands to more than the limit of %d terms: split it into definitions", MaxTerms)
	}
}

// spend counts the size of t against MaxTerms.
func (e *elaborator) spend(t core.Term, pos core.Pos) core.Term {
	core.Walk(t, func(core.Term) bool {
		e.count(1, pos)
		return true
	})
	return t
}

// finish builds v, so that no two binders share a variable.
func (e *elaborator) finish(v value, pos core.Pos) core.Term {
	return core.Subst(e.spend(v.build(), pos), nil)
}

func uses(t core.Term, v *core.Var) (n int) {
	core.Walk(t, func(t core.Term) bool {
		if t == core.Term(v) {
			n++
		}
		return true
	})
	return n
}

func atomic(t core.Term) bool {
	_, isVar := t.(*core.Var)
	_, isLit := t.(*core.Lit)
	return isVar || isLit
}

// expand returns the body of a function with args for its params. An argument
// that would be copied is named instead.
func expand(params []*core.Var, body core.Term, args []core.Term) core.Term {
	copied := func(param *core.Var, arg core.Term) bool { return !atomic(arg) && uses(body, param) > 1 }
	return core.Expand(params, body, args, copied)
}

// applied is core.App, but copies no argument.
func applied(fn core.Term, args []core.Term) core.Term {
	if l, ok := fn.(*core.Lambda); ok {
		return expand(l.Params, l.Body, args)
	}
	return core.App(fn, args...)
}
